//! Cases that a configuration file lists by their paths, as those of Hydro and DMOJ do.

use std::collections::BTreeMap;

use wasmjudge_core::problem::{Case, Visibility};
use wasmjudge_core::scoring::Member;

use crate::store::{file_name, split_extension};

#[derive(Default)]
pub(crate) struct Listed {
    pub cases: Vec<Case>,
    uses: BTreeMap<String, usize>,
}

impl Listed {
    /// Names a case after its input. These judges show no data, so all but samples stay secret.
    pub fn add(&mut self, mut case: Case) -> Member {
        let file = case.input.as_ref().or(case.answer.as_ref()).map_or("case", |path| file_name(path));
        let stem = match split_extension(file) {
            (stem, extension) if ["in", "txt", "out"].contains(&extension.to_ascii_lowercase().as_str()) => stem,
            _ => file,
        };
        let uses = self.uses.entry(stem.into()).or_default();
        *uses += 1;
        case.name = if *uses == 1 { stem.into() } else { format!("{stem} ({uses})") };
        let is_sample = stem.to_ascii_lowercase().starts_with("sample");
        case.visibility = if is_sample { Visibility::Sample } else { Visibility::Secret };
        let member = Member::case(&case.name);
        self.cases.push(case);
        member
    }
}
