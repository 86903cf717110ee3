//! A program that is ready to run any number of times.

use std::sync::Arc;

use bytes::Bytes;
use wasmjudge_inspect::{Listing, Symbols};
use wasmjudge_wasi::{Request, Tree};

use super::batch::Batched;
use super::{Artifact, Judge, Source};
use crate::exercise::linked::{self, Linked};
use crate::exercise::{Dialect, java};
use crate::language::Pattern;
use crate::pack::Pin;
use crate::problem::{Files, Include, Limits, Problem};
use crate::report::Basis;
use crate::{BuildError, Code, Fault, Form, Guest, Host, Language};

/// For each run of a problem's own program, before its language's time factor.
const TOOL_LIMITS: Limits = Limits { seconds: 60.0, memory: 2 << 30, output: 256 << 20 };
/// With the largest time factors, a checker that never ends would hold up its case for half an hour.
const MOST_TOOL_SECONDS: f64 = 300.0;

/// A loaded module with the files and arguments that every run of it gets.
#[derive(Clone)]
pub struct Program<M> {
    pub(super) module: M,
    pub(super) language: Arc<Language>,
    pub(super) basis: Basis,
    pub(super) diagnostics: String,
    pub(super) source: Option<Source>,
    /// That source with all that the problem adds to it, but for a driver.
    pub(super) whole: Option<Arc<Source>>,
    /// The programs that it forms with the problem's scripts, where many are compiled at once.
    pub(super) batched: Arc<Batched<M>>,
    /// Its interpreter or its base.
    runtime: Option<Pin>,
    /// What the C pack linked, if that is where the module came from.
    linked: Option<Bytes>,
    has_software_arithmetic: bool,
    /// What a checked build says of its variables.
    pub(super) symbols: Option<Arc<Symbols>>,
    /// Its checked build, on a problem where that has a say in the verdict.
    pub(super) checked: Option<Arc<Self>>,
    pub(super) args: Vec<String>,
    pub(super) files: Tree,
}

impl<M: Clone> Program<M> {
    /// A module that has no source or language, such as a host's stand-in for a local command.
    pub fn bare(module: M, args: Vec<String>) -> Self {
        let (language, basis, diagnostics, files) = Default::default();
        Self {
            module,
            language,
            basis,
            diagnostics,
            source: None,
            whole: None,
            batched: Arc::default(),
            runtime: None,
            linked: None,
            has_software_arithmetic: false,
            symbols: None,
            checked: None,
            args,
            files,
        }
    }

    /// The compiler's warnings.
    pub fn diagnostics(&self) -> &str {
        &self.diagnostics
    }

    /// A run with more arguments and empty input. The caller may add to its request.
    pub fn guest(&self, args: &[String], limits: Limits) -> Guest<M> {
        let request = Request {
            args: [&self.args, args].concat(),
            env: self.language.run.env.clone(),
            files: self.files.clone(),
            limits: limits.into(),
            runtime_image: self.runtime.is_some(),
            has_software_arithmetic: self.has_software_arithmetic,
            ..Request::default()
        };
        Guest { module: self.module.clone(), packs: self.runtime.iter().cloned().collect(), request }
    }

    /// A run under the ample limits of checkers, interactors and generators.
    pub fn tool(&self, args: &[String]) -> Guest<M> {
        let seconds = TOOL_LIMITS.seconds * self.language.time_factor.unwrap_or(1.0);
        self.guest(args, Limits { seconds: seconds.min(MOST_TOOL_SECONDS), ..TOOL_LIMITS })
    }

    /// The module that can say what is wrong with a bad address, if there is one.
    pub(super) async fn with_checks(&self, host: &impl Host<Module = M>) -> Result<Option<M>, Fault> {
        let Some(wasm) = self.linked.clone() else { return Ok(None) };
        match host.load(&Code::Wasm(wasm, Form::LinkedWithChecks)).await {
            Ok(module) => Ok(Some(module)),
            Err(BuildError::Rejected(_)) => Ok(None),
            Err(BuildError::Fault(fault)) => Err(fault),
        }
    }

    pub(super) fn hints(&self) -> Vec<String> {
        self.source.as_ref().map(|source| source.hints(&self.language)).unwrap_or_default()
    }
}

impl<H: Host> Judge<'_, H> {
    /// Compiles and loads a source.
    pub async fn build(&self, source: &Source) -> Result<Program<H::Module>, BuildError> {
        let mut artifact = self.compile(source).await?;
        let has_checks = Language::find(self.languages, &source.language)?.has_checked_build();
        let checked = source.checked.as_ref().filter(|_| has_checks);
        let symbols = checked.map(|listing| self.add_checks(&mut artifact, listing)).transpose()?;
        let program = Program { symbols, ..self.load(&artifact).await? };
        let occurs = |pattern: &Pattern| {
            source.files.values().chain(source.libraries.values()).any(|text| pattern.occurs_in(text))
        };
        Ok(Program {
            basis: source.basis(Some(&program.language)),
            source: Some(source.clone()),
            has_software_arithmetic: program.language.run.software_arithmetic.as_ref().is_some_and(occurs),
            ..program
        })
    }

    fn add_checks(&self, artifact: &mut Artifact, listing: &Listing) -> Result<Arc<Symbols>, BuildError> {
        let language = Language::find(self.languages, &artifact.language)?;
        let module = language.run.outputs.first().and_then(|name| artifact.files.get_mut(name));
        let module = module.ok_or_else(|| Fault::new("the checked build produced no program"))?;
        let instrumented = wasmjudge_inspect::instrument(module, listing).map_err(Fault::new)?;
        *module = instrumented.wasm.into();
        Ok(instrumented.symbols.into())
    }

    /// Compiles and loads a submission under a problem's rules, with the files that it adds.
    pub async fn build_for(
        &self,
        problem: &Problem,
        files: &dyn Files,
        source: &Source,
    ) -> Result<Program<H::Module>, BuildError> {
        let mut program = self.build_submission(problem, files, source).await?;
        if problem.checked && program.language.has_checked_build() {
            program.checked = self.build_watched(problem, files, source).await?.map(Arc::new);
        }
        Ok(program)
    }

    /// The build of a submission that reports its lines, if the compiler can make it. In C and C++ it is the checked one.
    pub(crate) async fn build_watched(
        &self,
        problem: &Problem,
        files: &dyn Files,
        source: &Source,
    ) -> Result<Option<Program<H::Module>>, Fault> {
        let language = Language::find(self.languages, &source.language)?;
        let Some(listing) = source.listing(problem, language) else { return Ok(None) };
        match self.build_submission(problem, files, &Source { checked: Some(listing), ..source.clone() }).await {
            Ok(program) => Ok(Some(program)),
            Err(BuildError::Rejected(_)) => Ok(None),
            Err(BuildError::Fault(fault)) => Err(fault),
        }
    }

    pub(crate) async fn build_submission(
        &self,
        problem: &Problem,
        files: &dyn Files,
        source: &Source,
    ) -> Result<Program<H::Module>, BuildError> {
        let language = Language::find(self.languages, &source.language)?;
        if !problem.allows(language) {
            let known = self.languages.iter().filter(|language| problem.allows(language));
            let allowed =
                problem.languages.clone().unwrap_or_else(|| known.map(|it| it.id.clone()).collect()).join(", ");
            return Err(BuildError::Rejected(format!("this problem may be solved only in {allowed}")));
        }
        let size: u64 = source.files.values().map(|contents| contents.len() as u64).sum();
        if let Some(most) = problem.source_limit.filter(|most| size > *most && !language.binary) {
            return Err(BuildError::Rejected(format!("the source has {size} bytes; this problem's limit is {most}")));
        }
        let mut whole = source.clone();
        if let Some((_, include)) = problem.include_for(language) {
            whole = with_include(whole, language, include, files).await?;
        }
        if let Some((function, dialect)) = problem.function.as_ref().zip(language.dialect) {
            whole.start_where(language, |code| function.is_defined_in(dialect, code));
        }
        let options =
            [language.id.as_str(), language.family()].into_iter().find_map(|id| problem.compiler_options.get(id));
        whole.options.splice(..0, options.into_iter().flatten().cloned());
        let whole = whole.with_libraries(language, &problem.libraries, files).await?;
        let batched = match language.dialect {
            Some(Dialect::Java) => self.build_batches(problem, files, language, &whole).await?,
            _ => Batched::new(),
        };
        let program = self.build_with_driver(problem, language, &whole, &batched).await?;

        let mut data = Tree::default();
        for (name, path) in &problem.files {
            data.insert(name, files.read(path).await?);
        }
        data.overlay(&program.files);
        let (basis, source, whole) = (source.basis(Some(language)), Some(source.clone()), Some(whole.into()));
        Ok(Program { basis, source, whole, batched: batched.into(), files: data, ..program })
    }

    /// An interpreter has its driver within it. Other languages are compiled with theirs, or with an empty snippet,
    /// which shows whether the student's code compiles by itself.
    async fn build_with_driver(
        &self,
        problem: &Problem,
        language: &Language,
        source: &Source,
        batched: &Batched<H::Module>,
    ) -> Result<Program<H::Module>, BuildError> {
        let Some(dialect) = language.dialect.filter(|_| !language.is_interpreted()) else {
            return self.build(source).await;
        };
        let linked = Linked::new(source, language, dialect);
        match &problem.function {
            Some(function) => {
                let built = match dialect {
                    Dialect::Java => self.build(&java::with_call(source, function)).await,
                    _ => self.build_linked(linked, |it| it.with_call(function)).await,
                };
                built.map_err(|error| match error {
                    BuildError::Rejected(said) => {
                        BuildError::Rejected(linked::explain_uncallable(&said, function, dialect).unwrap_or(said))
                    }
                    fault => fault,
                })
            }
            None if !problem.is_scripted => self.build(source).await,
            None if dialect == Dialect::Java => self.build_beside_batches(problem, source, batched).await,
            None => self.build_linked(linked, |it| it.with_snippet("nothing", "", problem.appends_snippets)).await,
        }
    }

    pub(super) async fn build_linked(
        &self,
        linked: Linked<'_>,
        with_driver: impl Fn(Linked) -> Source,
    ) -> Result<Program<H::Module>, BuildError> {
        let mut built = self.build(&with_driver(linked)).await;
        if let Err(BuildError::Rejected(said)) = &built
            && let Some(again) = linked.after_errors(said)
        {
            built = self.build(&with_driver(again)).await;
        }
        match built {
            Ok(program) => Ok(Program { diagnostics: linked::without_driver(&program.diagnostics), ..program }),
            Err(BuildError::Rejected(said)) => Err(BuildError::Rejected(linked::without_driver(&said))),
            Err(fault) => Err(fault),
        }
    }

    /// Loads what was compiled.
    pub async fn load(&self, artifact: &Artifact) -> Result<Program<H::Module>, BuildError> {
        let language = Language::find(self.languages, &artifact.language)?;
        let with_main = |template: &String| template.replace("{main}", &artifact.main);
        let mut files = artifact.files.clone();
        let interpreter = language.run.interpreter.as_ref().map(|name| language.pack(name).cloned()).transpose()?;
        let base = language.run.base.as_ref().map(|name| language.pack(name).cloned()).transpose()?;
        let mut linked = None;
        let module = match &interpreter {
            Some(pin) => {
                let loaded = self.host.load(&Code::Pack(pin.clone())).await;
                loaded.map_err(|error| error.into_fault(format_args!("the {} pack", pin.name)))?
            }
            None => {
                let wasm = language.run.outputs.first().and_then(|name| files.remove(&with_main(name)));
                let wasm = wasm.ok_or_else(|| BuildError::Rejected("compiling produced no program".into()))?;
                linked = language.run.is_64_bit.then(|| wasm.clone());
                let code = match &base {
                    Some(base) => Code::Extension(base.clone(), wasm),
                    None => Code::Wasm(wasm, if linked.is_some() { Form::Linked } else { Form::Wasi }),
                };
                self.host.load(&code).await?
            }
        };
        Ok(Program {
            language: Arc::new(language.clone()),
            diagnostics: artifact.diagnostics.clone(),
            runtime: interpreter.or(base),
            linked,
            files: files.into_iter().collect(),
            ..Program::bare(module, language.run.args.iter().map(with_main).collect())
        })
    }
}

/// A submission with a problem's own files laid over it.
async fn with_include(
    source: Source,
    language: &Language,
    include: &Include,
    files: &dyn Files,
) -> Result<Source, Fault> {
    let Source { mut main, files: mut all, options, libraries, checked, .. } = source.named_for(include, language);
    for (name, path) in &include.files {
        let contents = files.read(path).await?;
        // In Java a class can be in any folder, so the student's copy may be in another.
        if language.has_classes() && language.is_source(name) {
            let is_copy = |own: &String, text: &mut Bytes| java::is_same_file((own, text), (name, &contents));
            if Vec::from_iter(all.extract_if(.., is_copy)).iter().any(|(own, _)| *own == main) {
                main = name.clone();
            }
        }
        all.insert(name.clone(), contents);
    }
    let whole = Source::several(language, include.driver.as_ref().unwrap_or(&main), all);
    Ok(Source { options, libraries, checked, ..whole })
}
