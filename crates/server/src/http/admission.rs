//! The limits on what comes in: size (413), rate (429) and room (503).

use std::num::NonZero;
use std::sync::Arc;

use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use tokio::sync::Semaphore;

use super::caller::Caller;
use super::refusal::Refusal;
use crate::db::Database;
use crate::db::queue::Owner;

/// Without a roster a whole class may share one address, which so gets this many students' allowance.
const STUDENTS_AT_AN_ADDRESS: NonZero<u32> = NonZero::new(100).unwrap();
/// How many requests of the largest size may be in memory at once.
const LARGEST_AT_ONCE: usize = 16;
const MOST_IDLE_ADDRESSES: usize = 10_000;

pub struct Admission {
    pub queue: u32,
    rate: NonZero<u32>,
    students: DefaultKeyedRateLimiter<String>,
    addresses: DefaultKeyedRateLimiter<String>,
    pub request_bytes: usize,
    /// One permit for each byte.
    pub upload_room: Arc<Semaphore>,
}

impl Admission {
    pub fn new(rate: NonZero<u32>, queue: u32, request_bytes: usize) -> Self {
        Self {
            queue,
            rate,
            students: RateLimiter::keyed(Quota::per_minute(rate)),
            addresses: RateLimiter::keyed(Quota::per_minute(rate.saturating_mul(STUDENTS_AT_AN_ADDRESS))),
            request_bytes,
            upload_room: Semaphore::new(request_bytes * LARGEST_AT_ONCE).into(),
        }
    }

    /// Takes one submission from a caller's allowance, and says whose share of the workers it uses.
    pub fn admit(&self, caller: &Caller) -> Result<Owner, Refusal> {
        let most_in_all = self.queue;
        let (name, limiter, rate) = match caller {
            Caller::Operator => {
                return Ok(Owner { name: "operator".into(), shared: true, most_pending: u32::MAX, most_in_all });
            }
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
        Ok(Owner { name, shared: caller.student_id().is_none(), most_pending: rate.get(), most_in_all })
    }

    /// Why the queue did not take a submission.
    pub async fn no_room_for(&self, owner: &Owner, database: &Database) -> Refusal {
        match database.backlog().await {
            Ok(backlog) if backlog.new < self.queue.into() && owner.most_pending < self.queue => {
                Refusal::too_many(format!("You have {} submissions waiting already.", owner.most_pending), 5)
            }
            _ => Refusal::busy("The queue is full. Try again shortly."),
        }
    }
}
