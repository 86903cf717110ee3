//! What was judged, kept for the second run that explains its report.

use wasmjudge_core::explain::Explanation;
use wasmjudge_core::report::CaseReport;
use wasmjudge_core::{Judge, Referees, Report, Source};
use wasmjudge_packs::with_local_compilers;

use crate::local::{LocalHost, Module};
use crate::program::Plan;
use crate::rules::Setting;
use crate::{host, interrupt, terminal};

pub struct Subject {
    pub host: LocalHost,
    pub plan: Plan,
    /// A local command has none.
    pub source: Option<Source>,
    pub setting: Setting,
    pub referees: Referees<Module>,
}

impl Subject {
    /// A failure to explain changes nothing about the result.
    pub async fn explain(&self, report: &Report) -> Option<Explanation> {
        let (judge, source) = (Judge { host: &self.host, languages: with_local_compilers() }, self.source.as_ref()?);
        let explainer = judge.explainer(&self.setting.problem, &self.setting, source).ok()?;
        // Whoever has the secret cases on their disk may see them.
        let cases = report.cases.iter().map(|case| CaseReport { secret: false, ..case.clone() }).collect();
        let report = Report { cases, ..report.clone() };
        let spinner = host::spinner("Looking for the cause");
        let explained = explainer.with_referees(self.referees.clone()).report(&report).await;
        drop(spinner);
        interrupt::finish_if_requested();
        explained.inspect_err(|fault| terminal::eprint(format_args!("No explanation: {fault}\n"))).ok()?
    }
}
