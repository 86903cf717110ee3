//! Reads a whole table as one text, since the driver's work on each row is most of what a large query costs.
//!
//! Fields end with a slash, which only a student's id could hold. JSON ends with a line break, which ours never holds.

use std::borrow::Cow;
use std::collections::HashMap;
use std::collections::hash_map::Entry;

use anyhow::{Context, Result};
use sqlx::AssertSqlSafe;

use super::Database;
use super::records::Brief;

const DAMAGED: &str = "a stored row is damaged";
/// The column `student` as a field.
pub const STUDENT: &str = "replace(replace(coalesce(student, ''), '%', '%25'), '/', '%2F')";

impl Database {
    /// These fields of each row of `source`, and then its `json`, which may be NULL.
    pub(super) async fn packed(&self, fields: &[&str], json: &str, source: &str) -> Result<String> {
        let fields = fields.join(" || '/' || ");
        let sql = format!("SELECT string_agg({fields} || '/' || coalesce({json}, '') || '\n', '') FROM {source}");
        let text: Option<String> = sqlx::query_scalar(AssertSqlSafe(sql)).fetch_one(&self.reader).await?;
        Ok(text.unwrap_or_default())
    }
}

/// Takes the next row off the text.
pub fn next_row<'a, const N: usize>(text: &mut &'a str) -> Result<([&'a str; N], &'a str)> {
    let mut fields = [""; N];
    for field in &mut fields {
        (*field, *text) = text.split_once('/').context(DAMAGED)?;
    }
    let json;
    (json, *text) = text.split_once('\n').context(DAMAGED)?;
    Ok((fields, json))
}

pub fn student(field: &str) -> Cow<'_, str> {
    if field.contains('%') { field.replace("%2F", "/").replace("%25", "%").into() } else { field.into() }
}

/// Most results are alike, so each is parsed once.
#[derive(Default)]
pub struct Briefs<'a>(HashMap<&'a str, Brief>);

impl<'a> Briefs<'a> {
    /// Nothing for empty text.
    pub fn parse(&mut self, json: &'a str) -> Result<Option<Brief>> {
        Ok(match self.0.entry(json) {
            _ if json.is_empty() => None,
            Entry::Occupied(known) => Some(known.get().clone()),
            Entry::Vacant(new) => Some(new.insert(serde_json::from_str(json)?).clone()),
        })
    }
}
