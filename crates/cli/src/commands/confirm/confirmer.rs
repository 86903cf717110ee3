//! Finds out what one handed-in file is worth.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use bytes::Bytes;
use serde_json::Value;
use wasmjudge_core::submission::Agreement;
use wasmjudge_core::{Judge, Options, Problem, Report, text};
use wasmjudge_formats::Package;
use wasmjudge_server::receipt::{Facts, PublicKey, Receipt, ReceiptError};
use wasmjudge_server::sandbox::{COMPILE_MEMORY, Sandbox};
use wasmjudge_server::submission;
use wasmjudge_site::Settings;

use crate::Status;

/// Room for the largest module, as base64.
const MOST_BYTES: u64 = 96 << 20;

pub enum Confirmation {
    Judged { problem: String, report: Box<Report>, agreement: Option<Agreement> },
    Genuine(Box<Facts>),
    Forged(ReceiptError),
}

impl Confirmation {
    pub fn status(&self) -> Status {
        match self {
            Self::Judged { agreement: Some(Agreement::Differs(_)), .. } | Self::Forged(_) => Status::Failed,
            Self::Judged { report, .. } => report.verdict.into(),
            Self::Genuine(_) => Status::Passed,
        }
    }
}

pub struct Confirmer {
    /// Each with its problem, once a submission has needed it.
    packages: Vec<(Package, Option<Problem>)>,
    /// The id that a problem has now, by an id that it once had.
    renamed: BTreeMap<String, String>,
    key: Option<PublicKey>,
    sandbox: Sandbox,
    /// A submission must name its problem rightly even if there is only one.
    pub is_strict: bool,
}

impl Confirmer {
    pub fn new(problems: Option<&Path>, key: Option<PublicKey>) -> Result<Self> {
        let paths = problems.map(wasmjudge_formats::discover).transpose()?.unwrap_or_default();
        if let Some(problems) = problems.filter(|_| paths.is_empty()) {
            bail!("there are no problems in {}", problems.display());
        }
        let packages = paths.iter().map(|path| Ok((Package::open(path)?, None))).collect::<Result<_>>()?;
        let renamed = problems.map(Settings::read).transpose()?.unwrap_or_default().renamed;
        let sandbox = Sandbox::new(crate::host::open()?, None, COMPILE_MEMORY)?;
        Ok(Self { packages, renamed, key, sandbox, is_strict: false })
    }

    pub async fn confirm(&mut self, path: &Path) -> Result<Confirmation> {
        let json = read_text(path)?;
        match Receipt::find(&json) {
            Some(receipt) => self.check(&receipt),
            None => self.judge(&json).await,
        }
    }

    fn check(&self, receipt: &Value) -> Result<Confirmation> {
        let key = self.key.as_ref().context("this is a receipt; give the server's public key with --key")?;
        match Receipt::check(receipt, key) {
            Ok(facts) => Ok(Confirmation::Genuine(facts.into())),
            Err(newer @ ReceiptError::Newer(_)) => Err(newer.into()),
            Err(error) => Ok(Confirmation::Forged(error)),
        }
    }

    async fn judge(&mut self, json: &[u8]) -> Result<Confirmation> {
        let sent = submission::parse(json).context("this is neither a submission nor a receipt")?;
        ensure!(!self.packages.is_empty(), "this is a submission; say what to judge it on with --problem");
        let id = self.renamed.get(&sent.problem).unwrap_or(&sent.problem);
        let named = self.packages.iter().position(|(package, _)| package.problem.id == *id);
        let index = named.or((self.packages.len() == 1 && !self.is_strict).then_some(0));
        let index =
            index.with_context(|| format!("it is for the problem {:.100}, which --problem lacks", sent.problem))?;
        let (package, ready) = &mut self.packages[index];
        if named.is_none() {
            let note =
                format!("note: it names the problem {:.100}, and is judged on {}\n", sent.problem, package.problem.id);
            crate::terminal::eprint(crate::terminal::escape(&note));
        }
        let judge = Judge { host: &self.sandbox, languages: wasmjudge_packs::languages() };
        let source = sent.to_source(judge.languages)?;
        let problem = match ready {
            Some(problem) => problem,
            None => ready.insert(package.ready(&judge).await?),
        };
        let report = judge.judge(problem, package, &source, Options::default()).await?;
        let agreement = submission::agreement(&sent, &report);
        Ok(Confirmation::Judged { problem: problem.id.clone(), report: report.into(), agreement })
    }
}

pub fn read_text(path: &Path) -> Result<Bytes> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MOST_BYTES, "the file is larger than {} MiB", MOST_BYTES >> 20);
    text::decode(&bytes.into()).context("the file is not UTF-8 text")
}
