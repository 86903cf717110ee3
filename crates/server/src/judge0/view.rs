//! A run as Judge0 shows it.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Map, Value, json};

use super::facts;
use super::request::{self, Binary, RunRequest};
use super::run::{IN_QUEUE, PROCESSING, RunResult};
use crate::db::records::JobState;
use crate::db::runs::StoredRun;
use crate::system::timestamp;

const USUAL: &[&str] = &["stdout", "time", "memory", "stderr", "token", "compile_output", "message", "status"];
const OTHERS: &[&str] = &[
    "source_code",
    "language_id",
    "language",
    "stdin",
    "expected_output",
    "status_id",
    "created_at",
    "finished_at",
    "exit_code",
    "exit_signal",
    "wall_time",
    "compiler_options",
    "command_line_arguments",
    "callback_url",
    "additional_files",
];
const NOT_TEXT: &str = "some attributes for this submission cannot be converted to UTF-8, use base64_encoded=true";

/// The fields that a `fields` parameter names.
pub fn chosen(fields: Option<&str>) -> Result<Vec<&str>, String> {
    let known = USUAL.iter().chain(OTHERS).chain(request::REFUSED_SWITCHES).chain(request::IDLE_SWITCHES).copied();
    let known = known.chain(request::LIMITS.iter().map(|limit| limit.name));
    let named: Vec<_> = fields.unwrap_or_default().split(',').map(str::trim).filter(|name| !name.is_empty()).collect();
    let unknown: Vec<_> = named.iter().copied().filter(|name| !known.clone().any(|field| field == *name)).collect();
    match unknown.as_slice() {
        [] if named.is_empty() => Ok(USUAL.to_vec()),
        [] => Ok(named),
        ["*"] => Ok(known.collect()),
        _ => Err(format!("invalid fields: [{}]", unknown.join(", "))),
    }
}

/// These fields of a run or, if one is not text and `base64` is off, Judge0's error for that.
pub fn render(run: &StoredRun, fields: &[&str], base64: bool) -> serde_json::Result<Result<Value, Value>> {
    let request: RunRequest = serde_json::from_str(&run.request)?;
    let result = match &run.result {
        Some(result) => serde_json::from_str(result)?,
        None => RunResult {
            status: if run.state == JobState::Queued { IN_QUEUE } else { PROCESSING },
            ..RunResult::default()
        },
    };
    let text = |bytes: Option<&[u8]>| match bytes {
        None => Some(Value::Null),
        Some(bytes) if base64 => Some(STANDARD.encode(bytes).into()),
        Some(bytes) => std::str::from_utf8(bytes).ok().map(Value::from),
    };
    let binary = |field: &Option<Binary>| text(field.as_ref().map(|bytes| &bytes.0[..]));
    let seconds = |seconds: Option<f64>| json!(seconds.map(|seconds| format!("{seconds:.3}")));
    let field = |name: &str| {
        Some(match name {
            "source_code" => text(Some(&request.source_code.0))?,
            "stdin" => binary(&request.stdin)?,
            "expected_output" => binary(&request.expected_output)?,
            "stdout" => binary(&result.stdout)?,
            "stderr" => binary(&result.stderr)?,
            "compile_output" => text(result.compile_output.as_deref().map(str::as_bytes))?,
            "message" => text(result.message.as_deref().map(str::as_bytes))?,
            "token" => json!(run.id),
            "status" => facts::status(result.status),
            "status_id" => json!(result.status),
            "language" => json!(facts::brief_language(request.language_id)),
            "language_id" => json!(request.language_id),
            "time" => seconds(result.time),
            "wall_time" => seconds(result.wall_time),
            "memory" => json!(result.memory.map(|bytes| bytes.div_ceil(1024))),
            "exit_code" => json!(result.exit_code),
            "exit_signal" => json!(result.exit_signal),
            "created_at" => json!(timestamp(run.submitted_at)),
            "finished_at" => json!(run.finished_at.map(timestamp)),
            "compiler_options" => json!(request.compiler_options),
            "command_line_arguments" => json!(request.command_line_arguments),
            "additional_files" => json!(request.additional_files),
            "callback_url" => Value::Null,
            _ => request.limits.get(name).map_or(Value::Bool(false), |figure| request::number(*figure)),
        })
    };
    let shown: Option<Map<_, _>> = fields.iter().map(|name| Some((name.to_string(), field(name)?))).collect();
    Ok(shown.map(Value::Object).ok_or_else(|| json!({ "token": run.id, "error": NOT_TEXT })))
}
