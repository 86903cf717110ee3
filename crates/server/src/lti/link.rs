//! The link in a course that a launch came from.

use super::claims::{Claims, Titled};
use super::registration::LONGEST_ADDRESS;
use super::target::Target;
use crate::http::App;

#[derive(Clone)]
pub struct Link {
    pub target: Target,
    title: String,
    /// The address of its column in the gradebook.
    pub line_item: Option<String>,
}

impl Link {
    /// Nothing if it names a target that this server does not have.
    pub async fn of(app: &App, claims: &Claims) -> anyhow::Result<Option<Self>> {
        let target = match claims.target_id() {
            Some(id) => app.database.target(id).await?,
            None => Some(Target::Site),
        };
        let title = claims.resource_link.as_ref().map(Titled::title).unwrap_or_default();
        let is_sound = |address: &&str| address.len() <= LONGEST_ADDRESS && !address.contains(char::is_control);
        let line_item = claims.line_item().filter(is_sound).map(String::from);
        Ok(target.map(|target| Self { target, title, line_item }))
    }

    pub async fn note_line_item(&self, app: &App, course: &str) -> anyhow::Result<()> {
        let Some(address) = &self.line_item else { return Ok(()) };
        app.database.note_line_item(course, address, &self.title, &self.target).await
    }
}
