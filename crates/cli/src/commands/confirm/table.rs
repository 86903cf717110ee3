//! A folder of handed-in files as a table of grades.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use wasmjudge_core::submission::Agreement;
use wasmjudge_server::spreadsheet::{cell, points};

use super::confirmer::{Confirmation, Confirmer};
use crate::Status;
use crate::files::files_under;
use crate::terminal::escape;

const MOST_FILES: usize = 1_000_000;
const TITLES: &str = "student,file,problem,language,verdict,score,max_score,check,note";

/// One file, which has its row even if it cannot be read.
pub struct Row {
    /// Within the folder.
    file: PathBuf,
    confirmation: Result<Confirmation>,
}

pub async fn confirm(folder: &Path, confirmer: &mut Confirmer) -> Result<Vec<Row>> {
    let files =
        files_under(folder, MOST_FILES, may_be_work).with_context(|| format!("cannot read {}", folder.display()))?;
    ensure!(!files.is_empty(), "there are no files in {}", folder.display());
    confirmer.is_strict = true;
    let mut rows = Vec::new();
    for path in files {
        rows.push(Row { confirmation: confirmer.confirm(&path).await, file: path.strip_prefix(folder)?.into() });
    }
    Ok(rows)
}

/// An earlier table may lie among the files.
fn may_be_work(name: &str) -> bool {
    let name = name.to_lowercase();
    !(name.starts_with('.') || name.ends_with(".csv") || ["__macosx", "thumbs.db", "desktop.ini"].contains(&&*name))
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
        (row["student"], row["file"]) = (self.student().into(), self.file.to_string_lossy().into());
        row
    }

    /// As a receipt says, or else the file's top folder, or else its own name.
    fn student(&self) -> String {
        let signed =
            if let Ok(Confirmation::Genuine(facts)) = &self.confirmation { facts.student.clone() } else { None };
        let top = self.file.with_extension("").iter().next().map(|name| name.to_string_lossy().into_owned());
        signed.or(top).unwrap_or_default()
    }

    fn cells(&self) -> Vec<String> {
        let result = |problem: &str, language: &str, verdict, score: Option<f64>, most: Option<f64>| {
            [problem.into(), language.into(), format!("{verdict}"), cell(score.map(points)), cell(most.map(points))]
        };
        let (result, check, note) = match &self.confirmation {
            Ok(Confirmation::Judged { problem, report, agreement }) => {
                let (check, note) = match agreement {
                    None => ("", &report.summary),
                    Some(Agreement::Agrees) => ("agrees", &report.summary),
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
        let place = [self.student(), self.file.to_string_lossy().replace('\\', "/")];
        place.into_iter().chain(result).chain([check.into(), note]).map(|text| escape(&text)).collect()
    }
}
