//! Puts each assignment on the site when it opens. The API needs none of this, since it asks the clock.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use wasmjudge_native::threads;

use super::Catalogue;
use crate::system::now;

/// One long sleep would miss a reload, a change of the clock, and the time for which a laptop was shut.
const LOOK_AT_CLOCK: Duration = Duration::from_millis(250);
const RETRY_PAUSE: Duration = Duration::from_secs(10);

impl Catalogue {
    /// Opens assignments, for ever.
    pub async fn open_on_time(self: Arc<Self>) {
        loop {
            tokio::time::sleep(LOOK_AT_CLOCK).await;
            if self.shown().next_opening.is_some_and(|opens| opens * 1000 <= now())
                && let Err(error) = self.clone().open_what_is_due().await
            {
                tracing::error!("cannot put an assignment on the site, and will try again: {error:#}");
                tokio::time::sleep(RETRY_PAUSE).await;
            }
        }
    }

    async fn open_what_is_due(self: Arc<Self>) -> Result<()> {
        let catalogue = self.clone();
        threads::spawn(async move || catalogue.publication.lock().await.open_what_is_due().await).await??;
        self.offer(&*self.publication.lock().await).await?;
        _ = self.reloads.send(true);
        tracing::info!("an assignment has opened");
        Ok(())
    }
}
