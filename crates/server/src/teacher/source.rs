//! A submission's source on a page, with the comments between its lines.

use maud::{Markup, html};
use serde::Deserialize;
use wasmjudge_core::Language;
use wasmjudge_core::submission::Submission;
use wasmjudge_packs::languages;
use wasmjudge_site::marks::Comment;

use super::comments;
use super::layout::{link, visible};

const MOST_SHOWN_LINES: usize = 5000;

/// Where a comment is to go.
#[derive(Deserialize)]
pub struct Place {
    pub file: Option<String>,
    pub line: Option<u32>,
}

pub struct File<'a> {
    /// A submission with a `source` has one file, which has none.
    pub name: Option<&'a str>,
    /// Empty for a module.
    pub text: &'a str,
}

/// What staff have written on a submission, and where they are writing now.
pub struct Review<'a> {
    pub submission: &'a str,
    pub comments: Vec<Comment>,
    pub writing_at: Place,
}

fn is_module(sent: &Submission) -> bool {
    Language::find(languages(), &sent.language).is_ok_and(|language| language.binary)
}

pub fn files(sent: &Submission) -> Vec<File<'_>> {
    if is_module(sent) {
        return vec![File { name: None, text: "" }];
    }
    let named = sent.files.iter().flatten().map(|(name, text)| File { name: Some(name), text });
    sent.source.iter().map(|text| File { name: None, text }).chain(named).collect()
}

/// The id of the element for a line of the file with this index, or for the file's end.
pub fn anchor(file: usize, line: Option<u32>) -> String {
    line.map_or_else(|| format!("f{file}"), |line| format!("f{file}-{line}"))
}

/// Work that came without a code has no review.
pub fn listings(sent: &Submission, review: Option<&Review>) -> Markup {
    html! {
        h2 #source { "Source" }
        @if is_module(sent) { p.card { "A WebAssembly module." } }
        @else if review.is_some() { p.quiet { "Choose a line's number to comment on it." } }
        @for (index, file) in files(sent).iter().enumerate() {
            @if let Some(name) = file.name { h3 { (visible(name)) } }
            @match review {
                Some(review) => (review.listing(index, file)),
                None => @if !file.text.is_empty() { (source_markup(file.text, None)) },
            }
        }
    }
}

pub fn source_markup(source: &str, marked: Option<u32>) -> Markup {
    let text = visible(source);
    html! {
        pre.source tabindex="0" { @for (line, number) in text.lines().take(MOST_SHOWN_LINES).zip(1..) {
            span { @if marked == Some(number) { mark { (line) } } @else { (line) } "\n" }
        } }
        (rest(&text))
    }
}

fn rest(text: &str) -> Markup {
    html! { @if text.lines().nth(MOST_SHOWN_LINES).is_some() { p.quiet { "It goes on. Download it to see the rest." } } }
}

impl Review<'_> {
    fn listing(&self, index: usize, file: &File) -> Markup {
        let text = visible(file.text);
        let lines: Vec<(u32, _)> = (1..).zip(text.lines().take(MOST_SHOWN_LINES)).collect();
        let own: Vec<_> = self.comments.iter().filter(|comment| comment.file.as_deref() == file.name).collect();
        let shown = |line: Option<u32>| line.filter(|line| (1..=lines.len()).contains(&(*line as usize)));
        let writing_at = shown(self.writing_at.line).filter(|_| self.writing_at.file.as_deref() == file.name);
        let is_break =
            |number: u32| writing_at == Some(number) || own.iter().any(|comment| comment.line == Some(number));
        let under = |line: Option<u32>| {
            html! {
                @for comment in own.iter().filter(|comment| shown(comment.line) == line) { (comments::markup(comment)) }
                @if writing_at == line {
                    (comments::form(self.submission, &Place { file: file.name.map(Into::into), line }, lines.len()))
                }
            }
        };
        let page = link("submission", [("id", Some(self.submission)), ("file", file.name)]);
        html! {
            .listing {
                @for run in lines.split_inclusive(|(number, _)| is_break(*number)) {
                    pre tabindex="0" { @for (number, line) in run {
                        @let id = anchor(index, Some(*number));
                        // The form's own field serves the keyboard, without a stop at each line.
                        a.number id=(id) href={ (page) "&line=" (number) "#" (comments::AT_LINE) } data-line=(number) tabindex="-1" aria-hidden="true" {}
                        (line) "\n"
                    } }
                    @if let Some((last, _)) = run.last() { (under(Some(*last))) }
                }
                .general id=(anchor(index, None)) { (under(None)) }
            }
            (rest(&text))
        }
    }
}
