//! What is refused, and what is bounded.

use serde_json::json;

use crate::harness::{Client, Site, text};
use crate::programs::{claiming, endless, module, python, right, wasm};
use crate::support::Run;

on_both_databases!(size_rate_and_queue_have_limits, bad_input_gets_a_clear_error);

fn size_rate_and_queue_have_limits(site: Site) {
    let server = site.serve("--request-size 1 --rate 2 --queue 3 --jobs 1");
    let students = server.enrol("name\nAda\nBen\n");
    students[0].submit(&wasm("echo", &vec![0; 2 << 20])).is(413).says("1 MiB");
    let first = students[0].with("Idempotency-Key", "the first");
    first.submit(&endless()).is(202);
    students[0].submit(&right()).is(202);
    assert!(!students[0].submit(&right()).is(429).header("Retry-After").is_empty());
    students[1].submit(&right()).is(202);
    assert!(!students[1].submit(&right()).is(503).header("Retry-After").is_empty());
    server.operator.post("/submissions", r#"{"language_id": 44, "source_code": "x"}"#).is(503);
    first.submit(&endless()).is(202);
}

fn bad_input_gets_a_clear_error(site: Site) {
    let server = site.serve("");
    let visitor = server.visitor();
    let with = |name: &str, value| {
        let mut submission = right();
        submission[name] = value;
        visitor.submit(&submission)
    };
    with("problem", json!("../echo\0")).is(404).says("no_problem");
    with("language", json!("cobol")).is(422).says("there is no language");
    with("source", json!("not base64!")).is(422).says("base64");
    with("format", json!(3)).is(422).says("newer");
    with("source", json!(null)).is(400).says("either `source` or `files`");
    with("files", json!({ "main.wasm": "" })).is(400).says("either `source` or `files`");
    with("sorce", json!("")).is(400).says("unknown field `sorce`");
    for name in ["../main.py", "/main.py", "a//main.py", "a\\main.py", "c:main.py", "main.py/more.py", "\n.py"] {
        let files = json!({ "main.py": "", name: "" });
        visitor.submit(&json!({ "problem": "echo", "language": "python", "files": files })).is(422).says("file name");
    }
    visitor.submit(&claiming(right(), &json!({ "cases": vec![json!({}); 20_001] }))).is(400).says("20000");
    visitor.post("/api/v1/submissions", "[".repeat(100_000)).is(400);
    visitor.post("/api/v1/submissions?wait=perhaps", right().to_string()).is(400).says("bad_request");
    visitor.get("/api/v1/submissions/%00").is(404);
    server.operator.get("/api/v1/submissions?student=%00").is(200);
    assert!(server.all_done().is_empty());
    let answer =
        visitor.judge(&claiming(wasm("echo", b"junk"), &json!({ "verdict": "AC", "cases": [{ "name": "\0" }] })));
    assert_eq!((text(&answer["report"]["verdict"]), &answer["agrees"]), ("CE", &json!(false)));
}

#[test]
fn only_listed_origins_may_use_the_api() {
    let site = Site::new(None);
    let command = "serve problems --port 0 --data data --allow-origin https://Class.example:443/practice/";
    let server = site.start(&mut site.command(command));
    let from = |origin| server.visitor().with("Origin", origin);
    let ask =
        |origin, path| from(origin).with("Access-Control-Request-Method", "POST").send("OPTIONS", path, b"").unwrap();
    let allowed = ask("https://class.example", "/api/v1/submissions");
    assert_eq!(allowed.header("Access-Control-Allow-Origin"), "https://class.example");
    assert!(allowed.header("Access-Control-Allow-Headers").contains("idempotency-key"));
    assert_eq!(ask("https://other.example", "/api/v1/submissions").header("Access-Control-Allow-Origin"), "");
    assert_eq!(ask("https://class.example", "/api/v1/roster").header("Access-Control-Allow-Origin"), "");
    let script_for = |origin| from(origin).get("/wasmjudge.js").header("Access-Control-Allow-Origin").to_owned();
    assert_eq!(script_for("https://class.example"), "https://class.example");
    assert_eq!(script_for("https://other.example"), "");
    from("https://other.example").with("Content-Type", "text/plain").submit(&right()).is(400);
    from("https://class.example").with("Content-Type", "application/json").judge(&right());
    Run::of(&mut site.command("serve problems --port 0 --allow-origin class.example")).exits(2).says("not an origin");
}

#[test]
fn the_first_start_makes_a_token_that_stays() {
    let site = Site::new(None);
    let mut command = site.command("serve problems --port 0 --no-site");
    let server = site.start(command.env_remove("WASMJUDGE_TOKEN"));
    let token = site.folder.read(".wasmjudge/token");
    Run::of(&mut site.command("serve problems --port 0 --no-site")).exits(2).says("another server is using");
    assert!(!server.process.log().contains(token.trim()));
    drop(server);
    let server = site.start(&mut command);
    server.operator.get("/metrics").is(401);
    Client::new(&server.operator.url).with("Authorization", "Bearer ").get("/metrics").is(401);
    server.student(token.trim()).get("/metrics").is(200);
}

#[test]
fn the_data_folder_may_have_any_name() {
    let site = Site::new(None);
    for name in ["my%20class", "100%", "C:\\class 1?mode=ro#é"] {
        let server = site.start(site.command("serve problems --port 0 --no-site --data").arg(name));
        assert_eq!(server.operator.judge(&right())["report"]["verdict"], "AC");
        assert!(site.folder.path(name).join("wasmjudge.db-wal").exists(), "{name}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn runs_share_a_budget_of_memory() {
    let site = Site::new(None);
    site.folder.write("problems/slow/problem.toml", "time_limit = 5\n");
    let server = site.serve("--memory 400");
    // It takes 160 MiB, a page at a time, and holds them for a while.
    let fill = "(local $at i32)
        (drop (memory.grow (i32.const 2560)))
        (loop (i32.store (local.tee $at (i32.add (local.get $at) (i32.const 4096))) (i32.const 1))
              (br_if 0 (i32.lt_u (local.get $at) (i32.const 0xa000000))))
        (loop (i32.store (i32.const 32) (local.tee $at (i32.add (local.get $at) (i32.const 1))))
              (br_if 0 (i32.lt_u (local.get $at) (i32.const 0x60000000))))";
    let fill = wasm("slow", &module(&format!("(func $fill {fill})"), "(call $fill)"));
    server.operator.judge(&right());
    let before = server.process.peak_memory();
    let students = server.enrol("name\nA\nB\nC\nD\nE\nF\n");
    students.iter().for_each(|student| _ = student.submit(&fill).is(202));
    assert!(server.all_done().iter().all(|submission| submission["verdict"] == "AC"));
    let growth = server.process.peak_memory() - before;
    assert!((160..560).contains(&growth), "runs of 160 MiB each took {growth} MiB together");
}

#[test]
#[cfg(target_os = "linux")]
fn memory_that_runs_could_use_but_do_not_keeps_nobody_waiting() {
    let site = Site::new(None);
    let server = site.serve("--memory 1000");
    let students = server.enrol("name\nA\nB\nC\nD\n");
    students[1..].iter().for_each(|hog| _ = hog.start(&endless()));
    assert_eq!(students[0].judge(&python("print(input())"))["report"]["verdict"], "AC");
    server.operator.get("/metrics").says("wasmjudge_running 3\n");
}

#[test]
#[cfg(target_os = "linux")]
fn a_module_that_is_costly_to_compile_is_refused() {
    let site = Site::new(None);
    let server = site.serve("--compile-memory 256");
    let wide = format!("(type $wide (func (result {})))", "i64 ".repeat(900));
    let branches = "(br_if 0 (i32.load (i32.const 0)))".repeat(100_000);
    let body = format!("(block (type $wide) {} {branches}) {}", "(i64.const 0)".repeat(900), "drop ".repeat(900));
    let report = &server.visitor().judge(&wasm("echo", &module(&wide, &body)))["report"];
    assert_eq!(report["verdict"], "CE", "{report}");
    assert!(text(&report["diagnostics"]).contains("more than 256 MiB"), "{report}");
    let large = module(&format!("(data (i32.const 8192) \"{}\")", "x".repeat(4096)), "");
    assert_eq!(server.visitor().judge(&wasm("echo", &large))["report"]["verdict"], "AC");
    assert!(server.process.peak_memory() < 200);
}
