//! A language, as data: how to compile a source and how to run the result.

use std::collections::BTreeMap;

use regex_lite::Regex;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Fault;
use crate::exercise::Dialect;
use crate::explain::Mistake;
use crate::pack::Pin;

/// Everything that the judge knows about a language.
#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct Language {
    /// Such as `cpp`.
    pub id: String,
    /// The id that it shares with its variants, as `cpp` with `cpp17`. By default it is the id.
    pub family: Option<String>,
    /// What other judges call it, by `judge0`, `kattis` or `hydro`.
    pub aliases: BTreeMap<String, Vec<String>>,
    /// Such as `C++20`.
    pub name: String,
    /// The compiler or interpreter and its version.
    pub implementation: String,
    /// Extensions of its source files, without the dot.
    pub extensions: Vec<String>,
    /// Extensions of files that only the compiler reads.
    pub headers: Vec<String>,
    /// Extensions of the files that it takes from a site's libraries. An empty one stands for files that have none.
    pub library_extensions: Vec<String>,
    /// The name that a lone source file gets, so that its own name cannot change a report.
    pub main: String,
    /// The names under which a package's added file is run in place of the submission.
    pub drivers: Vec<String>,
    /// Its sources are not text.
    pub binary: bool,
    /// What a problem's time limit is multiplied by, unless it sets one for this language.
    pub time_factor: Option<f64>,
    /// Without one it has no driver, and so cannot be used for calls, snippets or tests.
    pub dialect: Option<Dialect>,
    /// What a new editor holds.
    pub starter: String,
    /// What it holds on an interactive problem, if `starter` would wait there for the end of the input.
    pub interactive_starter: Option<String>,
    /// Every pack that it needs.
    pub packs: Vec<Pin>,
    /// Run in order, each seeing the sources and what the steps before it wrote.
    pub compile: Vec<Step>,
    /// Named sets of options for those steps, which a user's own profiles replace.
    pub profiles: BTreeMap<String, Vec<String>>,
    /// How the options of the language's usual compiler are put for those steps. The first that matches applies.
    pub translations: Vec<Translation>,
    /// The user's own compiler and its arguments, for a language that no pack compiles.
    pub local_compiler: Vec<String>,
    /// How to start the result.
    pub run: Run,
    /// How its programs report failure on standard error.
    pub failures: Failures,
    /// Known differences from native, to mention when a source that shows one fails.
    pub hints: Vec<Hint>,
    /// Its compiler's commonest errors, in plain words.
    pub mistakes: Vec<Mistake>,
    /// A run of its programs can be stepped through.
    pub has_stepper: bool,
}

/// One run of a compiler or linker. Any exit status but 0 is CE.
#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct Step {
    /// The pack whose module is run.
    pub tool: String,
    /// Its arguments. `{main}` is the entry file and `{options}` the user's options. If one holds
    /// `{source}`, the step runs once for each source; one that holds `{sources}` is repeated for
    /// each. `{extra}` stands for those of `extras` that apply, and `{checks}` for `checked` or `unchecked`.
    pub args: Vec<String>,
    /// Arguments for a checked build.
    pub checked: Vec<String>,
    /// Arguments for any other.
    pub unchecked: Vec<String>,
    /// Its environment, as `NAME=value`.
    pub env: Vec<String>,
    /// Arguments that suit only some sources, such as a precompiled header.
    pub extras: Vec<Extra>,
    /// Edits to try when the step fails.
    pub repairs: Vec<Repair>,
    /// Arguments to add, in turn, when the step fails and its diagnostics match.
    pub retries: Vec<Retry>,
    /// Arguments for a second run, when the step succeeds and its warnings match. What that run says is not shown,
    /// and if it fails, the first stands.
    pub refinements: Vec<Retry>,
    /// Other ways to its product.
    pub detours: Vec<Detour>,
}

/// An option of another compiler, as this one takes it.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Translation {
    /// What the option must match.
    pub when: Pattern,
    /// What takes its place. That is nothing if it would make no difference here.
    pub args: Vec<String>,
}

/// Arguments for sources that match a pattern. A step that takes options gets them only if all of those are about warnings.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Extra {
    /// What the source must match, or any source or header if the step is for them all.
    pub when: Pattern,
    /// What no source or header of the program may match.
    #[serde(default)]
    pub unless: Option<Pattern>,
    /// What to add.
    pub args: Vec<String>,
}

/// Arguments that few sources need and that would slow the others.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Retry {
    /// What the diagnostics must match.
    pub when: Pattern,
    /// What to add at the end.
    pub args: Vec<String>,
}

/// Makes a step's product by way of a text, which is edited in between.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Detour {
    /// What the program's code must match. Without this, it is for when the step runs out of memory or output.
    #[serde(default)]
    pub when: Option<Pattern>,
    /// An argument of the step, and those that make it write the text in place of its product.
    pub swap: (String, Vec<String>),
    /// What to replace in that text.
    pub find: Pattern,
    /// What to put there, with `${1}` for the first group.
    pub replace: String,
    /// The arguments of a run that turns the text into the product, which is `{source}`.
    pub then: Vec<String>,
}

impl Detour {
    pub(crate) fn edit(&self, text: &[u8]) -> String {
        self.find.0.replace_all(&String::from_utf8_lossy(text), &self.replace).into_owned()
    }
}

/// An edit that lets this compiler take what the usual compiler of the language takes.
///
/// It touches only a line that was refused, so it cannot change a program that compiles.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Repair {
    /// What follows `FILE:LINE:COLUMN: ` in the diagnostics.
    pub error: String,
    /// What to replace in that line.
    pub find: Pattern,
    /// What to put there, with `${1}` for the first group.
    pub replace: String,
}

impl Repair {
    /// The file with each line mended that `diagnostics` has this error for.
    pub(crate) fn apply(&self, name: &str, text: &[u8], diagnostics: &str) -> Vec<u8> {
        let line_refused = |diagnostic: &str| {
            let place = diagnostic.trim_start_matches("./").strip_prefix(name)?.strip_prefix(':')?;
            let (line, rest) = place.split_once(':')?;
            rest.split_once(": ")?.1.starts_with(&self.error).then(|| line.parse::<usize>().ok())?
        };
        let refused: Vec<_> = diagnostics.lines().filter_map(line_refused).collect();
        let mut mended = Vec::new();
        for (line, number) in text.split_inclusive(|byte| *byte == b'\n').zip(1..) {
            // A comment in a legacy encoding may end the line, and keeps its bytes.
            let code =
                line.utf8_chunks().next().filter(|_| refused.contains(&number)).map_or("", |start| start.valid());
            if !code.is_empty() {
                mended.extend_from_slice(self.find.0.replace_all(code, &self.replace).as_bytes());
            }
            mended.extend_from_slice(&line[code.len()..]);
        }
        mended
    }
}

/// How to start a compiled or checked program.
#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct Run {
    /// The pack whose module runs it and whose files it sees. Its image is not charged as memory.
    /// Without one, the first of `outputs` is the module.
    pub interpreter: Option<String>,
    /// The pack whose module the program extends, for a language whose steps make class files. They are linked into
    /// the first of `outputs`. As with an interpreter, the program sees the pack's files and is not charged for its image.
    pub base: Option<String>,
    /// Files that compiling leaves for the run; `{main}` is the entry file, and `{sources}` each source.
    pub outputs: Vec<String>,
    /// That module was linked by the C pack, for 64 bits.
    pub is_64_bit: bool,
    /// Occurs in code whose arithmetic takes far longer here than it is charged.
    pub software_arithmetic: Option<Pattern>,
    /// Its arguments, the program's name first; `{main}` is the entry file.
    pub args: Vec<String>,
    /// Its environment, as `NAME=value`.
    pub env: Vec<String>,
}

/// Patterns for the standard error of a program that failed.
#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct Failures {
    /// An error comes before its calls, which may be many, and not at the end.
    pub has_error_first: bool,
    /// An uncaught error. The first group of its last match describes it.
    pub uncaught: Option<Pattern>,
    /// Occurs in that description if the runtime gave up on an allocation.
    pub out_of_memory: Option<Pattern>,
    /// Occurs in that description if the runtime's own recursion limit was reached.
    pub stack_overflow: Option<Pattern>,
    /// Occurs in that description if the program read past the end of its input.
    pub end_of_input: Option<Pattern>,
    /// The first group of its last match is the line of the source that failed.
    pub line: Option<Pattern>,
    /// Occurs in a line of the source that reads input.
    pub reading: Option<Pattern>,
}

/// A sentence for failing reports on sources that match a pattern.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Hint {
    /// What the source must match.
    pub when: Pattern,
    /// What to say.
    pub message: String,
}

/// A regular expression.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(try_from = "String", into = "String")]
#[ts(type = "string")]
pub struct Pattern(Regex);

impl Pattern {
    /// Whether it occurs in `text`.
    pub fn occurs_in(&self, text: &[u8]) -> bool {
        self.0.is_match(&String::from_utf8_lossy(text))
    }

    /// The first group that took part in its last match, or else all of that match.
    pub fn last_capture(&self, text: &[u8]) -> Option<String> {
        let text = String::from_utf8_lossy(text);
        let captures = self.0.captures_iter(&text).last()?;
        Some(captures.iter().skip(1).flatten().next().or(captures.get(0))?.as_str().to_owned())
    }
}

impl TryFrom<String> for Pattern {
    type Error = regex_lite::Error;

    fn try_from(pattern: String) -> Result<Self, Self::Error> {
        Regex::new(&pattern).map(Self)
    }
}

impl From<Pattern> for String {
    fn from(pattern: Pattern) -> Self {
        pattern.0.as_str().to_owned()
    }
}

impl Language {
    /// The language with this id.
    pub fn find<'a>(languages: &'a [Self], id: &str) -> Result<&'a Self, Fault> {
        languages.iter().find(|language| language.id == id).ok_or_else(|| {
            let known: Vec<_> = languages.iter().map(|language| language.id.as_str()).collect();
            Fault::new(format!("there is no language {id:?} here; there is {}", known.join(", ")))
        })
    }

    /// The id that it shares with its variants, as `cpp` with `cpp17`.
    pub fn family(&self) -> &str {
        self.family.as_ref().unwrap_or(&self.id)
    }

    /// The first language that another judge knows by this name.
    pub fn by_alias<'a>(languages: &'a [Self], judge: &str, alias: &str) -> Option<&'a Self> {
        languages.iter().find(|language| language.aliases_in(judge).iter().any(|known| known == alias))
    }

    /// What another judge calls it.
    pub fn aliases_in(&self, judge: &str) -> &[String] {
        self.aliases.get(judge).map_or(&[], Vec::as_slice)
    }

    /// A user's options, as its steps take them.
    pub(crate) fn translate(&self, options: &[String]) -> Vec<String> {
        let translated = |option: &String| {
            let known = self.translations.iter().find(|translation| translation.when.occurs_in(option.as_bytes()));
            known.map_or_else(|| vec![option.clone()], |translation| translation.args.clone())
        };
        options.iter().flat_map(translated).collect()
    }

    /// Whether any of its steps takes a user's options.
    pub fn takes_options(&self) -> bool {
        self.compile.iter().any(|step| step.args.iter().any(|arg| arg == "{options}"))
    }

    /// Whether it has a checked build, which finds faults that an ordinary run lets pass.
    pub fn has_checked_build(&self) -> bool {
        self.compile.iter().any(|step| !step.checked.is_empty())
    }

    /// Whether its sources are compiled one by one and linked, so that none of them is the entry file.
    pub fn is_linked(&self) -> bool {
        !self.headers.is_empty()
    }

    /// Whether a pack's module runs its programs. That pack then holds its driver and its lister too.
    pub fn is_interpreted(&self) -> bool {
        self.run.interpreter.is_some()
    }

    /// Whether it is compiled to class files. Its compiler finds the class that starts, so any source may be the entry file.
    pub fn has_classes(&self) -> bool {
        self.run.base.is_some()
    }

    /// The file at which a program of these files starts, if that is clear.
    pub fn entry_file<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
        let sources: Vec<_> = names.into_iter().filter(|name| self.is_source(name)).collect();
        let entry = sources
            .iter()
            .copied()
            .filter(|name| Self::entry_rank(name).is_some())
            .min_by_key(|name| Self::entry_rank(name));
        entry.or(sources.first().copied().filter(|_| sources.len() == 1 || self.is_linked() || self.has_classes()))
    }

    /// For a file whose name marks it as a program's start, how strongly: the lowest goes first.
    pub fn entry_rank(path: &str) -> Option<(usize, usize)> {
        let (stem, _) = path.rsplit('/').next()?.rsplit_once('.')?;
        let place = ["main", "__main__", "index"].iter().position(|usual| stem.eq_ignore_ascii_case(usual))?;
        Some((path.matches('/').count(), place))
    }

    /// Whether what a problem says of the language `id` holds for this one.
    pub fn answers_to(&self, id: &str) -> bool {
        id == self.id || id == self.family()
    }

    /// One of its packs.
    pub(crate) fn pack(&self, name: &str) -> Result<&Pin, Fault> {
        let pin = self.packs.iter().find(|pin| pin.name == name);
        pin.ok_or_else(|| Fault::new(format!("the language {} does not list the pack {name}", self.id)))
    }

    /// The pack that a compiled program still needs, which is its interpreter or its base.
    pub fn runtime(&self) -> Option<&Pin> {
        self.pack(self.run.interpreter.as_ref().or(self.run.base.as_ref())?).ok()
    }

    /// Those of its packs whose module runs. The others only bring files.
    pub fn tools(&self) -> impl Iterator<Item = &Pin> {
        let names = || self.compile.iter().map(|step| &step.tool).chain(&self.run.interpreter).chain(&self.run.base);
        self.packs.iter().filter(move |pin| names().any(|name| *name == pin.name))
    }

    /// Whether a file of this name is one of its sources.
    pub fn is_source(&self, name: &str) -> bool {
        has_extension(name, &self.extensions)
    }

    /// Whether a file of this name is one of its sources or headers.
    pub fn is_code(&self, name: &str) -> bool {
        self.is_source(name) || has_extension(name, &self.headers)
    }

    /// Whether it takes a file of this name from a site's libraries.
    pub fn is_library_file(&self, path: &str) -> bool {
        let name = path.rsplit('/').next().unwrap_or(path);
        has_extension(name, &self.library_extensions)
            || (!name.contains('.') && self.library_extensions.contains(&String::new()))
    }

    /// The language of a source file. An exact extension wins, so that `.C` can differ from `.c`.
    pub fn of_file<'a>(languages: &'a [Self], name: &str) -> Option<&'a Self> {
        let (_, extension) = name.rsplit_once('.')?;
        let exact = languages.iter().find(|language| language.extensions.iter().any(|known| known == extension));
        exact.or_else(|| languages.iter().find(|language| language.is_source(name)))
    }
}

fn has_extension(name: &str, extensions: &[String]) -> bool {
    name.rsplit_once('.').is_some_and(|(_, own)| extensions.iter().any(|known| known.eq_ignore_ascii_case(own)))
}
