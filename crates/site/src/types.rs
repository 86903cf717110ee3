//! The TypeScript declarations of what Rust gives the page.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};
use wasmjudge_core::diff::DiffRow;
use wasmjudge_core::problem::Selection;
use wasmjudge_core::submission::{Agreement, Submission};
use wasmjudge_core::{Language, Problem, Report};

use crate::catalog::{Catalog, Judging, Preparation, Sheet};

/// Declarations by name, of every type visited and all that those use.
struct Declarations {
    config: Config,
    found: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_none() || self.found.contains_key(&T::ident(&self.config)) {
            return;
        }
        let declaration = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
        self.found.insert(T::ident(&self.config), declaration);
        T::visit_dependencies(self);
    }
}

/// One TypeScript module with every type that crosses as JSON.
pub fn typescript() -> String {
    let mut all = Declarations { config: Config::new().with_large_int("number"), found: BTreeMap::new() };
    all.visit::<Agreement>();
    all.visit::<Catalog>();
    all.visit::<DiffRow>();
    all.visit::<Judging>();
    all.visit::<Language>();
    all.visit::<Preparation>();
    all.visit::<Problem>();
    all.visit::<Report>();
    all.visit::<Selection>();
    all.visit::<Sheet>();
    all.visit::<Submission>();
    all.found.into_values().collect::<Vec<_>>().join("\n")
}
