//! The teacher's pages: HTML that works without scripts, for staff who have signed in.
//!
//! All are directly under `/teacher/` and link to each other by relative address, so they work
//! under any prefix. Templates escape whatever they are given.

mod assignments;
mod class;
mod comments;
mod explanation;
mod export;
mod extensions;
mod grid;
mod history;
mod import;
mod layout;
mod marks;
mod member;
mod notices;
mod overrides;
mod people;
mod platform_files;
mod platforms;
mod preview;
mod progress;
mod rejudge;
mod report;
mod roster;
mod selection;
mod session;
mod slips;
mod source;
mod staff;
mod staff_code;
mod student;
mod submission;
mod submissions;
mod typed;
mod unsent;

use std::sync::Arc;

use axum::extract::DefaultBodyLimit;
use axum::http::header;
use axum::response::Redirect;
use axum::routing::{get, post};
use axum::{Router, middleware};

pub use self::layout::{ErrorPage, time};
pub use self::session::is_from_own_page;
use crate::http::staff::Teacher;
use crate::http::{App, with_header};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
                      form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
const LARGEST_FORM: usize = 16 << 10;

pub fn routes(app: &Arc<App>) -> Router<Arc<App>> {
    let sheet = |text: &'static str| get(([(header::CONTENT_TYPE, "text/css; charset=utf-8")], text));
    let times = ([(header::CONTENT_TYPE, "text/javascript; charset=utf-8")], include_str!("times.js"));
    for_all_staff()
        .merge(for_teachers().route_layer(middleware::from_extractor::<Teacher>()))
        .route_layer(middleware::from_fn_with_state(app.clone(), session::guard))
        .route("/teacher/sign-in", post(session::sign_in).layer(DefaultBodyLimit::max(comments::LARGEST_FORM)))
        .route("/teacher/enter", get(session::enter))
        .route("/teacher/style.css", sheet(include_str!("style.css")))
        .route("/teacher/marks.css", sheet(include_str!("marks.css")))
        .route("/teacher/staff.css", sheet(include_str!("staff.css")))
        .route("/teacher/progress.css", sheet(include_str!("progress/progress.css")))
        .route("/teacher/times.js", get(times))
        .route("/teacher", get(Redirect::to("teacher/")))
        .layer(DefaultBodyLimit::max(LARGEST_FORM))
        .layer(with_header(header::CONTENT_SECURITY_POLICY, POLICY))
        .layer(with_header(header::REFERRER_POLICY, "same-origin"))
}

/// What assistants may use too. None of it may show a student's code.
fn for_all_staff() -> Router<Arc<App>> {
    Router::new()
        .route("/teacher/", get(class::overview))
        .route("/teacher/grades.csv", get(export::grades_csv))
        .route("/teacher/moodle.csv", get(platform_files::moodle_csv))
        .route("/teacher/canvas.csv", get(platform_files::canvas_csv))
        .route("/teacher/marks", get(marks::show))
        .route("/teacher/override", post(overrides::change))
        .route("/teacher/comment", post(comments::add).layer(DefaultBodyLimit::max(comments::LARGEST_FORM)))
        .route("/teacher/remove-comment", post(comments::remove))
        .route("/teacher/history", get(history::show))
        .route("/teacher/submissions", get(submissions::list))
        .route("/teacher/submissions.csv", get(submissions::csv))
        .route("/teacher/submission", get(submission::show))
        .route("/teacher/explain", post(explanation::explain))
        .route("/teacher/source", get(submission::source))
        .route("/teacher/receipt", get(submission::receipt))
        .route("/teacher/progress", get(progress::show))
        .route("/teacher/sign-out", post(session::sign_out))
}

/// An assistant is refused all of these.
fn for_teachers() -> Router<Arc<App>> {
    Router::new()
        .route("/teacher/rejudge", post(rejudge::rejudge))
        .route("/teacher/extension", post(extensions::give))
        .route("/teacher/roster", get(roster::show).post(import::import))
        .route("/teacher/changes", get(roster::changes))
        .route("/teacher/undo", post(roster::undo))
        .route("/teacher/slips", get(slips::slips).post(slips::set_address))
        .route("/teacher/codes.csv", get(slips::codes_csv))
        .route("/teacher/student", get(student::ask).post(student::change))
        .merge(platforms::routes())
        .route("/teacher/staff", get(staff::show).post(staff::add))
        .route("/teacher/member", get(member::ask).post(member::change))
}
