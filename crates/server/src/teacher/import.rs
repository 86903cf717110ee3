//! Importing a class list. The file goes to and fro in the preview's form, so nothing is stored until the end.

use std::collections::{BTreeMap, HashSet};
use std::convert::Infallible;

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use bytes::Bytes;
use serde_json::json;
use wasmjudge_core::Digest;

use super::layout::ErrorPage;
use super::preview::Preview;
use super::roster;
use super::session::header_text;
use crate::http::AppState;
use crate::http::refusal::Refusal;
use crate::http::staff::Teacher;
use crate::http::upload::Upload;
use crate::roster::Choices;

/// What the first form or a preview's has sent.
#[derive(Default)]
struct Sent {
    file: Bytes,
    /// The lines that are ticked.
    lines: HashSet<usize>,
    /// Every other field that is not empty.
    fields: BTreeMap<String, String>,
}

impl Sent {
    async fn read(headers: &HeaderMap, body: Bytes) -> anyhow::Result<Self> {
        let boundary = multer::parse_boundary(header_text(headers, "content-type").unwrap_or_default())?;
        let mut form = multer::Multipart::new(futures::stream::iter([Ok::<_, Infallible>(body)]), boundary);
        let mut sent = Self::default();
        while let Some(field) = form.next_field().await? {
            let name = field.name().unwrap_or_default().to_owned();
            let value = field.bytes().await?;
            match name.as_str() {
                "file" => sent.file = value,
                "contents" => sent.file = STANDARD.decode(value)?.into(),
                "line" => _ = sent.lines.insert(str::from_utf8(&value)?.parse()?),
                _ if value.is_empty() => {}
                _ => _ = sent.fields.insert(name, str::from_utf8(&value)?.into()),
            }
        }
        Ok(sent)
    }

    /// The lines that the last preview had ticked, and the teacher has not.
    fn unticked(&self) -> HashSet<usize> {
        let offered = self.fields.get("offered").into_iter().flat_map(|lines| lines.split(' '));
        offered.filter_map(|line| line.parse().ok()).filter(|line| !self.lines.contains(line)).collect()
    }

    fn choices(&self) -> Result<Choices, Refusal> {
        serde_json::from_value(json!(self.fields)).map_err(Refusal::bad_request)
    }
}

pub async fn import(
    State(app): AppState,
    Teacher(teacher): Teacher,
    headers: HeaderMap,
    upload: Upload,
) -> Result<Response, ErrorPage> {
    let sent = Sent::read(&headers, upload.bytes.clone()).await.map_err(Refusal::bad_request)?;
    // The preview's form must have room for the file in base64, and for its ticks.
    let most = app.admission.request_bytes / 2;
    if sent.file.len() > most {
        let error = format!("The file is larger than the limit of {} MiB.", most as f64 / 1_048_576.0);
        return Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, "too_large", error).into());
    }
    let import = app.read_import(sent.file.clone(), sent.choices()?).await?;
    let plan = Digest::of(json!(import.entries).to_string().as_bytes()).to_string();
    // The button names what its preview showed, and the columns or the roster may have changed since.
    let agreed = sent.fields.get("agreed");
    if agreed == Some(&plan) {
        let ticked = import.entries.iter().filter(|entry| sent.lines.contains(&entry.listed.line));
        return Ok(roster::after(app.import(ticked, &teacher.signature()).await?).into_response());
    }
    let (choices, contents) = (sent.choices()?, STANDARD.encode(&sent.file));
    let (unticked, is_overtaken) = (sent.unticked(), agreed.is_some());
    let preview = Preview { import: &import, choices: &choices, contents, plan, unticked, is_overtaken };
    Ok(preview.page().into_response())
}
