//! What a program wrote while its input was typed, with and without its prompts.

use bytes::Bytes;
use wasmjudge_wasi::Read;

use crate::exercise::Prompts;

/// Past this, an output is no beginner's dialogue, and is not worth a second run.
const LONGEST_DIALOGUE: usize = 64 << 10;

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
        let looks_like_prompt = |line: &[u8]| line.trim_ascii_end().last().is_some_and(|last| b":?>".contains(last));
        let mut readings = match prompts {
            None => vec![self.output.clone()],
            Some(Prompts::Echo) => vec![self.with_typed_lines()],
            Some(Prompts::Ignore) => vec![
                self.without_prompts(looks_like_prompt),
                self.without_prompts(|_| false),
                self.output.clone(),
                self.without_prompts(|_| true),
            ],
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

    /// A prompt is the unfinished line before a read. If there is none, it may be the whole line before it.
    fn without_prompts(&self, is_whole_line_prompt: impl Fn(&[u8]) -> bool) -> Bytes {
        let last_line_start = |text: &[u8]| memchr::memrchr(b'\n', text).map_or(0, |end| end + 1);
        let (turns, rest) = self.turns();
        let without_prompt = |turn: &'_ [u8]| match turn.strip_suffix(b"\n") {
            None => last_line_start(turn),
            Some(lines) if is_whole_line_prompt(&lines[last_line_start(lines)..]) => last_line_start(lines),
            Some(_) => turn.len(),
        };
        turns.into_iter().flat_map(|turn| &turn[..without_prompt(turn)]).chain(rest).copied().collect()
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
