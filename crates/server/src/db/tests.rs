//! The queue and the totals on SQLite, with no worker.

#![expect(clippy::disallowed_methods, reason = "each test starts its runtime on a thread of its own")]

use serde_json::json;
use sha2::Digest;
use tempfile::TempDir;
use wasmjudge_core::submission::Agreement;
use wasmjudge_core::{Report, Verdict};

use super::Database;
use super::judgements::NewJudgement;
use super::queue::{Job, Owner};
use super::roster_changes::Edit;
use super::students::Student;
use super::submissions::{Arrival, Stored};

async fn open() -> (TempDir, Database) {
    let folder = TempDir::new().unwrap();
    let database = Database::sqlite(&folder.path().join("test.db")).await.unwrap();
    database.set_problems(&[], "this build").await.unwrap();
    let add = |id: &str| Edit { before: None, after: Some(Student { id: id.into(), ..Student::default() }) };
    database.change_roster("Added two", vec![add("a"), add("b")], "Operator").await.unwrap();
    (folder, database)
}

async fn submit(database: &Database, student: &str) -> Option<String> {
    let sent = serde_json::from_value(json!({ "problem": "p", "language": "python", "source": "" })).unwrap();
    let owner = Owner { name: student.into(), shared: false, most_pending: 3, most_in_all: 100 };
    let arrival =
        Arrival { sent: &sent, at: crate::system::now(), student: Some(student), idempotency: None, limit: None };
    match database.add_submission(arrival, &owner).await.unwrap() {
        Stored::As(id) => Some(id),
        _ => None,
    }
}

async fn claim(database: &Database) -> Option<Job> {
    database.claim(true, &[], "this build").await.unwrap()
}

async fn settle(database: &Database, job: &Job, report: Report, agreement: Option<Agreement>) -> bool {
    let summary = database.summary(&job.id).await.unwrap().unwrap();
    database.add_judgement(job, &summary, NewJudgement::new(report, agreement).unwrap()).await.unwrap()
}

fn scoring(verdict: Verdict, score: f64) -> Report {
    Report { verdict, score: Some(score), max_score: Some(100.0), ..Report::default() }
}

#[tokio::test]
async fn each_student_has_one_job_running_and_rejudging_comes_last() {
    let (_folder, database) = open().await;
    let old = submit(&database, "b").await.unwrap();
    settle(&database, &claim(&database).await.unwrap(), Report::default(), None).await;
    database.rejudge(std::slice::from_ref(&old)).await.unwrap();
    let first = submit(&database, "a").await.unwrap();
    assert!(submit(&database, "a").await.and(submit(&database, "a").await).is_some());
    assert_eq!(submit(&database, "a").await, None);
    let other = submit(&database, "b").await.unwrap();

    let mut claimed = Vec::new();
    while let Some(job) = claim(&database).await {
        claimed.push(job.id);
    }
    assert!(claimed.len() == 3 && claimed.contains(&first) && claimed.contains(&other));
    assert_eq!(claimed[2], old);
}

#[tokio::test]
async fn a_lost_claim_records_nothing() {
    let (_folder, database) = open().await;
    let id = submit(&database, "a").await.unwrap();
    let lost = claim(&database).await.unwrap();
    database.rejudge(&[id]).await.unwrap();
    assert!(!settle(&database, &lost, Report::default(), None).await);
    assert!(settle(&database, &claim(&database).await.unwrap(), Report::default(), None).await);
}

#[tokio::test]
async fn totals_follow_the_latest_judgements() {
    let (_folder, database) = open().await;
    let totals = async || {
        let tally = database.tallies().await.unwrap().remove(0);
        (tally.tries, tally.is_solved, tally.disputed, tally.best.unwrap().grade.score.unwrap())
    };
    submit(&database, "a").await;
    settle(&database, &claim(&database).await.unwrap(), scoring(Verdict::AC, 60.0), None).await;
    assert_eq!(totals().await, (1, false, 0, 60.0));
    let second = submit(&database, "a").await.unwrap();
    let differs = Some(Agreement::Differs("fuel".into()));
    settle(&database, &claim(&database).await.unwrap(), scoring(Verdict::AC, 100.0), differs).await;
    assert_eq!(totals().await, (2, true, 1, 100.0));
    database.rejudge(&[second]).await.unwrap();
    settle(&database, &claim(&database).await.unwrap(), scoring(Verdict::WA, 10.0), None).await;
    assert_eq!(totals().await, (2, false, 0, 60.0));
}

#[tokio::test]
async fn a_worse_try_is_never_the_best() {
    let (_folder, database) = open().await;
    let best_after = async |verdict: &str, cases: &[&str]| {
        let cases: Vec<_> = cases.iter().map(|verdict| json!({ "verdict": verdict })).collect();
        let report = serde_json::from_value(json!({ "verdict": verdict, "cases": cases })).unwrap();
        submit(&database, "a").await;
        settle(&database, &claim(&database).await.unwrap(), report, None).await;
        database.tallies().await.unwrap().remove(0).best.unwrap().grade.verdict
    };
    assert_eq!(best_after("TLE", &["TLE"]).await, Verdict::TLE);
    assert_eq!(best_after("CE", &[]).await, Verdict::TLE);
    assert_eq!(best_after("WA", &["AC", "AC", "WA"]).await, Verdict::WA);
    assert_eq!(best_after("RE", &["AC", "RE", "RE"]).await, Verdict::WA);
    assert_eq!(best_after("SE", &["AC", "AC", "SE"]).await, Verdict::WA);
    assert_eq!(best_after("AC", &["AC", "AC", "AC"]).await, Verdict::AC);
}

#[tokio::test]
async fn a_report_comes_back_as_it_was_stored() {
    let (_folder, database) = open().await;
    let [short, long, other] = ["1", &"long ".repeat(50), &"other ".repeat(50)].map(|text| json!({ "text": text }));
    let cases = json!([
        { "input": long, "expected": long, "stdout": long },
        { "input": short, "expected": short, "stdout": short },
        { "input": other, "expected": long, "stdout": other, "stderr": short },
        { "expected": other },
        {},
    ]);
    let report: Report = serde_json::from_value(json!({ "cases": cases })).unwrap();
    let id = submit(&database, "a").await.unwrap();
    settle(&database, &claim(&database).await.unwrap(), report.clone(), None).await;
    assert_eq!(database.report(&id, 1).await.unwrap(), report);
}

/// Tries are judged and judged again in an order that a hash decides.
#[tokio::test]
async fn the_improvements_are_those_of_the_latest_judgements() {
    let (_folder, database) = open().await;
    let mut scores = Vec::new();
    for round in 0..120_u8 {
        let [choice, score, ..]: [u8; 32] = sha2::Sha256::digest([round]).into();
        if scores.is_empty() || choice % 4 == 0 {
            let id = submit(&database, "a").await.unwrap();
            scores.push((database.summary(&id).await.unwrap().unwrap(), 0.0));
        } else {
            database.rejudge(&[scores[usize::from(choice) % scores.len()].0.id.clone()]).await.unwrap();
        }
        let (job, score) = (claim(&database).await.unwrap(), f64::from(score % 11) * 10.0);
        settle(&database, &job, scoring(Verdict::WA, score), None).await;
        scores.iter_mut().find(|(summary, _)| summary.id == job.id).unwrap().1 = score;

        let tally = database.tallies().await.unwrap().remove(0);
        for deadline in scores.iter().map(|(summary, _)| summary.submitted_at) {
            let on_time = scores.iter().filter(|(summary, _)| summary.submitted_at <= deadline);
            let kept = tally.improvements.tries().iter().rfind(|one| one.submitted_at <= deadline);
            assert_eq!(kept.map(|one| one.share), on_time.map(|(_, score)| score / 100.0).reduce(f64::max), "{round}");
        }
    }
}

#[tokio::test]
async fn totals_from_before_there_were_marks_get_their_improvements() {
    let (_folder, database) = open().await;
    submit(&database, "a").await;
    settle(&database, &claim(&database).await.unwrap(), scoring(Verdict::WA, 30.0), None).await;
    sqlx::query("UPDATE grades SET improvements = NULL").execute(&database.writer).await.unwrap();
    database.fill_in_improvements().await.unwrap();
    assert_eq!(database.tallies().await.unwrap()[0].improvements.tries()[0].share, 0.3);
}
