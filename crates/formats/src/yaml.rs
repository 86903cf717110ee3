//! A YAML file, read as loosely as the Python and JavaScript tools that write it: a number may be
//! quoted, and one word may stand for a list.

use serde_json::Value;
use serde_saphyr::DuplicateKeyPolicy;

use crate::error::{FormatError, Result};
use crate::store::Store;

/// A value in a YAML file. One that is absent is null.
#[derive(Clone, Default)]
pub(crate) struct Yaml {
    pub file: String,
    key: String,
    value: Value,
}

impl Yaml {
    /// A file that does not exist is empty.
    pub fn read(store: &Store, path: &str) -> Result<Self> {
        Self::parse(path, &if store.is_file(path) { store.text(path)? } else { String::new() })
    }

    pub fn parse(file: &str, text: &str) -> Result<Self> {
        // Words such as `n` and `007` may be a program's arguments, so they stay as they are written.
        let options = serde_saphyr::options! {
            strict_booleans: true,
            leading_zero_numbers_as_strings: true,
            // As in Python's reader, on which real packages rely.
            duplicate_keys: DuplicateKeyPolicy::LastWins,
        };
        let value = serde_saphyr::from_str_with_options(text, options);
        Self::of(file, value.map_err(|error| FormatError::invalid(file, error))?)
    }

    /// The contents of a file that was read in some other way.
    pub fn of(file: &str, value: Value) -> Result<Self> {
        match value {
            Value::Null | Value::Object(_) => Ok(Self { file: file.into(), key: String::new(), value }),
            _ => Err(FormatError::invalid(file, "must consist of lines like `key: value`")),
        }
    }

    fn part(&self, key: &str, value: &Value) -> Self {
        Self { file: self.file.clone(), key: key.into(), value: value.clone() }
    }

    pub fn get(&self, key: &str) -> Self {
        self.part(key, &self.value[key])
    }

    /// This, or else `other` if this is absent.
    pub fn or(self, other: Self) -> Self {
        if self.exists() { self } else { other }
    }

    /// This map, with the keys of `outer` that it lacks, other than `own`.
    pub fn inheriting(&self, outer: &Self, own: &[&str]) -> Self {
        let inherited = outer.value.as_object().into_iter().flatten().filter(|(key, _)| !own.contains(&key.as_str()));
        let entries = inherited.chain(self.value.as_object().into_iter().flatten());
        let value = entries.map(|(key, value)| (key.clone(), value.clone())).collect();
        Self { file: (if self.exists() { self } else { outer }).file.clone(), key: self.key.clone(), value }
    }

    pub fn exists(&self) -> bool {
        !self.value.is_null()
    }

    pub fn is_map(&self) -> bool {
        self.value.is_object()
    }

    /// Whether it says more than no, nothing or an empty list.
    pub fn is_set(&self) -> bool {
        let value = &self.value;
        let says_no = |word: &str| ["", "no", "off"].iter().any(|no| word.eq_ignore_ascii_case(no));
        self.exists() && value != false && !value.as_str().is_some_and(says_no) && value != &Value::Array(Vec::new())
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        self.value == other.value
    }

    /// The keys of all the maps in it, at any depth.
    pub fn all_keys(&self) -> Vec<String> {
        match &self.value {
            Value::Array(_) => self.items().iter().flat_map(Self::all_keys).collect(),
            _ => self.entries().into_iter().flat_map(|(key, inner)| [vec![key], inner.all_keys()].concat()).collect(),
        }
    }

    pub fn entries(&self) -> Vec<(String, Self)> {
        self.value.as_object().into_iter().flatten().map(|(key, value)| (key.clone(), self.part(key, value))).collect()
    }

    /// The items of a list. Any other value is a list of one.
    pub fn items(&self) -> Vec<Self> {
        match &self.value {
            Value::Null => Vec::new(),
            Value::Array(items) => items.iter().map(|item| self.part(&self.key, item)).collect(),
            _ => vec![self.clone()],
        }
    }

    pub fn text(&self) -> Result<Option<String>> {
        match &self.value {
            Value::Null => Ok(None),
            Value::String(text) => Ok(Some(text.clone())),
            Value::Number(_) | Value::Bool(_) => Ok(Some(self.value.to_string())),
            _ => Err(self.invalid("must be one value")),
        }
    }

    pub fn texts(&self) -> Result<Vec<String>> {
        self.items().iter().filter_map(|item| item.text().transpose()).collect()
    }

    /// The items of a list, or the words of a string.
    pub fn words(&self) -> Result<Vec<String>> {
        match &self.value {
            Value::String(text) => Ok(text.split_whitespace().map(String::from).collect()),
            _ => self.texts(),
        }
    }

    pub fn number(&self) -> Result<Option<f64>> {
        let parse = |text: String| text.trim().parse().ok().filter(|number: &f64| number.is_finite());
        self.text()?.map(|text| parse(text).ok_or_else(|| self.invalid("must be a number"))).transpose()
    }

    /// A number that `check`, one of those in [`crate::config`], lets pass.
    pub fn checked<T>(&self, check: fn(&str, &str, f64) -> Result<T>) -> Result<Option<T>> {
        self.number()?.map(|number| check(&self.file, &self.key, number)).transpose()
    }

    pub fn invalid(&self, reason: &str) -> FormatError {
        FormatError::invalid(&self.file, format!("`{}` {reason}", self.key))
    }

    pub fn unsupported(&self) -> FormatError {
        let value = self.text().ok().flatten().map(|text| format!(": {text}")).unwrap_or_default();
        FormatError::unsupported(&self.file, format!("`{}{value}`", self.key))
    }

    /// Refuses the first of these keys that is set.
    pub fn refuse(&self, keys: &[&str]) -> Result<()> {
        keys.iter().map(|key| self.get(key)).find(Self::is_set).map_or(Ok(()), |set| Err(set.unsupported()))
    }
}
