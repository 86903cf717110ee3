//! Finds the tests in a file of them. Only the language itself can, so a lister in its pack does.

use std::collections::BTreeMap;

use bytes::Bytes;
use serde::{Deserialize, Serialize};
use wasmjudge_wasi::Ending;

use super::{Artifact, Judge, Program, failure};
use crate::exercise::DRIVER_FOLDER;
use crate::{BuildError, Code, Digest, Fault, Guest, Host, Language, text};

const LIST_TESTS: &str = "--list-tests";
const LONGEST_MESSAGE: usize = 2000;

/// A file of tests, with all that it may use.
#[derive(Clone, Debug, Serialize)]
pub struct Suite {
    /// The name of the file.
    pub name: String,
    /// That file, and the helpers that it may import, by name.
    pub code: BTreeMap<String, Bytes>,
    /// The problem's data files.
    pub data: BTreeMap<String, Bytes>,
    /// The names of the files of the starter.
    pub students_files: Vec<String>,
}

/// What a file of tests holds.
#[derive(Clone, Debug, Deserialize)]
pub struct ListedSuite {
    /// In the order of the file, without those that are marked as skipped.
    pub tests: Vec<ListedTest>,
    /// Each module of the student's that it imports, with the line. One that is found nowhere else counts as that.
    pub imports: Vec<(String, u32)>,
}

/// One test.
#[derive(Clone, Debug, Deserialize)]
pub struct ListedTest {
    /// Such as `BankTest.test_deposit`.
    pub name: String,
    /// Where it starts in the file.
    pub line: u32,
    /// How the driver finds it in `source`.
    pub selector: String,
    /// A file with this test and what it uses, and with nothing of the others.
    pub source: String,
    /// Its own lines.
    pub excerpt: String,
    /// The names of the helpers that it imports.
    pub helpers: Vec<String>,
}

impl<H: Host> Judge<'_, H> {
    /// Lists a suite's tests. A message about a mistake starts with the name of its file and a line.
    pub async fn list_tests(&self, language: &Language, suite: &Suite) -> Result<ListedSuite, Fault> {
        let key = Digest::of_value(&("tests", crate::JUDGING_VERSION, language, suite));
        let listed = match self.host.cache_get(key).await {
            Some(kept) => kept,
            None => {
                let listed = self.run_lister(language, suite).await?;
                self.host.cache_put(key, &listed).await;
                listed
            }
        };
        serde_json::from_slice(&listed).map_err(Fault::new)
    }

    async fn run_lister(&self, language: &Language, suite: &Suite) -> Result<Bytes, Fault> {
        let Suite { name, code, data, students_files } = suite;
        let dialect = language.dialect.filter(|dialect| dialect.has_suites());
        let dialect = dialect.ok_or_else(|| Fault::new(format!("{name}: there are no suites in {}", language.name)))?;
        let judge = Judge { host: self.host, languages: std::slice::from_ref(language) };
        let mut files = data.clone();
        for (own_name, contents) in code {
            let contents = text::as_saved_on_linux(contents);
            if own_name == name {
                files.insert(format!("{DRIVER_FOLDER}/original"), contents.clone());
            }
            let runnable = judge.runnable(dialect, contents).await.map_err(|error| error.into_fault(own_name))?;
            files.insert(format!("{DRIVER_FOLDER}/{own_name}"), runnable);
        }
        let lister = judge.lister(language, files, &[std::slice::from_ref(name), students_files].concat()).await;
        let mut outcome = self.host.run(lister.map_err(|error| error.into_fault(name))?, None).await?;
        match (outcome.ending, outcome.files.remove(&format!("{DRIVER_FOLDER}/result"))) {
            (Ending::Exit(0), Some(listed)) => Ok(listed),
            (Ending::Exit(_), Some(mistake)) => Err(Fault::new(text::shorten(&mistake, LONGEST_MESSAGE))),
            (ending, _) => {
                let (what, said) = (failure::of_tool(ending), text::shorten(&outcome.stderr, LONGEST_MESSAGE));
                Err(Fault::new(format!("{name} {what} while its tests were being listed\n{said}").trim_end()))
            }
        }
    }

    /// It is a part of the interpreter, or else of the compiler.
    async fn lister(
        &self,
        language: &Language,
        files: BTreeMap<String, Bytes>,
        args: &[String],
    ) -> Result<Guest<H::Module>, BuildError> {
        let Some(compiler) = language.compile.first().filter(|_| !language.is_interpreted()) else {
            let (language, main) = (language.id.clone(), LIST_TESTS.into());
            return Ok(self.load(&Artifact { language, main, files, diagnostics: String::new() }).await?.tool(args));
        };
        let module = self.host.load(&Code::Pack(language.pack(&compiler.tool)?.clone())).await?;
        let mut guest = Program::bare(module, vec![compiler.tool.clone(), LIST_TESTS.into()]).tool(args);
        (guest.request.files, guest.request.runtime_image) = (files.into_iter().collect(), true);
        Ok(Guest { packs: language.packs.clone(), ..guest })
    }
}
