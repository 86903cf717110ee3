//! What the engine's TypeScript calls. Structured values cross as JSON.

use std::collections::BTreeMap;

use bytes::Bytes;
use futures::FutureExt;
use futures::future::LocalBoxFuture;
use js_sys::Uint8Array;
use serde_json::json;
use wasm_bindgen::prelude::*;
use wasmjudge_core::{BuildError, Event, Fault, Files, Judge, Language, Options, Problem, Report, Source};
use web_sys::MessagePort;

use crate::host::BrowserHost;
use crate::js::{self, JsHost, Task};
use crate::stepper::Stepper;

impl Files for Task {
    fn read<'a>(&'a self, path: &'a str) -> LocalBoxFuture<'a, Result<Bytes, Fault>> {
        let contents = js::settle::<Uint8Array>(Task::read(self, path));
        async move { Ok(contents.await.map_err(|fault| fault.context(path))?.to_vec().into()) }.boxed_local()
    }
}

/// The judge, with its languages and the modules that it has loaded.
#[wasm_bindgen]
pub struct Core {
    host: BrowserHost,
    languages: Vec<Language>,
}

#[wasm_bindgen]
impl Core {
    /// A judge for a list of languages.
    #[wasm_bindgen(constructor)]
    pub fn new(languages: &str, js_host: JsHost) -> Result<Self, JsError> {
        Ok(Self { host: BrowserHost::new(js_host), languages: serde_json::from_str(languages)? })
    }

    /// The report on every case.
    pub async fn judge(&self, task: Task) -> Result<String, JsError> {
        let (host, problem, source) = self.open(&task)?;
        let observer = |event: Event| {
            let progress = match event {
                Event::Running(cases) => json!({ "kind": "running", "cases": cases }),
                Event::Case(report) => json!({ "kind": "case", "report": report }),
            };
            task.tell(&progress.to_string());
        };
        let options = Options { observer: Some(&observer), ..Options::default() };
        Ok(serde_json::to_string(&self.on(&host).judge(&problem, &task, &source, options).await?)?)
    }

    /// The report on a run whose input and output are at `port`.
    pub async fn console(&self, task: Task, port: MessagePort) -> Result<String, JsError> {
        let (mut host, problem, source) = self.open(&task)?;
        let problem = problem.free_run("console");
        let report = match self.on(&host).build_for(&problem, &task, &source).await {
            Ok(program) => {
                task.tell(&json!({ "kind": "running", "cases": 1 }).to_string());
                host.console = Some(port);
                self.on(&host).prepare(&problem, &task).await?.judge(&program, Options::default()).await?
            }
            Err(error) => self.on(&host).report_unbuilt(&problem, &source, error)?,
        };
        Ok(serde_json::to_string(&report)?)
    }

    /// Where and why the source failed as `report` says, or `null`.
    pub async fn explain(&self, task: Task, report: String) -> Result<String, JsError> {
        let (host, problem, source) = self.open(&task)?;
        let report: Report = serde_json::from_str(&report)?;
        Ok(serde_json::to_string(&self.on(&host).explainer(&problem, &task, &source)?.report(&report).await?)?)
    }

    /// A stepper on the case with this name or position, or the compiler's messages if the source is rejected.
    #[wasm_bindgen(unchecked_return_type = "Stepper | string")]
    pub async fn stepper(&self, task: Task, case: JsValue) -> Result<JsValue, JsError> {
        let (host, problem, source) = self.open(&task)?;
        let position = case.as_f64().filter(|number| *number >= 0.0);
        let name = case.as_string().or_else(|| Some(problem.cases.get(position? as usize)?.name.clone()));
        let name = name.ok_or_else(|| JsError::new("there is no such case"))?;
        let built = self.on(&host).explainer(&problem, &task, &source)?.stepper(&name).await;
        match built {
            Ok(stepper) => Ok(Stepper::new(stepper, host).into()),
            Err(BuildError::Rejected(diagnostics)) => Ok(diagnostics.into()),
            Err(BuildError::Fault(fault)) => Err(fault.into()),
        }
    }

    /// Builds a source ahead of need. Any failure is left for judging to report.
    pub async fn warm(&self, task: Task) -> Result<(), JsError> {
        let (host, problem, source) = self.open(&task)?;
        _ = self.on(&host).build_for(&problem, &task, &source).await;
        Ok(())
    }
}

impl Core {
    fn open(&self, task: &Task) -> Result<(BrowserHost, Problem, Source), JsError> {
        let mut host = self.host.clone();
        host.signal = task.signal();
        let whole: Problem = serde_json::from_str(&task.problem())?;
        let selection = serde_json::from_str(&task.selection())?;
        let problem = match Language::find(&self.languages, &task.language()) {
            Ok(language) => whole.in_language(language).for_trial(selection),
            Err(_) => whole.for_trial(selection),
        };
        Ok((host, problem, self.source(task)?))
    }

    fn on<'a>(&'a self, host: &'a BrowserHost) -> Judge<'a, BrowserHost> {
        Judge { host, languages: &self.languages }
    }

    /// An unknown language is left for the judge to report, as SE.
    fn source(&self, task: &Task) -> Result<Source, Fault> {
        let unknown = Language { id: task.language(), ..Language::default() };
        let language = Language::find(&self.languages, &unknown.id).unwrap_or(&unknown);
        if let Some(contents) = task.source() {
            return Ok(Source::single(language, contents));
        }
        let mut files = BTreeMap::new();
        task.files().for_each(&mut |contents, name| {
            files.insert(name.as_string().unwrap_or_default(), Uint8Array::from(contents).to_vec().into());
        });
        Source::from_files(language, files)
    }
}

/// Lines up the previews of an answer and an output.
#[wasm_bindgen]
pub fn diff(expected: &str, actual: &str) -> Result<String, JsError> {
    let rows = wasmjudge_core::diff::diff(&serde_json::from_str(expected)?, &serde_json::from_str(actual)?);
    Ok(serde_json::to_string(&rows)?)
}
