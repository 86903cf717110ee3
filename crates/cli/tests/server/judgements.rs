//! What is stored of results, and how rejudging adds to it.

use serde_json::json;

use crate::harness::{Site, text};
use crate::programs::{claiming, endless, module, right, wasm};

on_both_databases!(a_rejudge_keeps_every_result_with_its_receipt, the_old_result_stands_during_a_rejudge);

fn a_rejudge_keeps_every_result_with_its_receipt(site: Site) {
    let server = site.serve("");
    let students = server.enrol("name\nAda\nBen\n");
    let first = students[0].judge(&right());
    site.folder.write("problems/echo/secret.out", "another\n");
    server.operator.form("/teacher/rejudge", "").is(303);
    let second = students[0].again(&first, "?wait=true").json();

    let all = students[0].again(&first, "/judgements").is(200).never_says("hush").json();
    assert_eq!(all.as_array().unwrap().len(), 2);
    for (index, answer) in [&second, &first].into_iter().enumerate() {
        assert_eq!((&all[index]["report"], &all[index]["receipt"]), (&answer["report"], &answer["receipt"]));
    }
    assert_eq!([&all[0]["receipt"]["verdict"], &all[1]["receipt"]["verdict"]], ["WA", "AC"]);
    students[1].again(&first, "/judgements").is(404);
    let page = |query: &str| server.operator.get(&format!("/teacher/submission?id={}{query}", text(&first["id"])));
    page("").says("Judgements").says("Passed 1 of 2");
    page("&judgement=1").says("Passed all 2").says("title=\"Accepted\">AC</span> </h1>").says("Download receipt");
    let receipt = server.operator.get(&format!("/teacher/receipt?id={}&judgement=1", text(&first["id"])));
    assert_eq!(receipt.is(200).json(), first["receipt"]);
}

fn the_old_result_stands_during_a_rejudge(site: Site) {
    site.hurry();
    let server = site.serve("");
    let ada = &server.enrol("name\nAda\n")[0];
    let first = ada.judge(&endless());
    site.folder.write("problems/slow/problem.toml", "time_limit = 600\n");
    assert_eq!(server.rejudge(""), 1);
    let meanwhile = ada.again(&first, "").json();
    assert_ne!(meanwhile["state"], "done");
    assert_eq!((&meanwhile["report"], &meanwhile["receipt"]), (&first["report"], &first["receipt"]));
    server.operator.get("/teacher/grades.csv").says("Ada,Ada,0,0,,TLE");
    assert_eq!(ada.judge(&right())["report"]["verdict"], "AC");
}

#[test]
fn only_a_change_of_meaning_makes_results_stale() {
    let site = Site::new(None);
    let server = site.serve("");
    server.operator.judge(&right());
    site.folder.write("problems/echo/problem.toml", "# A comment.\ntime_limit = 1.0\ntitle = \"Say it again\"\n");
    site.folder.write("problems/echo/sample.in", "\u{feff}hello\r\n").write("problems/echo/statement.md", "New.");
    assert_eq!(server.rejudge(""), 0);
    site.folder.write("problems/echo/problem.toml", "time_limit = 2\n");
    assert_eq!(server.rejudge(""), 1);
}

#[test]
fn an_accepted_submission_of_20_cases_takes_under_5_kb() {
    const COUNT: u64 = 100;
    let site = Site::new(None);
    for case in 0..20u64 {
        let numbers: String = (0..400u64).map(|index| format!("{} ", (case * 400 + index).pow(3) % 999_983)).collect();
        for extension in ["in", "out"] {
            site.folder.write(&format!("problems/many/{case}.{extension}"), format!("{numbers}\n"));
        }
    }
    // A module that only echoes would write all of this to standard error too.
    let sent = wasm(
        "many",
        &module("", "(drop (call $write (i32.const 1) (i32.const 0) (i32.const 1) (i32.const 8))) (return)"),
    );
    let size_after = |count: u64| {
        let mut server = site.serve("");
        let report = server.operator.judge(&sent)["report"].clone();
        assert_eq!(
            (&report["verdict"], &report["cases"][19]["stdout"]),
            (&json!("AC"), &report["cases"][19]["expected"])
        );
        assert!(text(&report["cases"][19]["input"]["text"]).len() > 2000);
        (1..count).for_each(|_| _ = server.operator.judge(&claiming(sent.clone(), &report)));
        server.process.end_with(libc::SIGTERM);
        std::fs::metadata(site.folder.path("data/wasmjudge.db")).unwrap().len()
    };
    let (before, after) = (size_after(1), size_after(COUNT));
    println!("{} bytes for each submission, with its claim", (after - before) / COUNT);
    assert!(after - before < COUNT * 5000, "from {before} to {after} bytes");
}
