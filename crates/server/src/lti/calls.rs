//! Every call that the server makes. Each goes to an origin that a teacher has named, and follows no redirect.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use serde::de::DeserializeOwned;
use tokio::sync::oneshot;
use ureq::http::{Request, StatusCode, header};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Proxy};
use url::Url;

use super::one_line;
use super::registration::{is_loopback, origin_of};

const TIMEOUT: Duration = Duration::from_secs(15);
const LARGEST_ANSWER: u64 = 256 << 10;

static REMOTE: LazyLock<Agent> = LazyLock::new(|| new_agent(Proxy::try_from_env()));
/// A call to this machine may be in the clear, so it never goes through a proxy.
static LOCAL: LazyLock<Agent> = LazyLock::new(|| new_agent(None));

fn new_agent(proxy: Option<Proxy>) -> Agent {
    #[expect(deprecated, reason = "it has no post-quantum key exchange, but is the one that Postgres's driver brings")]
    let cryptography = Arc::new(rustls::crypto::ring::default_provider());
    let tls =
        TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).unversioned_rustls_crypto_provider(cryptography);
    let config =
        Agent::config_builder().tls_config(tls.build()).proxy(proxy).max_redirects(0).http_status_as_error(false);
    config.timeout_global(Some(TIMEOUT)).user_agent(concat!("wasmjudge/", env!("CARGO_PKG_VERSION"))).build().into()
}

pub struct Call<'a> {
    pub address: &'a Url,
    pub bearer: Option<&'a str>,
    /// Its media type and text. With one the call is a POST.
    pub body: Option<(&'static str, String)>,
}

pub struct Answer {
    pub status: StatusCode,
    origin: String,
    body: Vec<u8>,
}

impl Call<'_> {
    pub fn require_origin(address: &Url, origins: &[String]) -> Result<()> {
        let origin = origin_of(address);
        ensure!(origins.contains(&origin), "{origin} is not one of the platform's addresses, so it was not called.");
        Ok(())
    }

    pub async fn send(self, origins: &[String]) -> Result<Answer> {
        Self::require_origin(self.address, origins)?;
        let mut request = Request::builder().uri(self.address.as_str()).header(header::ACCEPT, "application/json");
        if let Some(token) = self.bearer {
            request = request.header(header::AUTHORIZATION, format!("Bearer {token}"));
        }
        let (body, origin, (sender, receiver)) = (self.body, origin_of(self.address), oneshot::channel());
        let agent: &Agent = if is_loopback(self.address) { &LOCAL } else { &REMOTE };
        let exchange = move || -> Result<_, ureq::Error> {
            let mut response = match body {
                Some((kind, text)) => agent.run(request.method("POST").header(header::CONTENT_TYPE, kind).body(text)?),
                None => agent.run(request.body(())?),
            }?;
            Ok((response.status(), response.body_mut().with_config().limit(LARGEST_ANSWER).read_to_vec()?))
        };
        // The runtime would wait for one of its own blocking threads when the server stops.
        std::thread::Builder::new().spawn(move || sender.send(exchange()).is_ok())?;
        let (status, body) = receiver.await?.map_err(|error| anyhow!("The call to {origin} failed ({error})."))?;
        Ok(Answer { status, origin, body })
    }
}

impl Answer {
    pub fn require_success(&self) -> Result<()> {
        let said = one_line(&String::from_utf8_lossy(&self.body));
        let said = if said.is_empty() { ".".into() } else { format!(": {said}") };
        ensure!(self.status.is_success(), "{} answered {}{said}", self.origin, self.status);
        Ok(())
    }

    pub fn json<T: DeserializeOwned>(&self) -> Result<T> {
        self.require_success()?;
        serde_json::from_slice(&self.body).with_context(|| format!("The answer of {} is not as LTI says", self.origin))
    }
}
