//! The `{{name}}` constants of a package, put into its programs and statements as they are read.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use bytes::Bytes;
use regex_lite::{Captures, Regex};

use crate::error::Result;
use crate::yaml::Yaml;

const FOLDERS: [&str; 5] = ["statement/", "output_validator/", "output_validators/", "include/", "submissions/"];

static MENTION: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\{\{([\w.]+)\}\}|\\constant\{([\w.]+)\}").expect("the pattern is valid"));

#[derive(Default)]
pub(crate) struct Constants(BTreeMap<String, String>);

impl Constants {
    pub(crate) fn read(yaml: &Yaml) -> Result<Self> {
        let mut values = BTreeMap::new();
        for (name, constant) in yaml.entries() {
            let variants = if constant.is_map() { constant.entries() } else { vec![("value".into(), constant)] };
            for (variant, value) in variants {
                let value = value.text()?.unwrap_or_default();
                if variant == "value" {
                    values.insert(name.clone(), value.clone());
                }
                values.insert(format!("{name}.{variant}"), value);
            }
        }
        Ok(Self(values))
    }

    /// A file's contents, with the constants put in if it is of a kind that has them.
    pub fn in_file(&self, path: &str, contents: Bytes) -> Bytes {
        if self.0.is_empty() || !FOLDERS.iter().any(|folder| path.starts_with(folder)) {
            return contents;
        }
        str::from_utf8(&contents).map_or(contents.clone(), |text| self.in_text(path, text).into())
    }

    pub(crate) fn in_text(&self, path: &str, text: &str) -> String {
        // LaTeX has a command of its own, since double braces are common there.
        let group = if path.ends_with(".tex") { 2 } else { 1 };
        let value = |mention: &Captures| {
            mention.get(group).and_then(|name| self.0.get(name.as_str())).cloned().unwrap_or_else(|| mention[0].into())
        };
        MENTION.replace_all(text, value).into_owned()
    }
}
