//! A server on an empty cache, whose downloads hang or fail. `tests/first-start.mjs` has them succeed.

use serde_json::json;

use crate::harness::{Server, Site, eventually, text};
use crate::programs::{module, python, right, wasm};

on_both_databases!(nobody_waits_for_a_language_that_they_do_not_use);

/// With a third problem, `checked`, whose checker is in C. `clients` are the scripts that stand in for each client.
fn serve_with(site: &Site, clients: &[(&str, &str)]) -> Server {
    site.folder.write("problems/checked/problem.toml", "[checker]\nsource = 'checker.c'\n");
    site.folder.write("problems/checked/checker.c", "int main(void) {}");
    site.folder.write("problems/checked/1.in", "1\n").write("problems/checked/1.out", "1\n");
    clients.iter().for_each(|(name, script)| site.folder.write_script(&format!("bin/{name}"), script));
    let mut command = site.command("serve problems --port 0 --data data --jobs 1");
    site.start(command.env("WASMJUDGE_CACHE", site.folder.path("cache")).env("PATH", site.folder.path("bin")))
}

fn nobody_waits_for_a_language_that_they_do_not_use(site: Site) {
    // Each ends with the server.
    let hang = "while kill -0 $PPID; do /bin/sleep 0.1; done";
    let server = serve_with(&site, &[("npm", hang), ("apt-get", hang)]);
    let (visitor, students) = (server.visitor(), server.enrol("name\nAda\n"));
    let action = || visitor.get("/api/v1/preparation").is(200).json()["step"]["action"].clone();
    visitor.get("/").is(200);
    eventually("the first language is on its way", || action() == "fetching clang 22");
    assert!(server.process.log().contains("preparing the c pack: fetching clang 22"));

    let in_python = students[0].submit(&python("print(input())")).is(202).json();
    eventually("Python has gone first", || action() == "fetching CPython 3.13.5");
    let needs_checker = students[0].submit(&wasm("checked", &module("", ""))).is(202).json();
    assert_eq!(students[0].judge(&right())["report"]["verdict"], "AC");
    for waiting in [in_python, needs_checker] {
        assert_eq!(students[0].again(&waiting, "").json()["state"], "queued");
    }
}

#[test]
fn a_language_that_cannot_be_prepared_says_why_and_spares_the_rest() {
    let site = Site::new(None);
    let server = serve_with(&site, &[]);
    let has_failed = |query| server.visitor().get(&format!("/api/v1/preparation?{query}")).json()["has_failed"] == true;
    eventually("it has failed", || has_failed("language=c") && has_failed("problem=checked"));
    assert!(!has_failed("language=wasm&problem=echo"));
    assert!(server.process.log().contains("`npm` was not found"));

    let answer = server.visitor().judge(&json!({ "problem": "echo", "language": "c", "source": "int main(void) {}" }));
    assert_eq!(text(&answer["report"]["verdict"]), "SE");
    assert_eq!(server.visitor().judge(&right())["report"]["verdict"], "AC");
}

#[test]
fn a_submission_waits_for_its_problem_until_the_teacher_has_mended_it() {
    let site = Site::new(None);
    let server = serve_with(&site, &[]);
    let sent = server.visitor().submit(&wasm("checked", &module("", ""))).is(202).json();
    site.folder.write("problems/checked/problem.toml", "title = 'No checker'\n");
    std::fs::remove_file(site.folder.path("problems/checked/checker.c")).unwrap();
    server.operator.form("/teacher/rejudge", "").is(303);
    assert_eq!(server.visitor().again(&sent, "?wait=true").json()["report"]["verdict"], "AC");
}
