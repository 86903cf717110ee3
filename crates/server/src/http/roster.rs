//! The roster, for the operator's programs.

use std::sync::Arc;

use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::routing::get;
use axum::{Json, Router};
use bytes::Bytes;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, OpenApi, ToSchema};

use super::caller::Operator;
use super::refusal::Refusal;
use super::upload::Upload;
use super::{App, AppState};
use crate::db::roster_changes::{Changed, Edit};
use crate::db::staff::OPERATOR;
use crate::db::students::Student;
use crate::roster::{Choices, Entry, Import, Kind, Outcome};

#[derive(OpenApi)]
#[openapi(paths(students, enrol))]
pub struct Api;

pub fn routes() -> Router<Arc<App>> {
    Router::new().route("/api/v1/roster", get(students).post(enrol))
}

impl App {
    /// Works out what importing a file would do, off the threads that answer requests.
    pub async fn read_import(&self, file: Bytes, choices: Choices) -> Result<Import, Refusal> {
        let roster = self.database.students().await?;
        let read = tokio::task::spawn_blocking(move || Import::read(&file, &choices, &roster));
        read.await.map_err(anyhow::Error::from)?.map_err(Refusal::invalid)
    }

    /// Imports these entries, and gives the number of the change unless there was none to make.
    pub async fn import(&self, entries: impl Iterator<Item = &Entry>, made_by: &str) -> Result<Option<i64>, Refusal> {
        let edits: Vec<_> = entries.filter_map(Entry::edit).collect();
        let added = edits.iter().filter(|Edit { before, .. }| before.is_none()).count();
        let description = format!("Imported a file: {added} added, {} changed", edits.len() - added);
        number_of(self.database.change_roster(&description, edits, made_by).await?)
    }
}

/// The number of a change that was made, or the reason why it could not be.
pub fn number_of(changed: Changed) -> Result<Option<i64>, Refusal> {
    match changed {
        Changed::As(number) => Ok(Some(number)),
        Changed::Nothing => Ok(None),
        Changed::Overtaken(name) => {
            let error = format!("Nothing was done, because a later change to {name} would be lost. Undo that first.");
            Err(Refusal::new(StatusCode::CONFLICT, "changed_since", error))
        }
    }
}

#[derive(Serialize, ToSchema)]
struct Roster {
    students: Vec<Student>,
    /// Only after a file was posted.
    #[serde(skip_serializing_if = "Option::is_none")]
    import: Option<Account>,
}

/// How a file was read, and what it did. Students are given by id.
#[derive(Default, Serialize, ToSchema)]
#[schema(as = RosterImport)]
struct Account {
    /// Null for a workbook.
    encoding: Option<String>,
    /// Null for text.
    sheet: Option<String>,
    columns: Titles,
    added: Vec<String>,
    changed: Vec<String>,
    unchanged: Vec<String>,
    /// They were taken off the roster, and stay off it.
    removed: Vec<String>,
    /// The numbers of the lines that are no students.
    left_out: Vec<usize>,
}

/// The titles of the columns that were used.
#[derive(Default, Serialize, ToSchema)]
#[schema(as = RosterColumns)]
struct Titles {
    /// Null if names serve as ids.
    id: Option<String>,
    name: Vec<String>,
    email: Option<String>,
    section: Option<String>,
}

impl Account {
    fn of(Import { table, columns, entries }: &Import) -> Self {
        let title = |column| columns.title(column);
        let (id, name) = (columns.id.map(title), columns.name_parts().map(title).collect());
        let columns = Titles { id, name, email: columns.email.map(title), section: columns.section.map(title) };
        let mut account = Self { columns, ..Self::default() };
        match &table.kind {
            Kind::Text { encoding, .. } => account.encoding = Some((*encoding).into()),
            Kind::Workbook { sheet, .. } => account.sheet = Some(sheet.clone()),
        }
        for Entry { listed, outcome } in entries {
            match outcome {
                Outcome::New { .. } => account.added.push(listed.id.clone()),
                Outcome::Changed(student) => account.changed.push(student.id.clone()),
                Outcome::Unchanged(student) => account.unchanged.push(student.id.clone()),
                Outcome::Removed(student) => account.removed.push(student.id.clone()),
                Outcome::LeftOut(_) | Outcome::Faulty(_) => account.left_out.push(listed.line),
            }
        }
        account
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Mode {
    /// Say what would be done, and store nothing.
    preview: Option<bool>,
}

/// Lists the students with their codes.
#[utoipa::path(get, path = "/api/v1/roster", tag = "operating",
    responses((status = 200, description = "The roster", body = Roster)))]
async fn students(State(app): AppState, _: Operator) -> Result<Json<Roster>, Refusal> {
    Ok(Json(Roster { students: app.database.students().await?, import: None }))
}

/// Adds the students in a CSV file or an .xlsx workbook. Those who are known keep their codes.
#[utoipa::path(post, path = "/api/v1/roster", tag = "operating", params(Mode, Choices),
    request_body(content = String, content_type = "text/csv"),
    responses(
        (status = 200, description = "The whole roster, and how the file was read", body = Roster),
        (status = 422, description = "The file is faulty, and nothing was changed", body = Refusal)))]
async fn enrol(
    State(app): AppState,
    _: Operator,
    mode: Result<Query<Mode>, QueryRejection>,
    choices: Result<Query<Choices>, QueryRejection>,
    upload: Upload,
) -> Result<Json<Roster>, Refusal> {
    let (Query(mode), Query(choices)) = (mode?, choices?);
    let import = app.read_import(upload.bytes.clone(), choices).await?;
    if let Some(fault) = import.emptiness().or_else(|| import.faults().next()) {
        return Err(Refusal::invalid(fault));
    }
    if mode.preview != Some(true) {
        app.import(import.entries.iter().filter(|entry| entry.is_wanted()), OPERATOR).await?;
    }
    Ok(Json(Roster { students: app.database.students().await?, import: Some(Account::of(&import)) }))
}
