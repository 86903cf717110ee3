//! A hash of what a problem means, whatever its files are called and however they were saved.

use bytes::Bytes;
use serde_json::Value;

use super::{Files, Problem};
use crate::{Digest, Fault, text};

impl Problem {
    /// A hash that changes whenever a verdict or score on the problem could.
    ///
    /// It leaves out what is absent, false or empty, so a new field changes it only for problems that use the field.
    pub async fn fingerprint(&self, files: &dyn Files) -> Result<Digest, Fault> {
        // A hint changes no verdict, and an encoding only decides whether there can be one.
        let mut problem = Self { id: String::new(), sha256: None, allows_any_encoding: false, ..self.clone() };
        (problem.feedback, problem.shows_secret_messages) = (Vec::new(), false);
        for case in &mut problem.cases {
            case.hint = None;
            case.script.iter_mut().for_each(|script| script.excerpt = None);
        }
        for (path, form) in problem.paths_with_forms() {
            *path = Digest::of(&form.normalise(files.read(path).await?)).to_string();
        }
        let mut json = serde_json::to_value(problem).map_err(Fault::new)?;
        prune(&mut json);
        json.sort_all_objects();
        Ok(Digest::of(json.to_string().as_bytes()))
    }

    fn paths_with_forms(&mut self) -> Vec<(&mut String, Form)> {
        let data = |form| if self.binary { Form::Bytes } else { form };
        let mut paths = Vec::new();
        for case in &mut self.cases {
            let is_strict = case.comparison.unwrap_or(self.comparison).strict_line_endings;
            let answer = data(if is_strict { Form::TextWithEndings } else { Form::Text });
            paths.extend(case.input.iter_mut().map(|path| (path, data(Form::Text))));
            paths.extend(case.answer.iter_mut().map(|path| (path, answer)));
            paths.extend(case.files.values_mut().map(|path| (path, Form::Bytes)));
            paths.extend(case.script.iter_mut().map(|script| (&mut script.source, Form::Text)));
        }
        let referees = self.checkers.iter_mut().chain(&mut self.interactor).map(|checker| &mut checker.program);
        for bundle in referees.chain(&mut self.grader) {
            let form = |name: &String| if *name == bundle.main { Form::Text } else { Form::Bytes };
            paths.extend(bundle.files.iter_mut().map(|(name, path)| (path, form(name))));
        }
        let included = self.includes.values_mut().flat_map(|include| include.files.values_mut());
        paths.extend(included.chain(self.files.values_mut()).map(|path| (path, Form::Bytes)));
        paths.extend(self.libraries.values_mut().map(|path| (path, Form::Text)));
        paths
    }
}

/// What of a file's bytes matters to judging.
#[derive(Clone, Copy)]
enum Form {
    Bytes,
    /// Its characters, and how its lines end.
    TextWithEndings,
    /// Its characters.
    Text,
}

impl Form {
    fn normalise(self, contents: Bytes) -> Bytes {
        match self {
            Self::Bytes => contents,
            Self::TextWithEndings => text::decode(&contents).unwrap_or(contents),
            Self::Text => text::decode(&contents).map_or(contents, |text| text::unix_newlines(&text)),
        }
    }
}

fn prune(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(prune),
        Value::Object(fields) => fields.retain(|_, field| {
            prune(field);
            !says_nothing(field)
        }),
        _ => {}
    }
}

fn says_nothing(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => true,
        Value::Bool(true) | Value::Number(_) => false,
        Value::String(text) => text.is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(fields) => fields.is_empty(),
    }
}
