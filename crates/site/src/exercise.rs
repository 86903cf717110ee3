//! What a problem's page shows before anything is judged: its samples and its starter code.

use std::collections::BTreeMap;

use bytes::Bytes;
use wasmjudge_core::problem::{Case, Visibility};
use wasmjudge_core::report::Preview;
use wasmjudge_core::{Language, Problem, text};
use wasmjudge_formats::Package;

use crate::SiteError;
use crate::catalog::{Exercise, Form, Sample};

/// More are still run, but would only bury the statement.
const MOST_SHOWN_SAMPLES: usize = 8;

/// `whole` has the secret cases too.
pub(crate) fn form(whole: &Problem) -> Option<Form> {
    let scripts = || whole.cases.iter().filter_map(|case| case.script.as_ref());
    match () {
        () if whole.function.is_some() => Some(Form::Calls),
        () if !whole.is_scripted => None,
        () if scripts().any(|script| script.test.is_none()) => Some(Form::Snippets),
        () => Some(Form::Tests),
    }
}

/// By language id, for each language in which the problem has anything of its own.
pub(crate) fn exercises(
    problem: &Problem,
    package: &Package,
    allowed: &[&Language],
    is_ready: bool,
) -> Result<BTreeMap<String, Exercise>, SiteError> {
    let mut exercises = BTreeMap::new();
    for language in allowed {
        let starter = package.starter(problem, language)?;
        if starter.is_none() && !problem.needs_driver() {
            continue;
        }
        let own = problem.in_language(language);
        let (starter, read_only) = starter.map(|starter| (starter.files, starter.read_only)).unwrap_or_default();
        let samples = samples(&own, package, Some(language), is_ready)?;
        let exercise =
            Exercise { starter, read_only, samples, cases: own.cases.len() as u32, withheld_cases: own.withheld_cases };
        exercises.insert(language.id.clone(), exercise);
    }
    Ok(exercises)
}

pub(crate) fn samples(
    problem: &Problem,
    package: &Package,
    language: Option<&Language>,
    is_ready: bool,
) -> Result<Vec<Sample>, SiteError> {
    // An interactive problem's input is the interactor's, and would only mislead.
    if problem.interactor.is_some() {
        return Ok(Vec::new());
    }
    let read = |path: &String| -> Result<Bytes, SiteError> {
        let contents = package.file(path)?;
        Ok(if problem.binary { contents } else { text::as_saved_on_linux(&contents) })
    };
    let sample = |case: &Case| {
        let input = case.input.as_ref().map(read).transpose()?.unwrap_or_default();
        let call = || {
            let (function, dialect) = problem.function.as_ref().zip(language?.dialect)?;
            Some(function.call(dialect, &function.arguments(&input).ok()?).into())
        };
        let script = case.script.as_ref().map(|script| read(script.excerpt.as_ref().unwrap_or(&script.source)));
        let (code, mut answer) = (script.transpose()?.or_else(call), case.answer.as_ref().map(read).transpose()?);
        if let Some(dialect) = language.and_then(|it| it.dialect).filter(|_| code.is_some() && case.script.is_none()) {
            answer = answer.map(|answer| dialect.write_value(&answer));
        }
        Ok(Sample {
            code: code.as_deref().map(Preview::head),
            input: Preview::head(&input),
            answer: answer.as_deref().map(Preview::head),
        })
    };
    let shown = problem.cases.iter().filter(|case| case.visibility == Visibility::Sample).take(MOST_SHOWN_SAMPLES);
    let samples: Result<_, SiteError> = shown.map(|case| sample(&package.as_shown(case))).collect();
    // Until the problem is ready, its samples may still have to be generated.
    samples.or_else(|error| if is_ready { Err(error) } else { Ok(Vec::new()) })
}
