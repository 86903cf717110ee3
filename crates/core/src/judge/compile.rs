//! Turns a source into the files that run, by following its language's steps.

use std::collections::BTreeMap;

use bytes::Bytes;
use serde::{Deserialize, Serialize};
use wasmjudge_wasi::{Ending, Outcome, Request, Sparse};

use super::{Judge, Source, failure};
use crate::language::{Extra, Step};
use crate::problem::Limits;
use crate::{BuildError, Code, Digest, Fault, Guest, Host, Language, text};

/// For each step. A checker on testlib, the largest ordinary source, takes about half of the time.
/// An object file spells out the zeros of global arrays, so it can be as large as they are.
const COMPILER_LIMITS: Limits = Limits { seconds: 25.0, memory: 1536 << 20, output: 640 << 20 };
/// A compiler stops after so many errors, so the first round may not see every line to repair.
const MOST_REPAIR_ROUNDS: usize = 3;
/// For all of a source's text together.
const MOST_TEXT_BYTES: usize = 4 << 20;
const MOST_MODULE_BYTES: usize = 64 << 20;
const MOST_DIAGNOSTIC_BYTES: usize = 32 << 10;

/// The files of a program, ready to load.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Artifact {
    /// The language id.
    pub language: String,
    /// The name of the entry file.
    pub main: String,
    /// The module or scripts, and any data that the program reads, by name.
    pub files: BTreeMap<String, Bytes>,
    /// The compiler's warnings.
    pub diagnostics: String,
}

impl Source {
    /// The arguments for each run of a step.
    fn commands(&self, language: &Language, step: &Step) -> Vec<Vec<String>> {
        let sources: Vec<_> = self.files.keys().filter(|name| language.is_source(name)).collect();
        let code = || self.files.iter().filter(|(name, _)| language.is_code(name));
        // A name must not be taken for an option.
        let path = |name: &str| if name.starts_with(['-', '@']) { format!("./{name}") } else { name.to_owned() };
        let command = |source: &String| {
            let text = self.files.get(source).filter(|_| self.options.is_empty());
            let applies = |extra: &&Extra| {
                text.is_some_and(|text| extra.when.occurs_in(text))
                    && !extra.unless.iter().any(|unless| code().any(|(_, text)| unless.occurs_in(text)))
            };
            let expand = |arg: &String| match arg.as_str() {
                "{options}" => self.options.clone(),
                "{extra}" => step.extras.iter().filter(applies).flat_map(|extra| extra.args.clone()).collect(),
                _ if arg.contains("{sources}") => {
                    sources.iter().map(|name| arg.replace("{sources}", &path(name))).collect()
                }
                _ => vec![arg.replace("{source}", &path(source)).replace("{main}", &path(&self.main))],
            };
            step.args.iter().flat_map(expand).collect()
        };
        if step.args.iter().any(|arg| arg.contains("{source}")) {
            sources.iter().copied().map(command).collect()
        } else {
            vec![command(&self.main)]
        }
    }
}

impl<H: Host> Judge<'_, H> {
    /// Compiles a source. The result depends on nothing else, so the host is asked to keep it.
    pub async fn compile(&self, source: &Source) -> Result<Artifact, BuildError> {
        let language = Language::find(self.languages, &source.language)?;
        if !source.files.contains_key(&source.main) {
            let advice = format!("cannot tell at which file the program starts: call that one {}", language.main);
            return Err(BuildError::Rejected(advice));
        }
        let size: usize =
            source.files.iter().filter(|(name, _)| language.is_code(name)).map(|(_, code)| code.len()).sum();
        let most = if language.binary { MOST_MODULE_BYTES } else { MOST_TEXT_BYTES };
        if size > most {
            return Err(BuildError::Rejected(format!("the source has {size} bytes; the limit is {most}")));
        }
        if language.compile.is_empty() {
            return self.follow_steps(language, source).await;
        }
        let key = Digest::of_value(&("artifact", crate::JUDGING_VERSION, language, source));
        if let Some(artifact) = self.host.cache_get(key).await.and_then(|kept| postcard::from_bytes(&kept).ok()) {
            return Ok(artifact);
        }
        let artifact = self.follow_steps(language, source).await?;
        if let Ok(encoded) = postcard::to_stdvec(&artifact) {
            self.host.cache_put(key, &encoded).await;
        }
        Ok(artifact)
    }

    async fn follow_steps(&self, language: &Language, source: &Source) -> Result<Artifact, BuildError> {
        let (mut files, mut products, mut said) = (source.files.clone(), BTreeMap::new(), Vec::new());
        for step in &language.compile {
            let tool = self.host.load(&Code::Pack(language.pack(&step.tool)?.clone())).await;
            let module = tool.map_err(|error| error.into_fault(format_args!("the {} pack", step.tool)))?;
            for mut args in source.commands(language, step) {
                let mut outcome = self.run_tool(language, step, &module, &args, &files, &products).await?;
                let mut retries = step.retries.iter().peekable();
                for _ in 0..MOST_REPAIR_ROUNDS + step.retries.len() {
                    if !matches!(outcome.ending, Ending::Exit(code) if code != 0) {
                        break;
                    }
                    if !repair(language, step, &mut files, &outcome.stderr) {
                        let Some(retry) = retries.next_if(|retry| retry.when.occurs_in(&outcome.stderr)) else { break };
                        args.extend_from_slice(&retry.args);
                    }
                    outcome = self.run_tool(language, step, &module, &args, &files, &products).await?;
                }
                said.extend_from_slice(&outcome.stdout);
                said.extend_from_slice(&outcome.stderr);
                if outcome.ending != Ending::Exit(0) {
                    let said = text::shorten(&said, MOST_DIAGNOSTIC_BYTES);
                    return Err(BuildError::Rejected(match outcome.ending {
                        Ending::Exit(_) if !said.is_empty() => said,
                        ending => format!("{said}\nThe compiler {}.", failure::of_tool(ending)).trim_start().into(),
                    }));
                }
                products.extend(outcome.products);
            }
        }
        let is_output = |name: &str| {
            language.run.outputs.iter().any(|output| match output.as_str() {
                "{sources}" => language.is_source(name),
                _ => output.replace("{main}", &source.main) == name,
            })
        };
        let is_needed = |name: &str| language.run.interpreter.is_some() || !language.is_code(name);
        files.retain(|name, _| is_output(name) || is_needed(name));
        let outputs = products.into_iter().filter(|(name, _)| is_output(name));
        files.extend(outputs.map(|(name, file)| (name, file.contents())));
        let diagnostics = text::shorten(&said, MOST_DIAGNOSTIC_BYTES);
        Ok(Artifact { language: language.id.clone(), main: source.main.clone(), files, diagnostics })
    }

    async fn run_tool(
        &self,
        language: &Language,
        step: &Step,
        module: &H::Module,
        args: &[String],
        files: &BTreeMap<String, Bytes>,
        products: &BTreeMap<String, Sparse>,
    ) -> Result<Outcome, Fault> {
        let request = Request {
            args: args.to_vec(),
            env: step.env.clone(),
            files: files.clone().into_iter().collect(),
            products: Some(products.clone()),
            limits: COMPILER_LIMITS.into(),
            runtime_image: true,
            frozen_clock: true,
            ..Request::default()
        };
        self.host.run(Guest { module: module.clone(), packs: language.packs.clone(), request }, None).await
    }
}

/// Applies a step's repairs to the code, and says whether any changed it.
fn repair(language: &Language, step: &Step, files: &mut BTreeMap<String, Bytes>, diagnostics: &[u8]) -> bool {
    let diagnostics = String::from_utf8_lossy(diagnostics);
    let mut is_changed = false;
    for (name, text) in files.iter_mut().filter(|(name, _)| language.is_code(name)) {
        for repair in &step.repairs {
            let mended = repair.apply(name, text, &diagnostics);
            is_changed |= mended != *text;
            *text = mended.into();
        }
    }
    is_changed
}
