//! Writes to the terminal. Styles are dropped for `NO_COLOR`, `--no-color` and pipes.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::OnceLock;

use anstyle::{AnsiColor, Style};
use wasmjudge_core::Verdict;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GREEN: Style = AnsiColor::Green.on_default();
pub const RED: Style = AnsiColor::Red.on_default();
pub const YELLOW: Style = AnsiColor::Yellow.on_default();
pub const CYAN: Style = AnsiColor::Cyan.on_default();

const DEFAULT_WIDTH: usize = 100;

static LOST_OUTPUT: OnceLock<io::Error> = OnceLock::new();

pub fn verdict_style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::AC => GREEN.bold(),
        Verdict::WA | Verdict::PE | Verdict::CE => RED.bold(),
        Verdict::TLE | Verdict::MLE | Verdict::OLE => YELLOW.bold(),
        Verdict::RE => AnsiColor::Magenta.on_default().bold(),
        Verdict::SE => CYAN.bold(),
    }
}

/// Writes to standard output.
pub fn print(text: impl Display) {
    write_through(anstream::stdout().lock(), text.to_string().as_bytes());
}

/// Writes results at once, and notes a failure for [`lost_output`]. A reader that has left, as `head` does, is none.
pub fn write_through(mut stream: impl Write, bytes: &[u8]) {
    match stream.write_all(bytes).and_then(|()| stream.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => _ = LOST_OUTPUT.set(error),
        _ => {}
    }
}

/// Why some results could not be written, as on a full disk.
pub fn lost_output() -> Option<&'static io::Error> {
    LOST_OUTPUT.get()
}

/// Writes to standard error.
pub fn eprint(text: impl Display) {
    _ = anstream::stderr().write_all(text.to_string().as_bytes());
}

pub fn error(message: impl Display) {
    let style = RED.bold();
    eprint(format_args!("{style}error:{style:#} {}\n", escape(&message.to_string())));
}

/// Says something of a problem that is no error.
pub fn note(problem: &str, text: &str) {
    eprint(format_args!("{YELLOW}note:{YELLOW:#} {}\n", escape(&format!("{problem}: {text}"))));
}

/// Tells a person that we are waiting for them.
pub fn ask_for_input() {
    if io::stdin().is_terminal() {
        let key = if cfg!(windows) { "Ctrl-Z, then Enter," } else { "Ctrl-D" };
        eprint(format_args!("{DIM}Type the input. {key} ends it.{DIM:#}\n"));
    }
}

/// A value as indented JSON, with the control characters that JSON allows bare escaped too.
pub fn json(value: &impl serde::Serialize) -> serde_json::Result<String> {
    let mut safe = String::new();
    for character in serde_json::to_string_pretty(value)?.chars().chain(['\n']) {
        match character != '\n' && is_control(character) {
            true => safe.push_str(&format!("\\u{:04x}", u32::from(character))),
            false => safe.push(character),
        }
    }
    Ok(safe)
}

/// How many columns there are to fill.
pub fn width() -> usize {
    let stated = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    let measured = || terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into());
    stated.or_else(measured).unwrap_or(DEFAULT_WIDTH)
}

/// Whether a terminal would obey this character, or hide it, instead of showing it.
pub fn is_control(character: char) -> bool {
    let is_bidirectional =
        matches!(character, '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    character.is_control() || is_bidirectional || matches!(character, '\u{200b}' | '\u{2028}' | '\u{2029}' | '\u{feff}')
}

/// Text that is not ours, made safe to show. Line breaks and tabs stay.
pub fn escape(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.replace("\r\n", "\n").chars() {
        match character {
            '\n' | '\t' => safe.push(character),
            '\r' => safe.push_str("\\r"),
            _ if character.is_ascii_control() => safe.push_str(&format!("\\x{:02X}", character as u8)),
            _ if is_control(character) => safe.extend(character.escape_unicode()),
            _ => safe.push(character),
        }
    }
    safe
}
