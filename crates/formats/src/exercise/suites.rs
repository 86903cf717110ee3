//! Turns each test of a suite into a case.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use regex_lite::Regex;
use wasmjudge_core::exercise::{DRIVER_FOLDER, Script};
use wasmjudge_core::problem::{Case, Visibility};
use wasmjudge_core::{Digest, Fault, Host, Judge, Language, ListedSuite, ListedTest, Problem, Suite};

use crate::Package;
use crate::recipe::lock;
use crate::store::{file_name, join, parent, split_extension};

const MOST_TESTS: usize = 10_000;

static SECRET_SUBTEST: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"\b(?:subTest|test|it)\(\s*(?:msg=)?f?["'`][^"'`]*(?i:secret|hidden|private)"#)
        .expect("the pattern is valid")
});

/// JUnit's labels are no part of a case's name, and so do not make it secret.
static SECRET_LABEL: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"@(?:Tag|DisplayName)\(\s*(?:value\s*=\s*)?"[^"]*(?i:secret|hidden|private)"#)
        .expect("the pattern is valid")
});

pub(crate) struct SuiteFile {
    pub language: &'static Language,
    pub path: String,
}

/// A problem whose tests have been listed.
pub(crate) struct WithTests {
    pub problem: Problem,
    /// The file and line of each test, by the path of its source.
    pub places: BTreeMap<String, String>,
}

impl Package {
    /// Lists the tests, unless that has been done or there are none.
    pub(crate) async fn list_tests<H: Host>(&self, judge: &Judge<'_, H>) -> Result<(), Fault> {
        let exercise = &self.exercise;
        if exercise.suites.is_empty() || exercise.with_tests.get().is_some() {
            return Ok(());
        }
        let (mut problem, mut cases, mut places) = (self.problem.clone(), exercise.waiting.clone(), BTreeMap::new());
        let mut names: BTreeSet<_> = cases.iter().map(|case| (case.language.clone(), case.name.clone())).collect();
        for file in &exercise.suites {
            let listed = judge.list_tests(file.language, &self.suite(file)?).await;
            let listed = listed.map_err(|fault| in_folder(fault, parent(&file.path)))?;
            if !(1..=MOST_TESTS).contains(&listed.tests.len()) {
                let count = listed.tests.len();
                return Err(Fault::new(format!(
                    "{}:1: a suite has 1 to {MOST_TESTS} tests, and this has {count}",
                    file.path
                )));
            }
            self.name_students_file(file, &listed, &mut problem)?;
            for test in listed.tests {
                let place = format!("{}:{}", file.path, test.line);
                let case = self.case_of(file, test);
                if !names.insert((case.language.clone(), case.name.clone())) {
                    return Err(Fault::new(format!("{place}: another test or case is also called {:?}", case.name)));
                }
                places.extend(case.script.as_ref().map(|script| (script.source.clone(), place)));
                cases.push(case);
            }
        }
        exercise.arrangement.apply(&mut problem, cases)?;
        self.require_secrets_apart(&problem, &places)?;
        _ = exercise.with_tests.set(WithTests { problem, places });
        Ok(())
    }

    /// Any source beside it may be a helper, unless the starter has a file of that name.
    fn suite(&self, SuiteFile { language, path }: &SuiteFile) -> Result<Suite, Fault> {
        let editable = self.exercise.starters.get(language.family()).into_iter().flatten();
        let read_only = self.problem.includes.get(language.family()).into_iter().flat_map(|include| &include.files);
        let students_files: Vec<_> = editable.chain(read_only).map(|(name, _)| name.clone()).collect();
        let mut code = BTreeMap::from([(file_name(path).to_owned(), self.file(path)?)]);
        for entry in self.store.list(parent(path))? {
            if !entry.is_folder && language.is_source(&entry.name) && !students_files.contains(&entry.name) {
                code.insert(entry.name, self.file(&entry.path)?);
            }
        }
        let data = self.problem.files.iter().map(|(name, path)| Ok((name.clone(), self.file(path)?)));
        Ok(Suite { name: file_name(path).into(), code, data: data.collect::<Result<_, Fault>>()?, students_files })
    }

    /// With no starter, the student's file gets the name by which the tests import it.
    fn name_students_file(&self, file: &SuiteFile, listed: &ListedSuite, problem: &mut Problem) -> Result<(), Fault> {
        let (family, extension) = (file.language.family(), split_extension(&file.language.main).1);
        if let Some(helper) =
            listed.tests.iter().flat_map(|test| &test.helpers).next().filter(|_| listed.imports.is_empty())
        {
            let advice = format!("If {helper} is the file that students write, put its starter in starter/{helper}");
            return Err(Fault::new(format!("{}:1: the tests import nothing of the student's. {advice}", file.path)));
        }
        let starter = self.exercise.starters.get(family);
        for (module, line) in &listed.imports {
            let include = problem.includes.get(family);
            let of_include = include.into_iter().flat_map(|include| include.files.keys().chain(&include.submission));
            let known: Vec<_> = starter.into_iter().flat_map(BTreeMap::keys).chain(of_include).cloned().collect();
            let is_meant = |name: &String| split_extension(name).0 == module || name.starts_with(&format!("{module}/"));
            if known.is_empty() {
                problem.includes.entry(family.into()).or_default().submission = Some(format!("{module}.{extension}"));
            } else if !known.iter().any(is_meant) {
                let own = Vec::from_iter(BTreeSet::from_iter(known)).join(", ");
                return Err(Fault::new(format!(
                    "{}:{line}: there is no module {module:?}. The student has {own}",
                    file.path
                )));
            }
        }
        Ok(())
    }

    fn case_of(&self, file: &SuiteFile, test: ListedTest) -> Case {
        let helper = |name: &String| (join(DRIVER_FOLDER, name), join(parent(&file.path), name));
        let script = Script {
            name: file_name(&file.path).into(),
            source: self.hold_text(test.source),
            test: Some(test.selector),
            excerpt: Some(self.hold_text(test.excerpt)),
        };
        let (files, language) = (test.helpers.iter().map(helper).collect(), Some(file.language.family().into()));
        Case { name: test.name, script: Some(script), files, language, ..Case::default() }
    }

    /// Gives a path that says nothing of the other tests.
    fn hold_text(&self, text: String) -> String {
        let path = format!("/tests/{:.24}", Digest::of(text.as_bytes()));
        lock(&self.generated).insert(path.clone(), text.into());
        path
    }

    /// Rows of one table, tests that one loop declares, and subtests cannot be cut apart.
    fn require_secrets_apart(&self, problem: &Problem, places: &BTreeMap<String, String>) -> Result<(), Fault> {
        let tests = || problem.cases.iter().filter_map(|case| Some((case, case.script.as_ref()?)));
        let public: BTreeMap<_, _> = tests()
            .filter(|(case, _)| case.visibility != Visibility::Secret)
            .map(|(case, script)| (&script.source, &case.name))
            .collect();
        let starters = self.exercise.starters.values().chain(problem.includes.values().map(|include| &include.files));
        let published: BTreeSet<_> = starters.flat_map(BTreeMap::values).collect();
        for (case, script) in tests().filter(|(case, _)| case.visibility == Visibility::Secret) {
            let Some(place) = places.get(&script.source) else { continue };
            let refuse = |why: &str| Err(Fault::new(format!("{place}: {} is secret, but {why}", case.name)));
            if let Some(other) = public.get(&script.source) {
                return refuse(&format!("shares its code with {other}, which is not. Make it a test of its own"));
            }
            if published.iter().any(|path| place.starts_with(&format!("{path}:"))) {
                return refuse("its file is part of the starter");
            }
        }
        for (case, script) in
            tests().filter(|(case, _)| case.visibility != Visibility::Secret && !self.declares_public(case))
        {
            let Some(place) = places.get(&script.source) else { continue };
            let source = self.file(&script.source)?;
            let why = match String::from_utf8_lossy(&source) {
                text if SECRET_SUBTEST.is_match(&text) => "has a secret subtest. Make that a test of its own",
                text if SECRET_LABEL.is_match(&text) => "is labelled as secret. Put that word in its name",
                _ => continue,
            };
            let advice = "or list this one under `public`";
            return Err(Fault::new(format!("{place}: {} is public, but {why}, {advice}", case.name)));
        }
        Ok(())
    }
}

/// A lister knows a file only by its name.
fn in_folder(fault: Fault, folder: &str) -> Fault {
    match fault {
        Fault::Failed(cause) => Fault::new(join(folder, &cause)),
        cancelled => cancelled,
    }
}
