//! Makes the inputs and answers that a package describes but does not hold.

use std::collections::BTreeMap;
use std::sync::Mutex;

use bytes::Bytes;
use wasmjudge_core::problem::Bundle;
use wasmjudge_core::wasi::{Ending, Outcome};
use wasmjudge_core::{Digest, Fault, Host, Judge, Language, Program, Source, text};

use crate::Package;
use crate::recipe::{Recipe, Work, lock};

impl Package {
    /// Makes what is missing. It depends on the package alone, so the host is asked to keep it.
    pub(crate) async fn generate<H: Host>(&self, judge: &Judge<'_, H>) -> Result<(), Fault> {
        for answers in [false, true] {
            let (mut due, mut programs) = (Vec::new(), BTreeMap::new());
            for recipe in self.recipes.iter().filter(|recipe| matches!(recipe.work, Work::Answer { .. }) == answers) {
                let key = self.key(judge, recipe).await?;
                if let Some(kept) = judge.host.cache_get(key).await {
                    self.hold(&recipe.path, kept);
                    continue;
                }
                if !programs.contains_key(&recipe.program.files) {
                    programs.insert(&recipe.program.files, self.build(judge, recipe).await?);
                }
                due.push((recipe, key));
            }
            let interactor = match self.problem.interactor.as_ref().filter(|_| answers && !due.is_empty()) {
                Some(interactor) => Some(judge.build_tool("interactor", &interactor.program, self).await?),
                None => None,
            };
            let (queue, faults) = (Mutex::new(due.iter().enumerate()), Mutex::new(BTreeMap::new()));
            let lane = async || {
                while lock(&faults).is_empty() {
                    let Some((index, (recipe, key))) = lock(&queue).next() else { break };
                    match self.make(judge.host, recipe, &programs[&recipe.program.files], interactor.as_ref()).await {
                        Ok(made) => {
                            judge.host.cache_put(*key, &made).await;
                            // What the host kept is on disk, and takes no memory.
                            self.hold(&recipe.path, judge.host.cache_get(*key).await.unwrap_or(made));
                        }
                        Err(fault) => {
                            _ = lock(&faults).insert(index, fault.context(format_args!("making {}", recipe.path)))
                        }
                    }
                }
            };
            judge.host.in_parallel(due.len(), lane).await;
            if let Some((_, fault)) = lock(&faults).pop_first() {
                return Err(fault);
            }
        }
        Ok(())
    }

    fn hold(&self, path: &str, contents: Bytes) {
        lock(&self.generated).insert(path.into(), contents);
    }

    async fn key<H: Host>(&self, judge: &Judge<'_, H>, recipe: &Recipe) -> Result<Digest, Fault> {
        let problem = &self.problem;
        let work = match &recipe.work {
            Work::Input { args, from_file } => Digest::of_value(&(args, from_file)),
            Work::Answer { input } => {
                let helpers = problem
                    .interactor
                    .iter()
                    .map(|it| &it.program.files)
                    .chain(problem.includes.values().map(|it| &it.files));
                let helpers: Vec<_> =
                    helpers.flat_map(BTreeMap::values).map(|path| self.file(path)).collect::<Result<_, _>>()?;
                Digest::of_value(&(Digest::of(&self.file(input)?), helpers, &problem.input_file, &problem.output_file))
            }
        };
        let language = Language::find(judge.languages, &recipe.program.language)?;
        Ok(Digest::of_value(&(
            "generated",
            wasmjudge_core::JUDGING_VERSION,
            language,
            recipe.program.read(self).await?,
            work,
        )))
    }

    async fn build<H: Host>(&self, judge: &Judge<'_, H>, recipe: &Recipe) -> Result<Program<H::Module>, Fault> {
        let Bundle { language, main, files, .. } = &recipe.program;
        if let Work::Input { .. } = recipe.work {
            return judge.build_tool("generator", &recipe.program, self).await;
        }
        let source = Source::single(Language::find(judge.languages, language)?, self.file(&files[main])?);
        let built = judge.build_for(&self.problem, self, &source).await;
        built.map_err(|error| error.into_fault(format_args!("the main solution {main}")))
    }

    async fn make<H: Host>(
        &self,
        host: &H,
        recipe: &Recipe,
        program: &Program<H::Module>,
        interactor: Option<&Program<H::Module>>,
    ) -> Result<Bytes, Fault> {
        let name = &recipe.program.main;
        let input = match &recipe.work {
            Work::Input { args, from_file } => {
                return product(name, host.run(program.tool(args), None).await?, from_file.as_deref());
            }
            Work::Answer { input } => self.file(input)?,
        };
        let input = text::unix_newlines(&text::decode(&input).unwrap_or(input));
        let mut solution = program.tool(&[]);
        if let Some(interactor) = interactor {
            let mut interactor = interactor.tool(&["input.txt".into(), "answer.txt".into()]);
            interactor.request.files.extend([("input.txt", input), ("answer.txt", Bytes::new())]);
            let mut conversation = host.converse(interactor, solution).await?;
            product(name, conversation.solution, None)?;
            conversation.judge.files.entry("answer.txt".into()).or_default();
            return product("the interactor", conversation.judge, Some("answer.txt"));
        }
        match &self.problem.input_file {
            Some(file) => solution.request.files.insert(file, input),
            None => solution.request.stdin = input,
        }
        product(name, host.run(solution, None).await?, self.problem.output_file.as_deref())
    }
}

/// What a run that ended well wrote to this file, or else printed.
fn product(name: &str, mut outcome: Outcome, file: Option<&str>) -> Result<Bytes, Fault> {
    if outcome.ending != Ending::Exit(0) {
        let (what, said) = (wasmjudge_core::describe_ending(outcome.ending), text::escape_invalid(&outcome.stderr));
        return Err(Fault::new(format!("{name} {what}\n{said}").trim_end()));
    }
    match file {
        Some(file) => outcome.files.remove(file).ok_or_else(|| Fault::new(format!("{name} did not write {file}"))),
        None => Ok(outcome.stdout),
    }
}
