//! The function that a problem asks for, and the files of its cases.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use super::{Dialect, Type, java, value};
use crate::Fault;

/// A function that students write, and that each case calls once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Function {
    /// Its name, in any language's convention.
    #[serde(deserialize_with = "identifier")]
    pub name: String,
    /// In order.
    #[serde(default)]
    pub parameters: Vec<Parameter>,
    /// The type of its result.
    pub returns: Type,
}

/// Written as `name: type`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(try_from = "String", into = "String")]
#[ts(type = "string")]
pub struct Parameter {
    /// Its name, in any language's convention.
    pub name: String,
    /// Its type.
    pub kind: Type,
}

/// What is wrong in the file of a case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// From 1.
    pub line: usize,
    /// In words that follow the place.
    pub reason: String,
}

impl Mistake {
    /// As a fault that names the file.
    pub fn in_file(self, path: &str) -> Fault {
        Fault::new(format!("{path}:{}: {}", self.line, self.reason))
    }
}

impl Function {
    /// The arguments in a case's input: a JSON value on each line, or the call written out.
    pub fn arguments(&self, input: &[u8]) -> Result<Vec<Value>, Mistake> {
        let input = String::from_utf8_lossy(input);
        let given = match self.written_call(&input) {
            Some(arguments) => arguments.into_iter().map(|argument| (1, argument)).collect(),
            None if input.trim_end().ends_with(')') => {
                let names = self.parameters.iter().map(|parameter| parameter.name.as_str());
                let shape = format!("{}({})", self.name, Vec::from_iter(names).join(", "));
                return Err(Mistake {
                    line: 1,
                    reason: format!("write just {shape}, with plain values such as 5, \"a\" or [1, 2] for the names"),
                });
            }
            None => values_in(&input)?,
        };
        if given.len() != self.parameters.len() {
            let wanted: Vec<_> = self.parameters.iter().cloned().map(String::from).collect();
            let reason = format!(
                "{} takes {} ({}), each on a line of its own, but there are {}",
                self.name,
                if wanted.len() == 1 { "1 value".into() } else { format!("{} values", wanted.len()) },
                wanted.join(", "),
                given.len()
            );
            return Err(Mistake { line: given.last().map_or(1, |(line, _)| *line), reason });
        }
        let admit = |(parameter, (line, argument)): (&Parameter, (usize, Value))| {
            parameter.kind.admit(argument).map_err(|why| Mistake { line, reason: format!("{}: {why}", parameter.name) })
        };
        self.parameters.iter().zip(given).map(admit).collect()
    }

    /// The value in a case's answer.
    pub fn result(&self, answer: &[u8]) -> Result<Value, Mistake> {
        match <[_; 1]>::try_from(values_in(&String::from_utf8_lossy(answer))?) {
            Ok([(line, result)]) => self.returns.admit(result).map_err(|reason| Mistake { line, reason }),
            Err(all) => Err(Mistake { line: 1, reason: format!("the answer must be one value, not {}", all.len()) }),
        }
    }

    /// A call as a student would write it.
    pub fn call(&self, dialect: Dialect, arguments: &[Value]) -> String {
        self.call_with(dialect, arguments.iter().map(|argument| value::show(argument, dialect.constants())))
    }

    /// The same, short enough for a sentence.
    pub(crate) fn brief_call(&self, dialect: Dialect, arguments: &[Value]) -> String {
        self.call_with(dialect, arguments.iter().map(|argument| value::brief(argument, dialect.constants())))
    }

    /// The name under which a source has it: by the language's convention, or else as the problem writes it.
    pub(crate) fn name_in(&self, dialect: Dialect, code: &[u8]) -> String {
        let mentions = |name: &str| memchr::memmem::find(code, name.as_bytes()).is_some();
        let usual = dialect.spell(&self.name);
        if !mentions(&usual) && mentions(&self.name) { self.name.clone() } else { usual }
    }

    /// Whether some code defines it, as far as its look tells.
    pub(crate) fn is_defined_in(&self, dialect: Dialect, code: &[u8]) -> bool {
        let name = self.name_in(dialect, code);
        if dialect == Dialect::Java {
            return java::defines(&name, code);
        }
        let name = regex_lite::escape(&name);
        let definition =
            Regex::new(&format!(r"(?m)^(?:[^\s#/][^=(\n]*\b)?{name}\s*(?:=[^=]|\([^;{{]*?\)[^;\n]*(?::|\s*\{{))"));
        definition.is_ok_and(|definition| definition.is_match(&String::from_utf8_lossy(code)))
    }

    fn call_with(&self, dialect: Dialect, arguments: impl Iterator<Item = String>) -> String {
        format!("{}({})", dialect.spell(&self.name), Vec::from_iter(arguments).join(", "))
    }

    fn written_call(&self, input: &str) -> Option<Vec<Value>> {
        let (name, rest) = input.trim().split_once('(')?;
        let is_own_name = Dialect::Python.spell(name.trim()) == Dialect::Python.spell(&self.name);
        let arguments = rest.trim_end_matches(';').strip_suffix(')').filter(|_| is_own_name)?;
        serde_json::from_str(&as_json(&format!("[{arguments}]"))).ok()
    }
}

/// Each with the line on which it starts.
fn values_in(text: &str) -> Result<Vec<(usize, Value)>, Mistake> {
    // JSON comes first, since a large case would spend long in the search for Python's words.
    json_values_in(text).or_else(|_| json_values_in(&as_json(text)))
}

fn json_values_in(text: &str) -> Result<Vec<(usize, Value)>, Mistake> {
    let (mut stream, mut values) = (serde_json::Deserializer::from_str(text).into_iter(), Vec::new());
    let (mut line, mut counted) = (1, 0);
    loop {
        let start = text.len() - text[stream.byte_offset()..].trim_start().len();
        (line, counted) = (line + text[counted..start].matches('\n').count(), start);
        match stream.next() {
            None => return Ok(values),
            Some(Ok(value)) => values.push((line, value)),
            Some(Err(_)) => {
                let reason = r#"this is not a value such as 3, 2.5, true, null, "text", [1, 2] or {"key": 1}"#.into();
                return Err(Mistake { line, reason });
            }
        }
    }
}

/// A student who writes Python gives values in its way, with `True`, `None` and single quotes.
fn as_json(text: &str) -> Cow<'_, str> {
    static PARTS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#""(?:[^"\\]|\\.)*"|'((?:[^'\\\n]|\\.)*)'|\b(?:None|False|True)\b"#).expect("the pattern is valid")
    });
    PARTS.replace_all(text, |found: &Captures| match (found.get(1), &found[0]) {
        (Some(quoted), _) => {
            format!("\"{}\"", quoted.as_str().replace("\\'", "'").replace("\\\"", "\"").replace('"', "\\\""))
        }
        (None, word) => {
            let index = Dialect::Python.constants().iter().position(|constant| *constant == word);
            index.map_or(word, |index| value::JSON[index]).into()
        }
    })
}

fn check_identifier(name: &str) -> Result<String, String> {
    let is_word = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_' || byte == b' ');
    if is_word && name.starts_with(|first: char| first.is_ascii_alphabetic()) && name != "main" {
        return Ok(name.into());
    }
    Err(format!("{name:?} cannot be a name here: use letters, digits and _, start with a letter, and avoid `main`"))
}

fn identifier<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    check_identifier(&String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
}

impl TryFrom<String> for Parameter {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let (name, kind) = text.split_once(':').ok_or_else(|| format!("{text:?} should be like \"count: int\""))?;
        Ok(Self { name: check_identifier(name.trim())?, kind: kind.trim().to_owned().try_into()? })
    }
}

impl From<Parameter> for String {
    fn from(Parameter { name, kind }: Parameter) -> Self {
        format!("{name}: {kind}")
    }
}
