//! Runs a request, and says how it went in Judge0's terms.

use serde::{Deserialize, Serialize};
use wasmjudge_core::problem::{Case, Limits, NO_FILES};
use wasmjudge_core::wasi::{Crash, Ending};
use wasmjudge_core::{BuildError, Cancelled, Fault, Judge, Judged, Language, Problem, Verdict};

use super::request::{Binary, RunRequest};
use super::{facts, program};
use crate::sandbox::Sandbox;

pub const IN_QUEUE: u8 = 1;
pub const PROCESSING: u8 = 2;
const ACCEPTED: u8 = 3;
const WRONG_ANSWER: u8 = 4;
const TIME_LIMIT: u8 = 5;
const COMPILATION_ERROR: u8 = 6;
const NONZERO_EXIT: u8 = 11;
const OTHER_ERROR: u8 = 12;
const INTERNAL_ERROR: u8 = 13;

const SIGABRT: u8 = 6;
const SIGFPE: u8 = 8;
const SIGSEGV: u8 = 11;
const SIGXFSZ: u8 = 25;

/// The result of a request.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct RunResult {
    pub status: u8,
    pub stdout: Option<Binary>,
    pub stderr: Option<Binary>,
    pub compile_output: Option<String>,
    pub message: Option<String>,
    pub exit_code: Option<i64>,
    pub exit_signal: Option<u8>,
    /// Judge time, in seconds.
    pub time: Option<f64>,
    pub wall_time: Option<f64>,
    /// In bytes.
    pub memory: Option<u64>,
}

impl RunResult {
    pub fn failed(cause: String) -> Self {
        Self::saying(INTERNAL_ERROR, cause)
    }

    pub fn status_name(&self) -> &'static str {
        facts::status_name(self.status)
    }

    fn saying(status: u8, message: impl Into<String>) -> Self {
        Self { status, message: Some(message.into()), ..Self::default() }
    }

    fn signalled(signal: u8, message: &str) -> Self {
        let place = [SIGSEGV, SIGXFSZ, SIGFPE, SIGABRT].iter().position(|known| *known == signal);
        let status = place.map_or(OTHER_ERROR, |place| COMPILATION_ERROR + 1 + place as u8);
        Self { exit_signal: Some(signal), ..Self::saying(status, message) }
    }

    fn ended(ending: Ending, verdict: Verdict) -> Self {
        // An interpreter that runs out of memory says so itself, and exits.
        let ending = if verdict == Verdict::MLE { Ending::OutOfMemory } else { ending };
        match ending {
            Ending::Exit(0) => Self {
                status: if verdict == Verdict::AC { ACCEPTED } else { WRONG_ANSWER },
                exit_code: Some(0),
                ..Self::default()
            },
            Ending::Exit(code) => Self {
                exit_code: Some(code.into()),
                ..Self::saying(NONZERO_EXIT, format!("Exited with error status {code}"))
            },
            Ending::OutOfTime | Ending::Deadlock => Self::saying(TIME_LIMIT, "Time limit exceeded"),
            Ending::StoppedByClock => Self::saying(TIME_LIMIT, "Time limit exceeded, by the clock"),
            Ending::OutOfMemory => Self::saying(OTHER_ERROR, "Memory limit exceeded"),
            Ending::TooMuchOutput => Self::signalled(SIGXFSZ, "Output limit exceeded"),
            Ending::Crash(Crash::StackOverflow) => Self::signalled(SIGSEGV, "Stack overflow"),
            Ending::Crash(Crash::BadAddress) => Self::signalled(SIGSEGV, "Bad address"),
            Ending::Crash(Crash::NullPointer) => Self::signalled(SIGSEGV, "Null pointer"),
            Ending::Crash(Crash::ReadOnly) => Self::signalled(SIGSEGV, "Write to a constant"),
            Ending::Crash(Crash::BadFree) => Self::signalled(SIGABRT, "Double or invalid free"),
            Ending::Crash(Crash::DivisionByZero) => Self::signalled(SIGFPE, "Integer division by zero"),
            Ending::Crash(Crash::Overflow) => Self::signalled(SIGFPE, "Integer overflow"),
            Ending::Crash(Crash::Abort) => Self::signalled(SIGABRT, "Aborted"),
            Ending::Crash(Crash::UncaughtException) => Self::signalled(SIGABRT, "Uncaught exception"),
            Ending::Crash(Crash::Signal(number)) => Self::signalled(number, &format!("Caught fatal signal {number}")),
        }
    }
}

pub async fn run(judge: &Judge<'_, Sandbox>, request: &RunRequest) -> Result<RunResult, Cancelled> {
    match build_and_run(judge, request).await {
        Ok(result) => Ok(result),
        Err(BuildError::Rejected(said)) => {
            Ok(RunResult { status: COMPILATION_ERROR, compile_output: Some(said), ..RunResult::default() })
        }
        Err(BuildError::Fault(Fault::Failed(cause))) => Ok(RunResult::failed(cause)),
        Err(BuildError::Fault(Fault::Cancelled(cancelled))) => Err(cancelled),
    }
}

async fn build_and_run(judge: &Judge<'_, Sandbox>, request: &RunRequest) -> Result<RunResult, BuildError> {
    let words = |text: &Option<String>| text.as_deref().and_then(shlex::split).unwrap_or_default();
    let language = Language::find(judge.languages, &request.language)?;
    let (files, options) = (request.files().map_err(Fault::new)?, words(&request.compiler_options));
    let program = judge.build(&program::source(language, request.source_code.0.clone(), files, options)).await?;

    let seconds = request.limit("cpu_time_limit").min(request.limit("wall_time_limit"));
    let [memory, output] = ["memory_limit", "max_file_size"].map(|name| request.limit(name) as u64 * 1024);
    let problem = Problem { limits: Limits { seconds, memory, output }, binary: true, ..Problem::default() };
    let case = Case { args: words(&request.command_line_arguments), ..Case::default() };
    let (input, answer) = (request.stdin.clone().unwrap_or_default().0, request.expected_output.clone().map(|it| it.0));
    let Judged { report, output, errors, ending, .. } =
        judge.prepare(&problem, &NO_FILES).await?.case_with(&program, &case, input, answer).await?;
    Ok(RunResult {
        stdout: Some(Binary(output)).filter(|text| !text.0.is_empty()),
        stderr: Some(Binary(errors)).filter(|text| !text.0.is_empty()),
        compile_output: Some(program.diagnostics().to_owned()).filter(|said| !said.is_empty()),
        time: report.time,
        wall_time: report.wall_time,
        memory: report.memory,
        ..RunResult::ended(ending, report.verdict)
    })
}
