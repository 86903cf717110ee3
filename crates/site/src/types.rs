//! The TypeScript declarations of what Rust gives the page.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};
use wasmjudge_core::diff::DiffRow;
use wasmjudge_core::explain::{Explanation, Move, Step};
use wasmjudge_core::problem::Selection;
use wasmjudge_core::submission::{Agreement, Submission};
use wasmjudge_core::{Language, Problem, Report};

use crate::catalog::{Catalog, Judging, Preparation, Sheet};
use crate::marks::Marks;

/// Declarations by name, of every type visited and all that those use.
struct Declarations {
    config: Config,
    found: BTreeMap<String, String>,
}

impl Declarations {
    fn declare<T: TS + 'static + ?Sized>(&mut self, name: String) {
        let declaration = T::decl(&self.config).replacen(&T::ident(&self.config), &name, 1);
        let declaration = format!("{}export {declaration}\n", T::docs().unwrap_or_default());
        match self.found.insert(name.clone(), declaration.clone()) {
            Some(earlier) => assert!(earlier == declaration, "two types are called {name}"),
            None => T::visit_dependencies(self),
        }
    }
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_some() {
            self.declare::<T>(T::ident(&self.config));
        }
    }
}

/// One TypeScript module with every type that crosses as JSON.
pub fn typescript() -> String {
    let mut all = Declarations { config: Config::new().with_large_int("number"), found: BTreeMap::new() };
    all.visit::<Agreement>();
    all.visit::<Catalog>();
    all.visit::<DiffRow>();
    all.visit::<Explanation>();
    all.visit::<Judging>();
    all.visit::<Language>();
    all.visit::<Marks>();
    all.visit::<Move>();
    all.visit::<Preparation>();
    all.visit::<Problem>();
    all.visit::<Report>();
    all.visit::<Selection>();
    all.visit::<Sheet>();
    all.visit::<Submission>();
    // A language's compile step has its name.
    all.declare::<Step>("RunStep".into());
    all.found.into_values().collect::<Vec<_>>().join("\n")
}
