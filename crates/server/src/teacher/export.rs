//! The whole gradebook as a file.

use std::ops::Range;

use axum::extract::{Query, State};
use axum::response::Response;

use super::layout::{self, ErrorPage};
use super::people::Details;
use super::selection::Selection;
use crate::db::grades::Tally;
use crate::http::AppState;
use crate::http::refusal::Refusal;
use crate::marks::gradebook::{Gradebook, Row};
use crate::spreadsheet::{cell, points};
use crate::system::timestamp;

/// One column of the file.
struct Field<'a> {
    title: String,
    value: Box<dyn Fn(&Row) -> String + 'a>,
}

fn field<'a>(title: impl Into<String>, value: impl Fn(&Row) -> String + 'a) -> Field<'a> {
    Field { title: title.into(), value: Box::new(value) }
}

pub async fn grades_csv(State(app): AppState, Query(selection): Query<Selection>) -> Result<Response, ErrorPage> {
    let book = Gradebook::read(&app.database, &app.catalogue.shown()).await?;
    let mut fields = people(&book, selection.columns(&book)?);
    fields.extend(selection.columns(&book)?.flat_map(|index| results(&book, index)));
    // These come after the others, so that setting a first assignment moves no column.
    if book.has_marks {
        fields.extend(marks(&book, &selection)?);
    }
    if book.rows.iter().any(Row::is_removed) {
        fields.push(field("roster", |row| cell(row.is_removed().then_some("removed"))));
    }
    let titles: Vec<_> = fields.iter().map(|field| field.title.clone()).collect();
    let lines = selection.rows(&book).into_iter().map(|row| fields.iter().map(|field| (field.value)(row)).collect());
    Ok(layout::download_csv("grades.csv", [titles].into_iter().chain(lines)))
}

/// The counts are of the problems in these columns.
fn people(book: &Gradebook, Range { start, end }: Range<usize>) -> Vec<Field<'_>> {
    let details = Details::of(book.rows.iter().map(|row| &row.student));
    let mut fields = vec![field("id", |row| row.student.id.clone()), field("name", |row| row.student.name.clone())];
    fields.extend(
        details
            .pick(field("email", |row| row.student.email.clone()), field("section", |row| row.student.section.clone())),
    );
    fields.push(field("solved", move |row| {
        row.cells[start..end].iter().filter(|cell| cell.is_solved).count().to_string()
    }));
    fields.push(field("disagreements", move |row| {
        row.cells[start..end].iter().map(|cell| cell.disputed).sum::<i64>().to_string()
    }));
    fields
}

/// The best verdict on one problem and, if it is scored, the score.
fn results(book: &Gradebook, index: usize) -> Vec<Field<'_>> {
    let column = &book.columns[index];
    let (id, removed) = (&column.id, if column.is_removed { " (removed)" } else { "" });
    let best = |tally: &Tally| tally.best.as_ref().map(|best| best.grade);
    let mut fields =
        vec![field(format!("{id}{removed}"), move |row| cell(best(&row.cells[index]).map(|it| it.verdict)))];
    let score = move |tally: &Tally| best(tally).and_then(|best| best.score);
    if book.column(index).any(|tally| score(tally).is_some()) {
        fields.push(field(format!("{id} score{removed}"), move |row| cell(score(&row.cells[index]).map(points))));
    }
    fields
}

fn marks<'a>(book: &'a Gradebook, selection: &Selection) -> Result<Vec<Field<'a>>, Refusal> {
    let is_whole = selection.group(book)?.is_none();
    let mut fields = Vec::from_iter(is_whole.then(|| field("total", |row| book.total(row).to_string())));
    for group in selection.summed(book)? {
        fields.push(field(format!("{} total", group.title()), |row| cell(row.mark_on(group))));
        for index in group.columns.clone() {
            let id = &book.columns[index].id;
            let time = move |row: &Row| cell(row.marks[index].counted.map(|counted| timestamp(counted.submitted_at)));
            fields.push(field(format!("{id} mark"), move |row| cell(row.marks[index].points)));
            fields.push(field(format!("{id} submitted"), time));
            fields.push(field(format!("{id} late"), move |row| cell(row.marks[index].is_late().then_some("late"))));
        }
    }
    Ok(fields)
}
