//! What the server knows of a platform, and which addresses it may have.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use url::{Host, Url};

use super::one_line;

pub const LONGEST_ADDRESS: usize = 2000;
/// LTI's limit on its ids.
const LONGEST_ID: usize = 255;
const MOST_ORIGINS: usize = 10;
/// Every Canvas that Instructure hosts registers through these, whatever the school's own address is.
const HOSTED_CANVAS: [&str; 2] = ["https://canvas.instructure.com", "https://sso.canvaslms.com"];

#[derive(Serialize, Deserialize)]
pub struct Registration {
    pub name: String,
    pub issuer: String,
    /// The platform's id for this server.
    pub client_id: String,
    /// Where there are none, a course of any deployment may ask to be connected.
    pub deployments: Vec<String>,
    /// Where a browser goes for a launch's token.
    pub login_url: Url,
    pub token_url: Url,
    pub keys_url: Url,
    /// What requests for an access token are addressed to, if not to `token_url`.
    pub audience: Option<String>,
    /// Where it is, besides the origins of `token_url` and `keys_url`.
    pub origins: Vec<String>,
}

impl Registration {
    /// All that the server may call.
    pub fn callable_origins(&self) -> Vec<String> {
        self.origins.iter().cloned().chain([&self.token_url, &self.keys_url].map(origin_of)).collect()
    }
}

pub fn origin_of(address: &Url) -> String {
    address.origin().ascii_serialization()
}

/// What the platform at an origin is called on the teacher's pages.
pub fn name_of(origin: &str) -> String {
    origin.split_once("://").map_or(origin, |(_, host)| host).into()
}

pub fn is_loopback(address: &Url) -> bool {
    match address.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(ip)) => ip.is_loopback(),
        Some(Host::Ipv6(ip)) => ip.is_loopback(),
        None => false,
    }
}

/// An address that is safe to send tokens to.
pub fn secure_address(text: &str) -> Result<Url> {
    let shown = one_line(text);
    ensure!(text.len() <= LONGEST_ADDRESS, "An address may have at most {LONGEST_ADDRESS} letters.");
    let address = Url::parse(text.trim()).ok().filter(|address| matches!(address.scheme(), "http" | "https"));
    let address = address.with_context(|| format!("“{shown}” is not an address such as https://example.org/."))?;
    ensure!(address.scheme() == "https" || is_loopback(&address), "The address {shown} must start with https://.");
    ensure!(address.username().is_empty() && address.password().is_none(), "An address must not hold a password.");
    Ok(address)
}

/// The origins of one or more addresses with spaces between them.
pub fn origins_in(text: &str) -> Result<Vec<String>> {
    let addresses = text.split_whitespace().map(secure_address).collect::<Result<Vec<_>>>()?;
    ensure!(!addresses.is_empty(), "Enter the platform's address, such as https://moodle.example.org.");
    let mut origins: Vec<_> = addresses.iter().map(origin_of).collect();
    if addresses.iter().filter_map(Url::domain).any(|name| name.ends_with(".instructure.com")) {
        origins.extend(HOSTED_CANVAS.map(String::from));
    }
    let mut seen = std::collections::HashSet::new();
    origins.retain(|origin| seen.insert(origin.clone()));
    ensure!(origins.len() <= MOST_ORIGINS, "A platform may have at most {MOST_ORIGINS} addresses.");
    Ok(origins)
}

/// An issuer or another of LTI's ids, which must be kept exactly. `what` names it for the error.
pub fn exact_id(what: &str, text: &str) -> Result<String> {
    let is_sound = !text.is_empty() && text.len() <= LONGEST_ID && !text.contains(char::is_control);
    ensure!(is_sound, "The {what} must be one line of 1 to {LONGEST_ID} letters.");
    Ok(text.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_https_and_loopback_are_secure() {
        for good in ["https://example.org/a?b", "http://localhost:8080", "http://127.0.0.1/", "http://[::1]:1/"] {
            assert!(secure_address(good).is_ok(), "{good}");
        }
        for bad in ["http://example.org", "http://localhost.example.org", "https://a:b@example.org", "file:///a", "a"] {
            assert!(secure_address(bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn a_hosted_canvas_has_the_origins_that_all_of_them_share() {
        assert_eq!(origins_in("https://Example.org:443/my/ https://example.org").unwrap(), ["https://example.org"]);
        assert_eq!(origins_in("https://school.instructure.com/courses/1").unwrap()[1..], HOSTED_CANVAS);
    }
}
