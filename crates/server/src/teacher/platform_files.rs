//! Each assignment's marks, in the files that course platforms import.

use axum::extract::{Query, State};
use axum::response::Response;

use super::layout::{self, ErrorPage};
use super::selection::Selection;
use crate::db::students::Student;
use crate::http::AppState;
use crate::marks::gradebook::{Gradebook, Group, Row};
use crate::marks::mark::rounded;
use crate::spreadsheet::cell;

/// Canvas knows a gradebook by exactly these, in this order.
const CANVAS_TITLES: [&str; 5] = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"];

/// One student whom Moodle does not know makes it refuse the whole file.
fn enrolled<'a>(book: &'a Gradebook, selection: &Selection) -> impl Iterator<Item = &'a Row> {
    selection.rows(book).into_iter().filter(|row| row.student.code.is_some())
}

fn line<const N: usize>(leading: [&str; N], groups: &[&Group], value: impl Fn(&Group) -> String) -> Vec<String> {
    leading.into_iter().map(String::from).chain(groups.iter().map(|group| value(group))).collect()
}

/// Marks are in per cent, since Moodle's new grade items are out of 100, and it imports no higher mark.
pub async fn moodle_csv(State(app): AppState, Query(selection): Query<Selection>) -> Result<Response, ErrorPage> {
    let book = Gradebook::read(&app.database, &app.catalogue.shown()).await?;
    let mut groups = selection.summed(&book)?;
    groups.retain(|group| group.out_of() > 0.0);
    let titles = line(["ID number", "Email address", "Name"], &groups, |group| group.title().into());
    let students = enrolled(&book, &selection).map(|row| {
        let per_cent = |group: &Group| row.mark_on(group).map(|mark| rounded(100.0 * mark / group.out_of()).min(100.0));
        line([&row.student.id, &row.student.email, &row.student.name], &groups, |group| cell(per_cent(group)))
    });
    Ok(layout::download_csv("moodle.csv", [titles].into_iter().chain(students)))
}

/// Canvas looks for a student by each id in turn, and then by name. `ID` stays empty, since any number there would be
/// taken for one of its own.
pub async fn canvas_csv(State(app): AppState, Query(selection): Query<Selection>) -> Result<Response, ErrorPage> {
    let book = Gradebook::read(&app.database, &app.catalogue.shown()).await?;
    let groups = selection.summed(&book)?;
    let titles = line(CANVAS_TITLES, &groups, |group| group.title().into());
    let possible = line(["Points Possible", "", "", "", ""], &groups, |group| group.out_of().to_string());
    let students = enrolled(&book, &selection).map(|row| {
        let Student { id, name, email, section, .. } = &row.student;
        let login = if id == name { email } else { id };
        line([name, "", id, login, section], &groups, |group| cell(row.mark_on(group)))
    });
    Ok(layout::download_csv("canvas.csv", [titles, possible].into_iter().chain(students)))
}
