//! The limits on what comes in: size (413), rate (429) and room (503).

use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use bytes::Bytes;
use futures::StreamExt;
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::App;
use super::caller::Caller;
use super::refusal::Refusal;
use crate::Options;
use crate::db::queue::Owner;

/// Without a roster a whole class may share one address, which so gets this many students' allowance.
const STUDENTS_AT_AN_ADDRESS: NonZero<u32> = NonZero::new(100).unwrap();
/// How many requests of the largest size may be in memory at once.
const LARGEST_AT_ONCE: usize = 16;
/// A request that is too large is read on to this many times the limit, so that its sender gets to hear why.
const DRAINED_TIMES: usize = 8;
const UPLOAD_PATIENCE: Duration = Duration::from_secs(120);
const MOST_IDLE_ADDRESSES: usize = 10_000;

pub struct Admission {
    pub queue: u32,
    rate: NonZero<u32>,
    students: DefaultKeyedRateLimiter<String>,
    addresses: DefaultKeyedRateLimiter<String>,
    request_bytes: usize,
    /// One permit for each byte.
    upload_room: Arc<Semaphore>,
}

impl Admission {
    pub fn new(options: &Options) -> Self {
        Self {
            queue: options.queue,
            rate: options.rate,
            students: RateLimiter::keyed(Quota::per_minute(options.rate)),
            addresses: RateLimiter::keyed(Quota::per_minute(options.rate.saturating_mul(STUDENTS_AT_AN_ADDRESS))),
            request_bytes: options.request_bytes,
            upload_room: Semaphore::new(options.request_bytes * LARGEST_AT_ONCE).into(),
        }
    }

    /// Takes one submission from a caller's allowance, and says whose share of the workers it uses.
    pub fn admit(&self, caller: &Caller) -> Result<Owner, Refusal> {
        let (name, limiter, rate) = match caller {
            Caller::Operator => return Ok(Owner { name: "operator".into(), shared: true, most_pending: u32::MAX }),
            Caller::Student(student) => (format!("student {}", student.id), &self.students, self.rate),
            Caller::Visitor(address) => {
                if self.addresses.len() > MOST_IDLE_ADDRESSES {
                    self.addresses.retain_recent();
                }
                (format!("address {address}"), &self.addresses, self.rate.saturating_mul(STUDENTS_AT_AN_ADDRESS))
            }
        };
        limiter.check_key(&name).map_err(|until| {
            let seconds = until.wait_time_from(limiter.clock().now()).as_secs() + 1;
            Refusal::too_many(format!("The limit is {rate} submissions a minute. Try again in {seconds} s."), seconds)
        })?;
        Ok(Owner { name, shared: caller.student_id().is_none(), most_pending: rate.get() })
    }
}

impl App {
    /// Why the queue did not take a submission.
    pub async fn no_room_for(&self, owner: &Owner) -> Refusal {
        match self.database.backlog().await {
            Ok(backlog) if backlog.new < self.admission.queue.into() && owner.most_pending < self.admission.queue => {
                Refusal::too_many(format!("You have {} submissions waiting already.", owner.most_pending), 5)
            }
            _ => Refusal::busy("The queue is full. Try again shortly."),
        }
    }
}

/// A request's body, which counts against the memory for all uploads until it is dropped.
pub struct Upload {
    pub bytes: Bytes,
    _room: Option<OwnedSemaphorePermit>,
}

impl FromRequest<Arc<App>> for Upload {
    type Rejection = Refusal;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Self, Refusal> {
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
            Ok(Self { bytes: bytes.into(), _room: room })
        };
        let too_slow =
            |_| Refusal::new(StatusCode::REQUEST_TIMEOUT, "too_slow", "The request took too long to arrive.");
        tokio::time::timeout(UPLOAD_PATIENCE, read).await.map_err(too_slow)?
    }
}
