//! Runs one step of a language's build, and runs it again in the ways that the language asks for.

use std::collections::BTreeMap;

use bytes::Bytes;
use wasmjudge_wasi::{Ending, Outcome, Request, Sparse};

use super::Source;
use crate::exercise::DRIVER_FOLDER;
use crate::language::{Detour, Extra, Step};
use crate::problem::Limits;
use crate::{Digest, Fault, Guest, Host, Language};

/// For each run. A checker on testlib, the largest ordinary source, takes about half of the time.
/// An object file spells out the zeros of global arrays, so it can be as large as they are.
const COMPILER_LIMITS: Limits = Limits { seconds: 25.0, memory: 1536 << 20, output: 640 << 20 };
/// A compiler stops after so many errors, so the first round may not see every line to repair.
const MOST_REPAIR_ROUNDS: usize = 3;

/// The arguments for each run of a step.
pub(super) fn commands(source: &Source, language: &Language, step: &Step) -> Vec<Vec<String>> {
    let has = |placeholder: &str| step.args.iter().any(|arg| arg.contains(placeholder));
    let sources: Vec<_> = source.files.keys().filter(|name| language.is_source(name)).collect();
    let code = || source.files.iter().filter(|(name, _)| language.is_code(name)).chain(&source.libraries);
    // A name must not be taken for an option.
    let path = |name: &str| if name.starts_with(['-', '@']) { format!("./{name}") } else { name.to_owned() };
    let options = language.translate(&source.options);
    let command = |file: &String| {
        let applies = |extra: &&Extra| {
            (options.iter().all(|option| option.starts_with("-W")) || !has("{options}"))
                && code().any(|(name, text)| (name == file || !has("{source}")) && extra.when.occurs_in(text))
                && !extra.unless.iter().any(|unless| code().any(|(_, text)| unless.occurs_in(text)))
        };
        let expand = |arg: &String| match arg.as_str() {
            "{options}" => options.clone(),
            "{checks}" if source.checked.is_some() => step.checked.clone(),
            "{checks}" => step.unchecked.clone(),
            "{extra}" => step.extras.iter().filter(applies).flat_map(|extra| extra.args.clone()).collect(),
            _ if arg.contains("{sources}") => {
                sources.iter().map(|name| arg.replace("{sources}", &path(name))).collect()
            }
            _ => vec![arg.replace("{source}", &path(file)).replace("{main}", &path(&source.main))],
        };
        step.args.iter().flat_map(expand).collect()
    };
    if has("{source}") { sources.iter().copied().map(command).collect() } else { vec![command(&source.main)] }
}

/// What the steps of one build work on.
pub(super) struct Build<'a, H> {
    pub host: &'a H,
    pub language: &'a Language,
    /// The program's own files, with any repairs, and its libraries.
    pub files: BTreeMap<String, Bytes>,
    /// What the steps so far have written.
    pub products: BTreeMap<String, Sparse>,
    /// A checked build is not optimised, and so needs no detour around the optimiser.
    pub is_checked: bool,
}

impl<H: Host> Build<'_, H> {
    /// The outcome that counts for one command of a step.
    pub async fn run(&mut self, step: &Step, tool: &H::Module, mut args: Vec<String>) -> Result<Outcome, Fault> {
        let mut outcome = self.attempt(step, tool, &args).await?;
        let mut retries: Vec<_> = step.retries.iter().collect();
        for _ in 0..MOST_REPAIR_ROUNDS + step.retries.len() {
            if !matches!(outcome.ending, Ending::Exit(code) if code != 0) {
                break;
            }
            if !self.repair(step, &outcome.stderr) {
                let Some(next) = retries.iter().position(|retry| retry.when.occurs_in(&outcome.stderr)) else { break };
                args.extend_from_slice(&retries.remove(next).args);
            }
            outcome = self.attempt(step, tool, &args).await?;
        }

        let refinements = step.refinements.iter().filter(|refinement| refinement.when.occurs_in(&outcome.stderr));
        let more: Vec<_> = refinements.flat_map(|refinement| refinement.args.clone()).collect();
        if outcome.ending == Ending::Exit(0) && !more.is_empty() {
            let refined = self.attempt(step, tool, &[args, more].concat()).await?;
            if refined.ending == Ending::Exit(0) {
                outcome.products = refined.products;
            }
        }
        Ok(outcome)
    }

    /// The same for a source that is linked with one driver after another, and is compiled only for the first.
    ///
    /// It sees no driver's files, so nothing of a secret snippet can get into the program of a public one.
    pub async fn run_without_driver(&self, step: &Step, tool: &H::Module, args: Vec<String>) -> Result<Outcome, Fault> {
        let mut files = self.files.clone();
        files.retain(|name, _| !name.starts_with(DRIVER_FOLDER));
        let key = Digest::of_value(&("object", crate::JUDGING_VERSION, self.language, &args, &files));
        if let Some(outcome) = self.host.cache_get(key).await.and_then(|kept| postcard::from_bytes(&kept).ok()) {
            return Ok(outcome);
        }
        let mut alone = Build { files, products: BTreeMap::new(), ..*self };
        let outcome = alone.run(step, tool, args).await?;
        if let (Ending::Exit(0), Ok(encoded)) = (outcome.ending, postcard::to_stdvec(&outcome)) {
            self.host.cache_put(key, &encoded).await;
        }
        Ok(outcome)
    }

    /// Runs a command, by a detour if one applies and works.
    async fn attempt(&self, step: &Step, tool: &H::Module, args: &[String]) -> Result<Outcome, Fault> {
        let code = || self.files.iter().filter(|(name, _)| self.language.is_code(name)).map(|(_, text)| text);
        let is_wanted = |detour: &&Detour| detour.when.iter().any(|when| code().any(|text| when.occurs_in(text)));
        if let Some(detour) = step.detours.iter().find(is_wanted).filter(|_| !self.is_checked)
            && let Some(outcome) = self.take_detour(step, detour, tool, args).await?
        {
            return Ok(outcome);
        }
        let outcome = self.run_once(step, tool, args, &self.products).await?;
        match (step.detours.iter().find(|detour| detour.when.is_none()), outcome.ending) {
            (Some(detour), Ending::OutOfMemory | Ending::TooMuchOutput) => {
                Ok(self.take_detour(step, detour, tool, args).await?.unwrap_or(outcome))
            }
            _ => Ok(outcome),
        }
    }

    /// Its outcome, if it succeeds or the source is refused.
    async fn take_detour(
        &self,
        step: &Step,
        detour: &Detour,
        tool: &H::Module,
        args: &[String],
    ) -> Result<Option<Outcome>, Fault> {
        let (old, new) = &detour.swap;
        let args: Vec<_> =
            args.iter().flat_map(|arg| if arg == old { new.clone() } else { vec![arg.clone()] }).collect();
        let first = self.run_once(step, tool, &args, &self.products).await?;
        if matches!(first.ending, Ending::Exit(code) if code != 0) {
            return Ok(Some(first));
        }
        let written = first.products.first_key_value().filter(|_| first.ending == Ending::Exit(0));
        let Some((name, text)) = written else { return Ok(None) };
        let edited = BTreeMap::from([(name.clone(), Sparse::of(detour.edit(&text.contents()).as_bytes()))]);
        let args: Vec<_> = detour.then.iter().map(|arg| arg.replace("{source}", &format!("./{name}"))).collect();
        let second = self.run_once(step, tool, &args, &edited).await?;
        Ok((second.ending == Ending::Exit(0)).then_some(Outcome { products: second.products, ..first }))
    }

    async fn run_once(
        &self,
        step: &Step,
        tool: &H::Module,
        args: &[String],
        products: &BTreeMap<String, Sparse>,
    ) -> Result<Outcome, Fault> {
        let request = Request {
            args: args.to_vec(),
            env: step.env.clone(),
            files: self.files.clone().into_iter().collect(),
            products: Some(products.clone()),
            limits: COMPILER_LIMITS.into(),
            runtime_image: true,
            frozen_clock: true,
            ..Request::default()
        };
        self.host.run(Guest { module: tool.clone(), packs: self.language.packs.clone(), request }, None).await
    }

    /// Applies a step's repairs to the code, and says whether any changed it.
    fn repair(&mut self, step: &Step, diagnostics: &[u8]) -> bool {
        let diagnostics = String::from_utf8_lossy(diagnostics);
        let mut is_changed = false;
        for (name, text) in self.files.iter_mut().filter(|(name, _)| self.language.is_code(name)) {
            for repair in &step.repairs {
                let mended = repair.apply(name, text, &diagnostics);
                is_changed |= mended != *text;
                *text = mended.into();
            }
        }
        is_changed
    }
}
