//! A run as Judge0 shows it.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Map, Value, json};

use super::facts;
use super::order::{self, Binary, Order};
use super::run::{IN_QUEUE, PROCESSING, Ran};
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
    let known = USUAL.iter().chain(OTHERS).chain(order::REFUSED_SWITCHES).chain(order::IDLE_SWITCHES).copied();
    let known = known.chain(order::LIMITS.iter().map(|limit| limit.name));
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
    let order: Order = serde_json::from_str(&run.request)?;
    let ran = match &run.result {
        Some(result) => serde_json::from_str(result)?,
        None => Ran { status: if run.state == JobState::Queued { IN_QUEUE } else { PROCESSING }, ..Ran::default() },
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
            "source_code" => text(Some(&order.source_code.0))?,
            "stdin" => binary(&order.stdin)?,
            "expected_output" => binary(&order.expected_output)?,
            "stdout" => binary(&ran.stdout)?,
            "stderr" => binary(&ran.stderr)?,
            "compile_output" => text(ran.compile_output.as_deref().map(str::as_bytes))?,
            "message" => text(ran.message.as_deref().map(str::as_bytes))?,
            "token" => json!(run.id),
            "status" => facts::status(ran.status),
            "status_id" => json!(ran.status),
            "language" => json!(facts::brief_language(order.language_id)),
            "language_id" => json!(order.language_id),
            "time" => seconds(ran.time),
            "wall_time" => seconds(ran.wall_time),
            "memory" => json!(ran.memory.map(|bytes| bytes.div_ceil(1024))),
            "exit_code" => json!(ran.exit_code),
            "exit_signal" => json!(ran.exit_signal),
            "created_at" => json!(timestamp(run.submitted_at)),
            "finished_at" => json!(run.finished_at.map(timestamp)),
            "compiler_options" => json!(order.compiler_options),
            "command_line_arguments" => json!(order.command_line_arguments),
            "additional_files" => json!(order.additional_files),
            "callback_url" => Value::Null,
            _ => order.limits.get(name).map_or(Value::Bool(false), |figure| order::number(*figure)),
        })
    };
    let shown: Option<Map<_, _>> = fields.iter().map(|name| Some((name.to_string(), field(name)?))).collect();
    Ok(shown.map(Value::Object).ok_or_else(|| json!({ "token": run.id, "error": NOT_TEXT })))
}
