//! Builds the static practice site of wasmjudge.
//!
//! The same problems and the same wasmjudge give the same bytes, until an assignment opens. Nothing secret is
//! published unless it is asked for.

mod builder;
mod catalog;
pub mod course;
mod exercise;
pub mod marks;
mod output;
mod pieces;
mod problem;
mod settings;
mod shell;
mod types;

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

pub use builder::SiteBuilder;
pub use catalog::{Edition, Preparation, PreparationStep};
use course::CourseSection;
pub use pieces::{compress_ahead, is_compressed};
pub use settings::Settings;
pub use types::typescript;
use wasmjudge_core::{Fault, Judge, Language, Problem};
use wasmjudge_formats::Package;
use wasmjudge_native::NativeHost;
use wasmjudge_native::threads::wait_for;
use wasmjudge_packs::Store;

/// How to build a site, beyond what `site.toml` says.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Publish the secret cases of every problem.
    pub publish_secret: bool,
    /// Publish the assignments that have not opened yet.
    pub publish_unopened: bool,
    /// Replaces the server of `site.toml`; `.` is the site's own address.
    pub server: Option<String>,
    /// Reload the page when the site's own server announces a rebuild.
    pub live_reload: bool,
}

/// What a build published.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    /// Each problem, in the order of their folders.
    pub problems: Vec<Published>,
    /// The assignments that were left out, because they have not opened yet.
    pub unopened: Vec<CourseSection>,
    /// Whether any section has terms that only a server can hold students to.
    pub has_deadlines_or_limits: bool,
    /// Each allowed language's name, with the bytes that a student downloads to use it.
    pub languages: Vec<(String, u64)>,
    /// This machine cannot get Java, which the site would otherwise have.
    pub leaves_out_java: bool,
    /// The server that confirms results.
    pub server: Option<String>,
}

/// What of one problem is on the site.
#[derive(Clone, Debug, Default)]
pub struct Published {
    /// The problem's id.
    pub id: String,
    /// How many cases are there.
    pub cases: usize,
    /// How many of those are marked secret.
    pub secret_cases: usize,
    /// How many are not there.
    pub withheld_cases: usize,
    /// The checkers and other programs that are there, each with its form.
    pub programs: Vec<String>,
    /// Those that are not, being scripts. Without them a browser cannot judge.
    pub withheld_programs: Vec<String>,
    /// What will not be as its author meant it, such as a missing picture.
    pub warnings: Vec<String>,
    /// The bytes that it all takes.
    pub size: u64,
}

/// Why there is no new site. The old one, if any, is whole.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum SiteError {
    #[error("{}: {cause}", path.display())]
    Settings { path: PathBuf, cause: String },
    #[error("the server's address {0:?} should be like https://judge.example.edu")]
    Server(String),
    #[error("there are no problems in {}", .0.display())]
    NoProblems(PathBuf),
    #[error("{} and {} would both have the id {id:?}", first.display(), second.display())]
    SameId { id: String, first: PathBuf, second: PathBuf },
    #[error("{} holds files that are not a wasmjudge site; name a new or empty folder", .0.display())]
    NotOurs(PathBuf),
    #[error("the problems lie inside {}, so they would be published whole; name another folder", .0.display())]
    HoldsProblems(PathBuf),
    #[error("problem {id}: {cause}")]
    Problem { id: String, cause: Box<SiteError> },
    #[error("{}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error(transparent)]
    Format(#[from] wasmjudge_formats::FormatError),
    #[error(transparent)]
    Fault(#[from] Fault),
}

impl SiteError {
    fn at(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Io { path: path.into(), cause }
    }

    fn in_problem(package: &Package, cause: Self) -> Self {
        Self::Problem { id: package.problem.id.clone(), cause: Box::new(cause) }
    }
}

/// Builds the site for a folder of problems, or brings an earlier one up to date.
pub fn build(problems: &Path, out: &Path, options: &Options, store: &Store) -> Result<Summary, SiteError> {
    let settings = Settings::read(problems)?;
    let packages = open_packages(problems, out)?;
    if output::has_assignments(out) {
        settings.check_has_sections()?;
    }
    let ids: Vec<_> = packages.iter().map(|package| package.problem.id.as_str()).collect();
    let mut course = settings.course(&ids)?;
    let has_assignments = course.has_assignments();
    if options.publish_unopened {
        course.open_all();
    }
    let (mut site, host) = (SiteBuilder::new(settings, course, &packages, out, options, store)?, store.host());
    for package in &packages {
        let judge = Judge { host: &host, languages: store.languages(package.languages_asked_for()) };
        let ready = wait_for(async || checked(package, &judge, site.languages()).await);
        let (problem, failure) = ready.map_err(|fault| SiteError::in_problem(package, fault.into()))?;
        site.add_problem(package, Some(&problem))?;
        site.warn(&problem.id, failure);
    }
    site.missing_packs().into_iter().try_for_each(|pin| site.add_pack(pin))?;
    site.commit()?;
    output::note_assignments(out, has_assignments)?;
    Ok(site.into_summary())
}

/// A problem that is ready, with any warning. An exercise's own solutions must pass it, unless it is another system's.
async fn checked(
    package: &Package,
    judge: &Judge<'_, NativeHost>,
    allowed: &[&Language],
) -> Result<(Problem, Option<String>), Fault> {
    let problem = package.ready(judge).await?;
    package.check_starters(judge, &problem, allowed).await?;
    match package.failing_solution(judge, &problem).await? {
        Some(failure) if !package.is_imported => Err(Fault::new(failure)),
        failure => Ok((problem, failure)),
    }
}

/// The paths of the problems in a folder, apart from a site in `out` that may lie among them.
pub fn find_problems(problems: &Path, out: &Path) -> Result<Vec<PathBuf>, SiteError> {
    let site = out.canonicalize().ok();
    let is_in_site =
        |path: &Path| path.canonicalize().ok().zip(site.as_ref()).is_some_and(|(path, site)| path.starts_with(site));
    if is_in_site(problems) {
        return Err(SiteError::HoldsProblems(out.into()));
    }
    let paths: Vec<_> = wasmjudge_formats::discover(problems)?.into_iter().filter(|path| !is_in_site(path)).collect();
    if paths.is_empty() { Err(SiteError::NoProblems(problems.into())) } else { Ok(paths) }
}

fn open_packages(problems: &Path, out: &Path) -> Result<Vec<Package>, SiteError> {
    let (mut packages, mut paths) = (Vec::new(), BTreeMap::new());
    for path in find_problems(problems, out)? {
        let package = Package::open(&path)?;
        if let Some(first) = paths.insert(package.problem.id.clone(), path.clone()) {
            return Err(SiteError::SameId { id: package.problem.id.clone(), first, second: path });
        }
        packages.push(package);
    }
    Ok(packages)
}
