//! A problem as the command line has it, with all that is needed to judge on it.

use std::collections::BTreeMap;

use bytes::Bytes;
use futures::future::LocalBoxFuture;
use wasmjudge_core::{Fault, Files, Judge, Problem, Referees};
use wasmjudge_formats::Package;

use crate::local::{LocalHost, Module};
use crate::program::Plan;

#[derive(Default)]
pub struct Setting {
    pub problem: Problem,
    /// Files from outside the package, by their paths in the problem.
    pub loose_files: BTreeMap<String, Bytes>,
    pub package: Option<Package>,
    /// Stands in for the problem's checker, from `--judge`.
    pub checker: Option<Plan>,
    /// Stands in for its interactor, from `--judge` with `--interactive`.
    pub interactor: Option<Plan>,
}

impl Files for Setting {
    fn read<'a>(&'a self, path: &'a str) -> LocalBoxFuture<'a, Result<Bytes, Fault>> {
        match &self.package {
            Some(package) if !self.loose_files.contains_key(path) => package.read(path),
            _ => self.loose_files.read(path),
        }
    }
}

impl Setting {
    /// Builds the checkers and the interactor.
    pub async fn build_referees(&self, host: &LocalHost) -> Result<Referees<Module>, Fault> {
        let of_package = Problem {
            checkers: if self.checker.is_none() { self.problem.checkers.clone() } else { Vec::new() },
            interactor: self.problem.interactor.clone().filter(|_| self.interactor.is_none()),
            grader: self.problem.grader.clone(),
            ..Problem::default()
        };
        let judge = Judge { host, languages: wasmjudge_packs::languages() };
        let mut referees = judge.build_referees(&of_package, self).await?;
        if let Some(plan) = &self.checker {
            referees.checkers = vec![plan.build_tool(host, "checker").await?];
        }
        if let Some(plan) = &self.interactor {
            referees.interactor = Some(plan.build_tool(host, "interactor").await?);
        }
        Ok(referees)
    }
}
