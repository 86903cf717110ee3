//! Snippets and tests in Java. Compiling takes far longer than a test, so one program holds as many as it can.

use std::collections::BTreeMap;

use bytes::Bytes;

use super::outline::Outline;
use super::{END_OF_PREFIX, SOLUTION, with_driver};
use crate::Source;
use crate::exercise::{DRIVER_FOLDER, Script};

/// A snippet or a test, with all that is compiled for it.
pub(crate) struct Piece<'a> {
    pub script: &'a Script,
    pub text: Bytes,
    /// By their paths in a guest.
    pub helpers: BTreeMap<String, Bytes>,
}

/// A student's source, and the scripts that have been added to it.
pub(crate) struct Batch {
    source: Source,
    /// The `package` and `import` declarations of the student's entry file, which hold for snippets too.
    students_package: String,
    students_imports: String,
    /// That file is only methods, which snippets call as their own.
    has_bare_methods: bool,
    /// The driver can be in only one.
    package: Option<String>,
    files: BTreeMap<String, Bytes>,
    /// For each script, the statement that runs it.
    jobs: Vec<String>,
    is_closed: bool,
}

impl Batch {
    pub fn new(source: &Source, appends_snippets: bool) -> Self {
        let mut source = source.clone();
        let outline = Outline::of(source.files.get(&source.main).map_or(&[], |code| code));
        let has_bare_methods = appends_snippets && outline.has_bare_methods();
        if has_bare_methods {
            let text = without_directives(outline.opened(0..outline.text.len()), &outline);
            let heading = format!("{}{}class {SOLUTION}", outline.package(), outline.imports());
            source.files.insert(source.main.clone(), format!("{heading} {{{END_OF_PREFIX}{text}\n}}\n").into());
        }
        let (students_package, students_imports) = (outline.package(), outline.imports());
        let (package, files, jobs, is_closed) = Default::default();
        Self { source, students_package, students_imports, has_bare_methods, package, files, jobs, is_closed }
    }

    /// Gives the number of its job, unless it cannot be in one program with the others. The first always can.
    pub fn add(&mut self, Piece { script, text, helpers }: Piece) -> Option<usize> {
        let (outline, number) = (Outline::of(&text), self.jobs.len());
        let name = format!("{}.java", script.name.trim_end_matches(".java"));
        let mut path = format!("{DRIVER_FOLDER}/{name}");
        let main = outline.methods_called("main").into_iter().next().filter(|_| script.test.is_none());
        // Whole programs are likely to have the same name.
        if self.is_closed || (main.is_some() && number > 0) {
            return None;
        }
        let (package, text, job) = match (&script.test, &main) {
            (Some(call), _) => {
                let text = self.files.get(&path).map_or(Some(text.clone()), |others| overlaid(others, &text))?;
                (outline.package(), text, format!("test(() -> {call})"))
            }
            (None, Some(main)) => {
                let own = Some(outline.package()).filter(|own| !own.is_empty());
                let added = if own.is_some() { "" } else { &self.students_package };
                let text = format!("{added}{END_OF_PREFIX}{}", outline.text).into();
                let job = format!("snippet(() -> {}.main(new java.lang.String[0]))", main.class);
                (own.unwrap_or_else(|| self.students_package.clone()), text, job)
            }
            (None, None) => {
                if self.files.contains_key(&path) {
                    path = format!("{DRIVER_FOLDER}/{number}/{name}");
                }
                let class = format!("JudgeSnippet{number}");
                let text = self.as_class(&class, &outline).into();
                (self.students_package.clone(), text, format!("snippet(() -> new {class}().snippet$())"))
            }
        };
        // A suite's file may be the helper of another, and then it is there whole.
        let clashes = |(path, text): (&String, &Bytes)| self.files.get(path).is_some_and(|other| other != text);
        if helpers.iter().any(clashes) || self.package.as_ref().is_some_and(|others| *others != package) {
            return None;
        }
        (self.package, self.is_closed) = (Some(package), main.is_some());
        self.files.extend(helpers.into_iter().chain([(path, text)]));
        self.jobs.push(job);
        Some(number)
    }

    fn as_class(&self, class: &str, snippet: &Outline) -> String {
        let Self { students_package, students_imports, .. } = self;
        let (imports, statements) = (snippet.imports(), without_directives(snippet.text.clone(), snippet));
        let parent = if self.has_bare_methods { SOLUTION } else { "java.lang.Object" };
        let end = if snippet.code.trim_end().ends_with([';', '}']) { "" } else { ";" };
        format!(
            "{students_package}{students_imports}{imports}import java.util.*; \
             @SuppressWarnings(\"auxiliaryclass\") class {class} extends {parent} {{ \
             void snippet$() throws Throwable {{{END_OF_PREFIX}{statements}\n{end}}} }}\n"
        )
    }

    /// The names of the teacher's files, by which the driver knows their lines in a stack trace.
    pub fn file_names(&self) -> Vec<String> {
        self.files.keys().filter_map(|path| path.rsplit('/').next()).map(String::from).collect()
    }

    /// With no script, it shows whether the student's code compiles by itself.
    pub fn into_source(mut self) -> Source {
        let case = |(number, job)| format!("case {number} -> judge$driver.{job};\n");
        let cases: String = self.jobs.iter().enumerate().map(case).collect();
        self.source.files.extend(self.files);
        let statements = format!("switch (judge$driver.job()) {{\n{cases}}}\n");
        with_driver(self.source, &self.package.unwrap_or_default(), &statements)
    }
}

/// They cannot stand inside a class. `text` is that of the outline, or as long.
fn without_directives(mut text: String, outline: &Outline) -> String {
    for range in outline.directives() {
        let blank: String = text[range.clone()].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
        text.replace_range(range, &blank);
    }
    text
}

/// Two cuts of one file as a single one, unless they keep different parts of a line.
fn overlaid(one: &[u8], other: &[u8]) -> Option<Bytes> {
    let (mut one, mut other) = (one.split(|byte| *byte == b'\n'), other.split(|byte| *byte == b'\n'));
    let mut lines = Vec::new();
    loop {
        lines.push(match (one.next(), other.next()) {
            (None, None) => return Some(lines.join(&b'\n').into()),
            (Some(line), None | Some([])) | (None | Some([]), Some(line)) => line,
            (Some(line), Some(same)) if line == same => line,
            _ => return None,
        });
    }
}
