//! Puts a site together from its problems and packs, which may arrive at different times.

use std::collections::BTreeMap;
use std::path::Path;

use jiff::Timestamp;
use wasmjudge_core::pack::Pin;
use wasmjudge_core::{Judge, Language, Problem};
use wasmjudge_formats::Package;
use wasmjudge_packs::{Store, languages};

use crate::catalog::{Catalog, Edition, Section};
use crate::course::{Course, CourseSection};
use crate::output::Output;
use crate::pieces::{PackedPack, Packer};
use crate::problem::{Entry, Publisher};
use crate::settings::{self, Settings};
use crate::shell::Shell;
use crate::{Options, SiteError, Summary};

/// A site that is being built. Readers see the old one until [`SiteBuilder::commit`].
pub struct SiteBuilder {
    settings: Settings,
    course: Course,
    allowed: Vec<&'static Language>,
    /// With the server of `site.toml` filled in.
    options: Options,
    server_origin: Option<String>,
    store: Store,
    output: Output,
    problems: Vec<Entry>,
    /// The problems that had not opened when they were added, by id, with the packs that must be there when they do.
    unopened: BTreeMap<String, Vec<&'static Pin>>,
    packs: BTreeMap<String, PackedPack>,
}

impl SiteBuilder {
    /// Starts a site in `out` for `packages`, which are among the problems of `course`.
    pub fn new(
        settings: Settings,
        course: Course,
        packages: &[Package],
        out: &Path,
        options: &Options,
        store: &Store,
    ) -> Result<Self, SiteError> {
        let allowed = settings.allowed(store, packages)?;
        let server = if options.server.is_some() { options.server.clone() } else { settings.server()? };
        let server_origin = server.as_deref().map(settings::server_origin).transpose()?.flatten().map(Into::into);
        let (options, output) = (Options { server, ..options.clone() }, Output::open(out)?);
        let (store, (problems, unopened, packs)) = (store.clone(), Default::default());
        Ok(Self { settings, course, allowed, options, server_origin, store, output, problems, unopened, packs })
    }

    /// Adds or replaces a problem. Without its [`Package::ready`] form, it can be read but not judged.
    ///
    /// Nothing is written of one that has not opened yet. It is to be added again once it is [`SiteBuilder::due_to_open`].
    pub fn add_problem(&mut self, package: &Package, ready: Option<&Problem>) -> Result<(), SiteError> {
        let (id, host, cache) = (&package.problem.id, self.store.host(), self.store.cache());
        let publisher = Publisher {
            judge: Judge { host: &host, languages: languages() },
            allowed: &self.allowed,
            publish_secret: self.options.publish_secret,
            publish_scripts: self.settings.publish_scripts,
        };
        if !self.course.is_open_at(id, Timestamp::now().as_millisecond()) {
            self.unopened.insert(id.clone(), publisher.packs_for(&package.problem));
            return Ok(());
        }
        let entry = publisher.publish(package, ready, &mut Packer { output: &mut self.output, cache: &cache });
        let entry = entry.map_err(|cause| SiteError::in_problem(package, cause))?;
        match self.problems.iter_mut().find(|earlier| earlier.listing.id == *id) {
            Some(earlier) => *earlier = entry,
            None => self.problems.push(entry),
        }
        self.unopened.remove(id);
        Ok(())
    }

    /// When the first of the problems that were left out opens, in seconds since 1970.
    pub fn next_opening(&self) -> Option<i64> {
        self.unopened_sections().filter_map(|section| section.terms.opens).min()
    }

    /// The ids of the problems that were left out, and have opened since.
    pub fn due_to_open(&self) -> Vec<String> {
        let now = Timestamp::now().as_millisecond();
        self.unopened.keys().filter(|id| self.course.is_open_at(id, now)).cloned().collect()
    }

    /// The packs that the site needs, for its languages and its problems so far, and does not have yet.
    pub fn missing_packs(&self) -> Vec<&'static Pin> {
        self.needed_packs().into_iter().filter(|pin| !self.packs.contains_key(&pin.name)).collect()
    }

    /// Adds a pack, which is built and compressed if it has not been before.
    pub fn add_pack(&mut self, pin: &Pin) -> Result<(), SiteError> {
        let packed = Packer { output: &mut self.output, cache: &self.store.cache() }.pack(pin, &self.store)?;
        self.packs.insert(pin.name.clone(), packed);
        Ok(())
    }

    /// Makes what has been added the site.
    pub fn commit(&mut self) -> Result<Edition, SiteError> {
        let used = || self.allowed.iter().chain(self.problems.iter().flat_map(|entry| &entry.languages));
        let is_used = |language: &&Language| used().any(|used| used.id == language.id);
        let has_unready_problem = self.problems.iter().any(|entry| !entry.listing.is_ready);
        let renamed = self.settings.renamed().filter(|(_, new)| self.entry(new).is_some());
        let catalog = Catalog {
            title: self.settings.title.clone(),
            sections: self.course.sections.iter().filter_map(|section| self.published(section)).collect(),
            next_opening: self.next_opening(),
            renamed: renamed.map(|(old, new)| (old.clone(), new.clone())).collect(),
            allowed: self.allowed.iter().map(|language| language.id.clone()).collect(),
            languages: languages().iter().filter(is_used).cloned().collect(),
            packs: self.packs.iter().map(|(name, packed)| (name.clone(), packed.pieces.clone())).collect(),
            server: self.options.server.clone(),
            live_reload: self.options.live_reload,
            is_preparing: has_unready_problem || !self.missing_packs().is_empty(),
        };
        let catalog = Packer { output: &mut self.output, cache: &self.store.cache() }.json(&catalog)?;
        let shell = Shell {
            title: self.settings.title.as_deref().unwrap_or("wasmjudge"),
            catalog: &catalog,
            server_origin: self.server_origin.as_deref(),
            pack_notices: &self.packs.values().map(|packed| packed.notices.as_str()).collect::<String>(),
        };
        Ok(Edition { version: shell.write(&mut self.output)?, catalog })
    }

    pub(crate) fn languages(&self) -> &[&'static Language] {
        &self.allowed
    }

    pub(crate) fn warn(&mut self, id: &str, warning: Option<String>) {
        if let Some(entry) = self.problems.iter_mut().find(|entry| entry.listing.id == id) {
            entry.published.warnings.extend(warning);
        }
    }

    pub(crate) fn into_summary(self) -> Summary {
        let size = |language: &Language| {
            language.packs.iter().filter_map(|pin| self.packs.get(&pin.name)).map(|packed| packed.pieces.size()).sum()
        };
        let is_binding = |CourseSection { terms, .. }: &CourseSection| {
            terms.due.or(terms.closes).is_some() || terms.max_submissions.is_some()
        };
        Summary {
            unopened: self.unopened_sections().cloned().collect(),
            has_deadlines_or_limits: self.course.sections.iter().any(is_binding),
            languages: self.allowed.iter().map(|language| (language.name.clone(), size(language))).collect(),
            leaves_out_java: self.settings.leaves_out_java(&self.allowed),
            problems: self.problems.into_iter().map(|entry| entry.published).collect(),
            server: self.options.server,
        }
    }

    fn entry(&self, id: &str) -> Option<&Entry> {
        self.problems.iter().find(|entry| entry.listing.id == id)
    }

    /// A section as the catalog has it, if any of its problems is on the site.
    fn published(&self, section: &CourseSection) -> Option<Section> {
        let entries = section.problems.iter().filter_map(|id| self.entry(id));
        let problems: Vec<_> = entries.map(|entry| entry.listing.clone()).collect();
        let assignment = section.is_assignment.then(|| section.terms.clone());
        (!problems.is_empty()).then(|| Section { title: section.title.clone(), assignment, problems })
    }

    fn unopened_sections(&self) -> impl Iterator<Item = &CourseSection> {
        self.course.sections.iter().filter(|section| section.problems.iter().any(|id| self.unopened.contains_key(id)))
    }

    fn needed_packs(&self) -> Vec<&'static Pin> {
        let of_languages = self.allowed.iter().flat_map(|language| &language.packs);
        let of_problems =
            self.problems.iter().map(|entry| &entry.packs).chain(self.unopened.values()).flatten().copied();
        let by_name: BTreeMap<_, _> = of_languages.chain(of_problems).map(|pin| (&pin.name, pin)).collect();
        by_name.into_values().collect()
    }
}
