//! Publishes one problem. This is the only place that decides what of a package reaches a site.

use std::collections::BTreeMap;

use bytes::Bytes;
use wasmjudge_core::pack::Pin;
use wasmjudge_core::problem::{Bundle, Case, Visibility};
use wasmjudge_core::{Fault, Judge, Language, Problem};
use wasmjudge_formats::Package;
use wasmjudge_native::NativeHost;
use wasmjudge_native::threads::wait_for;

use crate::catalog::{Judging, Listing, Location, Pieces, RefereeKind, Sheet, Statement};
use crate::pieces::{Archive, Packer};
use crate::{Published, SiteError, exercise};

/// What holds for every problem of a site.
pub(crate) struct Publisher<'a> {
    pub judge: Judge<'a, NativeHost>,
    pub allowed: &'a [&'static Language],
    pub publish_secret: bool,
    pub publish_scripts: bool,
}

/// A problem's checkers and interactor, as they go on the site.
#[derive(Default)]
struct Programs {
    files: BTreeMap<String, Bytes>,
    languages: Vec<&'static Language>,
    published: Vec<String>,
    withheld: Vec<String>,
}

/// What a site has of one problem.
pub(crate) struct Entry {
    pub listing: Listing,
    pub published: Published,
    /// The languages of its checkers and other programs.
    pub languages: Vec<&'static Language>,
    /// The packs that a browser needs to run those.
    pub packs: Vec<&'static Pin>,
}

impl Publisher<'_> {
    /// Writes the pieces of a problem that is `ready`. Without that, it writes only what there is to read,
    /// for which no program need run.
    pub fn publish(&self, package: &Package, ready: Option<&Problem>, packer: &mut Packer) -> Result<Entry, SiteError> {
        let (whole, is_ready) = (ready.unwrap_or(&package.problem), ready.is_some());
        let secret_cases = whole.cases.iter().filter(|case| case.visibility == Visibility::Secret).count();
        let is_open = self.publish_secret || package.publish_secret;
        let mut problem = if is_open { whole.clone() } else { whole.published() };

        let (mut programs, packs) = (Programs::default(), self.packs_for(&problem));
        for bundle in problem.bundles() {
            let language = Language::find(wasmjudge_packs::languages(), &bundle.language)?;
            programs.languages.push(language);
            programs.withheld.extend(self.withholds(language).then(|| bundle.main.clone()));
        }
        if is_ready {
            let referees = problem.checkers.iter_mut().chain(&mut problem.interactor).map(|it| &mut it.program);
            for (index, bundle) in referees.chain(&mut problem.grader).enumerate() {
                *bundle = self.program(bundle, index, package, &mut programs)?;
            }
        }
        let allowed: Vec<_> = self.allowed.iter().copied().filter(|language| whole.allows(language)).collect();
        let included: Vec<_> = allowed.iter().filter_map(|language| Some(whole.include_for(language)?.0)).collect();
        problem.includes.retain(|key, _| included.contains(&key));
        for (name, path) in problem.includes.values().flat_map(|bundle| &bundle.files) {
            programs.files.insert(path.clone(), package.file(path)?);
            programs.published.push(format!("{name} (as source, to be compiled with each submission)"));
        }
        for (name, path) in &problem.files {
            programs.files.insert(path.clone(), package.file(path)?);
            programs.published.push(format!("{name} (as data)"));
        }
        problem.libraries.retain(|name, _| allowed.iter().any(|language| language.is_library_file(name)));
        let mut warnings =
            Vec::from_iter(allowed.is_empty().then(|| "it allows none of the site's languages".to_owned()));
        warnings.extend(package.notes.clone());
        let (mut judging, mut archives) = Default::default();
        if is_ready {
            let files;
            (files, archives) = archive(&problem, package, &programs.files, packer)?;
            judging = packer.json(&Judging { problem: problem.clone(), files })?;
        }
        let sheet = Sheet {
            statements: statements(package, packer, &mut warnings)?,
            limits: allowed.iter().map(|language| (language.id.clone(), problem.limits_for(language, None))).collect(),
            is_untimed: !is_ready && package.timing.derived,
            comparison: problem.comparison,
            referee: match (&problem.interactor, problem.checkers.is_empty()) {
                (Some(_), _) => Some(RefereeKind::Interactor),
                (None, has_none) => (!has_none).then_some(RefereeKind::Checker),
            },
            referee_withheld: !programs.withheld.is_empty(),
            checked: problem.checked,
            leaks: problem.leaks,
            input_file: problem.input_file.clone(),
            output_file: problem.output_file.clone(),
            samples: exercise::samples(&problem, package, None, is_ready)?,
            form: exercise::form(whole),
            prompts: problem.prompts,
            exercises: exercise::exercises(&problem, package, &allowed, is_ready)?,
            cases: problem.cases.len() as u32,
            withheld_cases: problem.withheld_cases,
            judging,
            archives,
            packs: packs.iter().map(|pin| pin.name.clone()).collect(),
        };

        let sheet_pieces = packer.json(&sheet)?;
        let assets = sheet.statements.iter().flat_map(|statement| statement.assets.values());
        let size = assets.chain(&sheet.archives).chain([&sheet.judging, &sheet_pieces]).map(|all| all.size()).sum();
        let listing = Listing {
            id: problem.id.clone(),
            title: package.title.clone(),
            tags: package.tags.clone(),
            difficulty: package.difficulty.clone(),
            version: problem.sha256,
            sheet: sheet_pieces,
            size,
            is_ready,
        };
        let published = Published {
            id: problem.id,
            cases: problem.cases.len(),
            secret_cases: if is_open { secret_cases } else { 0 },
            withheld_cases: problem.withheld_cases as usize,
            programs: programs.published,
            withheld_programs: programs.withheld,
            warnings,
            size,
        };
        Ok(Entry { listing, published, languages: programs.languages, packs })
    }

    /// The packs that the site must have for a problem's own programs.
    pub fn packs_for(&self, problem: &Problem) -> Vec<&'static Pin> {
        let known = wasmjudge_packs::languages();
        let languages = problem.bundles().filter_map(|bundle| Language::find(known, &bundle.language).ok());
        languages.flat_map(|language| self.packs_to_run(language)).collect()
    }

    fn packs_to_run(&self, language: &'static Language) -> Vec<&'static Pin> {
        match language.run.interpreter {
            Some(_) if self.publish_scripts => language.packs.iter().collect(),
            Some(_) => Vec::new(),
            None => Vec::from_iter(language.runtime()),
        }
    }

    /// A script is its own source, so it is left out unless asked for.
    fn withholds(&self, language: &Language) -> bool {
        !self.publish_scripts && language.is_interpreted()
    }

    /// Any extension counts, so that `checker.cpp.bak` and `checker.c~` do.
    fn looks_like_source(&self, name: &str) -> bool {
        name.split(['.', '~', '#']).skip(1).any(|extension| {
            let is_ours = |known: &Language| !known.binary && known.is_code(&format!(".{extension}"));
            self.judge.languages.iter().any(is_ours) || wasmjudge_packs::foreign_language(extension).is_some()
        })
    }

    /// A checker or an interactor as the site's problem names it.
    ///
    /// One that is withheld names a file that the site lacks, so judging ends in SE, never in a verdict
    /// from some other rule.
    fn program(
        &self,
        bundle: &Bundle,
        index: usize,
        package: &Package,
        programs: &mut Programs,
    ) -> Result<Bundle, SiteError> {
        let language = Language::find(self.judge.languages, &bundle.language)?;
        let path = |name: &str| format!("/programs/{index}/{name}");
        let mut published = Bundle { files: BTreeMap::new(), compiled: true, ..bundle.clone() };
        let is_script = language.is_interpreted();
        if self.withholds(language) {
            published.files.insert(bundle.main.clone(), path(&bundle.main));
            return Ok(published);
        }
        let artifact = wait_for(async || self.judge.compile_bundle(bundle, package).await);
        let artifact = artifact.map_err(|error| error.into_fault(&bundle.main))?;
        let is_published =
            |name: &String| language.run.outputs.contains(name) || is_script || !self.looks_like_source(name);
        let mut data = Vec::new();
        for (name, contents) in artifact.files.into_iter().filter(|(name, _)| is_published(name)) {
            data.extend((bundle.files.contains_key(&name) && name != bundle.main).then(|| name.clone()));
            published.files.insert(name.clone(), path(&name));
            programs.files.insert(path(&name), contents);
        }
        let form = if is_script { "as source" } else { "compiled" };
        let with = if data.is_empty() { String::new() } else { format!(", with {}", data.join(", ")) };
        programs.published.push(format!("{} ({form}{with})", bundle.main));
        Ok(published)
    }
}

/// Running the samples never waits for the large cases. The libraries are apart, so that all problems share their pieces.
fn archive(
    problem: &Problem,
    package: &Package,
    programs: &BTreeMap<String, Bytes>,
    packer: &mut Packer,
) -> Result<(BTreeMap<String, Location>, Vec<Pieces>), SiteError> {
    let (samples, rest): (Vec<_>, Vec<_>) =
        problem.cases.iter().partition(|case| case.visibility == Visibility::Sample);
    let groups: [Vec<_>; 3] = [
        programs.keys().chain(samples.into_iter().flat_map(Case::paths)).collect(),
        rest.into_iter().flat_map(Case::paths).collect(),
        problem.libraries.values().collect(),
    ];
    let (mut files, mut archives) = (BTreeMap::new(), Vec::new());
    for (index, group) in (0..).zip(groups) {
        let mut archive = Archive::default();
        for path in group {
            if !files.contains_key(path) {
                let contents = programs.get(path).cloned().map_or_else(|| package.file(path), Ok)?;
                let start = archive.length;
                archive.append(&contents, packer)?;
                files.insert(path.clone(), Location { archive: index, start, end: archive.length });
            }
        }
        archives.push(archive.finish(packer)?);
    }
    Ok((files, archives))
}

fn statements(package: &Package, packer: &mut Packer, warnings: &mut Vec<String>) -> Result<Vec<Statement>, SiteError> {
    let mut statements = Vec::new();
    // With no statement there may still be files to download.
    let languages = package.statements.iter().map(|file| file.language.clone());
    for language in languages.chain(package.statements.is_empty().then_some(None)) {
        let Some(rendered) = package.statement(language.as_deref()).map_err(Fault::new)? else { continue };
        let assets = rendered.assets.iter().map(|(name, contents)| Ok((name.clone(), packer.bytes(contents)?)));
        let assets = assets.collect::<Result<_, SiteError>>()?;
        statements.push(Statement { language, title: rendered.title, html: rendered.html, assets, pdf: rendered.pdf });
        warnings.extend(rendered.warnings);
    }
    Ok(statements)
}
