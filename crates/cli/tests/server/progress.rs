//! Where the class is stuck.

use std::process::Command;

use crate::harness::{Server, Site, eventually, text};
use crate::postgres;
use crate::programs::{module, python, right, wasm, wrong};
use crate::support::Run;

on_both_databases!(students_are_counted_once_each, the_charts_follow_rejudges_renames_and_the_roster);

/// A page's words, with one space wherever there were tags.
fn words_on(server: &Server, page: &str) -> String {
    let html = server.operator.get(&format!("/teacher/{page}")).is(200).body;
    let texts = html.split('<').filter_map(|part| Some(part.split_once('>')?.1));
    texts.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_reads(server: &Server, page: &str, phrases: &[&str]) {
    let words = words_on(server, page);
    phrases.iter().for_each(|phrase| assert!(words.contains(phrase), "{phrase:?} is not in: {words}"));
}

fn crashing() -> serde_json::Value {
    wasm("echo", &module("", "(drop (i32.div_u (i32.const 1) (i32.load (i32.const 32))))"))
}

fn students_are_counted_once_each(site: Site) {
    site.folder.write("problems/site.toml", "[[sections]]\ntitle = 'First'\nproblems = ['slow']");
    let server = site.serve("");
    assert_reads(&server, "progress", &["there are none yet"]);
    let students = server.enrol("id,name,section\ns1,Ada,A\ns2,Ben,A\ns3,Cy,B\ns4,<i>Di,B\n");
    let [_, ada, ben, cy] = &students[..] else { panic!("four were enrolled") };
    let crashes = [(); 5].map(|()| ada.judge(&crashing()));
    let last = ada.judge(&wrong());
    ben.judge(&wrong());
    ben.judge(&right());
    ben.judge(&wrong());
    cy.judge(&wasm("echo", b"junk"));
    server.operator.judge(&wrong());

    let overview = "First slow 0 solved 0 stuck 4 not started Other problems Echo 1 solved 2 stuck 1 not started";
    assert_reads(&server, "progress", &[overview]);
    let errors = "WA Wrong answer 1 stuck on it 2 had it at some point \
                  CE Does not compile 1 stuck on it 1 had it at some point \
                  RE Division by zero 0 stuck on it 1 had it at some point";
    let cases = "failing cases sample 1 stuck on it 2 had it at some point secret 1 stuck on it 2 had it at some point";
    let people = ["Stuck: 2", "Ada s1 · A 6 WA Wrong answer", "Not started: 1 &lt;i&gt;Di", "Solved: 1 Ben s2 · A ×3"];
    assert_reads(&server, "progress?problem=echo", &[&[errors, cases], &people[..]].concat());
    let example = |sent: &serde_json::Value| format!("{}\" title=\"See an example\"", text(&sent["id"]));
    server.operator.get("/teacher/progress?problem=echo").says(&example(&last)).says(&example(&crashes[4]));

    assert_reads(&server, "progress?section=B", &["Echo 0 solved 1 stuck 1 not started"]);
    let only_cy = "errors CE Does not compile 1 stuck on it 1 had it at some point Students";
    assert_reads(&server, "progress?problem=echo&section=B", &[only_cy]);
    assert_reads(&server, "progress?section=%00", &["No student is in this section"]);
    server.operator.get("/teacher/progress?problem=%00").is(404);
}

fn the_charts_follow_rejudges_renames_and_the_roster(site: Site) {
    let server = site.serve("");
    let students = server.enrol("id\ns1\ns2\ns3\n");
    for (student, sent) in students.iter().zip([right(), wrong(), crashing()]) {
        student.judge(&sent);
    }
    site.folder.write("problems/echo/sample.out", "?ello\n").write("problems/echo/secret.out", "?hush-hush\n");
    server.rejudge("");
    server.all_done();
    let after_rejudge = ["Wrong answer 1 stuck on it 1 had it at some point", "s1 1 WA", "Solved: 1 s2"];
    assert_reads(&server, "progress?problem=echo", &after_rejudge);

    std::fs::rename(site.folder.path("problems/echo"), site.folder.path("problems/copy")).unwrap();
    site.folder.write("problems/site.toml", "[renamed]\necho = 'copy'");
    server.rejudge("");
    students[0].judge(&wasm("copy", &module("", "")));
    assert_reads(&server, "progress", &["Echo 1 solved 2 stuck 0 not started"]);
    for id in ["echo", "copy"] {
        assert_reads(&server, &format!("progress?problem={id}"), &[after_rejudge[0], "s1 2 WA", "Division by zero"]);
    }

    server.operator.form("/teacher/student", "id=s3&action=remove").is(303);
    assert_reads(&server, "progress", &["Echo 1 solved 1 stuck 0 not started"]);
    server.operator.get("/teacher/progress?problem=copy").never_says("Division by zero").never_says(">s3<");
}

#[test]
fn a_submission_that_could_not_be_judged_is_no_try() {
    let site = Site::new(None);
    site.folder.write("problems/echo/problem.toml", "title = 'Echo'\ntime_limit = 1\n[checker]\nsource = 'check.py'");
    site.folder.write("problems/echo/check.py", "raise ValueError");
    let server = site.serve("");
    assert_eq!(server.enrol("name\nAda\n")[0].judge(&right())["report"]["verdict"], "SE");
    assert_reads(&server, "progress", &["Echo 0 solved 0 stuck 1 not started"]);
    assert_reads(&server, "progress?problem=echo", &["1 not started Students Stuck: 0"]);
}

#[test]
fn errors_that_differ_only_in_names_and_numbers_share_a_bar() {
    let site = Site::new(None);
    let server = site.serve("");
    for (student, name) in server.enrol("name\nAda\nBen\n").iter().zip(["total", "sum2"]) {
        let in_language =
            |language, source| serde_json::json!({ "problem": "echo", "language": language, "source": source });
        let gap = "\n".repeat(name.len());
        student.judge(&in_language("c", format!("{gap}int main() {{ return {name}; }}")));
        student.judge(&in_language("java", format!("{gap}class Main {{ int f() {{ int {name}; return {name}; }} }}")));
        student.judge(&python(&format!("{gap}if {name}\n  pass")));
        student.judge(&python(&format!("{gap}print({name})")));
    }
    let bars = [
        "RE NameError 2 stuck on it 2 had it",
        "CE SyntaxError: expected ':' 0 stuck on it 2 had it",
        "CE use of undeclared identifier '…' 0 stuck on it 2 had it",
        "CE variable … might not have been initialized 0 stuck on it 2 had it",
    ];
    assert_reads(&server, "progress?problem=echo", &bars);
}

#[test]
fn results_from_before_the_upgrade_are_read_on_sqlite() {
    let site = Site::new(None);
    results_from_before_the_upgrade_are_read(&site, |sql| {
        let execute = "import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])";
        let database = site.folder.path("data/wasmjudge.db");
        Run::of(Command::new("python3").args(["-c", execute]).arg(database).arg(sql)).exits(0);
    });
}

#[test]
fn results_from_before_the_upgrade_are_read_on_postgres() {
    let database = postgres::database();
    results_from_before_the_upgrade_are_read(&Site::new(Some(database.clone())), |sql| {
        postgres::execute(&database, sql);
    });
}

fn results_from_before_the_upgrade_are_read(site: &Site, execute: impl Fn(&str)) {
    let server = site.serve("--rate 1000");
    let students = server.enrol("id\ns1\ns2\ns3\n");
    // They are more than one batch.
    (0..120).for_each(|_| _ = students[0].judge(&wrong()));
    students[1].judge(&crashing());
    students[2].judge(&right());
    let before = words_on(&server, "progress?problem=echo");
    drop(server);
    let after = |sql: &str| {
        execute(sql);
        let server = site.serve("");
        eventually("all are read", || !words_on(&server, "progress?problem=echo").contains("still being read"));
        words_on(&server, "progress?problem=echo")
    };
    assert_eq!(after("DROP TABLE failures; DELETE FROM _sqlx_migrations WHERE description = 'failures'"), before);
    let stopped_halfway = "UPDATE failures SET failure = NULL WHERE student = 's2'";
    assert_eq!(after(stopped_halfway), before);
    let damage = "UPDATE judgements SET report = (SELECT body FROM submissions LIMIT 1) WHERE student = 's2'";
    assert!(after(&format!("{stopped_halfway}; {damage}")).contains("RE A crash 1 stuck on it"));
}
