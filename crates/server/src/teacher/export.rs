//! The grades as a file.

use axum::extract::State;
use axum::response::Response;

use super::layout::{self, ErrorPage};
use super::people::Details;
use crate::db::grades::Tally;
use crate::http::AppState;
use crate::marks::gradebook::{Gradebook, Row};
use crate::spreadsheet::{cell, points};

pub async fn grades_csv(State(app): AppState) -> Result<Response, ErrorPage> {
    let book = Gradebook::read(&app.database, &app.catalogue.shown()).await?;
    let details = Details::of(book.rows.iter().map(|row| &row.student));
    let has_score = |tally: &Tally| tally.best.as_ref().is_some_and(|best| best.grade.score.is_some());
    let scored: Vec<_> = (0..book.columns.len()).map(|index| book.column(index).any(has_score)).collect();
    let has_removed = book.rows.iter().any(Row::is_removed);

    let leading = ["id", "name"].into_iter().chain(details.titles()).chain(["solved", "disagreements"]);
    let mut titles: Vec<_> = leading.map(String::from).collect();
    for (column, scored) in book.columns.iter().zip(&scored) {
        let mark = if column.is_removed { " (removed)" } else { "" };
        titles.push(format!("{}{mark}", column.id));
        titles.extend(scored.then(|| format!("{} score{mark}", column.id)));
    }
    titles.extend(has_removed.then(|| "roster".into()));
    let line = |row: &Row| {
        let mut line = vec![row.student.id.clone(), row.student.name.clone()];
        line.extend(details.cells(&row.student));
        line.extend([row.solved().to_string(), row.disputed().to_string()]);
        for (best, scored) in row.cells.iter().map(|tally| tally.best.as_ref().map(|best| best.grade)).zip(&scored) {
            line.push(cell(best.map(|best| best.verdict)));
            line.extend(scored.then(|| cell(best.and_then(|best| best.score).map(points))));
        }
        line.extend(has_removed.then(|| if row.is_removed() { "removed".into() } else { String::new() }));
        line
    };
    Ok(layout::download_csv("grades.csv", [titles].into_iter().chain(book.rows.iter().map(line))))
}
