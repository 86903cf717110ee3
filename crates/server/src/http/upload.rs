//! Reads a request's body, within the limits on its size and on all bodies together.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use bytes::Bytes;
use futures::StreamExt;
use tokio::sync::OwnedSemaphorePermit;

use super::App;
use super::refusal::Refusal;
use crate::system::now;

/// A request that is too large is read on to this many times the limit, so that its sender gets to hear why.
const DRAINED_TIMES: usize = 8;
const UPLOAD_TIMEOUT: Duration = Duration::from_secs(120);

/// When the server had a request's head, in milliseconds since 1970.
#[derive(Clone, Copy)]
pub struct Received(pub i64);

/// A request's body, which counts against the memory for all uploads until it is dropped.
pub struct Upload {
    pub bytes: Bytes,
    /// When all of it had come, less the time for which the server itself kept it waiting.
    pub arrived_at: i64,
    _room: Option<OwnedSemaphorePermit>,
}

impl FromRequest<Arc<App>> for Upload {
    type Rejection = Refusal;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Self, Refusal> {
        let began = now();
        let kept_waiting = request.extensions().get().map_or(0, |Received(at)| began - at);
        let (most, mut chunks) = (app.admission.request_bytes, request.into_body().into_data_stream());
        let read = async {
            let (mut bytes, mut room, mut size) = (Vec::new(), None::<OwnedSemaphorePermit>, 0);
            while size <= most * DRAINED_TIMES
                && let Some(chunk) = chunks.next().await
            {
                let chunk = chunk.map_err(|_| Refusal::bad_request("The request broke off."))?;
                size += chunk.len();
                if size > most {
                    (bytes, room) = Default::default();
                    continue;
                }
                // Room is taken as bytes arrive, so that promising a large body holds none.
                let permit = app.admission.upload_room.clone().try_acquire_many_owned(chunk.len() as u32);
                let permit = permit.map_err(|_| Refusal::busy("Too much is being sent at once. Try again shortly."))?;
                match &mut room {
                    Some(held) => held.merge(permit),
                    None => room = Some(permit),
                }
                bytes.extend_from_slice(&chunk);
            }
            if size > most {
                let error = format!("The request is larger than the limit of {} MiB.", most >> 20);
                return Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, "too_large", error));
            }
            Ok(Self { bytes: bytes.into(), arrived_at: now() - kept_waiting, _room: room })
        };
        let too_slow =
            |_| Refusal::new(StatusCode::REQUEST_TIMEOUT, "too_slow", "The request took too long to arrive.");
        tokio::time::timeout(UPLOAD_TIMEOUT, read).await.map_err(too_slow)?
    }
}
