//! The ways of moving through the steps of a run.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use wasmjudge_inspect::{Listing, Site, Steps};

/// A line of the student's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Line {
    /// Its file.
    pub file: String,
    /// Its number, from 1.
    pub line: u32,
}

/// Where to go from the step that is shown. With no such step, a move goes to the start or the end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Move {
    /// To a step by its number. The last is the end of the run, and so the crash if there is one.
    To {
        /// From 0.
        step: u32,
    },
    /// To the next line, into any call.
    Into {
        /// To the one before instead.
        backward: bool,
    },
    /// To the next line of this call, or of one that is further out.
    Over {
        /// To the one before instead.
        backward: bool,
    },
    /// To the next line after this call has returned.
    Out {
        /// To the line that made the call instead.
        backward: bool,
    },
    /// To the next time that one of these lines is about to run.
    Breakpoint {
        /// To the time before instead.
        backward: bool,
        /// The lines.
        lines: Vec<Line>,
    },
}

impl Move {
    /// The step that it leads to. The end of the run comes after the last of `steps`.
    pub(super) fn target(&self, from: u32, steps: &Steps, listing: &Listing) -> u32 {
        let end = steps.count();
        let find = |backward: bool, is_wanted: &dyn Fn(u32) -> bool| match backward {
            true => (0..from).rfind(|step| is_wanted(*step)).unwrap_or(0),
            false => (from + 1..end).find(|step| is_wanted(*step)).unwrap_or(end),
        };
        // A crash is as deep as the step before it.
        let depth = steps.depth(from.min(end.saturating_sub(1)));
        match self {
            Self::To { step } => end.min(*step),
            Self::Into { backward } => find(*backward, &|_| true),
            Self::Over { backward } => find(*backward, &|step| steps.depth(step) <= depth),
            Self::Out { backward } => find(*backward, &|step| steps.depth(step) < depth),
            Self::Breakpoint { backward, lines } => {
                let sites: Vec<Site> = lines.iter().filter_map(|it| listing.site(&it.file, it.line.into())).collect();
                find(*backward, &|step| steps.site(step).is_some_and(|site| sites.contains(&site)))
            }
        }
    }
}
