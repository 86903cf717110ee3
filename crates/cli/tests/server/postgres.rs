//! One Postgres on loopback for all the tests, which ends with them.

use std::net::TcpListener;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering};

use crate::harness::eventually;
use crate::support::Run;

/// Postgres refuses to run as root.
const NOBODY: u32 = 65534;
/// The shell outlives the tests just long enough to clear up: its input ends when they do.
const SCRIPT: &str = r#"
    folder=$(mktemp -d) || exit
    "$1/initdb" --no-sync --auth trust --username judge --encoding UTF8 --locale C "$folder/data" >/dev/null &&
    { "$1/postgres" -D "$folder/data" -h 127.0.0.1 -p "$2" -k '' -N 400 -F >/dev/null 2>&1 &
      read _; kill -QUIT $!; wait; }
    rm -rf "$folder""#;

static CLUSTER: LazyLock<(u16, Child)> = LazyLock::new(|| {
    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let mut shell = Command::new("sh");
    shell.args(["-c", SCRIPT, "sh"]).arg(programs()).arg(port.to_string());
    shell.current_dir("/").env_remove("TMPDIR").stdin(Stdio::piped()).process_group(0);
    // SAFETY: `geteuid` only reads the user's id.
    if unsafe { libc::geteuid() } == 0 {
        shell.uid(NOBODY).gid(NOBODY);
    }
    let mut shell = shell.spawn().unwrap();
    eventually("Postgres answers", || {
        assert!(shell.try_wait().unwrap().is_none(), "Postgres could not be set up");
        client("pg_isready", port).output().unwrap().status.success()
    });
    (port, shell)
});

/// The folder of Postgres's programs, which Debian keeps off the path.
fn programs() -> PathBuf {
    let debian = std::fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
    let candidates = which::which("initdb").into_iter().chain(debian.map(|version| version.path().join("bin/initdb")));
    let initdb = candidates.filter_map(|path| path.canonicalize().ok()).next();
    initdb.expect("these tests need Postgres: install it, as with `apt-get install postgresql`").with_file_name("")
}

fn client(name: &str, port: u16) -> Command {
    let mut command = Command::new(programs().join(name));
    command.args(["-h", "127.0.0.1", "-U", "judge", "-p", &port.to_string()]);
    command
}

/// The address of a new, empty database.
pub fn database() -> String {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    let (port, name) = (CLUSTER.0, format!("test{}", COUNT.fetch_add(1, Ordering::Relaxed)));
    Run::of(client("createdb", port).arg(&name)).exits(0);
    format!("postgres://judge@127.0.0.1:{port}/{name}")
}

/// Runs statements, and gives what they printed.
pub fn execute(database: &str, sql: &str) -> Run {
    Run::of(Command::new(programs().join("psql")).args(["-X", "-c", sql, database])).exits(0)
}

/// Makes a database refuse new connections, or take them again.
pub fn set_reachable(database: &str, is_reachable: bool) {
    let (cluster, name) = database.rsplit_once('/').unwrap();
    execute(&format!("{cluster}/postgres"), &format!("ALTER DATABASE {name} ALLOW_CONNECTIONS {is_reachable}"));
}

/// Ends every connection to a database, as a restart would.
pub fn disconnect_everyone(database: &str) {
    let (cluster, name) = database.rsplit_once('/').unwrap();
    let sql = format!("SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE datname = '{name}'");
    execute(&format!("{cluster}/postgres"), &sql).says(" t\n");
}
