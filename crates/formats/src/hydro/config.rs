//! Finds and reads Hydro's configuration, in any of its three forms.

use serde_json::json;
use wasmjudge_core::problem::Limits;

use crate::config;
use crate::error::{FormatError, Result};
use crate::store::{Store, join, split_extension};
use crate::yaml::Yaml;

/// The path of the file that Hydro would read in this folder.
pub(crate) fn find_config(store: &Store, folder: &str) -> Option<String> {
    // Many programs have a `config.ini`. This kind begins with the number of cases.
    let is_ours = |path: &String| store.text(path).is_ok_and(|text| count_of_cases(&text).is_some());
    let yaml = ["config.yaml", "config.yml"].iter().find_map(|name| store.find(folder, name));
    yaml.or_else(|| store.find(folder, "config.ini").filter(is_ours))
}

pub(super) fn read(store: &Store, folder: &str) -> Result<Yaml> {
    match find_config(store, folder) {
        Some(path) if split_extension(&path).1.eq_ignore_ascii_case("ini") => from_ini(&path, &store.text(&path)?),
        path => Yaml::read(store, &path.unwrap_or_else(|| join(folder, "config.yaml"))),
    }
}

fn count_of_cases(ini: &str) -> Option<usize> {
    ini.lines().next()?.trim().parse().ok()
}

/// Each line after the count is a subtask of one case: `input|output|seconds|points|KiB`, the last being optional.
fn from_ini(path: &str, text: &str) -> Result<Yaml> {
    let mut lines = text.lines().skip(1);
    let mut subtasks = Vec::new();
    for number in 1..=count_of_cases(text).unwrap_or_default() {
        let fields: Vec<_> = lines.next().unwrap_or_default().split('|').map(str::trim).collect();
        let [input, output, seconds, points, rest @ ..] = &fields[..] else {
            return Err(FormatError::invalid(path, format!("case {number} needs a line like `1.in|1.out|1|10`")));
        };
        let memory = rest.first().and_then(|kibibytes| kibibytes.parse::<u64>().ok()).map(|size| size / 1024);
        let (cases, whole_points) = (json!([{ "input": input, "output": output }]), points.split('.').next());
        subtasks
            .push(json!({ "cases": cases, "time": format!("{seconds}s"), "score": whole_points, "memory": memory }));
    }
    Yaml::of(path, json!({ "subtasks": subtasks }))
}

/// A number with a unit, such as `500ms`. `units` gives each one's size, that of no unit first.
fn quantity(yaml: &Yaml, units: &[(&str, f64)]) -> Result<Option<f64>> {
    let Some(text) = yaml.text()?.map(|text| text.to_ascii_lowercase()) else { return Ok(None) };
    let number = text.trim_end_matches(char::is_alphabetic);
    let unit = units.iter().find(|(unit, _)| *unit == text[number.len()..].trim_end_matches('b'));
    let value = unit.zip(number.trim().parse::<f64>().ok()).map(|((_, size), number)| size * number);
    value.map(Some).ok_or_else(|| yaml.invalid(&format!("must be a number with a unit, such as {}", units[1].0)))
}

pub(super) fn limits(yaml: &Yaml, outer: Limits) -> Result<Limits> {
    let seconds = quantity(&yaml.get("time"), &[("", 1e-3), ("ms", 1e-3), ("s", 1.0), ("us", 1e-6)])?;
    let memory = quantity(&yaml.get("memory"), &[("", 1.0), ("m", 1.0), ("k", 1.0 / 1024.0), ("g", 1024.0)])?;
    Ok(Limits {
        seconds: seconds.map_or(Ok(outer.seconds), |seconds| config::seconds(&yaml.file, "time", seconds))?,
        memory: memory.map_or(Ok(outer.memory), |memory| config::mebibytes(&yaml.file, "memory", memory))?,
        ..outer
    })
}
