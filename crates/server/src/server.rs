//! Starts the parts of a server, and winds them down.

use std::net::SocketAddr;
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use axum::Router;
use axum::serve::ListenerExt;
use tokio::net::TcpListener;
use tokio::task::JoinSet;
use wasmjudge_packs::Store;

use crate::blobs::Blobs;
use crate::catalogue::{Catalogue, Origin, Snapshots};
use crate::data::Data;
use crate::db::{Database, Detached};
use crate::http::App;
use crate::http::admission::Admission;
use crate::worker::{self, Worker};
use crate::{Capacity, Stop, lti, routes, system, upgrade, watch};

/// How long requests in progress get to finish at shutdown.
const GRACE: Duration = Duration::from_secs(5);

/// What to serve, and how.
pub struct Options {
    /// The folder of problems.
    pub problems: PathBuf,
    /// The folder for the database, the secrets and the site.
    pub data: PathBuf,
    /// Where to listen.
    pub address: SocketAddr,
    /// A Postgres address, to use instead of SQLite.
    pub database: Option<String>,
    /// The operator's token, instead of the one in the data folder.
    pub token: Option<String>,
    /// The origins of sites elsewhere that may use the API.
    pub origins: Vec<String>,
    /// Build and serve the site.
    pub site: bool,
    /// Reload the problems, and open pages, when a file changes.
    pub watch: bool,
    /// Open every assignment now, for a preview.
    pub publish_unopened: bool,
    /// Submissions a minute for each student.
    pub rate: NonZero<u32>,
    /// The most unfinished submissions in all.
    pub queue: u32,
    /// The size of the largest request, in bytes.
    pub request_bytes: usize,
    /// How much this process judges itself. With no jobs, workers do it all.
    pub capacity: Capacity,
}

/// A server that has its port and its problems, and is ready to run.
pub struct Server {
    /// Where it listens.
    pub address: SocketAddr,
    app: Arc<App>,
    router: Router,
    listener: TcpListener,
    worker: Worker,
    background: JoinSet<()>,
    data: Data,
}

impl Server {
    /// Opens the database and loads the problems. Languages that are not ready are prepared meanwhile.
    pub async fn start(options: Options, store: Store, stop: Stop) -> Result<Self> {
        ensure!(options.problems.exists(), "there is no folder {}", options.problems.display());
        let has_workers = options.capacity.jobs != Some(0) || options.database.is_some();
        ensure!(has_workers, "with --jobs 0 only workers judge, and they need --database");
        let cors = routes::cors(&options.origins)?;
        system::allow_many_connections();
        let listener = TcpListener::bind(options.address).await;
        let listener = listener.with_context(|| format!("cannot listen on {}; try another --port", options.address))?;
        let data = Data::open(&options.data)?;
        let token = match options.token.as_deref().map(str::trim).filter(|token| !token.is_empty()) {
            Some(token) => token.into(),
            None => data.token()?,
        };

        let mut background = JoinSet::new();
        let database = match &options.database {
            Some(url) => Database::postgres(url).await?,
            None => Database::sqlite(&data.database()?).await?,
        };
        if database.is_shared() {
            background.spawn(worker::packs::supply(store.clone(), database.clone()));
        } else {
            database.reclaim(Duration::ZERO).await?;
        }

        let (host, blobs) = (store.host(), Blobs::open(data.folder.join("problems"))?);
        upgrade::finish(&database, &blobs).await?;
        let site = data.folder.join("site");
        let worker = Worker::new(database.clone(), blobs.clone(), host.clone(), options.capacity)?;
        let origin = Origin {
            problems: options.problems.clone(),
            site: site.clone(),
            serves_site: options.site,
            live_reload: options.watch,
            publish_unopened: options.publish_unopened,
            sandbox: (options.capacity.jobs != Some(0)).then(|| worker.sandbox()),
            database: Detached::new(database.clone()),
            snapshots: Snapshots::open(&data.folder)?,
            store,
            host,
            blobs,
        };
        let changes = options.watch.then(|| watch::Changes::under(&options.problems, &data.folder)).transpose()?;
        let catalogue = Arc::new(Catalogue::open(origin, database.clone()).await?);
        background.spawn(database.clone().fill_in_failures());
        background.spawn(catalogue.clone().prepare());
        background.spawn(catalogue.clone().open_on_time());
        if let Some(changes) = changes {
            background.spawn(changes.reload(catalogue.clone()));
        }

        if !options.address.ip().is_loopback() && !database.has_roster().await? {
            tracing::warn!("anyone who reaches this machine may submit until a roster is imported");
        }
        let (admission, key) =
            (Admission::new(options.rate, options.queue, options.request_bytes), data.signing_key()?);
        let app = Arc::new(App {
            database,
            catalogue,
            admission,
            token,
            key,
            sessions: Default::default(),
            lti: lti::Lti::new(data.folder.clone()),
            site_elsewhere: (!options.site).then(|| options.origins.first().cloned().unwrap_or_default()),
            stop,
            jobs: worker.jobs,
            explainer: worker.explainer(),
        });
        background.spawn(lti::send_grades(app.clone()));
        let router = routes::router(app.clone(), options.site.then_some(site), options.watch, cors);
        Ok(Self { address: listener.local_addr()?, app, router, listener, worker, background, data })
    }

    /// How many problems it has.
    pub fn problem_count(&self) -> usize {
        self.app.catalogue.problems().len()
    }

    /// Whether every language and problem is ready.
    pub fn is_prepared(&self) -> bool {
        self.app.catalogue.is_prepared()
    }

    /// Serves until told to stop. What is unfinished by then stays in the queue.
    pub async fn run(self) -> Result<()> {
        let Self { app, router, listener, worker, mut background, data: _locked, .. } = self;
        let listener = listener.tap_io(|connection| _ = connection.set_nodelay(true));
        let stop = app.stop.clone();
        let serving = axum::serve(listener, router.into_make_service_with_connect_info::<SocketAddr>())
            .with_graceful_shutdown(async move { stop.requested().await });
        let serving = async {
            tokio::select! {
                result = serving => result,
                () = async { app.stop.requested().await; tokio::time::sleep(GRACE).await } => Ok(()),
            }
        };
        let working = worker.run(app.stop.clone(), || app.catalogue.coming_languages());
        let working = async { working.await.inspect_err(|_| app.stop.request()) };
        let (served, worked) = tokio::join!(serving, working);
        background.shutdown().await;
        app.database.close().await;
        tracing::info!("stopped");
        served?;
        worked
    }
}
