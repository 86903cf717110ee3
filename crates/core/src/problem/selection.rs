//! A problem cut down to some of its cases, or to one free run.

use std::borrow::Cow;

use serde::Deserialize;
use ts_rs::TS;

use super::{Case, Problem, Visibility};
use crate::Language;
use crate::exercise::Script;

/// Which of a problem's cases to judge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum CaseSet {
    /// All of them.
    #[default]
    All,
    /// The samples, or the first case if there are none.
    Samples,
    /// None of them.
    None,
}

/// A case from outside the problem.
#[derive(Clone, Debug, Default, Deserialize, TS)]
pub struct ExtraCase {
    /// Its name in the report.
    pub name: String,
    /// The path of its input.
    pub input: Option<String>,
    /// The path of its answer.
    pub answer: Option<String>,
}

/// The cases of a trial run.
#[derive(Clone, Debug, Default, Deserialize, TS)]
pub struct Selection {
    /// Those of the problem.
    pub cases: CaseSet,
    /// Those that come after them.
    pub extra: Vec<ExtraCase>,
    /// The checkers cannot be run here, as on a site that withholds them.
    pub lacks_checkers: bool,
}

impl Problem {
    /// The problem with only the cases of one language, and with their scoring.
    pub fn in_language(&self, language: &Language) -> Cow<'_, Self> {
        if self.withheld_by_language.is_empty() && self.cases.iter().all(|case| case.language.is_none()) {
            return Cow::Borrowed(self);
        }
        let (mut problem, family) = (self.clone(), language.family());
        problem.cases.retain_mut(|case| case.language.take().is_none_or(|own| own == family));
        problem.scoring = std::mem::take(&mut problem.scoring_by_language).remove(family);
        problem.withheld_cases = std::mem::take(&mut problem.withheld_by_language).remove(family).unwrap_or(0);
        Cow::Owned(problem)
    }

    /// A case that is judged as this problem's own are. Some formats keep the tolerance and the
    /// checker's arguments on every case, so those of the first stand in.
    ///
    /// Where every case has a script, the input is a snippet.
    pub fn case_like_own(&self, ExtraCase { name, input, answer }: ExtraCase) -> Case {
        let Case { comparison, checker_args, .. } = self.cases.first().cloned().unwrap_or_default();
        let (input, script) = match input {
            Some(source) if self.is_scripted && self.function.is_none() => {
                (None, Some(Script { name: "own-case".into(), source, ..Script::default() }))
            }
            input => (input, None),
        };
        Case { name, input, answer, script, comparison, checker_args, ..Case::default() }
    }

    /// The problem with only these cases. Scores and the fingerprint belong to the whole, so they go.
    pub fn narrowed(&self, scope: CaseSet, extra: Vec<ExtraCase>) -> Self {
        if scope == CaseSet::All && extra.is_empty() {
            return self.clone();
        }
        let samples: Vec<_> = self.cases.iter().filter(|case| case.visibility == Visibility::Sample).collect();
        let own = match scope {
            CaseSet::All => self.cases.iter().collect(),
            CaseSet::Samples if samples.is_empty() => self.cases.iter().take(1).collect(),
            CaseSet::Samples => samples,
            CaseSet::None => Vec::new(),
        };
        let cases = own.into_iter().cloned().chain(extra.into_iter().map(|case| self.case_like_own(case))).collect();
        let (scoring_by_language, withheld_by_language) = Default::default();
        let unscored = Self { scoring: None, grader: None, scoring_by_language, ..self.clone() };
        Self { cases, sha256: None, withheld_cases: 0, withheld_by_language, ..unscored }
    }

    /// As [`Problem::narrowed`], for a student. Where a checker cannot be asked, the program is only run.
    pub fn for_trial(&self, Selection { cases: scope, extra, lacks_checkers }: Selection) -> Self {
        let is_whole = scope == CaseSet::All && extra.is_empty();
        let has_no_answer = scope == CaseSet::None && extra.iter().all(|case| case.answer.is_none());
        let own_count = extra.len();
        let mut trial = self.narrowed(scope, extra);
        trial.cases.iter_mut().rev().take(own_count).for_each(|case| case.visibility = Visibility::Own);
        if !is_whole && (lacks_checkers || has_no_answer) && !trial.checkers.is_empty() && trial.interactor.is_none() {
            trial.checkers.clear();
            // The comparison rule is no stand-in for a checker.
            trial.cases.iter_mut().for_each(|case| case.answer = None);
        }
        trial
    }

    /// Whether a checker can be asked about a case. It would take a student's missing answer for an empty one.
    pub(crate) fn can_check(&self, case: &Case) -> bool {
        let lacks_answer = case.visibility == Visibility::Own && case.answer.is_none();
        !lacks_answer || self.cases.iter().all(|other| other.visibility == Visibility::Own || other.answer.is_none())
    }

    /// One run that nothing checks, of a program that is built and limited as for this problem.
    pub fn free_run(&self, name: &str) -> Self {
        let Self { limits, seconds_by_language, includes, libraries, files, compiler_options, binary, .. } =
            self.clone();
        let cases = vec![Case { name: name.into(), ..Case::default() }];
        Self {
            limits,
            seconds_by_language,
            includes,
            libraries,
            files,
            compiler_options,
            binary,
            cases,
            ..Self::default()
        }
    }
}
