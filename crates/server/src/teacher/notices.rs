//! What the teacher has to know about the problems, at the top of the Class page.

use maud::{Markup, html};

use super::gradebook::Gradebook;
use super::layout::{link, visible};
use crate::catalogue::{Offered, Removed, Shown};
use crate::db::Database;
use crate::db::rejudge::FailedRejudges;

pub async fn notices(database: &Database, catalogue: &Shown, book: &Gradebook) -> anyhow::Result<Markup> {
    let mut stale = 0;
    for problem in catalogue.problems.iter() {
        for id in problem.ids() {
            stale += database.count_stale(id, problem.fingerprint()).await?;
        }
    }
    let offered = |id: &str| catalogue.problems.iter().find(|problem| problem.answers_to(id));
    let failed = database.failed_rejudges().await?;
    Ok(html! {
        @if let Some(fault) = &catalogue.fault {
            (refusal("The folder of problems could not be read, so every problem stays as it was.", fault))
        }
        @for problem in catalogue.problems.iter() { (refused_problem(problem)) }
        // Until there are students, a renamed folder leaves nothing behind.
        @if !book.rows.is_empty() { @for problem in catalogue.removed.iter() { (likely_rename(problem)) } }
        @for failure in &failed {
            @if let Some(problem) = offered(&failure.problem) { (kept_results(problem, failure)) }
        }
        @if stale > 0 {
            p.notice.warn { "Judged on an older version of the problem, or could not be judged: " (stale) "." }
        }
    })
}

pub fn refusal(headline: &str, cause: &str) -> Markup {
    html! { .notice.bad role="alert" { strong { (headline) } pre { (visible(&format!("{cause:.4000}"))) } } }
}

fn refused_problem(Offered { id, version, fault, .. }: &Offered) -> Markup {
    let headline = match version {
        Some(_) => format!("The edit to {id} was refused. Students still have the problem as it was."),
        None => format!("The problem {id} cannot be judged until it is mended. Its submissions wait."),
    };
    html! { @if let Some(fault) = fault { (refusal(&headline, fault)) } }
}

fn likely_rename(problem: &Removed) -> Markup {
    html! {
        @if let Some((successor, line)) = problem.successor.as_ref().zip(problem.renaming_line()) {
            .notice.warn {
                "The problem " code { (problem.id) } " is gone, and " code { (successor) } " has the same content. "
                "If you renamed it, put this at the end of site.toml, with the heading only once, and reload the "
                "problems. Grades and students' drafts then follow."
                pre { "[renamed]\n" (line) }
            }
        }
    }
}

fn kept_results(problem: &Offered, FailedRejudges { count, example, .. }: &FailedRejudges) -> Markup {
    html! {
        p.notice.warn {
            "Submissions to " (problem.id) " that could not be judged again, and keep their results: " (count) ". "
            a href=(link("submission", [("id", example)])) { "See why" } "."
        }
    }
}
