//! Puts a student's C or C++ together with a driver that has the real `main`.
//!
//! A program in one file is included in the driver, so that its classes and static functions can be used.

use std::sync::LazyLock;

use bytes::Bytes;
use regex_lite::Regex;
use serde_json::Value;

use super::{DRIVER_FOLDER, Dialect, Function, Type, c, cpp, java};
use crate::{Language, Source};

const QUIET: &str = "#pragma clang diagnostic push\n#pragma clang diagnostic ignored \"-Weverything\"\n";
const AS_BEFORE: &str = "#pragma clang diagnostic pop\n";
/// C lets these through with a warning, and the function would be given nonsense.
const STRICT_ABOUT_TYPES: &str = "#pragma clang diagnostic error \"-Wincompatible-pointer-types\"
#pragma clang diagnostic ignored \"-Wincompatible-pointer-types-discards-qualifiers\"
#pragma clang diagnostic error \"-Wint-conversion\"
#pragma clang diagnostic error \"-Wimplicit-function-declaration\"
";
const USUAL_C_HEADERS: &str = "#include <ctype.h>\n#include <math.h>\n#include <stdbool.h>\n#include <stdio.h>\n\
                               #include <stdlib.h>\n#include <string.h>\n";
/// It is precompiled, and so is quicker than the few that a driver needs.
const ALL_CPP_HEADERS: &str = "#include <bits/stdc++.h>\n";
const FEW_CPP_HEADERS: &str = "#include <iostream>\n#include <map>\n#include <optional>\n#include <string>\n\
                               #include <utility>\n#include <vector>\n";

static MAIN: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\bmain\s*\(").expect("the pattern is valid"));
static INCLUDE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(?m)^[ \t]*#[ \t]*include[ \t]*[<"]([^">]+)[">].*"#).expect("the pattern is valid"));

/// A source, with its language and dialect.
#[derive(Clone, Copy)]
pub(crate) struct Linked<'a> {
    source: &'a Source,
    language: &'a Language,
    dialect: Dialect,
    /// What a driver in C++ starts with.
    headers: &'static str,
}

impl<'a> Linked<'a> {
    pub fn new(source: &'a Source, language: &'a Language, dialect: Dialect) -> Self {
        Self { source, language, dialect, headers: ALL_CPP_HEADERS }
    }

    /// Another try, if these errors may come of headers that the student did not include, as with a global `count`.
    pub fn after_errors(self, diagnostics: &str) -> Option<Self> {
        let is_clash = ["is ambiguous", "redefinition of", "conflicts with"].iter().any(|it| diagnostics.contains(it));
        (is_clash && self.dialect == Dialect::Cpp).then_some(Self { headers: FEW_CPP_HEADERS, ..self })
    }

    /// The program that makes one call.
    pub fn with_call(&self, function: &Function) -> Source {
        let files = &self.source.files;
        let code: Vec<_> = files.values().flat_map(|text| text.iter().copied()).collect();
        let name = function.name_in(self.dialect, &code);
        let (runtime, call) = match self.dialect {
            Dialect::C => ("", c::call(function, &name)),
            _ => (include_str!("driver.hpp"), cpp::call(function, &name)),
        };
        let before = format!("{QUIET}{}{runtime}{AS_BEFORE}", include_str!("driver.h"));
        let after = format!(
            "{QUIET}{STRICT_ABOUT_TYPES}signed main(signed judge_count, char **judge_words) {{\n\
             judge_open_arguments();\n{call}fclose(judge_file);\nreturn 0;\n}}\n"
        );
        self.with_driver(&before, &[&self.source.main], &after)
    }

    /// The program that runs a snippet, which is either a whole program or the statements of `main`.
    pub fn with_snippet(&self, name: &str, snippet: &str, is_appended: bool) -> Source {
        let path = format!("{DRIVER_FOLDER}/{name}");
        let is_c = self.dialect == Dialect::C;
        let usual = if is_c { USUAL_C_HEADERS } else { "using namespace std;\n" };
        let (before, after) = if is_appended { (usual, "") } else { ("", usual) };

        let (mut text, mut rest) = (snippet.to_owned(), format!("#include \"/{path}\"\n"));
        if !MAIN.is_match(snippet) {
            // Headers cannot be included inside a function.
            let includes: String = INCLUDE.find_iter(snippet).map(|line| format!("{}\n", line.as_str())).collect();
            text = INCLUDE.replace_all(snippet, "").into_owned();
            rest = format!("{includes}{after}signed main(void) {{\n{rest};\nreturn 0;\n}}\n");
        }
        let named: Vec<_> = INCLUDE.captures_iter(snippet).map(|found| found[1].to_owned()).collect();
        let is_own = |name: &&String| self.source.files.contains_key(*name);
        let mut included: Vec<_> = named.iter().filter(is_own).collect();
        if included.is_empty() {
            included = self.files_that_declare();
        }
        // The driver includes them, with any `main` out of the way, so the snippet must not do so again.
        let without_own = |text: &str| {
            let kept = |found: &regex_lite::Captures| {
                if is_own(&&found[1].to_owned()) { String::new() } else { found[0].into() }
            };
            INCLUDE.replace_all(text, kept).into_owned()
        };
        let mut source = self.with_driver(before, &included, &format!("{QUIET}{}", without_own(&rest)));
        source.libraries.insert(path, without_own(&text).into());
        source
    }

    /// The lone file, or else the headers, or else the entry file.
    fn files_that_declare(&self) -> Vec<&String> {
        let names = self.source.files.keys().filter(|name| self.language.is_code(name));
        let headers: Vec<_> = names.filter(|name| !self.language.is_source(name)).collect();
        if headers.is_empty() { vec![&self.source.main] } else { headers }
    }

    fn with_driver(&self, before: &str, included: &[&String], after: &str) -> Source {
        let (first, hide_main) = match self.dialect {
            // Like `main`, what takes its place need not return a value.
            Dialect::C => {
                ("", "#define main _Pragma(\"clang diagnostic ignored \\\"-Wreturn-type\\\"\") judge_students_main\n")
            }
            _ => (
                self.headers,
                "#define main(...) judge_unused(); template <class> signed judge_students_main(__VA_ARGS__)\n",
            ),
        };
        let mut source = self.source.clone();
        let mut includes = String::new();
        for name in included {
            includes += &format!("#include \"/{name}\"\n");
            // It is compiled as a part of the driver, and not again by itself.
            source.libraries.extend(source.files.remove_entry(*name));
        }
        for (_, text) in source.files.iter_mut().filter(|(name, _)| self.language.is_source(name)) {
            *text = with_main_hidden(text, hide_main);
        }
        source.main = format!("{DRIVER_FOLDER}/driver-{}", self.language.main);
        let driver = format!("{first}{before}{hide_main}{includes}#undef main\n{after}");
        source.files.insert(source.main.clone(), driver.into());
        source
    }
}

/// The macro goes just above `main`, since at the top it would keep a precompiled header from being used.
fn with_main_hidden(code: &[u8], hide_main: &str) -> Bytes {
    let mut edited = Vec::new();
    for (line, number) in code.split_inclusive(|byte| *byte == b'\n').zip(1..) {
        if MAIN.is_match(&String::from_utf8_lossy(line)) {
            edited.extend(format!("{hide_main}#line {number}\n").bytes());
        }
        edited.extend(line);
    }
    edited.into()
}

/// A compiler's messages without the lines that only say that the driver included a file.
pub(crate) fn without_driver(diagnostics: &str) -> String {
    let is_noise = |line: &&str| line.starts_with("In file included from ") && line.contains(DRIVER_FOLDER);
    diagnostics.split_inclusive('\n').filter(|line| !is_noise(line)).collect()
}

/// If the student's code is sound by itself but cannot be called, what to say in place of the driver's errors.
pub(crate) fn explain_uncallable(diagnostics: &str, function: &Function, dialect: Dialect) -> Option<String> {
    let mut errors = diagnostics.lines().filter_map(|line| line.split_once(": error: "));
    let (_, first) = errors.clone().next()?;
    errors.all(|(place, _)| place.contains(DRIVER_FOLDER)).then(|| {
        let (name, heading) = (dialect.spell(&function.name), dialect.heading(function));
        let class = if dialect == Dialect::Java { format!(", in the class {}", java::SOLUTION) } else { String::new() };
        format!(
            "error: {name} is missing, or cannot be called as this problem calls it. \
             It should begin like this{class}:\n\n    {heading}\n\nThe compiler said: {first}"
        )
    })
}

/// Arguments as `driver.h` and Java's `CallInput` read them.
pub(crate) fn encode(function: &Function, arguments: &[Value]) -> Bytes {
    let mut encoded = Vec::new();
    for (parameter, argument) in function.parameters.iter().zip(arguments) {
        encode_value(&parameter.kind, argument, &mut encoded);
    }
    encoded.into()
}

fn encode_value(kind: &Type, value: &Value, encoded: &mut Vec<u8>) {
    let mut word = |number: i64| encoded.extend(number.to_le_bytes());
    match (kind, value) {
        (Type::Optional(_), Value::Null) => word(0),
        (Type::Optional(present), _) => {
            word(1);
            encode_value(present, value, encoded);
        }
        (Type::Float, _) => encoded.extend(value.as_f64().unwrap_or_default().to_le_bytes()),
        (Type::List(item), Value::Array(items)) => {
            word(items.len() as i64);
            items.iter().for_each(|one| encode_value(item, one, encoded));
        }
        (Type::Dict(item), Value::Object(entries)) => {
            word(entries.len() as i64);
            for (key, one) in entries {
                encode_text(key, encoded);
                encode_value(item, one, encoded);
            }
        }
        (_, Value::String(text)) => encode_text(text, encoded),
        (_, Value::Bool(truth)) => word((*truth).into()),
        _ => word(value.as_i64().unwrap_or_default()),
    }
}

fn encode_text(text: &str, encoded: &mut Vec<u8>) {
    encoded.extend((text.len() as u64).to_le_bytes());
    encoded.extend(text.as_bytes());
}
