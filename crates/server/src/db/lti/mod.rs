//! What is stored about course platforms.

pub mod accounts;
pub mod courses;
pub mod line_items;
pub mod platforms;
pub mod scores;
mod tokens;

fn new_id() -> String {
    uuid::Uuid::new_v4().to_string()
}

/// Whether text from a request can be one of those ids. Postgres fails on some that cannot.
fn is_id(text: &str) -> bool {
    uuid::Uuid::try_parse(text).is_ok()
}
