//! Compiles a package's Rust solutions ahead, since the judge itself runs only sandboxed compilers.

use std::collections::BTreeMap;

use bytes::Bytes;
use futures::future::LocalBoxFuture;
use wasmjudge_core::solution::Solution;
use wasmjudge_core::{BuildError, Fault, Files, Finding, Verified};
use wasmjudge_formats::Package;

use crate::rust;

/// A package's solutions and files, with any modules that have been compiled for it.
pub struct Compiled<'a> {
    pub solutions: Vec<Solution>,
    package: &'a Package,
    modules: BTreeMap<String, Bytes>,
    /// The first error of each solution that does not compile, by its name.
    errors: BTreeMap<String, String>,
}

impl Files for Compiled<'_> {
    fn read<'a>(&'a self, path: &'a str) -> LocalBoxFuture<'a, Result<Bytes, Fault>> {
        if self.modules.contains_key(path) { self.modules.read(path) } else { self.package.read(path) }
    }
}

impl<'a> Compiled<'a> {
    pub fn new(package: &'a Package) -> Self {
        Self { solutions: package.solutions.clone(), package, modules: BTreeMap::new(), errors: BTreeMap::new() }
    }

    pub async fn add_rust(&mut self) -> Result<(), Fault> {
        let is_rust = |solution: &&mut Solution| solution.program.language.eq_ignore_ascii_case(rust::ID);
        for solution in self.solutions.iter_mut().filter(is_rust) {
            let program = &mut solution.program;
            match rust::compile_files(&program.main, &program.read(self.package).await?) {
                Ok(module) => {
                    let path = format!("the module of {}", solution.name);
                    program.language = rust::ID.into();
                    program.files.insert(rust::MODULE.into(), path.clone());
                    self.modules.insert(path, module);
                    // A site and a server have no rustc, and must derive the same limits.
                    solution.sets_time_limit = false;
                }
                Err(BuildError::Rejected(said)) => {
                    let first = said.lines().find(|line| line.starts_with("error")).unwrap_or(&said);
                    self.errors.insert(solution.name.clone(), first.into());
                }
                Err(BuildError::Fault(fault)) => return Err(fault),
            }
        }
        Ok(())
    }

    /// Says what became of the Rust solutions that the judge had to skip.
    pub fn explain(&self, verified: &mut Verified) {
        match self.errors.get(&verified.name) {
            Some(error) => verified.finding = Finding::Unexpected(format!("it does not compile: {error}")),
            None if verified.language != rust::ID && verified.language.eq_ignore_ascii_case(rust::ID) => {
                verified.finding = Finding::Skipped("Rust is judged only with --rust".into());
            }
            None => {}
        }
    }
}
