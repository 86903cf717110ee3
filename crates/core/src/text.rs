//! Text as users save it, and bytes as users can be shown them.

use std::borrow::Cow;
use std::fmt::Write;

use bytes::Bytes;
use encoding_rs::UTF_8;

/// The text of a file as UTF-8 without a byte-order mark, or `None` if it is not valid text.
/// If its lines all end in CR alone, as some Mac programs save them, they come out ending in LF.
pub fn decode(bytes: &Bytes) -> Option<Bytes> {
    match UTF_8.decode(bytes) {
        (_, _, true) => None,
        (text, ..) if !text.contains('\n') && text.contains('\r') => Some(text.replace('\r', "\n").into()),
        (Cow::Borrowed(text), ..) => Some(bytes.slice_ref(text.as_bytes())),
        (Cow::Owned(text), ..) => Some(text.into()),
    }
}

/// Turns each CRLF into LF.
pub fn unix_newlines(bytes: &Bytes) -> Bytes {
    let (mut result, mut start) = (Vec::new(), 0);
    for end in memchr::memmem::find_iter(bytes, b"\r\n") {
        result.extend_from_slice(&bytes[start..end]);
        start = end + 1;
    }
    if start == 0 {
        return bytes.clone();
    }
    result.extend_from_slice(&bytes[start..]);
    result.into()
}

/// Text without a byte-order mark or CRLFs. Text in a legacy encoding keeps its other bytes.
pub fn as_saved_on_linux(text: &Bytes) -> Bytes {
    unix_newlines(decode(text).as_ref().unwrap_or(text))
}

/// A problem's id as a title: `shortest-path` becomes `Shortest path`.
pub fn title_from(id: &str) -> String {
    let words = id.replace(['-', '_'], " ");
    let mut characters = words.trim().chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// Bytes as a string, with those that are not UTF-8 written as `\xFE`.
pub fn escape_invalid(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        chunk.invalid().iter().for_each(|byte| _ = write!(text, "\\x{byte:02X}"));
    }
    text
}

/// Bytes in quotation marks on one line, with everything invisible escaped.
pub fn quote(bytes: &[u8]) -> String {
    let mut quoted = String::from('"');
    for character in escape_invalid(bytes).chars() {
        match character {
            '"' | '\'' | '\\' => quoted.push(character),
            _ => quoted.extend(character.escape_debug()),
        }
    }
    quoted + "\""
}

/// The nearest offset at or before `offset` that does not split a UTF-8 character.
pub(crate) fn character_start(bytes: &[u8], offset: usize) -> usize {
    let continues = |at: &usize| bytes.get(*at).is_some_and(|byte| byte & 0xc0 == 0x80);
    let offset = offset.min(bytes.len());
    (offset.saturating_sub(3)..=offset).rev().find(|at| !continues(at)).unwrap_or(offset)
}

/// At most `most` bytes from the start of a message, trimmed, with a mark if it was cut.
pub(crate) fn shorten(bytes: &[u8], most: usize) -> String {
    let bytes = bytes.trim_ascii();
    let kept = character_start(bytes, most);
    escape_invalid(&bytes[..kept]) + if kept < bytes.len() { "…" } else { "" }
}

/// The number, from 1, of the line that holds this offset.
pub(crate) fn line_number(bytes: &[u8], offset: usize) -> u32 {
    memchr::memchr_iter(b'\n', &bytes[..offset]).count() as u32 + 1
}
