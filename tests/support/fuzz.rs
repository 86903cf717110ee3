//! Runs a check on seeded random inputs, for the fuzz tests of several crates.
//!
//! By default a test tries a fixed few. `WASMJUDGE_FUZZ_SECONDS=600` makes it go on for that long, and
//! `WASMJUDGE_FUZZ_SEED=N` starts it at the input that a failure named.

#![allow(dead_code, reason = "each test uses a part")]

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

/// An input takes milliseconds, so even on a busy machine this much means a hang.
const TIMEOUT: Duration = Duration::from_secs(120);

pub fn run(quick_inputs: u64, mut check: impl FnMut(&mut Random)) {
    let setting = |name| std::env::var(name).ok().map(|value| value.parse::<u64>().expect(name));
    let (first, seconds) = (setting("WASMJUDGE_FUZZ_SEED").unwrap_or(0), setting("WASMJUDGE_FUZZ_SECONDS"));
    let (announce, seeds) = channel();
    std::thread::spawn(move || {
        let mut seed = first;
        loop {
            match seeds.recv_timeout(TIMEOUT) {
                Ok(next) => seed = next,
                Err(RecvTimeoutError::Disconnected) => return,
                Err(RecvTimeoutError::Timeout) => {
                    // The test harness would hold back `eprintln!` until the test ends.
                    _ = std::io::Write::write_fmt(&mut std::io::stderr(), format_args!("seed {seed} hangs\n"));
                    std::process::exit(1);
                }
            }
        }
    });
    let (start, mut seed, mut slowest) = (Instant::now(), first, (Duration::ZERO, first));
    while seconds.map_or(seed - first < quick_inputs, |seconds| start.elapsed().as_secs() < seconds) {
        announce.send(seed).unwrap();
        let began = Instant::now();
        let result = catch_unwind(AssertUnwindSafe(|| check(&mut Random(seed))));
        assert!(result.is_ok(), "failed with WASMJUDGE_FUZZ_SEED={seed}");
        slowest = slowest.max((began.elapsed(), seed));
        seed += 1;
    }
    println!("{} inputs; the slowest took {:.2?}, with seed {}", seed - first, slowest.0, slowest.1);
}

/// SplitMix64, so that a seed means the same input in every version of every library.
pub struct Random(u64);

impl Random {
    pub fn number(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    pub fn below(&mut self, end: usize) -> usize {
        (self.number() % end as u64) as usize
    }

    pub fn one_in(&mut self, chances: usize) -> bool {
        self.below(chances) == 0
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    /// Damages a file in a few places: cuts, repeats or moves a part, or puts in a byte or one of the words.
    pub fn mutate(&mut self, bytes: &mut Vec<u8>, words: &[&str]) {
        for _ in 0..=self.pick(&[0, 0, 1, 2, 7]) {
            let start = self.below(bytes.len() + 1);
            let longest = self.pick(&[1, 4, 16, 100]);
            let mut part = start..bytes.len().min(start + self.below(longest + 1));
            let replacement = match self.below(16) {
                0..=2 => Vec::new(),
                3 => vec![self.number() as u8],
                4 => bytes[part.clone()].repeat(self.pick(&[2, 2, 10, 300])),
                5 | 6 => bytes[self.below(bytes.len() + 1)..].iter().copied().take(longest).collect(),
                7 => self.pick(words).repeat(self.pick(&[2, 50, 300])).into(),
                8..=11 => {
                    // A whole value, which leaves the syntax around it intact.
                    let is_inside = |byte: &&u8| byte.is_ascii_alphanumeric() || b"._/-".contains(byte);
                    let before = bytes[..start].iter().rev().take_while(is_inside).count();
                    part = start - before..start + bytes[start..].iter().take_while(is_inside).count();
                    self.pick(words).into()
                }
                _ => {
                    part = start..start;
                    self.pick(words).into()
                }
            };
            bytes.splice(part, replacement);
        }
    }
}
