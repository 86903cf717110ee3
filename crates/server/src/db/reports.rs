//! Reports as they are stored. What one shows of a case's input and answer is kept apart, once for all reports.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use sqlx::AssertSqlSafe;
use wasmjudge_core::report::Preview;
use wasmjudge_core::{Digest, Report};

use super::{BATCH, Database, deflated, placeholders};

/// A shorter text takes no more room than its hash.
const SHORTEST_SHARED: usize = 32;
/// Enough that two never collide by chance. Only the teacher's data is hashed, so nobody can search for a collision.
const HASH_DIGITS: usize = 20;

#[derive(Serialize, Deserialize)]
struct Stored {
    report: Report,
    /// One for each case.
    references: Vec<References>,
}

/// What was taken out of a case's report.
#[derive(Serialize, Deserialize)]
struct References {
    input: Option<String>,
    expected: Option<String>,
    stdout_is_expected: bool,
}

/// A report that is ready to be stored.
pub struct EncodedReport {
    pub contents: Vec<u8>,
    /// The JSON of each preview that it refers to, by hash.
    previews: BTreeMap<String, String>,
}

impl EncodedReport {
    pub fn new(mut report: Report) -> Result<Self> {
        let mut previews = BTreeMap::new();
        let mut take_out = |place: &mut Option<Preview>| -> Result<Option<String>> {
            let Some(preview) = place.take_if(|preview| preview.text.len() >= SHORTEST_SHARED) else { return Ok(None) };
            let json = serde_json::to_string(&preview)?;
            let hash = format!("{:.HASH_DIGITS$}", Digest::of(json.as_bytes()));
            previews.insert(hash.clone(), json);
            Ok(Some(hash))
        };
        let mut references = Vec::new();
        for case in &mut report.cases {
            let stdout_is_expected = case.stdout.take_if(|stdout| Some(&*stdout) == case.expected.as_ref()).is_some();
            let (input, expected) = (take_out(&mut case.input)?, take_out(&mut case.expected)?);
            references.push(References { input, expected, stdout_is_expected });
        }
        Ok(Self { contents: deflated::encode(&Stored { report, references })?, previews })
    }
}

/// A stored report, but for what it shows of the cases' inputs and answers.
pub(super) fn without_previews(contents: &[u8]) -> Result<Report> {
    Ok(deflated::decode::<Stored>(contents)?.report)
}

impl Database {
    /// The whole report of a judgement.
    pub async fn report(&self, submission: &str, number: i64) -> Result<Report> {
        let select = sqlx::query_scalar("SELECT report FROM judgements WHERE submission = $1 AND number = $2");
        let contents: Vec<u8> = select.bind(submission).bind(number).fetch_one(&self.reader).await?;
        let Stored { mut report, references } = deflated::decode(&contents).context("a stored report is damaged")?;
        let hashes = references.iter().flat_map(|case| [&case.input, &case.expected]).flatten();
        let previews = self.previews(hashes.collect()).await?;
        let put_back = |place: &mut Option<Preview>, hash: &Option<String>| -> Result<()> {
            if let Some(hash) = hash {
                *place = Some(serde_json::from_str(previews.get(hash).context("a stored preview is missing")?)?);
            }
            Ok(())
        };
        for (case, taken) in report.cases.iter_mut().zip(&references) {
            put_back(&mut case.input, &taken.input)?;
            put_back(&mut case.expected, &taken.expected)?;
            if taken.stdout_is_expected {
                case.stdout = case.expected.clone();
            }
        }
        Ok(report)
    }

    /// Stores the previews that a report refers to. None is ever deleted, so this may come before the report.
    pub(super) async fn add_previews(&self, report: &EncodedReport) -> Result<()> {
        let present = self.previews(report.previews.keys().collect()).await?;
        for (hash, json) in report.previews.iter().filter(|(hash, _)| !present.contains_key(*hash)) {
            let insert = sqlx::query("INSERT INTO previews VALUES ($1, $2) ON CONFLICT DO NOTHING");
            insert.bind(hash).bind(json).execute(&self.writer).await?;
        }
        Ok(())
    }

    async fn previews(&self, hashes: BTreeSet<&String>) -> Result<BTreeMap<String, String>> {
        let mut found = BTreeMap::new();
        for batch in Vec::from_iter(hashes).chunks(BATCH) {
            let sql = format!("SELECT hash, preview FROM previews WHERE hash IN ({})", placeholders(0, batch.len()));
            let select = batch.iter().fold(sqlx::query_as(AssertSqlSafe(sql)), |select, hash| select.bind(*hash));
            found.extend::<Vec<(String, String)>>(select.fetch_all(&self.reader).await?);
        }
        Ok(found)
    }
}
