//! Puts a site together from its problems and packs, which may arrive at different times.

use std::collections::BTreeMap;
use std::path::Path;

use wasmjudge_core::pack::Pin;
use wasmjudge_core::{Judge, Language, Problem};
use wasmjudge_formats::Package;
use wasmjudge_packs::{Store, languages};

use crate::catalog::{Catalog, Edition};
use crate::output::Output;
use crate::pieces::{PackedPack, Packer};
use crate::problem::{Entry, Publisher};
use crate::settings::{self, Settings};
use crate::shell::Shell;
use crate::{Options, SiteError, Summary};

/// A site that is being built. Readers see the old one until [`SiteBuilder::commit`].
pub struct SiteBuilder {
    settings: Settings,
    allowed: Vec<&'static Language>,
    /// With the server of `site.toml` filled in.
    options: Options,
    server_origin: Option<String>,
    store: Store,
    output: Output,
    problems: Vec<Entry>,
    packs: BTreeMap<String, PackedPack>,
}

impl SiteBuilder {
    /// Starts a site in `out` for the folder `problems`, in which there are `packages`.
    pub fn new(
        problems: &Path,
        packages: &[Package],
        out: &Path,
        options: &Options,
        store: &Store,
    ) -> Result<Self, SiteError> {
        let settings = Settings::read(problems)?;
        let allowed = settings.allowed(store, packages)?;
        let server = options.server.clone().or_else(|| settings.server.clone());
        let server_origin = server.as_deref().map(settings::server_origin).transpose()?.flatten().map(Into::into);
        settings.check_problems(&packages.iter().map(|package| package.problem.id.as_str()).collect::<Vec<_>>())?;
        let (options, output) = (Options { server, ..options.clone() }, Output::open(out)?);
        let (store, problems, packs) = (store.clone(), Vec::new(), BTreeMap::new());
        Ok(Self { settings, allowed, options, server_origin, store, output, problems, packs })
    }

    /// Adds or replaces a problem. Without its [`Package::ready`] form, it can be read but not judged.
    pub fn add_problem(&mut self, package: &Package, ready: Option<&Problem>) -> Result<(), SiteError> {
        let (id, host, cache) = (&package.problem.id, self.store.host(), self.store.cache());
        let publisher = Publisher {
            judge: Judge { host: &host, languages: languages() },
            allowed: &self.allowed,
            publish_secret: self.options.publish_secret,
            publish_scripts: self.settings.publish_scripts,
        };
        let entry = publisher.publish(package, ready, &mut Packer { output: &mut self.output, cache: &cache });
        let entry = entry.map_err(|cause| SiteError::in_problem(package, cause))?;
        match self.problems.iter_mut().find(|earlier| earlier.listing.id == *id) {
            Some(earlier) => *earlier = entry,
            None => self.problems.push(entry),
        }
        Ok(())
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
        let catalog = Catalog {
            title: self.settings.title.clone(),
            sections: self.settings.arrange(self.problems.iter().map(|entry| entry.listing.clone()).collect()),
            renamed: self.settings.renamed.clone(),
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
        Summary {
            languages: self.allowed.iter().map(|language| (language.name.clone(), size(language))).collect(),
            leaves_out_java: self.settings.leaves_out_java(&self.allowed),
            problems: self.problems.into_iter().map(|entry| entry.published).collect(),
            server: self.options.server,
        }
    }

    fn needed_packs(&self) -> Vec<&'static Pin> {
        let of_languages = self.allowed.iter().flat_map(|language| &language.packs);
        let of_problems = self.problems.iter().flat_map(|entry| entry.packs.iter().copied());
        let by_name: BTreeMap<_, _> = of_languages.chain(of_problems).map(|pin| (&pin.name, pin)).collect();
        by_name.into_values().collect()
    }
}
