//! Gives a driver its call, snippet or test, and reads what it reports.
//!
//! A driver prints its token on a line once the student's code has loaded. It writes its result to a file, after
//! the token and one word, so neither printing nor exiting can pass for a result.

use bytes::Bytes;
use serde_json::Value;
use wasmjudge_wasi::Outcome;

use super::failure::{self, Ruling};
use super::{Judge, Prepared, Program, Source, batch};
use crate::compare::Comparison;
use crate::exercise::java::Batch;
use crate::exercise::linked::{self, Linked};
use crate::exercise::{DRIVER_FOLDER, Dialect, Function, Script, value};
use crate::problem::Case;
use crate::report::{Cause, Verdict};
use crate::{BuildError, Digest, Fault, Host, text};

const LONGEST_MESSAGE: usize = 2000;
const LONGEST_ODD_RESULT: usize = 100;

/// What a driver is to do on one case.
pub(super) struct Job<'a> {
    pub task: Task<'a>,
    /// What to show of it.
    pub code: Bytes,
    case: &'a Case,
    dialect: Dialect,
    token: String,
}

pub(super) enum Task<'a> {
    Call { function: &'a Function, arguments: Vec<Value> },
    Snippet { script: &'a Script, source: Bytes },
    Test { script: &'a Script, source: Bytes },
}

/// The driver's last word.
pub(super) enum Reported {
    /// JSON, or else the language's own way of showing a value that JSON has no form for.
    Returned(Bytes),
    NoFunction,
    Passed,
    Failed(Bytes),
}

impl<'a, H: Host> Prepared<'a, H> {
    /// A case's job, unless it simply runs the program.
    pub(super) async fn job<'b>(
        &'b self,
        program: &Program<H::Module>,
        case: &'b Case,
        input: &Bytes,
    ) -> Result<Option<Job<'b>>, Fault> {
        let Some(dialect) = program.language.dialect else { return Ok(None) };
        let (task, code) = match (&case.script, &self.problem.function) {
            (Some(script), _) => {
                let source = self.read_code(&script.source).await?;
                match &script.excerpt {
                    Some(excerpt) => (Task::Test { script, source }, self.read_code(excerpt).await?),
                    None => (Task::Snippet { script, source: source.clone() }, source),
                }
            }
            (None, Some(function)) => {
                let arguments = function.arguments(input).map_err(|mistake| mistake.in_file(case.input_name()))?;
                let code = function.call(dialect, &arguments).into();
                (Task::Call { function, arguments }, code)
            }
            (None, None) => return Ok(None),
        };
        // A source cannot hold a hash of itself.
        let token = format!("{:.16}", Digest::of_value(&(program.basis.source_sha256, &code)));
        Ok(Some(Job { task, code, case, dialect, token }))
    }

    async fn read_code(&self, path: &str) -> Result<Bytes, Fault> {
        Ok(text::as_saved_on_linux(&self.files.read(path).await?))
    }

    /// The program that does a job. It is rejected if the student's code does not compile with a snippet.
    pub(super) async fn program_for(
        &self,
        job: &Job<'_>,
        program: &Program<H::Module>,
    ) -> Result<Program<H::Module>, BuildError> {
        let (language, dialect) = (&*program.language, job.dialect);
        let judge = Judge { host: self.host, languages: std::slice::from_ref(language) };
        let source = program.whole.as_ref().ok_or_else(|| Fault::new("a driver needs the program's source"))?;
        let appends = self.problem.appends_snippets;
        let mut driven = program.clone();
        let (kind, name, contents, detail) = match &job.task {
            Task::Snippet { script, .. } | Task::Test { script, .. } if dialect == Dialect::Java => {
                let (mut built, number) = match program.batched.get(&batch::key(script)) {
                    Some((built, number)) => (Program::clone(built), *number),
                    None => {
                        let mut alone = Batch::new(source, appends);
                        let number = alone.add(batch::piece(self.files, job.case, script).await?);
                        (judge.build_batch(alone).await?, number.unwrap_or_default())
                    }
                };
                built.files = driven.files;
                // Nothing else would make the folder.
                built.files.insert(&format!("{DRIVER_FOLDER}/result"), Bytes::new());
                built.args.splice(1..1, [job.token.clone(), number.to_string()]);
                return Ok(built);
            }
            Task::Snippet { script, source: snippet } if language.is_linked() => {
                let snippet = text::escape_invalid(snippet);
                let with_snippet = |linked: Linked| linked.with_snippet(&script.name, &snippet, appends);
                let mut built = judge.build_linked(Linked::new(source, language, dialect), with_snippet).await?;
                built.files = driven.files;
                return Ok(built);
            }
            Task::Call { function, arguments } if !language.is_interpreted() => {
                driven.files.insert(&format!("{DRIVER_FOLDER}/arguments"), linked::encode(function, arguments));
                driven.args.push(job.token.clone());
                return Ok(driven);
            }
            Task::Call { function, arguments } => {
                let name = function.name_in(dialect, source.files.get(&source.main).map_or(&[], |code| code));
                ("call", "arguments", serde_json::to_vec(arguments).map_err(Fault::new)?.into(), name)
            }
            Task::Snippet { script, source: snippet } => {
                let kind = if appends { "append" } else { "snippet" };
                (kind, script.name.as_str(), judge.runnable(dialect, snippet.clone()).await?, String::new())
            }
            Task::Test { script, source } => {
                ("test", script.name.as_str(), source.clone(), script.test.clone().unwrap_or_default())
            }
        };
        let path = format!("{DRIVER_FOLDER}/{name}");
        driven.files.insert(&path, contents);
        driven.args.splice(1..1, ["--driver".into(), kind.into(), job.token.clone(), format!("/{path}"), detail]);
        Ok(driven)
    }
}

impl<H: Host> Judge<'_, H> {
    /// A script as its interpreter takes it, line for line. The judge must have the script's language alone.
    pub(super) async fn runnable(&self, dialect: Dialect, script: Bytes) -> Result<Bytes, BuildError> {
        let ([language], Dialect::TypeScript) = (self.languages, dialect) else { return Ok(script) };
        let mut artifact = self.compile(&Source::single(language, script)).await?;
        Ok(artifact.files.remove(&language.main).unwrap_or_default())
    }
}

impl Job<'_> {
    /// Whether what the program prints is its answer.
    pub fn compares_output(&self) -> bool {
        matches!(self.task, Task::Snippet { .. })
    }

    pub fn token_line(&self) -> String {
        format!("{}\n", self.token)
    }

    /// Where in the output the token's line starts and ends. Before it is what the student's file printed on loading.
    pub fn end_of_loading(&self, stdout: &[u8]) -> Option<(usize, usize)> {
        find_line(&self.token_line(), stdout)
    }

    /// The ruling on code that does not compile with this job's script.
    pub fn ruling_when_rejected(&self) -> Ruling {
        let what = if matches!(self.task, Task::Test { .. }) { "test" } else { "snippet" };
        let message = format!("The code does not compile together with this {what}");
        Ruling::new(Verdict::CE, Some(Cause::SnippetRejected), message)
    }

    /// An answer or a result as the student's language writes it.
    pub fn shown(&self, value: &Bytes) -> Bytes {
        if matches!(self.task, Task::Call { .. }) { self.dialect.write_value(value) } else { value.clone() }
    }

    /// All that the student's code printed.
    pub fn printed(&self, stdout: &Bytes) -> Bytes {
        without_token(&self.token_line(), stdout)
    }

    pub fn reported(&self, outcome: &Outcome) -> Option<Reported> {
        let file = outcome.files.get(&format!("{DRIVER_FOLDER}/result"))?;
        let end = memchr::memchr(b'\n', file)?;
        Some(match file[..end].strip_prefix(self.token.as_bytes())?.trim_ascii() {
            b"returned" => Reported::Returned(file.slice(end + 1..)),
            b"missing" => Reported::NoFunction,
            b"passed" => Reported::Passed,
            b"failed" => Reported::Failed(file.slice(end + 1..)),
            _ => return None,
        })
    }

    /// A failure, in better words if it came of reading input.
    pub fn explain(&self, failure: Ruling, outcome: &Outcome, program: &Program<impl Clone>) -> Ruling {
        let patterns = &program.language.failures;
        let met_end = failure::uncaught(patterns, outcome)
            .is_some_and(|error| patterns.end_of_input.iter().any(|pattern| pattern.occurs_in(error.as_bytes())));
        let was_loading = program.language.is_interpreted() && self.end_of_loading(&outcome.stdout).is_none();
        if outcome.reads.is_empty() || !(met_end || was_loading) {
            return failure;
        }
        let message = "The code asks for input, but here it is given its values by the test. Remove what reads input.";
        Ruling { cause: Some(Cause::ReadsInput), message: message.into(), ..failure }
    }

    /// The ruling on a run that ended well and did not return a value.
    pub fn ruling_without_value(&self, reported: Option<Reported>) -> Ruling {
        match (reported, &self.task) {
            (Some(Reported::Passed), Task::Test { .. }) => Ruling::new(Verdict::AC, None, ""),
            (Some(Reported::Failed(said)), _) => {
                Ruling::new(Verdict::WA, Some(Cause::TestFailed), text::shorten(&said, LONGEST_MESSAGE))
            }
            (Some(Reported::NoFunction), Task::Call { function, .. }) => {
                let (name, heading) = (self.dialect.spell(&function.name), self.dialect.heading(function));
                let message = format!("There is no function {name}. It should begin like this: {heading}");
                Ruling::new(Verdict::RE, Some(Cause::NoFunction { name }), message)
            }
            (_, task) => {
                let what = if matches!(task, Task::Call { .. }) { "function returned" } else { "test was over" };
                Ruling::new(Verdict::RE, Some(Cause::EndedEarly), format!("The program exited before the {what}"))
            }
        }
    }

    /// Compares what a call returned with the answer.
    pub fn compare(&self, expected: &Value, returned: &[u8], stdout: &[u8], comparison: &Comparison) -> Ruling {
        let actual: Option<Value> = serde_json::from_slice(returned).ok();
        let Task::Call { function, arguments } = &self.task else { return Ruling::default() };
        if actual.as_ref().is_some_and(|actual| value::is_right(expected, actual, comparison)) {
            return Ruling::new(Verdict::AC, None, "");
        }
        let brief = |value: &Value| value::brief(value, self.dialect.constants());
        let call = function.brief_call(self.dialect, arguments);
        let printed = stdout[self.end_of_loading(stdout).map_or(0, |(_, end)| end)..].trim_ascii();
        let as_printed = expected.as_str().map_or_else(|| brief(expected), Into::into);
        if !printed.is_empty() && (actual == Some(Value::Null) || printed == as_printed.as_bytes()) {
            let message = format!("{call} printed its result, but must return it. Expected {}", brief(expected));
            return Ruling::new(Verdict::WA, Some(Cause::PrintedInstead { call }), message);
        }
        let returned = actual.as_ref().map_or_else(|| text::shorten(returned, LONGEST_ODD_RESULT), brief);
        let expected = brief(expected);
        let message = format!("{call} returned {returned}, expected {expected}");
        Ruling::new(Verdict::WA, Some(Cause::Returned { call, returned, expected }), message)
    }
}

fn find_line(line: &str, stdout: &[u8]) -> Option<(usize, usize)> {
    memchr::memmem::find(stdout, line.as_bytes()).map(|start| (start, start + line.len()))
}

/// An output less the line with a driver's token.
pub(crate) fn without_token(line: &str, stdout: &Bytes) -> Bytes {
    match find_line(line, stdout) {
        Some((start, end)) => [&stdout[..start], &stdout[end..]].concat().into(),
        None => stdout.clone(),
    }
}

/// What a call returned, in the form of an answer's file: the same whichever language wrote it.
pub(super) fn as_answer(function: &Function, returned: &Bytes) -> Bytes {
    let Ok(actual) = serde_json::from_slice::<Value>(returned) else { return returned.clone() };
    let admitted = function.returns.admit(actual.clone()).unwrap_or(actual);
    (value::show(&admitted, value::JSON) + "\n").into()
}
