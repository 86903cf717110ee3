//! The optional `site.toml` beside the problems.

mod dates;
mod file;
mod section;
mod slips;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use bytes::Bytes;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use section::SectionSettings;
use serde::{Deserialize, Serialize};
use toml::Spanned;
use wasmjudge_core::{Language, text};
use wasmjudge_formats::Package;
use wasmjudge_packs::{Store, languages};

use crate::SiteError;
use crate::course::{Course, CourseSection};

const FORMAT: u32 = 1;

/// What a `site.toml` says.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    #[serde(skip)]
    path: PathBuf,
    #[serde(skip)]
    text: Bytes,
    format: Option<Spanned<u32>>,
    pub(crate) title: Option<String>,
    languages: Option<Spanned<Vec<Spanned<String>>>>,
    server: Option<Spanned<String>>,
    pub(crate) publish_scripts: bool,
    time_zone: Option<Spanned<String>>,
    /// Each package reads these for itself, so that it has them on the command line too.
    #[serde(rename = "libraries", skip_serializing)]
    _libraries: Vec<String>,
    order: Vec<Spanned<String>>,
    /// An empty list says that there are none on purpose.
    sections: Option<Vec<SectionSettings>>,
    renamed: BTreeMap<String, Spanned<String>>,
}

/// What is wrong with a value, and the offset in the file at which that starts.
struct Mistake {
    offset: usize,
    cause: String,
}

impl Mistake {
    fn at<T>(value: &Spanned<T>, cause: impl ToString) -> Self {
        Self { offset: value.span().start, cause: cause.to_string() }
    }
}

impl Settings {
    /// Those of a folder of problems, or the defaults if it has no such file.
    pub fn read(folder: &Path) -> Result<Self, SiteError> {
        let absent = || Self { path: folder.join(file::NAME), ..Self::default() };
        let settings = file::find(folder).map_or_else(|| Ok(absent()), Self::parse)?;
        if settings.text.trim_ascii().is_empty()
            && let Some(path) = file::near_miss(folder)
        {
            let cause =
                format!("settings are read only from {}; rename this file to that, or move it away", file::NAME);
            return Err(SiteError::Settings { path, cause });
        }
        Ok(settings)
    }

    fn parse(path: PathBuf) -> Result<Self, SiteError> {
        let blank = Self { path, ..Self::default() };
        let bytes = fs::read(&blank.path).map_err(SiteError::at(&blank.path))?;
        let text = text::decode(&bytes.into()).ok_or_else(|| blank.invalid("it is not text: save it as UTF-8"))?;
        let blank = Self { text, ..blank };
        let parsed: Self = toml::from_slice(&blank.text).map_err(|error| blank.unparsed(&error))?;
        let title = parsed.title.filter(|title| !title.trim().is_empty());
        let settings = Self { path: blank.path, text: blank.text, title, ..parsed };
        if let Some(newer) = settings.format.as_ref().filter(|format| *format.get_ref() > FORMAT) {
            return Err(settings.invalid_at(newer, format_args!("format {newer} needs a newer wasmjudge")));
        }
        Ok(settings)
    }

    /// Writes them into a folder in one step, apart from the libraries.
    pub fn write(&self, folder: &Path) -> Result<(), SiteError> {
        let text = toml::to_string(self).map_err(|error| self.invalid(error))?;
        let write = || {
            let draft = tempfile::NamedTempFile::new_in(folder)?;
            fs::write(&draft, text)?;
            draft.persist(folder.join(file::NAME)).map(drop).map_err(|failure| failure.error)
        };
        write().map_err(SiteError::at(folder))
    }

    /// Each id that a problem once had, with the id that it has now.
    pub fn renamed(&self) -> impl Iterator<Item = (&String, &String)> {
        self.renamed.iter().map(|(old, new)| (old, new.get_ref()))
    }

    /// The address of the server that confirms results.
    pub(crate) fn server(&self) -> Result<Option<String>, SiteError> {
        let Some(server) = &self.server else { return Ok(None) };
        server_origin(server.get_ref()).map_err(|error| self.invalid_at(server, error))?;
        Ok(Some(server.get_ref().clone()))
    }

    /// The languages that students may use.
    pub fn allowed(&self, store: &Store, packages: &[Package]) -> Result<Vec<&'static Language>, SiteError> {
        let Some(ids) = &self.languages else {
            return Ok(store.languages(packages.iter().flat_map(Package::languages_asked_for)).iter().collect());
        };
        if ids.get_ref().is_empty() {
            return Err(self.invalid_at(ids, "`languages` is empty; leave it out to allow them all"));
        }
        let mut allowed: Vec<&Language> = Vec::new();
        for id in ids.get_ref() {
            let language = Language::find(languages(), &id.get_ref().to_lowercase());
            let language = language.map_err(|fault| self.invalid_at(id, fault))?;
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

    /// Arranges the problems with these ids: the sections, and then those in `order`, and then the rest.
    pub fn course(&self, ids: &[&str]) -> Result<Course, SiteError> {
        let sections = self.check_problems(ids).and_then(|()| self.checked_sections());
        let mut sections = sections.map_err(|mistake| self.located(mistake))?;
        let unlisted = ids.iter().copied().filter(|id| self.listed().all(|listed| listed.get_ref() != id));
        let others = self.order.iter().map(|id| id.get_ref().as_str()).chain(unlisted);
        sections.push(CourseSection { problems: others.map(Into::into).collect(), ..CourseSection::default() });
        sections.retain(|section| !section.problems.is_empty());
        let renamed = self.renamed().map(|(old, new)| (old.clone(), new.clone())).collect();
        Ok(Course { sections, renamed, earlier: Vec::new() })
    }

    /// Refuses settings that seem to have lost what `earlier` said of the problems with these ids.
    pub fn check_against(&self, earlier: &Self, ids: &[&str]) -> Result<(), SiteError> {
        let zone = earlier.time_zone.as_ref().and_then(|name| time_zone(name).ok());
        for section in earlier.sections().filter_map(|section| section.checked(zone.as_ref()).ok()) {
            let present = section.problems.iter().map(|id| self.renamed.get(id).map_or(id, Spanned::get_ref));
            for id in present.filter(|id| section.is_assignment && ids.contains(&id.as_str())) {
                self.check_has_sections()?;
                let is_listed = self.listed().any(|listed| listed.get_ref() == id);
                if !is_listed && !section.is_open_at(Timestamp::now().as_millisecond()) {
                    return Err(self.invalid(format_args!(
                        "the problem {id:?} has not opened yet, and is now in no section, which would publish it. List \
                         it in a section, or move its folder away. To publish it now, list it under `order`"
                    )));
                }
            }
        }
        Ok(())
    }

    /// For a site that has had assignments.
    pub(crate) fn check_has_sections(&self) -> Result<(), SiteError> {
        if self.sections.is_some() {
            return Ok(());
        }
        let state = if self.path.exists() { "has no sections" } else { "is missing" };
        Err(self.invalid(format_args!(
            "this file {state}, but the site has assignments, which would lose their dates and points. Put them back \
             or, to have none, write `sections = []` at the top of the file"
        )))
    }

    fn sections(&self) -> impl Iterator<Item = &SectionSettings> {
        self.sections.iter().flatten()
    }

    fn listed(&self) -> impl Iterator<Item = &Spanned<String>> {
        self.sections().flat_map(|section| &section.problems).chain(&self.order)
    }

    /// Refuses a list of problems that names one twice, or one that is not among `ids`.
    fn check_problems(&self, ids: &[&str]) -> Result<(), Mistake> {
        let listed: Vec<_> = self.listed().collect();
        for (index, entry) in listed.iter().enumerate() {
            let id = entry.get_ref();
            if !ids.contains(&id.as_str()) {
                let advice = "If it was renamed, list its new id, and give both ids under [renamed]";
                let cause = format!("there is no problem {id:?}; there is {}. {advice}", ids.join(", "));
                return Err(Mistake::at(entry, cause));
            }
            if listed[..index].contains(entry) {
                return Err(Mistake::at(entry, format_args!("the problem {id:?} is listed twice")));
            }
        }
        for (old, entry) in &self.renamed {
            let new = entry.get_ref();
            if ids.contains(&old.as_str()) {
                return Err(Mistake::at(entry, format_args!("{old:?} is under [renamed], but is still a problem")));
            }
            if !ids.contains(&new.as_str()) {
                let cause = format!("{old:?} is renamed to {new:?}, but there is no such problem");
                return Err(Mistake::at(entry, cause));
            }
        }
        Ok(())
    }

    fn checked_sections(&self) -> Result<Vec<CourseSection>, Mistake> {
        // Exports, links from course platforms and extensions all know an assignment by its title.
        for assignment in self.sections().filter(|section| section.is_assignment()) {
            let title = &assignment.title;
            if title.get_ref().trim().is_empty() {
                return Err(Mistake::at(title, "an assignment needs a title"));
            }
            if self.sections().filter(|section| section.title == *title).count() > 1 {
                return Err(Mistake::at(title, "another section has this title, and an assignment needs its own"));
            }
        }
        let zone = self.time_zone.as_ref().map(time_zone).transpose()?;
        self.sections().map(|section| section.checked(zone.as_ref())).collect()
    }

    fn invalid(&self, cause: impl ToString) -> SiteError {
        SiteError::Settings { path: self.path.clone(), cause: cause.to_string() }
    }

    fn invalid_at<T>(&self, value: &Spanned<T>, cause: impl ToString) -> SiteError {
        self.located(Mistake::at(value, cause))
    }

    fn unparsed(&self, error: &toml::de::Error) -> SiteError {
        let Some(offset) = error.span().map(|span| span.start.min(self.text.len())) else { return self.invalid(error) };
        let start = self.text[..offset].iter().rposition(|byte| *byte == b'\n').map_or(0, |end| end + 1);
        let rest = String::from_utf8_lossy(&self.text[start..]);
        self.located(Mistake {
            offset,
            cause: slips::explain(rest.lines().next().unwrap_or_default(), error.message()),
        })
    }

    fn located(&self, Mistake { offset, cause }: Mistake) -> SiteError {
        let line = 1 + self.text.iter().take(offset).filter(|byte| **byte == b'\n').count();
        self.invalid(format_args!("line {line}: {cause}"))
    }
}

fn time_zone(name: &Spanned<String>) -> Result<TimeZone, Mistake> {
    let advice = "name a region and its city, such as \"Europe/Berlin\", \"America/New_York\" or \"Asia/Tokyo\"";
    // The database has EST, for one, but it knows no summer time, so each deadline in summer would be an hour off.
    let is_a_place = name.get_ref().contains('/') || name.get_ref().eq_ignore_ascii_case("UTC");
    let zone = TimeZone::get(name.get_ref().trim()).ok().filter(|_| is_a_place);
    zone.ok_or_else(|| Mistake::at(name, format_args!("{:?} is not a time zone; {advice}", name.get_ref())))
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
