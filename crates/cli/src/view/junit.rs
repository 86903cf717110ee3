//! A report as JUnit XML, for CI services. The program's faults are failures, and ours are errors.

use std::time::Duration;

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};
use wasmjudge_core::{Report, Verdict};

use super::{View, time_of};
use crate::terminal::escape;

pub fn render(name: &str, report: &Report, view: &View) -> anyhow::Result<String> {
    let test = |case: &str, status| {
        let mut test = TestCase::new(case, status);
        test.set_classname(name);
        test
    };
    let mut suite = TestSuite::new(name);
    suite.add_property(("verdict", report.verdict.to_string().as_str()));
    suite.add_property(("provenance", serde_json::to_value(report.provenance)?.as_str().unwrap_or_default()));
    suite.add_properties(report.score.map(|score| quick_junit::Property::new("score", score.to_string())));
    suite.set_system_out(escape(&report.summary));
    for case in &report.cases {
        let shown = || anstream::adapter::strip_str(&view.case(case)).to_string();
        let mut test = test(&case.name, status(case.verdict, &case.message, shown));
        time_of(case).map(|seconds| test.set_time(Duration::from_secs_f64(seconds)));
        case.stderr.as_ref().map(|stderr| test.set_system_err(escape(&stderr.text)));
        suite.add_test_case(test);
    }
    suite.add_test_cases(report.skipped.iter().map(|case| test(case, TestCaseStatus::skipped())));
    // CI must see a failure even if no case shows one.
    if report.verdict != Verdict::AC && report.cases.iter().all(|case| case.verdict != report.verdict) {
        let details = || escape(report.error.as_ref().or(report.diagnostics.as_ref()).unwrap_or(&report.summary));
        let step = if report.verdict == Verdict::CE { "compile" } else { "judge" };
        suite.add_test_case(test(step, status(report.verdict, &report.summary, details)));
    }
    let mut document = quick_junit::Report::new("wasmjudge");
    Ok(document.add_test_suite(suite).to_string()?)
}

fn status(verdict: Verdict, message: &str, details: impl Fn() -> String) -> TestCaseStatus {
    let mut status = TestCaseStatus::non_success(match verdict {
        Verdict::AC => return TestCaseStatus::success(),
        Verdict::SE => NonSuccessKind::Error,
        _ => NonSuccessKind::Failure,
    });
    status.set_type(verdict.to_string()).set_message(escape(message)).set_description(details());
    status
}
