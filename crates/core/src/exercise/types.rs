//! The types of a function's parameters and result.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use super::value;

const MOST_DEPTH: usize = 8;

/// A type as `problem.toml` writes it, such as `list[int]`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(try_from = "String", into = "String")]
#[ts(type = "string")]
pub enum Type {
    /// A whole number of 32 bits.
    Int,
    /// A whole number of 64 bits.
    Long,
    /// A number of double precision.
    Float,
    /// True or false.
    Bool,
    /// Text.
    Str,
    /// Any number of values, in order.
    List(Box<Type>),
    /// Values by text.
    Dict(Box<Type>),
    /// A value, or none.
    Optional(Box<Type>),
}

impl Type {
    fn parse(text: &str, depth: usize) -> Option<Self> {
        let inner = |text| Self::parse(text, depth.checked_sub(1)?).map(Box::new);
        let between = |start| text.strip_prefix(start)?.strip_suffix(']');
        match text {
            "int" => Some(Self::Int),
            "long" => Some(Self::Long),
            "float" => Some(Self::Float),
            "bool" => Some(Self::Bool),
            "str" => Some(Self::Str),
            _ if text.ends_with("??") => None,
            _ if let Some(present) = text.strip_suffix('?') => inner(present).map(Self::Optional),
            _ if let Some(item) = between("list[") => inner(item).map(Self::List),
            _ => inner(between("dict[str,")?).map(Self::Dict),
        }
    }

    /// The value in the one form that every language is given, or why it is not of this type.
    pub(crate) fn admit(&self, given: Value) -> Result<Value, String> {
        let fits_int = |number: i64| i32::try_from(number).is_ok();
        Ok(match (self, given) {
            (Self::Optional(_), Value::Null) => Value::Null,
            (Self::Optional(present), given) => present.admit(given)?,
            (Self::Int, given) if given.as_i64().is_some_and(fits_int) => given,
            (Self::Int, given) if given.is_i64() => return Err(format!("{given} is too large for `int`; use `long`")),
            (Self::Long, given) if given.is_i64() => given,
            (Self::Float, Value::Number(number)) => number.as_f64().into(),
            (Self::Bool, given @ Value::Bool(_)) | (Self::Str, given @ Value::String(_)) => given,
            (Self::List(item), Value::Array(items)) => {
                items.into_iter().map(|one| item.admit(one)).collect::<Result<_, _>>()?
            }
            (Self::Dict(item), Value::Object(entries)) => {
                let admitted = entries.into_iter().map(|(key, one)| Ok((key, item.admit(one)?)));
                Value::Object(admitted.collect::<Result<_, String>>()?)
            }
            (_, given) => return Err(format!("{} is not of the type `{self}`", value::brief(&given, value::JSON))),
        })
    }
}

impl TryFrom<String> for Type {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::parse(&text.replace(' ', ""), MOST_DEPTH).ok_or_else(|| {
            format!("{text:?} is not a type. The types are int, long, float, bool, str, list[T], dict[str, T] and T?")
        })
    }
}

impl From<Type> for String {
    fn from(given: Type) -> Self {
        given.to_string()
    }
}

impl fmt::Display for Type {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Int => formatter.write_str("int"),
            Self::Long => formatter.write_str("long"),
            Self::Float => formatter.write_str("float"),
            Self::Bool => formatter.write_str("bool"),
            Self::Str => formatter.write_str("str"),
            Self::List(item) => write!(formatter, "list[{item}]"),
            Self::Dict(item) => write!(formatter, "dict[str, {item}]"),
            Self::Optional(present) => write!(formatter, "{present}?"),
        }
    }
}
