//! What the teacher has to say of a failure.

use crate::exercise::FeedbackRule;
use crate::language::Pattern;
use crate::report::{CaseReport, Cause, Preview};
use crate::{Problem, Report, Verdict};

/// It is about the first failure alone, so that a report says no more of which secret cases failed.
pub(super) fn on(report: &Report, problem: &Problem) -> Vec<String> {
    let Some(failed) = report.cases.iter().find(|case| case.verdict != Verdict::AC) else {
        return matching(&problem.feedback, &[], &[report.diagnostics.as_deref()]);
    };
    let hint = problem.cases.iter().find(|case| case.name == failed.name).and_then(|case| case.hint.clone());
    // A program chooses which rules match, and so could tell of a secret input through them.
    if failed.secret && !problem.shows_secret_messages {
        return Vec::from_iter(hint);
    }
    let outputs = [text(&failed.stdout), text(&failed.returned)];
    let said = matching(&problem.feedback, &outputs, &[text(&failed.stderr), Some(&failed.message)]);
    checkers_message(failed).filter(|_| failed.secret).into_iter().chain(hint).chain(said).collect()
}

fn text(preview: &Option<Preview>) -> Option<&str> {
    preview.as_ref().map(|preview| preview.text.as_str())
}

fn checkers_message(case: &CaseReport) -> Option<String> {
    matches!(case.cause, Some(Cause::Rejected | Cause::PartlyRight)).then(|| case.message.clone())
}

fn matching(rules: &[FeedbackRule], outputs: &[Option<&str>], errors: &[Option<&str>]) -> Vec<String> {
    let holds = |pattern: &Option<Pattern>, texts: &[Option<&str>]| {
        // Without its last line break, a text's end is where `$` expects it.
        pattern.as_ref().is_none_or(|it| texts.iter().flatten().any(|text| it.occurs_in(text.trim_end().as_bytes())))
    };
    let applies = |rule: &&FeedbackRule| holds(&rule.output, outputs) && holds(&rule.error, errors);
    rules.iter().filter(applies).map(|rule| rule.say.clone()).collect()
}
