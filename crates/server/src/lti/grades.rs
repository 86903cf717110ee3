//! Keeps the platforms' gradebooks up to date. It is one task, so a score never changes while it is being sent.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use tokio::sync::broadcast::error::TryRecvError;

use super::score_service::{Failure, ScoreService};
use crate::db::lti::platforms::Platform;
use crate::db::lti::scores::{Change, Unsent};
use crate::http::App;
use crate::marks;
use crate::system::now;

/// Workers on other machines change marks too, so the database is asked.
const LOOK_EVERY: Duration = Duration::from_millis(500);
const PAUSE_AFTER_FAULT: Duration = Duration::from_secs(5);
const BATCH: i64 = 200;
/// After this long a slow platform lets the others, and new marks, have their turn.
const LONGEST_TURN: Duration = Duration::from_secs(10);
/// Moodle refuses a score that is not dated at least a second after it stored the last one.
const BETWEEN_SCORES_MILLISECONDS: i64 = 1100;
const FIRST_RETRY_MILLISECONDS: i64 = 2000;
const LONGEST_RETRY_MILLISECONDS: i64 = 3_600_000;
/// They take about a week.
const MOST_ATTEMPTS: i64 = 180;

/// Runs for ever.
pub async fn send_grades(app: Arc<App>) {
    let mut reloads = app.catalogue.reloads.subscribe();
    // The points may have been edited while the server was not running.
    let mut sender = Sender { app, services: HashMap::new(), terms_may_differ: true };
    loop {
        while !matches!(reloads.try_recv(), Err(TryRecvError::Empty | TryRecvError::Closed)) {
            sender.terms_may_differ = true;
        }
        match sender.take_a_turn().await {
            Ok(()) => tokio::time::sleep(LOOK_EVERY).await,
            Err(error) => {
                tracing::error!("cannot send grades to platforms, and will try again: {error:#}");
                tokio::time::sleep(PAUSE_AFTER_FAULT).await;
            }
        }
    }
}

struct Sender {
    app: Arc<App>,
    /// By the platform's id.
    services: HashMap<String, ScoreService>,
    terms_may_differ: bool,
}

impl Sender {
    async fn take_a_turn(&mut self) -> Result<()> {
        let app = &self.app;
        let platforms = app.database.platforms().await?;
        if platforms.is_empty() {
            app.lti.launched.notified().await;
            return Ok(());
        }
        if self.terms_may_differ {
            app.database.note_that_all_marks_may_differ().await?;
            self.terms_may_differ = false;
        }
        for change in app.database.changes_of_marks(BATCH).await? {
            queue_scores(app, &change).await?;
        }
        for platform in &platforms {
            send_what_is_due(app, platform, self.services.entry(platform.id.clone()).or_default()).await?;
        }
        Ok(())
    }
}

async fn queue_scores(app: &App, change: &Change) -> Result<()> {
    let items = app.database.line_items_of(&change.student).await?;
    let mut scores = Vec::new();
    if !items.is_empty() {
        let shown = app.catalogue.shown();
        let marks = marks::of_student(&app.database, &shown, &change.student).await?;
        scores.extend(
            items.iter().filter_map(|item| Some((item.id.as_str(), item.target.find(&shown)?.score_in(&marks)?))),
        );
    }
    app.database.queue_scores(change, &scores).await
}

async fn send_what_is_due(app: &App, platform: &Platform, service: &mut ScoreService) -> Result<()> {
    let (start, due) = (Instant::now(), app.database.due_scores(&platform.id, BATCH).await?);
    for (index, score) in due.iter().enumerate().take_while(|_| start.elapsed() < LONGEST_TURN) {
        match service.send(&platform.registration, &app.lti.key, score).await {
            Ok(()) => app.database.note_score_sent(score, now() + BETWEEN_SCORES_MILLISECONDS).await?,
            Err(Failure::Score(error)) => put_off(app, platform, &due[index..=index], &error).await?,
            Err(Failure::Platform(error)) => return put_off(app, platform, &due[index..], &error).await,
        }
    }
    Ok(())
}

async fn put_off(app: &App, platform: &Platform, scores: &[Unsent], error: &anyhow::Error) -> Result<()> {
    let error = format!("{error:#}");
    tracing::warn!(platform = platform.registration.name, count = scores.len(), "cannot send grades: {error}");
    for score in scores {
        app.database
            .note_score_failed(score, &error, pause_after(score.attempts + 1).map(|pause| now() + pause))
            .await?;
    }
    Ok(())
}

/// In milliseconds, after this many failed attempts. After the last there is none.
fn pause_after(attempts: i64) -> Option<i64> {
    let doubled = FIRST_RETRY_MILLISECONDS << (attempts - 1).min(20);
    (attempts < MOST_ATTEMPTS).then_some(doubled.min(LONGEST_RETRY_MILLISECONDS))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn retries_slow_down_to_one_an_hour_and_end_after_a_week() {
        let pauses: Vec<_> = (1..).map_while(pause_after).collect();
        assert_eq!(pauses[..3], [2000, 4000, 8000]);
        assert_eq!(pauses.last(), Some(&3_600_000));
        assert_eq!(pauses.iter().sum::<i64>() / 86_400_000, 7);
    }
}
