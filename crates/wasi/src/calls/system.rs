//! Arguments, clocks, sleep and random bytes.

use rand_chacha::rand_core::Rng;
use wasmjudge_inspect::Recorder;
use wasmjudge_meter::cost::FUEL_PER_SECOND;

use super::metadata::words;
use crate::abi::Errno;
use crate::memory::{Buffer, GuestMemory};
use crate::process::EPOCH_NANOS;
use crate::{Process, Request};

const REALTIME: u64 = 0;
const MONOTONIC: u64 = 1;
const PROCESS_TIME: u64 = 2;
const THREAD_TIME: u64 = 3;

/// Programs seed their generators from the clocks, so each run starts at another moment of one year.
const REALTIME_SPREAD_NANOS: u64 = 365 * 24 * 3600 * 1_000_000_000;
/// Interpreters count from a reading in their snapshot, so this clock starts within a millisecond of zero.
const MONOTONIC_SPREAD_NANOS: u64 = 1_000_000;

const REPLAYED_READING_NANOS: u64 = 1_000_000;

const SUBSCRIPTION_BYTES: usize = 48;
const MOST_SUBSCRIPTIONS: u64 = 4096;
const CLOCK_EVENT: u64 = 0;
const READ_EVENT: u64 = 1;
const WRITE_EVENT: u64 = 2;
const ABSOLUTE_TIME: u64 = 1;

/// Making a random byte costs as much as copying this many.
const RANDOM_BYTE_WEIGHT: u64 = 16;
const RANDOM_BLOCK_BYTES: usize = 4096;

pub(super) fn put_sizes(guest: &mut GuestMemory, strings: &[String], count: u64, bytes: u64) -> Result<(), Errno> {
    guest.put_u32(count, strings.len())?;
    guest.put_u32(bytes, strings.iter().map(|string| string.len() + 1).sum())
}

impl Process {
    pub(super) fn put_strings(
        &mut self,
        guest: &mut GuestMemory,
        choose: fn(&Request) -> &Vec<String>,
        pointers_address: u64,
        text_address: u64,
    ) -> Result<(), Errno> {
        let (mut pointers, mut text) = (Vec::new(), Vec::new());
        for string in choose(&self.request) {
            pointers.extend(((text_address + text.len() as u64) as u32).to_le_bytes());
            text.extend(string.bytes().chain([0]));
        }
        self.charge_bytes(text.len() as u64);
        guest.put(pointers_address, &pointers)?;
        guest.put(text_address, &text)
    }

    /// Nanoseconds on one of the four clocks. They all run on fuel; two also count sleep.
    pub(super) fn clock(&self, id: u64) -> Result<u64, Errno> {
        let is_frozen = self.request.frozen_clock || self.is_replayed();
        let used = if is_frozen { 0 } else { self.request.limits.fuel - self.fuel };
        let computing = (u128::from(used) * 1_000_000_000 / u128::from(FUEL_PER_SECOND)) as u64;
        let computing = computing + self.clock_readings * REPLAYED_READING_NANOS;
        let since = |start: u64| start.saturating_add(computing).saturating_add(self.slept_nanos);
        match id {
            REALTIME => Ok(since(EPOCH_NANOS + self.request.seed % REALTIME_SPREAD_NANOS)),
            MONOTONIC => Ok(since(self.request.seed % MONOTONIC_SPREAD_NANOS)),
            PROCESS_TIME | THREAD_TIME => Ok(computing),
            _ => Err(Errno::Invalid),
        }
    }

    /// Replays use more or less fuel for the same steps, so there the clocks move on only when they are read.
    pub(super) fn read_clock(&mut self, id: u64) -> Result<u64, Errno> {
        self.clock_readings += u64::from(self.is_replayed());
        self.clock(id)
    }

    fn is_replayed(&self) -> bool {
        self.recorder.as_ref().is_some_and(Recorder::is_replayed)
    }

    pub(super) fn now(&self) -> u64 {
        self.clock(REALTIME).unwrap_or(EPOCH_NANOS)
    }

    /// `poll_oneoff`. Descriptors always count as ready; with none, the clock jumps to the first
    /// timeout. Returns the number of events.
    pub(super) fn poll(
        &mut self,
        guest: &mut GuestMemory,
        input: u64,
        output: u64,
        count: u64,
    ) -> Result<usize, Errno> {
        if !(1..=MOST_SUBSCRIPTIONS).contains(&count) {
            return Err(Errno::Invalid);
        }
        self.charge_items(count);
        let subscriptions = guest.get(input, count * SUBSCRIPTION_BYTES as u64)?;
        let mut events = Vec::new();
        for subscription in subscriptions.as_chunks::<SUBSCRIPTION_BYTES>().0 {
            let [userdata, kind, id, timeout, _precision, flags] =
                std::array::from_fn(|word| u64::from_le_bytes(subscription.as_chunks().0[word]));
            let (kind, id) = (kind & 0xff, id & 0xffff_ffff);
            let delay = match kind {
                CLOCK_EVENT if flags & ABSOLUTE_TIME != 0 => self.clock(id).map(|now| timeout.saturating_sub(now)),
                CLOCK_EVENT => self.clock(id).map(|_| timeout),
                READ_EVENT | WRITE_EVENT => self.descriptors.get(id, 0).map(|_| 0),
                _ => return Err(Errno::Invalid),
            };
            let errno = delay.err().map_or(0, |errno| errno as u64);
            let available = u64::from(kind != CLOCK_EVENT);
            events.push((delay.unwrap_or(0), words::<4, 32>([userdata, errno | kind << 16, available, 0])));
        }
        let soonest = events.iter().map(|(delay, _)| *delay).min().unwrap_or(0);
        self.slept_nanos = self.slept_nanos.saturating_add(soonest);
        let fired: Vec<_> = events.into_iter().filter(|(delay, _)| *delay == soonest).map(|(_, event)| event).collect();
        guest.put(output, fired.as_flattened())?;
        Ok(fired.len())
    }

    pub(super) fn fill_with_random(&mut self, guest: &mut GuestMemory, buffer: Buffer) -> Result<(), Errno> {
        self.charge_bytes(buffer.length as u64 * RANDOM_BYTE_WEIGHT);
        let mut block = vec![0; buffer.length.min(RANDOM_BLOCK_BYTES)];
        for start in (0..buffer.length).step_by(RANDOM_BLOCK_BYTES) {
            let part = &mut block[..(buffer.length - start).min(RANDOM_BLOCK_BYTES)];
            self.random.fill_bytes(part);
            guest.put(u64::from(buffer.address) + start as u64, part)?;
        }
        Ok(())
    }
}
