//! The optional `site.toml` beside the problems.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use wasmjudge_core::{Language, text};
use wasmjudge_formats::Package;
use wasmjudge_packs::{Store, languages};

use crate::SiteError;
use crate::catalog::{Listing, Section};

const FILE_NAME: &str = "site.toml";
const FORMAT: u32 = 1;

/// What a `site.toml` says.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    #[serde(skip)]
    path: PathBuf,
    format: Option<u32>,
    pub(crate) title: Option<String>,
    languages: Option<Vec<String>>,
    pub(crate) server: Option<String>,
    pub(crate) publish_scripts: bool,
    /// Each package reads these for itself, so that it has them on the command line too.
    #[serde(rename = "libraries", skip_serializing)]
    _libraries: Vec<String>,
    order: Vec<String>,
    sections: Vec<SectionSettings>,
    /// The id that a problem has now, by an id that it once had.
    pub renamed: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SectionSettings {
    title: String,
    problems: Vec<String>,
}

impl Settings {
    /// Those of a folder of problems, or the defaults if it has no such file.
    pub fn read(folder: &Path) -> Result<Self, SiteError> {
        let mut entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let Some(entry) = entries.find(|entry| entry.file_name().eq_ignore_ascii_case(FILE_NAME)) else {
            return Ok(Self::default());
        };
        let blank = Self { path: entry.path(), ..Self::default() };
        let bytes = fs::read(&blank.path).map_err(SiteError::at(&blank.path))?;
        let text = text::decode(&bytes.into()).ok_or_else(|| blank.invalid("it is not text: save it as UTF-8"))?;
        let settings: Self = toml::from_slice(&text).map_err(|error| blank.invalid(error))?;
        match settings.format.filter(|format| *format > FORMAT) {
            Some(newer) => Err(blank.invalid(format_args!("format {newer} needs a newer wasmjudge"))),
            None => Ok(Self {
                path: blank.path,
                title: settings.title.filter(|title| !title.trim().is_empty()),
                ..settings
            }),
        }
    }

    /// Writes them into a folder in one step, apart from the libraries.
    pub fn write(&self, folder: &Path) -> Result<(), SiteError> {
        let text = toml::to_string(self).map_err(|error| self.invalid(error))?;
        let write = || {
            let draft = tempfile::NamedTempFile::new_in(folder)?;
            fs::write(&draft, text)?;
            draft.persist(folder.join(FILE_NAME)).map(drop).map_err(|failure| failure.error)
        };
        write().map_err(SiteError::at(folder))
    }

    /// The same, without a mention of any problem that is not among `ids`.
    pub fn only_for(&self, ids: &[&str]) -> Self {
        let (mut settings, is_there) = (self.clone(), |id: &String| ids.contains(&id.as_str()));
        settings.order.retain(is_there);
        settings.sections.iter_mut().for_each(|section| section.problems.retain(is_there));
        settings.renamed.retain(|_, new| is_there(new));
        settings
    }

    /// A problem's place in the site's list. Those that the file does not mention share the last.
    pub fn position(&self, id: &str) -> usize {
        self.listed().position(|listed| listed == id).unwrap_or(usize::MAX)
    }

    fn listed(&self) -> impl Iterator<Item = &String> {
        self.sections.iter().flat_map(|section| &section.problems).chain(&self.order)
    }

    /// The languages that students may use.
    pub fn allowed(&self, store: &Store, packages: &[Package]) -> Result<Vec<&'static Language>, SiteError> {
        let Some(ids) = &self.languages else {
            return Ok(store.languages(packages.iter().flat_map(Package::languages_asked_for)).iter().collect());
        };
        if ids.is_empty() {
            return Err(self.invalid("`languages` is empty; leave it out to allow them all"));
        }
        let mut allowed: Vec<&Language> = Vec::new();
        for id in ids {
            let language = Language::find(languages(), &id.to_lowercase()).map_err(|fault| self.invalid(fault))?;
            if allowed.iter().all(|earlier| earlier.id != language.id) {
                allowed.push(language);
            }
        }
        Ok(allowed)
    }

    /// Whether the site would have Java, if this machine could get it.
    pub fn leaves_out_java(&self, allowed: &[&Language]) -> bool {
        self.languages.is_none() && !allowed.iter().any(|language| language.has_classes())
    }

    /// Refuses a list of problems that names one twice, or one that is not among `ids`.
    pub fn check_problems(&self, ids: &[&str]) -> Result<(), SiteError> {
        let listed: Vec<_> = self.listed().collect();
        for (index, id) in listed.iter().enumerate() {
            if !ids.contains(&id.as_str()) {
                let advice = "If it was renamed, list its new id, and give both ids under [renamed]";
                return Err(
                    self.invalid(format_args!("there is no problem {id:?}; there is {}. {advice}", ids.join(", ")))
                );
            }
            if listed[..index].contains(id) {
                return Err(self.invalid(format_args!("the problem {id:?} is listed twice")));
            }
        }
        for (old, new) in &self.renamed {
            if ids.contains(&old.as_str()) {
                return Err(self.invalid(format_args!("{old:?} is under [renamed], but is still a problem")));
            }
            if !ids.contains(&new.as_str()) {
                return Err(self.invalid(format_args!("{old:?} is renamed to {new:?}, but there is no such problem")));
            }
        }
        Ok(())
    }

    /// The sections, and after them every other problem: first those in `order`, then the rest.
    pub(crate) fn arrange(&self, mut rest: Vec<Listing>) -> Vec<Section> {
        let mut take = |ids: &[String]| -> Vec<_> {
            ids.iter().filter_map(|id| Some(rest.remove(rest.iter().position(|listing| listing.id == *id)?))).collect()
        };
        let titled = |section: &SectionSettings| Section {
            title: Some(section.title.clone()),
            problems: take(&section.problems),
        };
        let mut sections: Vec<_> = self.sections.iter().map(titled).collect();
        let first = take(&self.order);
        sections.push(Section { title: None, problems: [first, rest].concat() });
        sections.retain(|section| !section.problems.is_empty());
        sections
    }

    fn invalid(&self, cause: impl ToString) -> SiteError {
        SiteError::Settings { path: self.path.clone(), cause: cause.to_string() }
    }
}

/// The origin that the page must be allowed to reach for this server, unless that is its own.
pub(crate) fn server_origin(server: &str) -> Result<Option<&str>, SiteError> {
    if server == "." {
        return Ok(None);
    }
    let rest = server.strip_prefix("https://").or_else(|| server.strip_prefix("http://")).unwrap_or_default();
    let host = rest.split('/').next().unwrap_or_default();
    // It goes into the content security policy, whose grammar allows no more than this.
    if host.is_empty() || !host.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '.' | '-' | ':')) {
        return Err(SiteError::Server(server.into()));
    }
    Ok(Some(&server[..server.len() - rest.len() + host.len()]))
}
