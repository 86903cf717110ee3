//! Turns a source into the files that run, by following its language's steps.

use std::collections::BTreeMap;

use bytes::Bytes;
use serde::{Deserialize, Serialize};
use wasmjudge_wasi::Ending;

use super::step::{Build, commands};
use super::{Judge, Source, classes, failure};
use crate::exercise::DRIVER_FOLDER;
use crate::language::Step;
use crate::{BuildError, Code, Digest, Host, Language, text};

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

impl<H: Host> Judge<'_, H> {
    /// Compiles a source. The result depends on nothing else, so the host is asked to keep it.
    pub async fn compile(&self, source: &Source) -> Result<Artifact, BuildError> {
        let language = Language::find(self.languages, &source.language)?;
        if !source.files.contains_key(&source.main) {
            let advice = format!("cannot tell at which file the program starts: call that one {}", source.main);
            return Err(BuildError::Rejected(advice));
        }
        let size: usize = source.own_code(language).map(Bytes::len).sum();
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
        let files = source.libraries.clone().into_iter().chain(source.files.clone()).collect();
        let mut build =
            Build { host: self.host, language, files, products: BTreeMap::new(), is_checked: source.checked.is_some() };
        let mut said = Vec::new();
        for step in &language.compile {
            let tool = self.host.load(&Code::Pack(language.pack(&step.tool)?.clone())).await;
            let module = tool.map_err(|error| error.into_fault(format_args!("the {} pack", step.tool)))?;
            for args in commands(source, language, step) {
                let outcome = match is_beside_driver(source, step, &args) {
                    true => build.run_without_driver(step, &module, args).await?,
                    false => build.run(step, &module, args).await?,
                };
                said.extend_from_slice(&outcome.stdout);
                said.extend_from_slice(&outcome.stderr);
                if outcome.ending != Ending::Exit(0) {
                    let said = text::shorten(&said, MOST_DIAGNOSTIC_BYTES);
                    return Err(BuildError::Rejected(match outcome.ending {
                        Ending::Exit(_) if !said.is_empty() => said,
                        ending => format!("{said}\nThe compiler {}.", failure::of_tool(ending)).trim_start().into(),
                    }));
                }
                build.products.extend(outcome.products);
            }
        }
        let Build { mut files, products, .. } = build;
        let is_output = |name: &str| {
            language.run.outputs.iter().any(|output| match output.as_str() {
                "{sources}" => language.is_source(name),
                _ => output.replace("{main}", &source.main) == name,
            })
        };
        let is_data = |name: &str| !language.is_code(name) && !source.libraries.contains_key(name);
        let is_needed = |name: &str| language.is_interpreted() || is_data(name);
        files.retain(|name, _| is_output(name) || is_needed(name));
        if let Some((base, output)) = language.run.base.as_ref().zip(language.run.outputs.first()) {
            let module = classes::link(self.host, language.pack(base)?, &products, source.checked.as_deref()).await?;
            files.insert(output.clone(), module);
        }
        let outputs = products.into_iter().filter(|(name, _)| is_output(name));
        files.extend(outputs.map(|(name, file)| (name, file.contents())));
        let diagnostics = text::shorten(&said, MOST_DIAGNOSTIC_BYTES);
        Ok(Artifact { language: language.id.clone(), main: source.main.clone(), files, diagnostics })
    }
}

/// Whether a command compiles one of the student's sources, in a program that has a driver.
fn is_beside_driver(source: &Source, step: &Step, args: &[String]) -> bool {
    let is_for_one_source = step.args.iter().any(|arg| arg.contains("{source}"));
    is_for_one_source && source.main.starts_with(DRIVER_FOLDER) && !args.contains(&source.main)
}
