//! Databases that release 0.1.0 wrote, with what its API then answered. It was killed with two submissions unfinished.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::{Value, json};

use crate::harness::{Server, Site, text};
use crate::postgres;
use crate::support::{Run, quoted, repository};

fn fixture(name: &str) -> PathBuf {
    repository("crates/cli/tests/fixtures/release-0.1.0").join(name)
}

fn serve(site: &Site) -> Server {
    site.folder.write("data/receipt.key", fs::read(fixture("receipt.key")).unwrap());
    site.start(&mut site.command(&format!("serve {} --port 0 --data data --no-site", quoted(fixture("problems")))))
}

#[test]
fn a_sqlite_database_opens_whole() {
    let site = Site::new(None);
    for copy in fs::read_dir(fixture("copies")).unwrap().map(Result::unwrap) {
        site.folder.write(&format!("data/problems/{}", copy.file_name().display()), fs::read(copy.path()).unwrap());
    }
    let restore = "import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(open(sys.argv[2]).read())";
    let mut python = Command::new("python3");
    Run::of(python.args(["-c", restore]).arg(site.folder.path("data/wasmjudge.db")).arg(fixture("sqlite.sql")))
        .exits(0);
    opens_whole(&site, "sqlite-answers.json");
}

#[test]
fn a_postgres_database_opens_whole() {
    let database = postgres::database();
    postgres::execute(&database, &fs::read_to_string(fixture("postgres.sql")).unwrap());
    opens_whole(&Site::new(Some(database)), "postgres-answers.json");
}

fn opens_whole(site: &Site, answers: &str) {
    let then: Value = serde_json::from_slice(&fs::read(fixture(answers)).unwrap()).unwrap();
    // The second start finds the migration done.
    drop(serve(site));
    let server = serve(site);
    assert_eq!(server.operator.get("/api/v1/roster").json(), then["roster"]);
    let answers = then["answers"].as_array().unwrap();
    answers.iter().for_each(|answer| assert_answer_stands(site, &server, answer));
    let run = format!("/submissions/{}?fields=*&base64_encoded=true", text(&then["run"]["token"]));
    assert_eq!(server.operator.get(&run).json(), then["run"]);

    let finish =
        |id: &Value| server.operator.again(&json!({ "id": id }), "?wait=true").json()["report"]["verdict"].clone();
    assert_eq!(Vec::from_iter(then["unfinished"].as_array().unwrap().iter().map(finish)), ["TLE", "AC"]);
    let grades = text(&then["grades"]).replace("One,1,0,AC,WA,40,", "One,2,0,AC,WA,40,AC");
    assert_eq!(server.operator.get("/teacher/grades.csv").body, grades);
    server.operator.get("/teacher/submissions.csv").says(text(&then["submissions"]).split_once('\n').unwrap().1);
    server.operator.get(&format!("/teacher/submission?id={}", text(&answers[5]["id"]))).says("-hush-hush");
    assert_eq!(server.all_done()[2]["times_judged"], 2);
    let marks = server.student(text(&then["roster"]["students"][0]["code"])).marks();
    assert_eq!((&marks["total"], &marks["out_of"]), (&json!(2.4), &json!(3.0)));

    let student = server.student(text(&then["roster"]["students"][0]["code"])).with("Idempotency-Key", "first");
    let sent_again = student.post("/api/v1/submissions", fs::read(fixture("sent.json")).unwrap());
    assert_eq!(sent_again.is(200).json()["id"], answers[1]["id"]);
    assert_eq!(server.rejudge(""), 0);
    assert_eq!(server.rejudge("problem=echo"), 5);
    server.all_done();
    assert_eq!(server.operator.get("/teacher/grades.csv").body, grades);
}

/// All is as it was, but for the fields that the formats have since gained or renamed, and for the secret cases,
/// which are now in the operator's report alone.
fn assert_answer_stands(site: &Site, server: &Server, then: &Value) {
    let (mut then, mut now) = (then.clone(), server.operator.again(then, "").is(200).json());
    let whole = server.operator.get(&format!("/api/v1/submissions/{}/report", text(&then["id"]))).is(200).json();
    let secret_figures = |report: &Value| -> Vec<_> {
        let secret = report["cases"].as_array().unwrap().iter().filter(|case| case["secret"] == true);
        secret.map(|case| ["name", "verdict", "score", "fuel", "memory"].map(|name| case[name].clone())).collect()
    };
    assert_eq!(secret_figures(&whole), secret_figures(&then["report"]));
    assert_eq!(whole["groups"], then["report"]["groups"].take());
    then["report"]["cases"].as_array_mut().unwrap().retain(|case| case["secret"] == false);
    let mut said = Vec::new();
    for (answer, version) in [(&mut then, "cost_table"), (&mut now, "judging_version")] {
        let receipt = answer["receipt"].take();
        site.folder.write("receipt.json", receipt.to_string());
        let checked = site.folder.run(&format!("confirm receipt.json --key {}", quoted(fixture("receipt.pub"))));
        said.push((checked.exits(0).stdout, receipt["judged_at"].clone(), receipt["problem_sha256"].clone()));
        assert_eq!(answer["report"]["basis"].as_object_mut().unwrap().remove(version), Some(json!(1)));
        let changed = ["standing", "summary", "secret", "groups"];
        answer["report"].as_object_mut().unwrap().retain(|name, _| !changed.contains(&name.as_str()));
        answer
            .as_object_mut()
            .unwrap()
            .retain(|name, _| !["judged_at", "times_judged", "late"].contains(&name.as_str()));
    }
    assert_eq!((now, &said[1]), (then, &said[0]));
}
