//! Shows how a class list was read and what importing it would do, and lets the teacher correct both.

use std::collections::HashSet;

use axum::response::Html;
use maud::{Markup, html};

use super::layout::{self, visible};
use super::people::Details;
use crate::db::students::Student;
use crate::roster::{Choices, Entry, Import, Kind, Outcome, SEPARATORS};

/// Each by its label and its description.
const ENCODINGS: &[(&str, &str)] = &[
    ("utf-8", "Unicode (UTF-8)"),
    ("windows-1252", "Western European"),
    ("windows-1250", "Central European"),
    ("windows-1257", "Baltic"),
    ("windows-1251", "Cyrillic"),
    ("windows-1253", "Greek"),
    ("windows-1254", "Turkish"),
    ("windows-1255", "Hebrew"),
    ("windows-1256", "Arabic"),
    ("windows-874", "Thai"),
    ("windows-1258", "Vietnamese"),
    ("shift_jis", "Japanese (Shift-JIS)"),
    ("gbk", "Simplified Chinese (GBK)"),
    ("big5", "Traditional Chinese (Big5)"),
    ("euc-kr", "Korean"),
    ("macintosh", "Western European, from a Mac"),
];
const MOST_OFFERED_LINES: usize = 50;

pub struct Preview<'a> {
    pub import: &'a Import,
    pub choices: &'a Choices,
    /// The file, in base64.
    pub contents: String,
    /// Stands for what this preview shows.
    pub plan: String,
    /// The lines that the teacher has left out.
    pub unticked: HashSet<usize>,
    /// The teacher has agreed to another preview than this.
    pub is_overtaken: bool,
}

impl Preview<'_> {
    pub fn page(&self) -> Html<String> {
        let Import { columns, entries, .. } = self.import;
        let faults = self.import.faults().count();
        let offered = entries.iter().filter(|entry| entry.is_wanted()).map(|entry| entry.listed.line.to_string());
        let content = html! {
            .title { h1 { "Preview of the import" } p.quiet { "Nothing has been stored yet." } }
            @if self.is_overtaken {
                p.notice.warn role="alert" {
                    "The columns or the roster have changed. Check this new preview, and import again."
                }
            }
            @if let Some(why) = self.import.emptiness() {
                p.notice.bad role="alert" { (why) }
            } @else if columns.id.is_none() {
                p.notice.warn { "Names serve as ids. If the file has a column of ids, choose it below." }
            }
            @if faults > 0 {
                p.notice.bad role="alert" { "Rows that cannot be imported: " (faults) ". The table says why." }
            }
            form method="post" action="roster" enctype="multipart/form-data" {
                input type="hidden" name="contents" value=(self.contents);
                input type="hidden" name="offered" value=(Vec::from_iter(offered).join(" "));
                .card {
                    .choices { (self.column_choices()) (self.file_choices()) }
                    button #update { "Update the preview" }
                }
                @if !entries.is_empty() { p #counts { (counts(entries)) } (self.table()) }
                p.pages {
                    @if entries.iter().any(|entry| entry.edit().is_some()) {
                        button.primary name="agreed" value=(self.plan) { "Import the ticked students" }
                    }
                    a.button href="roster" { "Cancel" }
                }
            }
        };
        layout::page("Preview of the import", content)
    }

    fn column_choices(&self) -> Markup {
        let (Import { table, columns, .. }, choices) = (self.import, self.choices);
        let sample = table.rows.iter().rfind(|row| row.line > columns.line);
        let describe = |column: usize| match sample.filter(|_| columns.titles.get(column).is_none_or(String::is_empty))
        {
            Some(row) => format!("{} ({:.20})", columns.title(column), row.cell(column)),
            None => columns.title(column),
        };
        let all = (0..table.width()).map(|column| ((column + 1).to_string(), describe(column)));
        let options: Vec<_> = [("0".into(), "none".into())].into_iter().chain(all).collect();
        let of_column = |name, label, chosen, used: Option<usize>| {
            select(name, label, chosen, &used.map_or("none".into(), describe), &options)
        };
        html! {
            (of_column("id", "Id", &choices.id, columns.id))
            (of_column("name", "Name", &choices.name, columns.name))
            (of_column("rest_of_name", "Rest of the name", &choices.rest_of_name, columns.rest_of_name))
            (of_column("email", "E-mail", &choices.email, columns.email))
            (of_column("section", "Section", &choices.section, columns.section))
        }
    }

    fn file_choices(&self) -> Markup {
        let (Import { table, columns, .. }, choices) = (self.import, self.choices);
        let top = table.rows.iter().take(MOST_OFFERED_LINES);
        let lines = top.map(|row| (row.line.to_string(), format!("line {}: {:.40}", row.line, row.cells.join(", "))));
        let lines: Vec<_> = [("0".into(), "none".into())].into_iter().chain(lines).collect();
        let line = if columns.line == 0 { "none".into() } else { format!("line {}", columns.line) };
        let as_it_is = |name: &str| (name.to_owned(), name.to_owned());
        let of_format = match &table.kind {
            Kind::Text { encoding, separator } => {
                let encodings: Vec<_> = ENCODINGS.iter().map(|&(label, name)| (label.into(), name.into())).collect();
                let separators = SEPARATORS.map(|(name, _)| as_it_is(name));
                html! {
                    (select("encoding", "Encoding", &choices.encoding, encoding, &encodings))
                    (select("separator", "Separator", &choices.separator, separator, &separators))
                }
            }
            Kind::Workbook { sheet, sheets } => {
                let sheets: Vec<_> = sheets.iter().map(|name| as_it_is(name)).collect();
                select("sheet", "Sheet", &choices.sheet, sheet, &sheets)
            }
        };
        html! { (select("titles", "Column titles", &choices.titles, &line, &lines)) (of_format) }
    }

    /// What needs a look comes first.
    fn table(&self) -> Markup {
        let Import { columns, entries, .. } = self.import;
        let details = Details { email: columns.email.is_some(), section: columns.section.is_some() };
        let titles = ["Name", "Id"].into_iter().chain(details.pick("E-mail", "Section")).chain(["Line"]);
        let mut entries: Vec<_> = entries.iter().collect();
        entries.sort_by_key(|entry| kind(&entry.outcome).0);
        let cell = |text: &str| visible(&format!("{text:.200}"));
        html! {
            .scroll tabindex="0" role="region" aria-label="Rows of the file" { table {
                thead { tr { th scope="col" { "Import" } @for title in titles { th scope="col" { (title) } } } }
                tbody { @for entry @ Entry { listed, .. } in entries { tr {
                    td.effect { (effect(entry, entry.is_wanted() && !self.unticked.contains(&listed.line))) }
                    td.name { (cell(&listed.name)) }
                    td { (cell(&listed.id)) }
                    @for detail in details.pick(&listed.email, &listed.section) { td { (cell(detail)) } }
                    td { (listed.line) }
                } } }
            } }
        }
    }
}

/// What is left automatic follows the other choices.
fn select(name: &str, label: &str, chosen: &Option<String>, used: &str, options: &[(String, String)]) -> Markup {
    html! {
        div {
            label for=(name) { (label) }
            select id=(name) name=(name) {
                option value="" { @if chosen.is_none() { (used) " (automatic)" } @else { "automatic" } }
                @for (value, words) in options {
                    option value=(value) selected[chosen.as_ref() == Some(value)] { (words) }
                }
            }
        }
    }
}

/// An outcome's place in the table, its name and its tone.
fn kind(outcome: &Outcome) -> (u8, &'static str, &'static str) {
    match outcome {
        Outcome::Faulty(_) => (0, "faulty", "bad"),
        Outcome::Removed(_) => (1, "removed", "warn"),
        Outcome::Changed(_) => (2, "changed", "warn"),
        Outcome::New { .. } => (3, "new", "good"),
        Outcome::LeftOut(_) => (4, "left out", "plain"),
        Outcome::Unchanged(_) => (5, "unchanged", "plain"),
    }
}

/// Such as `1 changed, 28 new.`
fn counts(entries: &[Entry]) -> String {
    let mut kinds: Vec<_> = entries.iter().map(|entry| kind(&entry.outcome)).collect();
    kinds.sort_unstable();
    let counted = kinds.chunk_by(|one, other| one == other).map(|same| format!("{} {}", same.len(), same[0].1));
    format!("{}. Students who are not in the file stay as they are.", Vec::from_iter(counted).join(", "))
}

fn effect(entry @ Entry { listed, outcome }: &Entry, is_ticked: bool) -> Markup {
    let (_, word, tone) = kind(outcome);
    let edit = entry.edit();
    let mut notes = Vec::new();
    match outcome {
        Outcome::Faulty(fault) => notes.push(visible(fault)),
        Outcome::LeftOut(what) => notes.push((*what).into()),
        Outcome::New { namesake } => {
            notes.extend(namesake.iter().map(|id| format!("the roster has this name or e-mail address as {id}")))
        }
        Outcome::Changed(known) | Outcome::Unchanged(known) | Outcome::Removed(known) => {
            notes.extend(known.code.is_none().then(|| "tick to put back, with a new code".into()));
            notes.extend((known.id != listed.id).then(|| format!("on the roster as {}", known.id)));
            notes.extend(edit.iter().flat_map(|edit| &edit.after).flat_map(|after| differences(known, after)));
        }
    }
    html! {
        @if edit.is_some() {
            input type="checkbox" name="line" value=(listed.line) checked[is_ticked]
                aria-label={ "Import " (listed.name) " " (listed.id) };
        }
        span.badge.(tone) { (word) } " " span.quiet { (notes.join("; ")) }
    }
}

fn differences(before: &Student, after: &Student) -> Vec<String> {
    let fields = [
        ("name", &before.name, &after.name),
        ("e-mail", &before.email, &after.email),
        ("section", &before.section, &after.section),
    ];
    let describe = |(field, old, _): (&str, &String, _)| match old.as_str() {
        "" => format!("had no {field}"),
        old => format!("{field} was {old}"),
    };
    fields.into_iter().filter(|(_, old, new)| old != new).map(describe).collect()
}
