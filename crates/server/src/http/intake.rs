//! Decides whether a submission is taken, and stores it.

use axum::http::StatusCode;
use wasmjudge_core::submission::Submission;

use super::App;
use super::caller::Caller;
use super::refusal::Refusal;
use super::upload::Upload;
use crate::catalogue::Offered;
use crate::db::submissions::{Arrival, Limit, Stored};
use crate::marks::deadlines::Deadlines;
use crate::submission;
use crate::system::timestamp;

/// Gives the submission's id. One that was stored before is found again, even after the close.
pub async fn store(app: &App, caller: &Caller, key: Option<&str>, upload: Upload) -> Result<String, Refusal> {
    let text = wasmjudge_core::text::decode(&upload.bytes).ok_or_else(|| Refusal::bad_request("This is not UTF-8."))?;
    let sent =
        submission::parse(&text).map_err(|error| Refusal::bad_request(format!("This is not a submission: {error}")))?;
    if let Some(id) = sent_before(app, key, &sent).await? {
        return Ok(id);
    }
    let (catalogue, at) = (app.catalogue.shown(), upload.arrived_at);
    let known = catalogue.problem(&sent.problem).filter(|problem| caller.may_know_of(&problem.id, &catalogue.course));
    let Some(problem) = known else {
        let error = format!("There is no problem {:.100}.", sent.problem);
        return Err(Refusal::new(StatusCode::NOT_FOUND, "no_problem", error));
    };
    sent.to_source(wasmjudge_packs::languages()).map_err(Refusal::invalid)?;
    let limit = match caller {
        Caller::Operator => None,
        _ => check_terms(app, caller.student_id(), problem, &sent, at).await?,
    };
    let owner = app.admission.admit(caller)?;
    app.catalogue.expect_submission(&sent.language, Some(&problem.id));
    let arrival = Arrival { sent: &sent, at, student: caller.student_id(), idempotency: key, limit };
    match app.database.add_submission(arrival, &owner).await? {
        Stored::As(id) => Ok(id),
        // Two tabs may have sent the same outbox at once.
        Stored::NoRoom if let Some(id) = sent_before(app, key, &sent).await? => Ok(id),
        Stored::NoRoom => Err(app.admission.no_room_for(&owner, &app.database).await),
        Stored::OverLimit => {
            let error = "You have used all of your submissions to this problem.";
            Err(Refusal::new(StatusCode::FORBIDDEN, "no_submissions_left", error))
        }
    }
}

/// Refuses what the class may not send, and gives the limit, which can only be checked as the submission is stored.
async fn check_terms(
    app: &App,
    student: Option<&str>,
    problem: &Offered,
    sent: &Submission,
    arrived_at: i64,
) -> Result<Option<Limit>, Refusal> {
    if !problem.languages.contains(&sent.language) {
        return Err(Refusal::invalid(format!("This class may use only {}.", problem.languages.join(", "))));
    }
    let deadlines = Deadlines::read(&app.database, app.catalogue.shown(), Some(student.unwrap_or_default())).await?;
    let Some(terms) = deadlines.terms(student, &problem.id) else { return Ok(None) };
    if let Some(closes) = terms.closes.filter(|_| terms.is_closed_at(arrived_at)) {
        let error = format!("This assignment closed at {}.", timestamp(closes * 1000));
        return Err(Refusal::new(StatusCode::FORBIDDEN, "closed", error));
    }
    Ok(terms.max_submissions.map(|most| Limit { most, ids: problem.ids().cloned().collect() }))
}

async fn sent_before(app: &App, key: Option<&str>, sent: &Submission) -> Result<Option<String>, Refusal> {
    let Some(key) = key else { return Ok(None) };
    let Some(id) = app.database.sent_with(key).await? else { return Ok(None) };
    if !app.database.submission(&id).await?.is_same_work(sent) {
        return Err(Refusal::new(StatusCode::CONFLICT, "key_reused", "This key was used for another submission."));
    }
    Ok(Some(id))
}
