//! Finds out what one handed-in file is worth.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use bytes::Bytes;
use serde_json::Value;
use wasmjudge_core::submission::Agreement;
use wasmjudge_core::{Judge, Language, Options, Problem, Report, Source, text};
use wasmjudge_formats::Package;
use wasmjudge_packs::languages;
use wasmjudge_server::receipt::{Facts, PublicKey, Receipt, ReceiptError};
use wasmjudge_server::sandbox::{COMPILE_MEMORY, Sandbox};
use wasmjudge_server::submission;
use wasmjudge_site::Settings;

use crate::Status;
use crate::files::read_file;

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
        let settings = problems.map(Settings::read).transpose()?.unwrap_or_default();
        let renamed = settings.renamed().map(|(old, new)| (old.clone(), new.clone())).collect();
        let sandbox = Sandbox::new(crate::host::open()?, None, COMPILE_MEMORY)?;
        Ok(Self { packages, renamed, key, sandbox, is_strict: false })
    }

    pub async fn confirm(&mut self, path: &Path) -> Result<Confirmation> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if is_code(&name) {
            return self.judge_files(self.problem_of(&name), &[(&name, path)]).await;
        }
        let is_json = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
        let json = read_text(path);
        match json.as_ref().ok().and_then(|json| Receipt::find(json)) {
            Some(receipt) => self.check(&receipt),
            None if is_json || !path.is_file() || json.as_ref().is_ok_and(|json| submission::parse(json).is_ok()) => {
                self.judge(&json?).await
            }
            None => bail!("this is neither a submission nor a receipt, nor a source file in one of our languages"),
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
        let package = &self.packages[index].0;
        if named.is_none() {
            let note =
                format!("note: it names the problem {:.100}, and is judged on {}\n", sent.problem, package.problem.id);
            crate::terminal::eprint(crate::terminal::escape(&note));
        }
        let report = self.report(index, &sent.to_source(languages())?).await?;
        let agreement = submission::agreement(&sent, &report);
        Ok(Confirmation::Judged {
            problem: self.packages[index].0.problem.id.clone(),
            report: report.into(),
            agreement,
        })
    }

    /// The problem that a source file is for: the only one, or the one whose id or starter is in its path.
    pub fn problem_of(&self, name: &str) -> Option<usize> {
        let as_words = |text: &str| format!("-{}-", text.to_lowercase().replace(|it: char| !it.is_alphanumeric(), "-"));
        let is_named = |package: &Package| as_words(name).contains(&as_words(&package.problem.id));
        let has_file = |package: &Package| package.starter_names().any(|own| Some(own) == name.rsplit('/').next());
        let packages = || self.packages.iter().map(|(package, _)| package).enumerate();
        let by_id = packages().filter(|(_, package)| is_named(package)).max_by_key(|(_, it)| it.problem.id.len());
        let candidates: Vec<_> =
            packages().filter(|(_, package)| self.packages.len() == 1 || has_file(package)).collect();
        by_id.or(<[_; 1]>::try_from(candidates).ok().map(|[only]| only)).map(|(index, _)| index)
    }

    /// Judges one program, given as the name and the path of each file.
    pub async fn judge_files(&mut self, problem: Option<usize>, files: &[(&str, &Path)]) -> Result<Confirmation> {
        ensure!(!self.packages.is_empty(), "this is a program; say what to judge it on with --problem");
        let index = problem.context("cannot tell which problem it is for, as its path has no problem's id")?;
        let stated = &self.packages[index].0.problem;
        let count = |language: &&Language| files.iter().filter(|(name, _)| language.is_code(name)).count();
        // A header may be in C or in C++, and a source of C++ in any of its standards.
        let rank = |language: &&Language| {
            let is_meant = files.iter().any(|(name, _)| {
                Language::of_file(languages(), name).is_some_and(|it| it.family() == language.family())
            });
            (count(language) > 0 && stated.allows(language), is_meant, count(language))
        };
        let language = languages().iter().rev().max_by_key(rank).context("there are no languages")?;
        let own: Vec<_> = files.iter().filter(|(name, _)| language.is_code(name)).collect();
        let folder = shared_folder(own.iter().map(|(name, _)| *name));
        let read = own.iter().map(|(name, path)| Ok((name[folder..].to_owned(), read_file(path)?)));
        let source = Source::from_files(language, read.collect::<Result<_>>()?)?;
        let (problem, report) = (stated.id.clone(), self.report(index, &source).await?);
        Ok(Confirmation::Judged { problem, report: report.into(), agreement: None })
    }

    async fn report(&mut self, index: usize, source: &Source) -> Result<Report> {
        let (package, ready) = &mut self.packages[index];
        let judge = Judge { host: &self.sandbox, languages: languages() };
        let problem = match ready {
            Some(problem) => problem,
            None => ready.insert(package.ready(&judge).await?),
        };
        Ok(judge.judge(problem, package, source, Options::default()).await?)
    }
}

pub fn is_code(name: &str) -> bool {
    languages().iter().any(|language| language.is_code(name))
}

/// The length of the folders that all of these paths start with.
fn shared_folder<'a>(mut names: impl Iterator<Item = &'a str> + Clone) -> usize {
    let first = names.next().unwrap_or_default();
    let ends = first.match_indices('/').map(|(slash, _)| slash + 1);
    ends.rev().find(|end| names.clone().all(|name| name.starts_with(&first[..*end]))).unwrap_or(0)
}

pub fn read_text(path: &Path) -> Result<Bytes> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MOST_BYTES, "the file is larger than {} MiB", MOST_BYTES >> 20);
    text::decode(&bytes.into()).context("the file is not UTF-8 text")
}
