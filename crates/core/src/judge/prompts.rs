//! What a program wrote while its input was typed, with and without its prompts.

use bytes::Bytes;
use wasmjudge_wasi::Read;

use crate::exercise::Prompts;

/// Past this, an output is no beginner's dialogue, and is not worth a second run.
const LONGEST_DIALOGUE: usize = 64 << 10;

/// Takes what was written before a read, and gives it without its prompt.
type Guess = fn(&[u8]) -> &[u8];

/// The likeliest first.
const GUESSES: [Guess; 6] =
    [without_all_that_asks, without_line_that_asks, without_unfinished_line, |turn| turn, without_last_line, |_| &[]];

fn without_unfinished_line(turn: &[u8]) -> &[u8] {
    &turn[..memchr::memrchr(b'\n', turn).map_or(0, |end| end + 1)]
}

fn without_last_line(turn: &[u8]) -> &[u8] {
    without_unfinished_line(turn.strip_suffix(b"\n").unwrap_or(turn))
}

fn asks(line: &[u8]) -> bool {
    line.trim_ascii_end().last().is_some_and(|last| b":?>".contains(last))
}

fn without_line_that_asks(turn: &[u8]) -> &[u8] {
    let before = without_last_line(turn);
    if asks(&turn[before.len()..]) { before } else { without_unfinished_line(turn) }
}

/// Such as an empty line, a question and a `>` below it.
fn without_all_that_asks(turn: &[u8]) -> &[u8] {
    let mut kept = without_unfinished_line(turn);
    loop {
        let before = without_last_line(kept);
        let line = &kept[before.len()..];
        if line.is_empty() || !(asks(line) || line.trim_ascii().is_empty()) {
            return kept;
        }
        kept = before;
    }
}

/// An output, and the moments in it at which the program read.
pub(super) struct Dialogue<'a> {
    pub output: Bytes,
    pub input: &'a [u8],
    pub reads: Vec<Read>,
}

impl Dialogue<'_> {
    /// The same from this offset of the output on.
    pub fn skipping(mut self, start: usize) -> Self {
        self.reads.iter_mut().for_each(|read| read.output = read.output.saturating_sub(start as u32));
        Self { output: self.output.slice(start..), ..self }
    }

    /// The outputs that may be meant, the likeliest first. The program is right if any of them is.
    ///
    /// Nothing tells a prompt from a result that is printed just before a read, so each guess is tried.
    pub fn readings(&self, prompts: Option<Prompts>) -> Vec<Bytes> {
        let mut readings = match prompts {
            None => vec![self.output.clone()],
            Some(Prompts::Echo) => vec![self.with_typed_lines()],
            Some(Prompts::Ignore) => GUESSES.iter().map(|guess| self.without(*guess)).collect(),
        };
        readings.dedup();
        readings
    }

    /// What was written before each read, and then the rest.
    fn turns(&self) -> (Vec<&[u8]>, &[u8]) {
        let mut start = 0;
        let before =
            |read: &Read| &self.output[std::mem::replace(&mut start, read.output as usize)..read.output as usize];
        let turns = self.reads.iter().map(before).collect();
        (turns, &self.output[start..])
    }

    fn without(&self, guess: Guess) -> Bytes {
        let (turns, rest) = self.turns();
        turns.into_iter().flat_map(guess).chain(rest).copied().collect()
    }

    fn with_typed_lines(&self) -> Bytes {
        let (turns, rest) = self.turns();
        let line_at = |read: &Read| self.input[read.input as usize..].split_inclusive(|byte| *byte == b'\n').next();
        let echoed =
            turns.into_iter().zip(&self.reads).flat_map(|(turn, read)| [turn, line_at(read).unwrap_or_default()]);
        echoed.flatten().chain(rest).copied().collect()
    }
}

/// Whether a wrong output could be the answer with prompts among it.
pub(super) fn may_have_prompts(answer: &[u8], output: &[u8]) -> bool {
    let visible = |text: &[u8]| Vec::from_iter(text.iter().copied().filter(|byte| !byte.is_ascii_whitespace()));
    if output.len() > LONGEST_DIALOGUE || answer.len() > LONGEST_DIALOGUE {
        return false;
    }
    let (answer, output) = (visible(answer), visible(output));
    let mut rest = output.iter();
    output.iter().any(|byte| !byte.is_ascii_digit()) && answer.iter().all(|wanted| rest.any(|byte| byte == wanted))
}
