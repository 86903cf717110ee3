//! `wasmjudge serve`: the site, and a server that confirms its submissions.

pub mod service;

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::num::NonZero;
use std::path::PathBuf;

use wasmjudge_server::{Options, Server};

use crate::Status;
use crate::terminal::{self, BOLD};

const PREPARING: &str = "\
The problems can be read now. Their languages are being prepared, which takes a few minutes, once.
The language that you choose in the page goes first.
";

#[derive(clap::Args)]
pub struct Args {
    /// A folder of problems
    problems: PathBuf,
    /// The port to listen on; 0 takes any free one
    #[arg(long, default_value_t = 8080, value_name = "N")]
    port: u16,
    /// The address to listen on; 0.0.0.0 lets other machines in
    #[arg(long, default_value_t = Ipv4Addr::LOCALHOST.into(), value_name = "ADDRESS")]
    host: IpAddr,
    /// Rebuild the site and reload open pages when a problem changes
    #[arg(long)]
    watch: bool,
    /// Open every assignment now, for a preview
    #[arg(long)]
    publish_unopened: bool,
    /// Serve no site, because it is hosted elsewhere
    #[arg(long)]
    no_site: bool,
    /// Let a site at this origin, such as https://example.org, submit; may be repeated
    #[arg(long, value_name = "ORIGIN")]
    allow_origin: Vec<String>,
    /// Keep submissions in Postgres instead of SQLite, so that workers can share them
    #[arg(long, env = service::DATABASE, hide_env_values = true, value_name = "URL")]
    database: Option<String>,
    #[command(flatten)]
    service: service::Args,
    /// Submissions a minute for each student
    #[arg(long, default_value = "30", value_name = "N", help_heading = "Limits")]
    rate: NonZero<u32>,
    /// Unfinished submissions in all
    #[arg(long, default_value_t = 10_000, value_name = "N", help_heading = "Limits")]
    queue: u32,
    /// The size of a request
    #[arg(long, default_value = "8", value_name = "MIB", help_heading = "Limits")]
    request_size: NonZero<u8>,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let given_token = std::env::var("WASMJUDGE_TOKEN").ok().filter(|token| !token.trim().is_empty());
    let token_place = match given_token {
        Some(_) => "WASMJUDGE_TOKEN".into(),
        None => args.service.data.join("token").display().to_string(),
    };
    let options = Options {
        problems: args.problems,
        data: args.service.data.clone(),
        address: SocketAddr::new(args.host, args.port),
        database: args.database,
        token: given_token,
        origins: args.allow_origin,
        site: !args.no_site,
        watch: args.watch,
        publish_unopened: args.publish_unopened,
        rate: args.rate,
        queue: args.queue,
        request_bytes: usize::from(args.request_size.get()) << 20,
        capacity: args.service.capacity(),
    };
    args.service.run(async |store, stop| {
        let server = tokio::select! {
            server = Server::start(options, store, stop.clone()) => server?,
            () = stop.requested() => return Ok(()),
        };
        let (count, address) = (server.problem_count(), server.address);
        let problems = if count == 1 { "problem" } else { "problems" };
        terminal::print(format_args!(
            "Serving {count} {problems} at {BOLD}http://{address}/{BOLD:#}\n\
             The teacher's pages are under /teacher/, and their token is in {token_place}\n"
        ));
        if !server.is_prepared() {
            terminal::print(PREPARING);
        }
        server.run().await
    })
}
