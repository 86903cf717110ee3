//! Starts servers and workers, and talks to them.

use std::fs::File;
use std::process::{Child, Command};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use serde_json::Value;
use ureq::http::{HeaderMap, Request};

use crate::support::Folder;

pub const TOKEN: &str = "the-operators-token";
/// Only a test that is failing waits this long, or one that has to build a pack.
const TIMEOUT: Duration = Duration::from_secs(900);

#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < TIMEOUT, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// A folder with two problems: `echo`, which has a secret case, and `slow`, which all but never times out.
pub struct Site {
    pub folder: Folder,
    database: Option<String>,
}

impl Site {
    pub fn new(database: Option<String>) -> Self {
        let folder = Folder::with(&[
            ("problems/echo/problem.toml", "title = \"Echo\"\ntime_limit = 1\n"),
            ("problems/echo/sample.in", "hello\n"),
            ("problems/echo/sample.out", "hello\n"),
            ("problems/echo/secret.in", "-hush-hush\n"),
            ("problems/echo/secret.out", "-hush-hush\n"),
            ("problems/slow/problem.toml", "time_limit = 600\n"),
            ("problems/slow/1.in", "1\n"),
            ("problems/slow/1.out", "1\n"),
        ]);
        Self { folder, database }
    }

    /// Makes `slow` time out at once, from when it is next read.
    pub fn hurry(&self) {
        self.folder.write("problems/slow/problem.toml", "time_limit = 0.01\n");
    }

    pub fn command(&self, args: &str) -> Command {
        let mut command = self.folder.command(args);
        command.env("WASMJUDGE_TOKEN", TOKEN).env_remove("WASMJUDGE_DATABASE").env_remove("WASMJUDGE_LOG");
        command.envs(self.database.iter().map(|url| ("WASMJUDGE_DATABASE", url)));
        command
    }

    /// A server without a site.
    pub fn serve(&self, options: &str) -> Server {
        self.start(&mut self.command(&format!("serve problems --port 0 --data data --no-site {options}")))
    }

    pub fn start(&self, command: &mut Command) -> Server {
        let process = self.spawn(command, "/teacher/");
        let url = process.log().split_whitespace().find(|word| word.starts_with("http://127.0.0.1:")).map(String::from);
        Server { process, operator: Client::new(url.unwrap().trim_end_matches('/')).with("X-Auth-Token", TOKEN) }
    }

    /// A worker in a folder of its own, which has no problems in it.
    pub fn worker(&self, adjust: impl FnOnce(&mut Command) -> &mut Command) -> (Process, Folder) {
        let elsewhere = Folder::new();
        (self.spawn(adjust(self.command("worker").current_dir(elsewhere.path(""))), "ready to judge"), elsewhere)
    }

    fn spawn(&self, command: &mut Command, ready: &str) -> Process {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let path = self.folder.path(&format!("{}.log", COUNT.fetch_add(1, Ordering::Relaxed)));
        let log = File::create(&path).unwrap();
        let child = command.stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap();
        let mut process = Process { child, log: path };
        eventually("it is ready", || {
            assert!(process.child.try_wait().unwrap().is_none(), "it ended:\n{}", process.log());
            process.log().contains(ready)
        });
        process
    }
}

/// Dropping it sends SIGKILL.
pub struct Process {
    child: Child,
    log: std::path::PathBuf,
}

impl Process {
    pub fn log(&self) -> String {
        std::fs::read_to_string(&self.log).unwrap_or_default()
    }

    pub fn signal(&self, signal: i32) {
        // SAFETY: the id is that of our own child, which has not been waited for.
        assert_eq!(unsafe { libc::kill(self.child.id() as i32, signal) }, 0);
    }

    pub fn end_with(&mut self, signal: i32) -> Option<i32> {
        self.signal(signal);
        self.child.wait().unwrap().code()
    }

    /// Makes every write to a file fail, as on a full disk, or succeed again. The process must ignore SIGXFSZ.
    #[cfg(target_os = "linux")]
    pub fn set_disk_full(&self, is_full: bool) {
        let limit = libc::rlimit { rlim_cur: if is_full { 0 } else { u64::MAX }, rlim_max: u64::MAX };
        // SAFETY: the limit outlives the call, and the old one is not asked for.
        let result = unsafe { libc::prlimit(self.child.id() as i32, libc::RLIMIT_FSIZE, &limit, std::ptr::null_mut()) };
        assert_eq!(result, 0);
    }

    /// How many of its threads have a lower priority than its first.
    #[cfg(target_os = "linux")]
    pub fn lowered_threads(&self) -> usize {
        // SAFETY: the call is given no memory.
        let niceness = |thread: u32| unsafe { libc::getpriority(libc::PRIO_PROCESS, thread) };
        let threads = std::fs::read_dir(format!("/proc/{}/task", self.child.id())).unwrap().flatten();
        let ids = threads.map(|thread| thread.file_name().to_str().unwrap().parse().unwrap());
        ids.filter(|id| niceness(*id) > niceness(self.child.id())).count()
    }

    /// The most memory that it has held, in MiB.
    #[cfg(target_os = "linux")]
    pub fn peak_memory(&self) -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
        peak.trim_end_matches("kB").trim().parse::<u64>().unwrap() >> 10
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
        if std::thread::panicking() {
            self.log().lines().filter(|line| !line.contains("settled")).for_each(|line| eprintln!("{line}"));
        }
    }
}

pub struct Server {
    pub process: Process,
    pub operator: Client,
}

impl Server {
    /// Someone without a code.
    pub fn visitor(&self) -> Client {
        Client::new(&self.operator.url)
    }

    pub fn student(&self, code: &str) -> Client {
        self.visitor().with("Authorization", &format!("Bearer {code}"))
    }

    /// Imports a roster, and gives a client for each student, by name.
    pub fn enrol(&self, csv: &str) -> Vec<Client> {
        let roster = self.operator.post("/api/v1/roster", csv).is(200).json();
        roster["students"].as_array().unwrap().iter().map(|student| self.student(text(&student["code"]))).collect()
    }

    /// Sends a form that rejudges, and gives how many submissions were queued.
    pub fn rejudge(&self, form: &str) -> usize {
        let reply = self.operator.form("/teacher/rejudge", form).is(303);
        reply.header("Location").split(['=', '&']).nth(1).unwrap().parse().unwrap()
    }

    /// Everyone's submissions in brief, once all are done.
    pub fn all_done(&self) -> Vec<Value> {
        let is_idle = |metrics: String| metrics.contains("_queued 0\n") && metrics.contains("_running 0\n");
        eventually("the queue is empty", || is_idle(self.operator.get("/metrics").is(200).body));
        self.operator.get("/api/v1/submissions").is(200).json()["submissions"].as_array().unwrap().clone()
    }
}

#[track_caller]
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not text"))
}

#[derive(Clone)]
pub struct Client {
    pub url: String,
    agent: ureq::Agent,
    headers: Vec<(String, String)>,
}

impl Client {
    pub fn new(url: &str) -> Self {
        let config = ureq::Agent::config_builder().http_status_as_error(false).max_redirects(0).proxy(None);
        Self { url: url.into(), agent: config.timeout_global(Some(TIMEOUT)).build().into(), headers: Vec::new() }
    }

    pub fn with(&self, name: &str, value: &str) -> Self {
        Self { headers: [&self.headers[..], &[(name.into(), value.into())]].concat(), ..self.clone() }
    }

    pub fn open(&self, method: &str, path: &str, body: &[u8]) -> Result<ureq::http::Response<ureq::Body>, ureq::Error> {
        let request = Request::builder().method(method).uri(format!("{}{path}", self.url));
        let request = self.headers.iter().fold(request, |request, (name, value)| request.header(name, value));
        match method {
            "POST" => self.agent.run(request.body(body).unwrap()),
            _ => self.agent.run(request.body(()).unwrap()),
        }
    }

    pub fn send(&self, method: &str, path: &str, body: &[u8]) -> Result<Reply, ureq::Error> {
        let (parts, mut body) = self.open(method, path, body)?.into_parts();
        let body = String::from_utf8_lossy(&body.read_to_vec()?).into_owned();
        Ok(Reply { status: parts.status.as_u16(), headers: parts.headers, body })
    }

    #[track_caller]
    pub fn get(&self, path: &str) -> Reply {
        self.send("GET", path, &[]).unwrap()
    }

    #[track_caller]
    pub fn post(&self, path: &str, body: impl AsRef<[u8]>) -> Reply {
        self.send("POST", path, body.as_ref()).unwrap()
    }

    #[track_caller]
    pub fn form(&self, path: &str, fields: &str) -> Reply {
        self.with("Content-Type", "application/x-www-form-urlencoded").post(path, fields)
    }

    #[track_caller]
    pub fn submit(&self, submission: &Value) -> Reply {
        self.post("/api/v1/submissions", submission.to_string())
    }

    /// Submits, and gives the answer once judging is done.
    #[track_caller]
    pub fn judge(&self, submission: &Value) -> Value {
        self.post("/api/v1/submissions?wait=true", submission.to_string()).is(200).json()
    }

    /// The latest answer on the submission that `earlier` is about.
    #[track_caller]
    pub fn again(&self, earlier: &Value, query: &str) -> Reply {
        self.get(&format!("/api/v1/submissions/{}{query}", text(&earlier["id"])))
    }

    /// Submits, and waits until a worker has started on the cases.
    pub fn start(&self, submission: &Value) -> Value {
        let sent = self.submit(submission).is(202).json();
        eventually("it runs", || !self.again(&sent, "").json()["progress"].is_null());
        sent
    }
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: String,
}

impl Reply {
    #[track_caller]
    pub fn is(self, status: u16) -> Self {
        assert_eq!(self.status, status, "{}", self.body);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.body.contains(text), "{text:?} is not in:\n{}", self.body);
        self
    }

    #[track_caller]
    pub fn never_says(self, text: &str) -> Self {
        assert!(!self.body.contains(text), "{text:?} is in:\n{}", self.body);
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap_or_else(|error| panic!("{error}: {}", self.body))
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }
}
