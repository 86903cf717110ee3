//! A run that the clock stops is TLE, and says so. No program is slow enough for that on every machine, so these
//! tests go through the library, where the clock's limit can be set.

use std::collections::BTreeMap;
use std::time::Duration;

use wasmjudge_core::problem::{Bundle, Case, Checker, Limits, Visibility};
use wasmjudge_core::report::Cause;
use wasmjudge_core::submission::Submission;
use wasmjudge_core::{Judge, Language, Options, Problem, Report, Source, Verdict};
use wasmjudge_native::threads::wait_for;
use wasmjudge_native::{Cache, NativeHost, NoPacks};
use wasmjudge_packs::languages;

fn module(body: &str) -> Vec<u8> {
    let text = format!(
        r#"(module (import "wasi_snapshot_preview1" "fd_read" (func $read (param i32 i32 i32 i32) (result i32)))
             (memory 1) (data (i32.const 0) "\40\00\00\00\01\00\00\00") (func (export "_start") {body}))"#
    );
    wat::parse_str(text).unwrap()
}

fn endless() -> Vec<u8> {
    module("(loop (i32.store (i32.const 32) (i32.const 0)) (br 0))")
}

fn judge(solution: Vec<u8>, interactor: Option<Vec<u8>>) -> Report {
    let cache = tempfile::tempdir().unwrap();
    let host = NativeHost::new(Cache::new(cache.path()), NoPacks).with_clock_limit(Duration::from_millis(100));
    let (wasm, secret) = (Language::find(languages(), "wasm").unwrap(), Visibility::Secret);
    let files = BTreeMap::from([(wasm.main.clone(), wasm.main.clone())]);
    let program = Bundle { language: wasm.id.clone(), main: wasm.main.clone(), files, compiled: false };
    let problem = Problem {
        limits: Limits { seconds: 600.0, ..Limits::default() },
        cases: vec![Case { name: "1".into(), visibility: secret, ..Case::default() }],
        interactor: interactor.is_some().then(|| Checker { program, ..Checker::default() }),
        ..Problem::default()
    };
    let files = BTreeMap::from([(wasm.main.clone(), bytes::Bytes::from(interactor.unwrap_or_default()))]);
    let (judge, source) = (Judge { host: &host, languages: languages() }, Source::single(wasm, solution));
    wait_for(async || judge.judge(&problem, &files, &source, Options::default()).await).unwrap()
}

#[test]
fn the_student_is_told_that_the_clock_decided_and_no_claim_is_disputed() {
    let report = judge(endless(), None);
    assert!(report.cases[0].message.starts_with("The clock decided"), "{report:?}");
    let shown = report.clone().for_student();
    assert_eq!((shown.verdict, shown.secret.as_ref().unwrap().by_clock), (Verdict::TLE, true));
    assert!(shown.summary.contains("by the clock"), "{}", shown.summary);

    let claimed = Some(Report { verdict: Verdict::AC, ..Report::default() });
    let (problem, language, source, files) = Default::default();
    let submission = Submission { format: None, problem, language, source, files, claimed };
    assert_eq!(wasmjudge_server::submission::agreement(&submission, &report), None);
}

#[test]
fn each_side_of_a_conversation_answers_for_its_own_time() {
    let waits = || module("(drop (call $read (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 8)))");
    let slow_solution = judge(endless(), Some(waits()));
    assert_eq!((slow_solution.verdict, &slow_solution.cases[0].cause), (Verdict::TLE, &Some(Cause::Clock)));
    let slow_interactor = judge(waits(), Some(endless()));
    assert!(slow_interactor.error.as_ref().is_some_and(|it| it.contains("ran out of time")), "{slow_interactor:?}");
}
