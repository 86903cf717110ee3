//! A program that signals a secret input through what it uses learns nothing from the answer.

use serde_json::{Value, json};

use crate::harness::{Site, text};
use crate::programs::{claiming, python};

/// It turns its input into a loop count and an allocation, and fails on the input that `fails_on` names.
fn signalling(fails_on: &str) -> Value {
    python(&format!(
        "line = input()\n\
         size = sum(map(ord, line))\n\
         ballast = bytearray(size << 14)\n\
         for _ in range(size): pass\n\
         print('' if line == '{fails_on}' else line)"
    ))
}

/// All that the answer says of the program's run, but for the clock's figures on public cases.
fn told(mut answer: Value) -> Value {
    answer["report"]["basis"].take();
    answer["report"]["cases"].as_array_mut().unwrap().iter_mut().for_each(|case| _ = case["wall_time"].take());
    json!([answer["report"], answer["progress"], answer["agreement"]])
}

#[test]
fn two_sets_of_secret_cases_give_the_same_answers() {
    let answers = |inputs: [&str; 2]| {
        let site = Site::new(None);
        for (name, input) in ["secret", "secret-2"].into_iter().zip(inputs) {
            for end in ["in", "out"] {
                site.folder.write(&format!("problems/echo/{name}.{end}"), format!("{input}\n"));
            }
        }
        let server = site.serve("");
        let guess =
            json!({ "verdict": "AC", "cases": [{ "name": "secret", "verdict": "AC", "fuel": 1, "memory": 1 }] });
        let (passed, failed) =
            (server.visitor().judge(&claiming(signalling(""), &guess)), server.visitor().judge(&signalling("stop")));
        assert!(text(&passed["receipt"]["judged_at"]).ends_with(".000Z"), "{passed}");
        [told(passed), told(failed)]
    };
    let first = answers(["stop", "1"]);
    assert_eq!(first, answers(["a much longer line", "stop"]));
    assert_eq!(first[0][0]["secret"], json!({ "count": 2, "verdict": "AC", "by_clock": false, "slowest": 3.75 }));
    assert_eq!(first[1][0]["secret"], json!({ "count": 2, "verdict": "WA", "by_clock": false }));
}

#[test]
fn a_problem_with_secret_cases_shows_no_progress() {
    let site = Site::new(None);
    let server = site.serve("");
    let sent =
        server.visitor().post("/api/v1/submissions", python("line = input()\nwhile '-' in line: pass").to_string());
    let sent = sent.json();
    while let answer = server.visitor().again(&sent, "?wait=true&timeout=0.1").json()
        && answer["state"] != "done"
    {
        assert_eq!(answer["progress"], Value::Null);
    }
}
