//! Works out what a package leaves unsaid.

use wasmjudge_core::{Fault, Host, Judge, Problem};

use crate::Package;

impl Package {
    /// The problem, complete for every language and with its fingerprint.
    pub async fn ready<H: Host>(&self, judge: &Judge<'_, H>) -> Result<Problem, Fault> {
        let problem = self.complete(judge, None).await?;
        Ok(Problem { sha256: Some(problem.fingerprint(self).await?), ..problem })
    }

    /// The problem, complete for one language. It has no fingerprint.
    pub async fn ready_for<H: Host>(&self, judge: &Judge<'_, H>, language: &str) -> Result<Problem, Fault> {
        self.complete(judge, Some(language)).await
    }

    /// The problem with all its data, but with no time limit derived.
    pub async fn with_data<H: Host>(&self, judge: &Judge<'_, H>) -> Result<Problem, Fault> {
        self.generate(judge).await?;
        Ok(self.problem.clone())
    }

    async fn complete<H: Host>(&self, judge: &Judge<'_, H>, only: Option<&str>) -> Result<Problem, Fault> {
        judge.with_time_limits(self.with_data(judge).await?, self, &self.solutions, self.timing, only).await
    }
}
