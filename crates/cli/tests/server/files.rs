//! `confirm` on handed-in files, and files that the first release wrote.

use std::process::Command;

use serde_json::json;

use crate::harness::{Site, text};
use crate::programs::{claiming, module, right, wasm, wrong};
use crate::support::{Run, quoted, repository};

fn fixture(name: &str) -> std::path::PathBuf {
    repository("crates/cli/tests/fixtures/server").join(name)
}

#[test]
fn a_submission_file_is_judged_again() {
    let site = Site::new(None);
    let confirm = |file: &serde_json::Value, options: &str| {
        let saved = format!("\u{feff}{file:#}").replace('\n', "\r\n");
        site.folder.write("sent.json", saved).run(&format!("confirm sent.json {options}"))
    };
    let report = &confirm(&right(), "--problem problems/echo --format json").exits(0).json()["report"];
    confirm(&claiming(right(), report), "--problem problems").exits(0).says("The claim agrees");
    confirm(&claiming(wrong(), report), "--problem problems").exits(1).says("WA").says("does not agree");
    let mut faster = report.clone();
    faster["cases"][0]["fuel"] = 1.into();
    let found = confirm(&claiming(right(), &faster), "--problem problems --format json").exits(1).json();
    assert_eq!((&found["agrees"], text(&found["report"]["verdict"])), (&json!(false), "AC"));
    site.folder.write("problems/site.toml", "[renamed]\nparrot = \"echo\"");
    confirm(&wasm("parrot", &module("", "")), "--problem problems").exits(0).says("AC");
    confirm(&right(), "").exits(2).says("--problem");
    confirm(&json!([1]), "--problem problems").exits(2).says("neither a submission nor a receipt");
}

#[test]
fn a_folder_becomes_a_grade_table() {
    let Site { folder, .. } = Site::new(None);
    folder.write("in/ada.json", right().to_string());
    folder.write("in/ben/echo.json", claiming(wrong(), &json!({ "verdict": "AC" })).to_string());
    folder
        .write("in/=cy.json", "{")
        .write("in/.DS_Store", "")
        .write("in/dee.json", std::fs::read(fixture("receipt.json")).unwrap());
    let command = format!("confirm in --problem problems --key {}", quoted(fixture("receipt.pub")));
    let table = folder.run(&command).exits(2).stdout;
    let rows: Vec<_> = table.lines().map(|row| row.split(',').take(8).collect::<Vec<_>>().join(",")).collect();
    let expected = [
        "student,file,problem,language,verdict,score,max_score,check",
        "'=cy,'=cy.json,,,,,,error",
        "ada,ada.json,echo,wasm,AC,,,",
        "ben,ben/echo.json,echo,wasm,WA,,,differs",
        "s1,dee.json,echo,wasm,AC,,,genuine",
    ];
    assert_eq!(rows, expected);
    folder.run(&format!("{command} -o grades.csv")).exits(2);
    assert_eq!(folder.read("grades.csv"), format!("\u{feff}{table}"));
}

#[test]
fn what_version_1_wrote_still_opens() {
    let site = Site::new(None);
    let [submission, receipt, key] =
        ["submission.json", "receipt.json", "receipt.pub"].map(|name| quoted(fixture(name)));
    site.folder.run(&format!("confirm {submission} --problem problems")).exits(0).says("AC");
    site.folder.run(&format!("confirm {receipt} --key {key}")).exits(0).says("s1 got AC on echo");

    site.folder.write("data/wasmjudge.db", "");
    let restore = "import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(open(sys.argv[2]).read())";
    let mut python = Command::new("python3");
    Run::of(python.args(["-c", restore]).arg(site.folder.path("data/wasmjudge.db")).arg(fixture("database.sql")))
        .exits(0);
    let server = site.serve("");
    let stored = server.all_done();
    let ada = &server.enrol("id,name\ns1,Ada\n")[0];
    let answer = ada.again(&stored[0], "").is(200).json();
    assert_eq!((text(&answer["report"]["verdict"]), &answer["agrees"]), ("AC", &json!(true)));
    server.operator.form("/teacher/rejudge", "problem=echo").is(303);
    assert_eq!(ada.again(&stored[0], "?wait=true").json()["receipt"]["verdict"], "AC");
}
