//! The gradebook as a table.

use maud::{Markup, html};

use super::layout::{self, link};
use super::selection::Selection;
use super::{extensions, people};
use crate::db::students::Student;
use crate::http::refusal::Refusal;
use crate::marks::gradebook::{Column, Gradebook, Group, Row};
use crate::marks::mark::Mark;

/// A browser is slow to lay out a larger table.
const MOST_CELLS: usize = 12_000;
const LEAST_ROWS: usize = 50;

/// What one column of the table shows.
enum Part<'a> {
    Total,
    Solved,
    Sum(&'a Group),
    /// The index of one of the gradebook's columns.
    Problem(usize),
}

pub fn grid(book: &Gradebook, selection: &Selection) -> Result<Markup, Refusal> {
    let (parts, rows) = (parts(book, selection)?, selection.rows(book));
    let (skip, page_length) = (selection.skip.min(rows.len()), (MOST_CELLS / parts.len()).max(LEAST_ROWS));
    let groups = selection.group(book)?.map_or_else(|| book.groups.iter().collect(), |group| vec![group]);
    let end = rows.len().min(skip + page_length);
    Ok(html! {
        .scroll tabindex="0" role="region" aria-label="Results" { table.grid.pinned {
            thead { tr {
                th scope="col" { "Student" }
                @for part in &parts { th.sum[part.is_sum()] scope="col" { (part.heading(book)) } }
            } }
            tbody { @for row in &rows[skip..end] { tr {
                th.name scope="row" { (name(row)) (extended(row, &groups)) }
                @for part in &parts { td.sum[part.is_sum()] { (part.cell(book, row)) } }
            } } }
            tfoot { tr {
                th scope="row" { "Solved by" }
                @for part in &parts { td { @if let Part::Problem(index) = part {
                    a href=(link("progress", [("problem", &book.columns[*index].id)])) title="Where the class is stuck" {
                        (rows.iter().filter(|row| row.cells[*index].is_solved).count())
                    }
                } } }
            } }
        } }
        @if rows.is_empty() { p { "No student matches." } }
        @if end - skip < rows.len() {
            p.pages {
                "Students " (end.min(skip + 1)) " to " (end) " of " (rows.len())
                @if skip > 0 { a.button href=(selection.link_from(skip.saturating_sub(page_length))) { "Previous" } }
                @if end < rows.len() { a.button href=(selection.link_from(end)) { "Next" } }
            }
        }
    })
}

fn parts<'a>(book: &'a Gradebook, selection: &Selection) -> Result<Vec<Part<'a>>, Refusal> {
    let is_whole = selection.group(book)?.is_none();
    let mut parts = Vec::from_iter(is_whole.then_some(if book.has_marks { Part::Total } else { Part::Solved }));
    let mut summed = selection.summed(book)?;
    // The sum of the only section would repeat the total.
    if !book.has_marks || (is_whole && summed.len() == 1) {
        summed.clear();
    }
    for index in selection.columns(book)? {
        parts.extend(summed.iter().find(|group| group.columns.start == index).map(|group| Part::Sum(group)));
        parts.push(Part::Problem(index));
    }
    Ok(parts)
}

impl Part<'_> {
    fn is_sum(&self) -> bool {
        matches!(self, Self::Total | Self::Sum(_))
    }

    fn heading(&self, book: &Gradebook) -> Markup {
        html! { @match self {
            Self::Total => { "Total" (out_of(book.out_of())) }
            Self::Solved => "Solved",
            Self::Sum(group) => { (group.title()) (out_of(group.out_of())) }
            Self::Problem(index) => {
                @let Column { id, title, former_ids, is_removed, out_of: points } = &book.columns[*index];
                a href=(link("submissions", [("problem", id)])) { (title) }
                @if *is_removed { " " span.badge.plain { "removed" } }
                @if !former_ids.is_empty() { " " span.quiet { "was " (former_ids.join(", ")) } }
                @if let Some(group) = book.group_of(*index) {
                    @if !group.is_open { " " span.badge.plain { "not open" } }
                    @else if !group.counts { " " span.badge.plain { "practice" } }
                    @else if book.has_marks { (out_of(*points)) }
                }
            }
        } }
    }

    fn cell(&self, book: &Gradebook, row: &Row) -> Markup {
        html! { @match self {
            Self::Solved => (row.solved()),
            Self::Total => (book.total(row)),
            Self::Sum(group) => @if let Some(mark) = row.mark_on(group) { (mark) },
            Self::Problem(index) => (result(book, row, *index)),
        } }
    }
}

fn out_of(points: f64) -> Markup {
    html! { " " span.quiet.out-of { "of " (points) } }
}

fn name(row: &Row) -> Markup {
    let Student { id, name, .. } = &row.student;
    html! {
        a href=(link(if id.is_empty() { "submissions" } else { "marks" }, [("student", id)])) { (name) }
        (people::particulars(&row.student))
        @if row.is_removed() { " " span.badge.plain { "removed" } }
    }
}

/// Marks a student who was given more on any of these sections.
fn extended(row: &Row, groups: &[&Group]) -> Markup {
    let given = groups.iter().filter_map(|group| Some((group.title(), row.adjustments.extension_of(&group.section)?)));
    let given: Vec<_> = given.collect();
    html! { @if !given.is_empty() {
        @let details = given.iter().map(|(title, extension)| format!("{title}: {}", extensions::in_words(*extension)));
        " " span.badge.plain title=(details.collect::<Vec<_>>().join("; ")) {
            @if given.iter().any(|(_, extension)| extension.seconds > 0) { "more time" } @else { "more submissions" }
        }
    } }
}

fn result(book: &Gradebook, row: &Row, index: usize) -> Markup {
    let (tally, mark) = (&row.cells[index], row.marks[index]);
    let is_marked = mark.is_overridden || (book.has_marks && book.group_of(index).is_some_and(|group| group.counts));
    html! {
        @if is_marked { (points(mark)) " " }
        @if tally.tries > 0 {
            a href=(link("submissions", [("student", &row.student.id), ("problem", &book.columns[index].id)])) {
                @match &tally.best {
                    Some(best) => (layout::badge(best.grade.verdict, best.grade.score)),
                    None => span.badge.plain { "being judged" },
                }
                " " span.quiet { "×" (tally.tries) }
                @if tally.disputed > 0 { " " span.flag title="The browser reported another result" { "≠" } }
            }
            (layout::late(mark.is_late()))
        }
    }
}

pub fn points(mark: Mark) -> Markup {
    html! {
        @if let Some(points) = mark.points { strong { (points) } }
        @if mark.is_overridden { span title="Set by staff" { "*" } }
    }
}
