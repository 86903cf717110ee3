//! Gives every line of the student's files one number.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// A line's number plus the first site of its file. No line has the site 0.
pub type Site = u16;

/// The student's code, line by line.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listing {
    first_sites: BTreeMap<String, Site>,
    lines: Vec<String>,
}

impl Listing {
    /// Lists these files, unless they have more lines than there are sites.
    pub fn of<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Option<Self> {
        let mut listing = Self::default();
        for (name, code) in files {
            listing.first_sites.insert(name.into(), listing.lines.len().try_into().ok()?);
            listing.lines.push(String::new());
            listing.lines.extend(String::from_utf8_lossy(code).split('\n').map(String::from));
        }
        (listing.lines.len() <= Site::MAX.into()).then_some(listing)
    }

    /// The first site of each file, which is all that an interpreter needs to know.
    pub fn first_sites(&self) -> &BTreeMap<String, Site> {
        &self.first_sites
    }

    /// One more than the highest site.
    pub fn site_count(&self) -> usize {
        self.lines.len()
    }

    /// The site of a line, if it is the student's. The file may be named as a compiler names it.
    pub fn site(&self, file: &str, line: u64) -> Option<Site> {
        let name = file.trim_start_matches('/').trim_start_matches("./").trim_start_matches('/');
        let site = Site::try_from(u64::from(*self.first_sites.get(name)?) + line).ok()?;
        (line > 0 && self.place(site)?.0 == name).then_some(site)
    }

    /// The file and line of a site.
    pub fn place(&self, site: Site) -> Option<(&str, u32)> {
        let before = self.first_sites.iter().filter(|(_, first)| **first <= site);
        let (name, first) = before.max_by_key(|(_, first)| **first)?;
        (usize::from(site) < self.lines.len()).then_some((name, (site - first).into()))
    }

    /// The text of a line.
    pub fn text(&self, site: Site) -> &str {
        self.lines.get(usize::from(site)).map_or("", String::as_str)
    }

    /// The same without a comment at its end.
    pub fn code(&self, site: Site) -> &str {
        let is_python = self.place(site).is_some_and(|(file, _)| file.contains(".py"));
        let text = self.text(site);
        let is_outside_texts = |(start, _): &(usize, &str)| text[..*start].matches('"').count().is_multiple_of(2);
        let comment = text.match_indices(if is_python { "#" } else { "//" }).find(is_outside_texts);
        &text[..comment.map_or(text.len(), |(start, _)| start)]
    }

    /// Every line.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().map(String::as_str)
    }

    /// The names that a line mentions, in order, outside its texts.
    pub fn names(&self, site: Site) -> Vec<&str> {
        let is_in_name = |character: char| character.is_alphanumeric() || ['_', '$'].contains(&character);
        // A text such as f"{total}" holds code.
        let code =
            self.code(site).split('"').enumerate().filter(|(index, piece)| index % 2 == 0 || piece.contains('{'));
        code.flat_map(|(_, piece)| piece.split(move |it| !is_in_name(it))).filter(|name| !name.is_empty()).collect()
    }
}
