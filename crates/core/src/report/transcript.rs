//! An interactive case, line by line.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use wasmjudge_wasi::{Record, Side};

use crate::text;

/// How many lines are kept from the start, and as many again from the end.
const KEPT_LINES: usize = 200;
const LONGEST_LINE: usize = 400;

/// Who wrote a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Speaker {
    /// The interactor.
    Judge,
    /// The program being judged.
    Solution,
}

/// One line of a conversation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct TranscriptLine {
    /// Who wrote it.
    pub from: Speaker,
    /// 0 for the judge's opening; then each query and its reply share a number.
    pub exchange: u32,
    /// The line, without its line break.
    pub text: String,
}

/// The start and end of a conversation, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Transcript {
    /// The first lines.
    pub head: Vec<TranscriptLine>,
    /// How many lines are left out between `head` and `tail`.
    pub omitted: u64,
    /// The last lines, if they are not all in `head`.
    pub tail: Vec<TranscriptLine>,
}

impl From<&Record> for Transcript {
    fn from(record: &Record) -> Self {
        let (mut head, mut tail, mut omitted) = (Vec::new(), VecDeque::new(), 0);
        let (mut unread, mut exchange) = ([&record.judge[..], &record.solution[..]], 0);
        for &(side, length) in &record.turns {
            let said = unread[side as usize].split_off(..length as usize).unwrap_or_default();
            exchange += u32::from(side == Side::Solution);
            for line in said.split_inclusive(|byte| *byte == b'\n') {
                if head.len() < KEPT_LINES {
                    head.push((side, exchange, line));
                    continue;
                }
                if tail.len() == KEPT_LINES {
                    tail.pop_front();
                    omitted += 1;
                }
                tail.push_back((side, exchange, line));
            }
        }
        Self { head: head.into_iter().map(line).collect(), omitted, tail: tail.into_iter().map(line).collect() }
    }
}

fn line((side, exchange, bytes): (Side, u32, &[u8])) -> TranscriptLine {
    let bytes = bytes.strip_suffix(b"\n").unwrap_or(bytes);
    let kept = text::character_start(bytes, LONGEST_LINE);
    let text = text::escape_invalid(&bytes[..kept]) + if kept < bytes.len() { "…" } else { "" };
    TranscriptLine { from: if side == Side::Judge { Speaker::Judge } else { Speaker::Solution }, exchange, text }
}
