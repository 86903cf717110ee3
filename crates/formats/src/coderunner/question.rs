//! One of CodeRunner's questions, as the files of our own format.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use bytes::Bytes;
use roxmltree::Node;
use toml::{Table, Value};
use wasmjudge_core::Language;
use wasmjudge_languages::languages;

use crate::error::{FormatError, Result};
use crate::store::{file_name, split_extension};

/// What Jobe, CodeRunner's sandbox, allows a question that does not say.
const USUAL_SECONDS: f64 = 5.0;
/// The value of `precheck` under which some cases are only for a trial run, and the `testtype` of those.
const SELECTED_PRECHECK: (&str, &str) = ("3", "1");

/// What one of the built-in types' templates does.
struct Kind {
    name: &'static str,
    language: &'static str,
    /// Each case's test code follows the student's.
    appends: bool,
}

const KINDS: [Kind; 10] = [
    Kind { name: "python3", language: "python", appends: true },
    Kind { name: "python3_w_input", language: "python", appends: true },
    Kind { name: "nodejs", language: "javascript", appends: true },
    Kind { name: "c_function", language: "c", appends: true },
    Kind { name: "cpp_function", language: "cpp", appends: true },
    Kind { name: "java_method", language: "java", appends: true },
    Kind { name: "java_class", language: "java", appends: true },
    Kind { name: "java_program", language: "java", appends: false },
    Kind { name: "c_program", language: "c", appends: false },
    Kind { name: "cpp_program", language: "cpp", appends: false },
];

pub(super) struct Question<'a>(Node<'a, 'a>);

/// The problem that a question becomes.
struct Converted {
    manifest: Table,
    files: BTreeMap<String, Bytes>,
}

fn child<'a>(node: Node<'a, 'a>, name: &str) -> Option<Node<'a, 'a>> {
    node.children().find(|child| child.has_tag_name(name))
}

/// Some fields have their text in an element of its own.
fn field<'a>(node: Node<'a, 'a>, name: &str) -> &'a str {
    child(node, name).and_then(|field| child(field, "text").unwrap_or(field).text()).unwrap_or_default()
}

impl<'a> Question<'a> {
    /// A prototype defines a type, and is no question to answer.
    pub fn at(node: Node<'a, 'a>) -> Option<Self> {
        let is_prototype = !["", "0"].contains(&field(node, "prototypetype").trim());
        (node.attribute("type") == Some("coderunner") && !is_prototype).then_some(Self(node))
    }

    pub fn name(&self) -> &str {
        self.setting("name")
    }

    fn setting(&self, name: &str) -> &str {
        field(self.0, name).trim()
    }

    fn place(&self) -> String {
        format!("line {}", self.0.document().text_pos_at(self.0.range().start).row)
    }

    fn refuse<T>(&self, feature: impl std::fmt::Display) -> Result<T> {
        Err(FormatError::unsupported(
            "",
            format!("{feature}, which the question {:?} has ({})", self.name(), self.place()),
        ))
    }

    fn kind(&self) -> Result<&'static Kind> {
        let stated = self.setting("coderunnertype");
        let Some(kind) = KINDS.iter().find(|kind| kind.name == stated) else {
            return self.refuse(format!("the question type {stated}"));
        };
        if !self.setting("template").is_empty() {
            return self.refuse("a custom template");
        }
        if self.setting("twigall") == "1" {
            return self.refuse("Twig in every field");
        }
        if !["", "0"].contains(&self.setting("attachmentsrequired")) {
            return self.refuse("required attachments");
        }
        Ok(kind)
    }

    pub fn files(&self) -> Result<BTreeMap<String, Bytes>> {
        let kind = self.kind()?;
        let language = Language::find(languages(), kind.language).map_err(|fault| FormatError::invalid("", fault))?;
        let mut converted = Converted { manifest: self.manifest(kind)?, files: BTreeMap::new() };
        self.add_statement(&mut converted)?;
        self.add_cases(&mut converted, kind, language)?;
        self.add_support_files(&mut converted, language)?;
        let Converted { manifest, mut files } = converted;
        files.insert(format!("starter/{}", language.main), field(self.0, "answerpreload").to_owned().into());
        if !self.setting("answer").is_empty() {
            files.insert(format!("solutions/accepted/{}", language.main), field(self.0, "answer").to_owned().into());
        }
        files.insert("problem.toml".into(), manifest.to_string().into());
        Ok(files)
    }

    fn manifest(&self, kind: &Kind) -> Result<Table> {
        let (title, language) = (self.name(), kind.language);
        let seconds = self.setting("cputimelimitsecs").parse().ok().filter(|it| *it > 0.0).unwrap_or(USUAL_SECONDS);
        let mut manifest = toml::toml! { title = title languages = [language] time_limit = seconds };
        if kind.name == "python3_w_input" {
            manifest.insert("prompts".into(), "echo".into());
        }
        let compare = match self.setting("grader") {
            "" | "EqualityGrader" => return Ok(manifest),
            "NearEqualityGrader" => toml::toml! { mode = "tokens-by-line" ignore_case = true },
            "RegexGrader" => toml::toml! { mode = "regex" },
            other => return self.refuse(format!("the grader {other}")),
        };
        manifest.insert("compare".into(), compare.into());
        Ok(manifest)
    }

    fn add_statement(&self, converted: &mut Converted) -> Result<()> {
        let Some(node) = child(self.0, "questiontext") else { return Ok(()) };
        let extension = match node.attribute("format") {
            Some("markdown") => "md",
            Some("plain_text") => "txt",
            _ => "html",
        };
        let statement = field(self.0, "questiontext").replace("@@PLUGINFILE@@/", "pictures/");
        converted.files.insert(format!("statement.{extension}"), statement.into());
        converted.files.extend(self.embedded(node)?.into_iter().map(|(name, it)| (format!("pictures/{name}"), it)));
        Ok(())
    }

    /// A header must be there for the compiler, and any other file for the run.
    fn add_support_files(&self, converted: &mut Converted, language: &Language) -> Result<()> {
        let Some(node) = child(self.0, "testcases") else { return Ok(()) };
        let mut headers = Vec::new();
        for (name, contents) in self.embedded(node)? {
            let is_header = language.is_code(&name) && !language.is_source(&name);
            converted.files.insert(format!("{}/{name}", if is_header { "starter" } else { "files" }), contents);
            headers.extend(is_header.then_some(name));
        }
        converted.manifest.extend((!headers.is_empty()).then(|| ("read_only".into(), headers.into())));
        Ok(())
    }

    fn embedded(&self, node: Node) -> Result<Vec<(String, Bytes)>> {
        let decode = |file: Node| {
            let name = file_name(&file.attribute("name").unwrap_or("file").replace('\\', "/")).to_owned();
            let contents =
                BASE64_STANDARD.decode(String::from_iter(file.text().unwrap_or_default().split_whitespace()));
            let damaged =
                |error| FormatError::invalid(&name, format!("is damaged in the export ({}): {error}", self.place()));
            Ok((name.clone(), contents.map_err(damaged)?.into()))
        };
        node.children().filter(|child| child.has_tag_name("file")).map(decode).collect()
    }

    fn add_cases(&self, converted: &mut Converted, kind: &Kind, language: &Language) -> Result<()> {
        let is_for_trial = |case: &Node| {
            (self.setting("precheck"), case.attribute("testtype").unwrap_or_default()) == SELECTED_PRECHECK
        };
        let all = child(self.0, "testcases").into_iter().flat_map(|node| node.children());
        let cases: Vec<_> = all.filter(|node| node.has_tag_name("testcase") && !is_for_trial(node)).collect();
        let is_function = kind.appends && !language.is_interpreted();
        let has_snippets =
            is_function || (kind.appends && cases.iter().any(|case| !field(*case, "testcode").trim().is_empty()));
        let (mut samples, mut entries, mut hides_rest) = (Vec::new(), Table::new(), false);
        for (case, number) in cases.into_iter().zip(1..) {
            let is_example = case.attribute("useasexample") == Some("1");
            // A site cannot show a case only to those who pass it, or who passed an earlier one.
            let is_hidden = hides_rest || ["HIDE", "HIDE_IF_FAIL"].contains(&field(case, "display").trim());
            hides_rest |= case.attribute("hiderestiffail") == Some("1");
            let name = if is_hidden && !is_example { format!("secret/{number}") } else { number.to_string() };
            let mut add = |extension: &str, text: String| {
                converted.files.insert(format!("cases/{name}.{extension}"), text.into())
            };
            add("out", self.answer(field(case, "expected")));
            if !has_snippets || !field(case, "stdin").is_empty() {
                add("in", field(case, "stdin").into());
            }
            if has_snippets {
                let setup =
                    Some(field(case, "extra")).filter(|extra| kind.name == "cpp_function" && !extra.trim().is_empty());
                let setup = setup.map(|extra| format!("{extra};\n")).unwrap_or_default();
                add(split_extension(&language.main).1, format!("{setup}{}\n", field(case, "testcode").trim_end()));
            }
            if self.setting("allornothing") == "0" {
                let points: f64 = case.attribute("mark").and_then(|mark| mark.parse().ok()).unwrap_or(1.0);
                entries.insert(name.clone(), toml::toml! { points = points }.into());
            }
            samples.extend(is_example.then(|| Value::from(name)));
        }
        converted
            .manifest
            .extend([("samples".into(), samples.into()), ("append_snippets".into(), has_snippets.into())]);
        converted.manifest.extend((!entries.is_empty()).then(|| ("case".into(), entries.into())));
        Ok(())
    }

    /// CodeRunner searches for a regular expression, where ours must match all of the output.
    fn answer(&self, expected: &str) -> String {
        match self.setting("grader") {
            "RegexGrader" => format!("(?ms).*(?:{}).*\n", expected.trim_end()),
            _ => format!("{}\n", expected.trim_end()),
        }
    }
}
