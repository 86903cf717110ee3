//! Runs a case again under a watch.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use bytes::Bytes;
use regex_lite::Regex;
use wasmjudge_inspect::{Goal, Listing, Moment, Observations, Symbols, Watch};
use wasmjudge_wasi::Outcome;

use crate::exercise::DRIVER_FOLDER;
use crate::judge::without_token;
use crate::{FUEL_PER_SECOND, Fault, Guest, Host, Verdict};

/// How much more fuel a checked or traced run may need than an ordinary one.
const SLOWDOWN: u64 = 60;
/// In time limits, for a run that is to reach its end.
const MOST_LIMITS: u64 = 10;
const LEAST_FUEL: u64 = FUEL_PER_SECOND;
/// For a replay, which ends at a step that an earlier run has reached.
const REPLAY_FUEL: u64 = 600 * FUEL_PER_SECOND;
/// The edges around blocks, those that wait to be used again, and an interpreter's descriptions.
const MORE_MEMORY: u64 = 64 << 20;

/// The ways of writing the bytes that stand for a value that was never set.
static UNSET_VALUE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)0xa{8}|0b(10){16}|memset\s*\([^,]*,\s*(0xaa|170|-86)\b").expect("the pattern is valid")
});
const UNSET_NUMBERS: [&str; 4] = ["2863311530", "-1431655766", "12297829382473034410", "-6148914691236517206"];

/// One run of a solution, which can be repeated.
pub(crate) struct Replay<M> {
    pub guest: Guest<M>,
    pub listing: Arc<Listing>,
    /// Those of a checked build.
    pub symbols: Option<Arc<Symbols>>,
    /// The guest is an interpreter, which has to be asked to report its lines.
    pub is_interpreted: bool,
    pub input: Bytes,
    /// What a driver prints for its own ends.
    pub token_line: Option<String>,
    pub finds_leaks: bool,
    /// It is to run out of memory where the ordinary run did, and so gets none for its checks.
    pub keeps_memory_limit: bool,
}

/// A run that was watched.
pub(crate) struct Watched {
    pub outcome: Outcome,
    pub seen: Observations,
}

impl<M: Clone> Replay<M> {
    pub fn limit(&self) -> u64 {
        self.guest.request.limits.fuel
    }

    /// What it may take to get as far as an ordinary run did. One that ran on and on has no end to reach.
    pub fn fuel_to_end(&self, verdict: Verdict, used: Option<u64>) -> u64 {
        match verdict {
            Verdict::TLE | Verdict::OLE => self.limit(),
            // After a crash, the figure may be far too low.
            Verdict::RE | Verdict::MLE => self.limit().saturating_mul(MOST_LIMITS),
            _ => used.unwrap_or(0).saturating_mul(SLOWDOWN).min(self.limit().saturating_mul(MOST_LIMITS)) + LEAST_FUEL,
        }
    }

    pub async fn run(&self, host: &impl Host<Module = M>, goal: Goal, fuel: u64) -> Result<Watched, Fault> {
        let mut guest = self.guest.clone();
        let request = &mut guest.request;
        request.limits.fuel = fuel;
        if !self.keeps_memory_limit {
            request.limits.memory = request.limits.memory.saturating_mul(2).saturating_add(MORE_MEMORY);
        }
        if self.is_interpreted {
            let sites = serde_json::to_vec(self.listing.first_sites()).map_err(Fault::new)?;
            request.files.insert(&format!("{DRIVER_FOLDER}/sites"), sites);
            request.args.insert(1, "--watch".into());
        }
        request.watch = Some(Watch {
            listing: self.listing.clone(),
            symbols: self.symbols.clone(),
            goal,
            finds_unset: self.symbols.is_some() && !self.has_unset_value(),
            finds_leaks: self.finds_leaks,
        });
        let mut outcome = host.run(guest, None).await?;
        Ok(Watched { seen: *outcome.observations.take().unwrap_or_default(), outcome })
    }

    /// The run just before each of these steps, which are in order.
    pub async fn run_to_steps(
        &self,
        host: &impl Host<Module = M>,
        steps: Vec<u32>,
    ) -> Result<BTreeMap<u32, Moment>, Fault> {
        Ok(self.run(host, Goal::States(steps), REPLAY_FUEL).await?.seen.moments)
    }

    /// What the student's code printed of this output.
    pub fn printed(&self, output: Bytes) -> Bytes {
        self.token_line.as_ref().map(|line| without_token(line, &output)).unwrap_or(output)
    }

    /// Whether the source or the input holds that value by its own right.
    fn has_unset_value(&self) -> bool {
        let has_number =
            |text: &[u8]| UNSET_NUMBERS.iter().any(|number| memchr::memmem::find(text, number.as_bytes()).is_some());
        has_number(&self.input)
            || self.listing.lines().any(|line| UNSET_VALUE.is_match(line) || has_number(line.as_bytes()))
    }
}
