//! Nothing is lost, nothing is settled twice, and nobody is starved.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::{Value, json};

use crate::harness::{Client, Server, Site, eventually, text};
use crate::programs::{endless, python, right, wrong};

on_both_databases!(
    killing_the_server_loses_none_and_settles_none_twice,
    a_burst_of_300_students_gets_every_answer,
    endless_loops_do_not_starve_the_class,
);

/// Sends numbered submissions from several connections, and notes the id of each that is acknowledged.
fn flood(client: &Client, numbers: Range<usize>, acknowledged: &Mutex<BTreeMap<usize, String>>) {
    let (next, bodies) = (AtomicUsize::new(numbers.start), [right().to_string(), wrong().to_string()]);
    let send = || {
        while let number = next.fetch_add(1, Ordering::Relaxed)
            && number < numbers.end
        {
            let client = client.with("Idempotency-Key", &format!("number {number}"));
            let Ok(reply) = client.send("POST", "/api/v1/submissions", bodies[number % 2].as_bytes()) else { return };
            let id = text(&reply.json()["id"]).to_owned();
            assert_eq!(*acknowledged.lock().unwrap().entry(number).or_insert(id.clone()), id, "{number} was lost");
        }
    };
    std::thread::scope(|scope| (0..8).for_each(|_| _ = scope.spawn(send)));
}

fn assert_each_settled_once(server: &Server, acknowledged: Mutex<BTreeMap<usize, String>>, interrupted: &Value) {
    let results = server.all_done().into_iter();
    let results = results.map(|one| (text(&one["id"]).to_owned(), json!([one["verdict"], one["times_judged"]])));
    let expected =
        acknowledged.into_inner().unwrap().into_iter().map(|(n, id)| (id, json!([(["AC", "WA"][n % 2]), 1])));
    let expected: BTreeMap<_, _> = expected.chain([(text(&interrupted["id"]).into(), json!(["TLE", 1]))]).collect();
    assert_eq!(expected.len(), 501);
    assert_eq!(results.collect::<BTreeMap<_, _>>(), expected);
}

fn killing_the_server_loses_none_and_settles_none_twice(site: Site) {
    let (server, acknowledged) = (site.serve(""), Mutex::default());
    flood(&server.visitor(), 0..150, &acknowledged);
    let interrupted = server.operator.start(&endless());
    std::thread::scope(|scope| {
        scope.spawn(|| flood(&server.visitor(), 150..500, &acknowledged));
        eventually("more are acknowledged", || acknowledged.lock().unwrap().len() > 200);
        server.process.signal(libc::SIGKILL);
    });
    drop(server);
    site.hurry();
    let server = site.serve("");
    flood(&server.visitor(), 0..500, &acknowledged);
    assert_each_settled_once(&server, acknowledged, &interrupted);
}

#[test]
fn killing_one_of_two_workers_loses_none_and_settles_none_twice() {
    let site = Site::new(Some(crate::postgres::database()));
    let (server, acknowledged) = (site.serve("--jobs 0"), Mutex::default());
    flood(&server.visitor(), 0..150, &acknowledged);
    let (doomed, _folder) = site.worker(|command| command);
    let interrupted = server.operator.start(&endless());
    let (survivor, _folder) = site.worker(|command| command);
    site.hurry();
    server.operator.form("/teacher/rejudge", "").is(303);
    std::thread::scope(|scope| {
        scope.spawn(|| flood(&server.visitor(), 150..500, &acknowledged));
        eventually("more are acknowledged", || acknowledged.lock().unwrap().len() > 200);
        doomed.signal(libc::SIGKILL);
    });
    assert_each_settled_once(&server, acknowledged, &interrupted);
    assert!(survivor.log().contains(text(&interrupted["id"])));
}

#[test]
fn a_worker_that_wakes_late_settles_nothing() {
    let site = Site::new(Some(crate::postgres::database()));
    let server = site.serve("--jobs 0");
    let (mut sleeper, _folder) = site.worker(|command| command);
    let sent = server.operator.start(&endless());
    sleeper.signal(libc::SIGSTOP);
    site.hurry();
    server.operator.form("/teacher/rejudge", "").is(303);
    let _other = site.worker(|command| command);
    let answer = server.operator.again(&sent, "?wait=true").json();
    sleeper.signal(libc::SIGCONT);
    assert_eq!(sleeper.end_with(libc::SIGTERM), Some(0));
    assert_eq!(server.all_done()[0]["times_judged"], 1);
    assert_eq!(server.operator.again(&sent, "").json(), answer);
}

#[test]
fn a_worker_gets_a_pack_from_the_server() {
    let site = Site::new(Some(crate::postgres::database()));
    let server = site.serve("--jobs 0");
    // With no programs to call, it cannot build one.
    let (worker, _folder) = site.worker(|command| command.env("WASMJUDGE_CACHE", "cache").env("PATH", ""));
    let source = "console.log(require('fs').readFileSync(0, 'utf8').trim())";
    let answer = server.visitor().judge(&json!({ "problem": "echo", "language": "javascript", "source": source }));
    assert_eq!(answer["report"]["verdict"], "AC", "{answer}");
    assert!(worker.log().contains("fetched a pack"));
}

#[test]
fn lost_connections_to_postgres_are_made_again() {
    let database = crate::postgres::database();
    let site = Site::new(Some(database.clone()));
    let server = site.serve("--jobs 0");
    let _worker = site.worker(|command| command);
    server.operator.judge(&right());
    crate::postgres::disconnect_everyone(&database);
    eventually("it is healthy", || server.visitor().get("/health").status == 200);
    assert_eq!(server.operator.judge(&wrong())["report"]["verdict"], "WA");
}

#[test]
fn requests_are_refused_while_postgres_is_down() {
    let database = crate::postgres::database();
    let site = Site::new(Some(database.clone()));
    let server = site.serve("");
    let ada = &server.enrol("name\nAda\n")[0];
    let first = ada.judge(&right());
    crate::postgres::set_reachable(&database, false);
    crate::postgres::disconnect_everyone(&database);
    eventually("it is noticed", || server.process.log().contains("Postgres does not answer"));
    for reply in [ada.submit(&right()), ada.again(&first, ""), server.visitor().get("/health")] {
        assert_eq!(reply.is(503).says("database does not answer").header("Retry-After"), "5");
    }
    server.operator.get("/teacher/").is(503).says("<h1>");
    crate::postgres::set_reachable(&database, true);
    eventually("it is healthy", || server.visitor().get("/health").status == 200);
    assert_eq!(ada.judge(&wrong())["report"]["verdict"], "WA");
}

fn a_burst_of_300_students_gets_every_answer(site: Site) {
    let server = site.serve("");
    let students = server.enrol(&(0..300).fold("id\n".to_owned(), |csv, number| format!("{csv}s{number:03}\n")));
    server.operator.judge(&python("print(input())"));
    #[cfg(target_os = "linux")]
    let before = server.process.peak_memory();
    std::thread::scope(|scope| {
        for (number, student) in students.iter().enumerate() {
            scope.spawn(move || {
                let answer = student.judge(&python(&format!("print(input() if {number} % 3 else {number})")));
                assert_eq!(answer["report"]["verdict"], if number % 3 == 0 { "WA" } else { "AC" });
                assert_eq!(answer["receipt"]["student"], format!("s{number:03}"));
            });
        }
    });
    assert_eq!(server.all_done().len(), 301);
    #[cfg(target_os = "linux")]
    {
        let (after, cores) = (server.process.peak_memory(), std::thread::available_parallelism().unwrap().get() as u64);
        println!("peak memory: {before} MiB after one submission, {after} MiB after 300 more");
        assert!(after < before + 64 + 16 * cores, "from {before} to {after} MiB");
    }
}

fn endless_loops_do_not_starve_the_class(site: Site) {
    let server = site.serve("--jobs 3 --memory 4000");
    let students = server.enrol("name\nAda\nBen\n");
    let hogs = [&students[0], &server.operator].map(|hog| {
        let first = hog.start(&endless());
        (0..4).for_each(|_| _ = hog.submit(&endless()).is(202));
        first
    });
    for _ in 0..3 {
        assert_eq!(students[1].judge(&right())["report"]["verdict"], "AC");
    }
    let answer = students[0].again(&hogs[0], "?wait=true&timeout=0.01").is(200).json();
    assert_eq!((text(&answer["state"]), &answer["progress"]), ("running", &json!({ "done": 0, "total": 1 })));
    server.operator.get("/metrics").says("wasmjudge_queued 8\n").says("wasmjudge_running 2\n");
}

#[test]
fn long_submissions_make_way_for_short_ones() {
    let site = Site::new(None);
    let server = site.serve("");
    let loops = 2 * std::thread::available_parallelism().unwrap().get() + 2;
    let students = server.enrol(&(0..=loops).fold("id\n".to_owned(), |csv, number| format!("{csv}s{number:03}\n")));
    students[1..].iter().for_each(|hog| _ = hog.submit(&endless()).is(202));
    let all_run = format!("wasmjudge_running {loops}\n");
    eventually("every loop runs", || server.operator.get("/metrics").body.contains(&all_run));
    assert_eq!(students[0].judge(&python("print(input())"))["report"]["verdict"], "AC");
    server.operator.get("/metrics").says(&all_run);
    #[cfg(target_os = "linux")]
    eventually("every loop has lost priority", || server.process.lowered_threads() == loops);
}

#[test]
fn an_endless_loop_leaves_memory_for_others_on_a_small_machine() {
    let site = Site::new(None);
    site.folder.write("problems/slow/2.in", "2\n").write("problems/slow/2.out", "2\n");
    let server = site.serve("--memory 1000");
    let students = server.enrol("name\nAda\nBen\n");
    let hog = students[0].start(&endless());
    assert_eq!(students[1].judge(&python("print(input())"))["report"]["verdict"], "AC");
    assert_eq!(students[0].again(&hog, "").json()["progress"]["done"], 0);
}

#[test]
fn a_graceful_stop_answers_those_who_wait_and_hands_work_back() {
    let site = Site::new(None);
    let mut server = site.serve("--log-format json");
    server.visitor().get("/health").is(200);
    server.visitor().judge(&right());
    server.operator.get("/metrics").says("wasmjudge_settled_total{outcome=\"AC\"} 1\n");
    let visitor = server.visitor();
    let waiting = std::thread::spawn(move || visitor.post("/api/v1/submissions?wait=true", endless().to_string()));
    eventually("it runs", || server.operator.get("/metrics").body.contains("wasmjudge_running 1\n"));
    assert_eq!(server.process.end_with(libc::SIGTERM), Some(0));
    let sent = waiting.join().unwrap().is(202).json();
    let log = server.process.log();
    let mut entries = log.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    assert!(entries.any(|entry| entry["message"] == "settled" && entry["outcome"] == "AC"), "{log}");

    site.hurry();
    let mut server = site.serve("");
    assert_eq!(server.visitor().again(&sent, "?wait=true").json()["report"]["verdict"], "TLE");
    assert!(!server.process.log().contains("took back"));
    assert_eq!(server.process.end_with(libc::SIGINT), Some(130));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_refuses_submissions_until_there_is_room() {
    use std::os::unix::process::CommandExt;

    let site = Site::new(None);
    let mut command = site.command("serve problems --port 0 --data data --no-site");
    let survive_failed_writes = || {
        // SAFETY: ignoring a signal installs no code.
        unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_IGN) };
        Ok(())
    };
    // SAFETY: `signal` may be called between fork and exec.
    let server = site.start(unsafe { command.pre_exec(survive_failed_writes) });
    assert_eq!(server.operator.judge(&right())["report"]["verdict"], "AC");
    server.process.set_disk_full(true);
    server.operator.submit(&wrong()).is(500).says("The server failed");
    server.process.set_disk_full(false);
    assert_eq!(server.operator.judge(&wrong())["report"]["verdict"], "WA");
    assert_eq!(server.all_done().len(), 2);
}
