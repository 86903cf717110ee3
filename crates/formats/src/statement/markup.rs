//! HTML as a flat list of tags and text, to be rewritten before it is sanitised.

use std::cell::{Cell, RefCell};
use std::fmt;

use html5ever::tokenizer::states::RawKind;
use html5ever::tokenizer::{BufferQueue, TagKind, Token, TokenSink, TokenSinkResult, Tokenizer};

use super::Reason;

/// The tokenizer is quadratic in the attributes of one tag, so it is fed in chunks and stopped if a tag goes on and on.
const CHUNK_BYTES: usize = 1024;
const MOST_BREAKS_IN_TOKEN: usize = 40_000;

/// Elements whose content is not markup, and is no part of a statement.
const RAW: [&str; 6] = ["script", "style", "title", "textarea", "iframe", "noscript"];
const VOID: [&str; 14] =
    ["area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param", "source", "track", "wbr"];

pub enum Piece {
    Open(Tag),
    Close(String),
    Text(String),
}

pub struct Tag {
    pub name: String,
    pub attributes: Vec<(String, String)>,
}

impl Tag {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    pub fn take(&mut self, name: &str) -> Option<String> {
        let index = self.attributes.iter().position(|(key, _)| key == name)?;
        Some(self.attributes.remove(index).1)
    }

    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        self.take(name);
        self.attributes.push((name.into(), value.into()));
    }

    pub fn has_class(&self, class: &str) -> bool {
        self.get("class").is_some_and(|classes| classes.split_ascii_whitespace().any(|other| other == class))
    }

    pub fn add_class(&mut self, class: &str) {
        if !self.has_class(class) {
            let classes = self.take("class").map_or(class.into(), |classes| format!("{classes} {class}"));
            self.set("class", classes);
        }
    }

    pub fn is_void(&self) -> bool {
        VOID.contains(&self.name.as_str())
    }
}

impl fmt::Display for Tag {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "<{}", self.name)?;
        self.attributes.iter().try_for_each(|(name, value)| write!(out, " {name}=\"{}\"", escape(value)))?;
        out.write_str(">")
    }
}

/// Text as it is written in an element or a quoted attribute.
pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// The tags and text of a document, without comments and scripts. `<a/>` is given as `<a></a>`.
pub fn pieces(mut html: &str) -> Result<Vec<Piece>, Reason> {
    let tokenizer = Tokenizer::new(Collector::default(), Default::default());
    let input = BufferQueue::default();
    while !html.is_empty() {
        let (chunk, rest) = html.split_at(html.floor_char_boundary(CHUNK_BYTES));
        let breaks = &tokenizer.sink.breaks_in_token;
        breaks.set(breaks.get() + chunk.bytes().map(break_weight).sum::<usize>());
        input.push_back(chunk.into());
        _ = tokenizer.feed(&input);
        if breaks.get() > MOST_BREAKS_IN_TOKEN {
            return Err(Reason::TagTooLong);
        }
        html = rest;
    }
    tokenizer.end();
    Ok(tokenizer.sink.pieces.take())
}

/// How much a byte counts as a possible start of an attribute. A slash counts little, as inline pictures have many.
fn break_weight(byte: u8) -> usize {
    match byte {
        b'/' => 1,
        b'"' | b'\'' | ..=b' ' => 8,
        _ => 0,
    }
}

#[derive(Default)]
struct Collector {
    pieces: RefCell<Vec<Piece>>,
    in_raw_element: Cell<bool>,
    breaks_in_token: Cell<usize>,
}

impl TokenSink for Collector {
    type Handle = ();

    fn process_token(&self, token: Token, _line: u64) -> TokenSinkResult<()> {
        if !matches!(token, Token::ParseError(_)) {
            self.breaks_in_token.set(0);
        }
        let mut pieces = self.pieces.borrow_mut();
        match token {
            Token::TagToken(tag) if RAW.contains(&&*tag.name) => {
                self.in_raw_element.set(tag.kind == TagKind::StartTag && !tag.self_closing);
                if self.in_raw_element.get() {
                    return TokenSinkResult::RawData(RawKind::Rawtext);
                }
            }
            Token::TagToken(tag) if tag.kind == TagKind::EndTag => pieces.push(Piece::Close(tag.name.to_string())),
            Token::TagToken(tag) => {
                let attributes = tag.attrs.iter().map(|it| (it.name.local.to_string(), it.value.to_string())).collect();
                let open = Tag { name: tag.name.to_string(), attributes };
                let close = (tag.self_closing && !open.is_void()).then(|| Piece::Close(open.name.clone()));
                pieces.push(Piece::Open(open));
                pieces.extend(close);
            }
            Token::CharacterTokens(text) if !self.in_raw_element.get() => match pieces.last_mut() {
                Some(Piece::Text(before)) => before.push_str(&text),
                _ => pieces.push(Piece::Text(text.to_string())),
            },
            _ => {}
        }
        TokenSinkResult::Continue
    }
}
