//! A folder of handed-in files as a table of grades.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;
use wasmjudge_core::Verdict;
use wasmjudge_core::submission::Agreement;
use wasmjudge_server::spreadsheet::{cell, points};

use super::confirmer::{Confirmation, Confirmer, is_code};
use super::handed_in::{self, HandedIn};
use crate::Status;
use crate::terminal::escape;

const TITLES: &str = "student,file,problem,language,verdict,score,max_score,check,note";

/// One submission, receipt or program, which has its row even if it cannot be read.
pub struct Row {
    /// As the name of its file or folder says.
    student: String,
    /// Within the folder.
    file: String,
    confirmation: Result<Confirmation>,
}

pub async fn confirm(export: &Path, confirmer: &mut Confirmer) -> Result<Vec<Row>> {
    let scratch = tempfile::tempdir()?;
    let all = handed_in::list(export, &scratch).with_context(|| export.display().to_string())?;
    let (code, others): (Vec<_>, Vec<_>) = all.into_iter().partition(|one| one.path.is_ok() && is_code(&one.name));
    let coders: BTreeSet<_> = code.iter().map(|one| one.student.clone()).collect();
    confirmer.is_strict = true;

    let mut rows = Vec::new();
    for HandedIn { student, file, name, path, .. } in others {
        let confirmation = match path {
            // A report or a picture beside a program needs no row.
            Ok(_) if coders.contains(&student) && !name.to_lowercase().ends_with(".json") => continue,
            Ok(path) => confirmer.confirm(&path).await,
            Err(error) => Err(error),
        };
        rows.push(Row { student, file, confirmation });
    }
    let mut programs = BTreeMap::<_, Vec<HandedIn>>::new();
    for one in code {
        programs
            .entry((one.student.clone(), one.participant.clone(), confirmer.problem_of(&one.name)))
            .or_default()
            .push(one);
    }
    for ((student, _, problem), files) in programs {
        let file = Vec::from_iter(BTreeSet::from_iter(files.iter().map(|one| one.file.as_str()))).join(", ");
        let paths = files.iter().filter_map(|one| Some((one.name.as_str(), one.path.as_deref().ok()?)));
        let confirmation = confirmer.judge_files(problem, &Vec::from_iter(paths)).await;
        rows.push(Row { student, file, confirmation });
    }
    rows.sort_by(|one, other| one.file.cmp(&other.file));
    Ok(rows)
}

pub fn cells(rows: &[Row]) -> impl Iterator<Item = Vec<String>> {
    [TITLES.split(',').map(Into::into).collect()].into_iter().chain(rows.iter().map(Row::cells))
}

impl Row {
    pub fn status(&self) -> Status {
        self.confirmation.as_ref().map_or(Status::CouldNotJudge, Confirmation::status)
    }

    pub fn to_json(&self) -> Value {
        let failed = |error| serde_json::json!({ "error": format!("{error:#}") });
        let mut row = self.confirmation.as_ref().map_or_else(failed, super::to_json);
        (row["student"], row["file"]) = (self.student().into(), self.file.clone().into());
        row
    }

    /// A receipt's word outranks a file's name.
    fn student(&self) -> String {
        let signed =
            if let Ok(Confirmation::Genuine(facts)) = &self.confirmation { facts.student.clone() } else { None };
        signed.unwrap_or_else(|| self.student.clone())
    }

    fn cells(&self) -> Vec<String> {
        let result = |problem: &str, language: &str, verdict, score: Option<f64>, most: Option<f64>| {
            [problem.into(), language.into(), format!("{verdict}"), cell(score.map(points)), cell(most.map(points))]
        };
        let (result, check, note) = match &self.confirmation {
            Ok(Confirmation::Judged { problem, report, agreement }) => {
                let first_error = report.diagnostics.as_ref().filter(|_| report.verdict == Verdict::CE);
                let summary = format!("{} {:.300}", report.summary, first_error.map_or("", String::as_str));
                let summary = Vec::from_iter(summary.split_whitespace()).join(" ");
                let (check, note) = match agreement {
                    None => ("", &summary),
                    Some(Agreement::Agrees) => ("agrees", &summary),
                    Some(Agreement::OutOfDate(why)) => ("out of date", why),
                    Some(Agreement::Differs(how)) => ("differs", how),
                };
                (
                    result(problem, &report.basis.language, report.verdict, report.score, report.max_score),
                    check,
                    note.clone(),
                )
            }
            Ok(Confirmation::Genuine(facts)) => {
                let note = format!("submitted at {}", facts.submitted_at);
                (result(&facts.problem, &facts.language, facts.verdict, facts.score, facts.max_score), "genuine", note)
            }
            Ok(Confirmation::Forged(error)) => (Default::default(), "not genuine", error.to_string()),
            Err(error) => (Default::default(), "error", format!("{error:#}")),
        };
        let place = [self.student(), self.file.clone()];
        place.into_iter().chain(result).chain([check.into(), note]).map(|text| escape(&text)).collect()
    }
}
