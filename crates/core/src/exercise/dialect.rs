//! How each language writes a function.

use bytes::Bytes;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::value::{self, Constants, JSON};
use super::{Function, Type, c, cpp, java};

/// A language's way of writing names, types and values. A language that has one has a driver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "the names say it")]
pub enum Dialect {
    C,
    Cpp,
    Java,
    Python,
    JavaScript,
    TypeScript,
}

impl Dialect {
    /// A name in the language's convention, as `is_leap_year` or `isLeapYear`.
    pub fn spell(self, name: &str) -> String {
        let mut words = words_of(name).into_iter();
        match self {
            Self::C | Self::Cpp | Self::Python => Vec::from_iter(words).join("_"),
            Self::Java | Self::JavaScript | Self::TypeScript => {
                words.next().into_iter().chain(words.map(|word| capitalised(&word))).collect()
            }
        }
    }

    /// Whether a pack can list and run its unit tests.
    pub fn has_suites(self) -> bool {
        !matches!(self, Self::C | Self::Cpp)
    }

    /// What a student starts from.
    pub fn starter(self, function: &Function) -> String {
        let heading = self.heading(function);
        match self {
            Self::C => c::starter(function, &heading),
            Self::Cpp => cpp::starter(function, &heading),
            Self::Java => java::starter(function, &heading),
            Self::Python => format!("{heading}\n    pass\n"),
            Self::JavaScript => {
                let parameters = self.each_parameter(function, |name, kind| format!(" * @param {{{kind}}} {name}\n"));
                let returns = self.type_name(&function.returns);
                format!("/**\n{} * @returns {{{returns}}}\n */\n{heading} {{\n    \n}}\n", parameters.concat())
            }
            Self::TypeScript => format!("{heading} {{\n    \n}}\n"),
        }
    }

    /// The first line of the function, up to its body.
    pub(crate) fn heading(self, function: &Function) -> String {
        let (name, returns) = (self.spell(&function.name), self.type_name(&function.returns));
        let list = |one: fn(&str, &str) -> String| self.each_parameter(function, one).join(", ");
        match self {
            Self::C => c::heading(function),
            Self::Cpp => format!("{returns} {name}({})", list(|name, kind| format!("{kind} {name}"))),
            Self::Java => format!("static {returns} {name}({})", list(|name, kind| format!("{kind} {name}"))),
            Self::Python => format!("def {name}({}) -> {returns}:", list(|name, kind| format!("{name}: {kind}"))),
            Self::JavaScript => format!("function {name}({})", list(|name, _| name.into())),
            Self::TypeScript => format!("function {name}({}): {returns}", list(|name, kind| format!("{name}: {kind}"))),
        }
    }

    /// A value in JSON, with the language's own words for nothing, false and true.
    pub fn write_value(self, json: &Bytes) -> Bytes {
        let parsed = (self.constants() != JSON).then(|| serde_json::from_slice(json).ok()).flatten();
        parsed.map_or_else(|| json.clone(), |parsed| (value::show(&parsed, self.constants()) + "\n").into())
    }

    pub(crate) fn constants(self) -> Constants {
        if self == Self::Python { ["None", "False", "True"] } else { JSON }
    }

    fn each_parameter(self, function: &Function, one: fn(&str, &str) -> String) -> Vec<String> {
        let parameters = function.parameters.iter();
        parameters.map(|parameter| one(&self.spell(&parameter.name), &self.type_name(&parameter.kind))).collect()
    }

    fn type_name(self, kind: &Type) -> String {
        match self {
            Self::C | Self::Cpp => cpp::type_name(kind),
            Self::Java => java::type_name(kind),
            Self::Python => python_type(kind),
            Self::JavaScript | Self::TypeScript => typescript_type(kind),
        }
    }
}

fn python_type(kind: &Type) -> String {
    match kind {
        Type::Long => "int".into(),
        Type::List(item) => format!("list[{}]", python_type(item)),
        Type::Dict(item) => format!("dict[str, {}]", python_type(item)),
        Type::Optional(present) => format!("{} | None", python_type(present)),
        Type::Int | Type::Float | Type::Bool | Type::Str => kind.to_string(),
    }
}

fn typescript_type(kind: &Type) -> String {
    match kind {
        Type::Int | Type::Long | Type::Float => "number".into(),
        Type::Bool => "boolean".into(),
        Type::Str => "string".into(),
        Type::List(item) if matches!(**item, Type::Optional(_)) => format!("({})[]", typescript_type(item)),
        Type::List(item) => format!("{}[]", typescript_type(item)),
        Type::Dict(item) => format!("Record<string, {}>", typescript_type(item)),
        Type::Optional(present) => format!("{} | null", typescript_type(present)),
    }
}

/// In lower case, unless the name is one word. That stays as it is, so that `n` and `N` can differ.
fn words_of(name: &str) -> Vec<String> {
    let is_within_word = |before: &u8, after: &u8| before.is_ascii_uppercase() || !after.is_ascii_uppercase();
    let parts = name.split(['_', ' ']).flat_map(|part| part.as_bytes().chunk_by(is_within_word));
    let words: Vec<_> = parts.map(|word| String::from_utf8_lossy(word).to_ascii_lowercase()).collect();
    if words.len() == 1 { vec![name.trim().into()] } else { words }
}

fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}
