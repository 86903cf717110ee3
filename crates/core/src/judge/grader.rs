//! Puts the score in a report, calling the problem's grader for the groups that ask for it.

use wasmjudge_wasi::Ending;

use super::{Prepared, failure};
use crate::scoring::{Mark, Tally, rounded};
use crate::{Cancelled, Fault, Host, Report, Verdict, text};

/// Verdicts as a Kattis grader reads and writes them.
const WORDS: [(Verdict, &str); 6] = [
    (Verdict::AC, "AC"),
    (Verdict::WA, "WA"),
    (Verdict::TLE, "TLE"),
    (Verdict::RE, "RTE"),
    (Verdict::MLE, "RTE"),
    (Verdict::OLE, "OLE"),
];

impl<H: Host> Prepared<'_, H> {
    /// A report that lacks a case on which the score depends gets no score.
    pub(super) async fn score(&self, report: &mut Report) -> Result<(), Cancelled> {
        match self.tally(report).await {
            Ok(None) => {}
            Ok(Some(Tally { total, mut groups })) => {
                self.excuse_uncounted(report, total);
                (report.score, report.max_score) =
                    (Some(rounded(total.score)), groups.pop().and_then(|it| it.max_score));
                // Groups of groups are left out, so that no points are listed twice.
                report.groups = groups.into_iter().filter(|group| !group.cases.is_empty()).collect();
            }
            Err(Fault::Failed(cause)) => (report.verdict, report.error) = (Verdict::SE, Some(cause)),
            Err(Fault::Cancelled(cancelled)) => return Err(cancelled),
        }
        Ok(())
    }

    /// A failure in a group that does not count, such as Kattis's samples, is the verdict only if it cost the rest.
    fn excuse_uncounted(&self, report: &mut Report, total: Mark) {
        let Some(root) = &self.problem.scoring else { return };
        // A case in no group may have been skipped because of that very failure.
        if root.case_names().len() < self.problem.cases.len() {
            return;
        }
        let counted = root.counted_case_names();
        let failure = report.cases.iter().find(|case| case.verdict != Verdict::AC && counted.contains(&*case.name));
        if let Some(case) = failure {
            report.verdict = case.verdict;
        } else if total.verdict == Some(Verdict::AC) {
            report.verdict = Verdict::AC;
        }
    }

    pub(super) async fn tally(&self, report: &Report) -> Result<Option<Tally>, Fault> {
        let Some(root) = self.problem.scoring.as_ref().filter(|_| report.verdict != Verdict::SE) else {
            return Ok(None);
        };
        Tally::of(root, &report.cases, async |args: &[String], marks: &[Mark]| self.grade(args, marks).await).await
    }

    async fn grade(&self, args: &[String], marks: &[Mark]) -> Result<Mark, Fault> {
        let mut guest =
            self.referees.grader.as_ref().ok_or_else(|| Fault::new("the problem lacks its grader"))?.tool(args);
        let word =
            |mark: &Mark| WORDS.iter().find(|(known, _)| Some(*known) == mark.verdict).map_or("WA", |(_, it)| it);
        guest.request.stdin =
            marks.iter().map(|mark| format!("{} {}\n", word(mark), mark.score)).collect::<String>().into();
        let outcome = self.host.run(guest, None).await?;
        if outcome.ending != Ending::Exit(0) {
            let (what, said) = (failure::of_tool(outcome.ending), text::shorten(&outcome.stderr, 2000));
            return Err(Fault::new(format!("the grader {what}\n{said}").trim_end()));
        }
        let said = text::shorten(&outcome.stdout, 200);
        let mark = said.split_once(char::is_whitespace).and_then(|(word, score)| {
            let (verdict, _) = WORDS.iter().find(|(_, known)| *known == word)?;
            Some(Mark { verdict: Some(*verdict), score: score.trim().parse().ok().filter(|it: &f64| it.is_finite())? })
        });
        mark.ok_or_else(|| Fault::new(format!("the grader printed {said:?}, not a verdict and a score")))
    }
}
