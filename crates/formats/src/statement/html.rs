//! HTML that was written for MathJax, and the HTML that Polygon exports.

use std::fmt::Write;

use super::markup::{Piece, Tag, escape, pieces};
use super::{Reason, Source, maths};

/// What opens a formula, what closes it, and whether it is displayed on a line of its own.
type Delimiters = [(&'static str, &'static str, bool)];

const POLYGON_MATHS: &Delimiters = &[("$$$$$$", "$$$$$$", true), ("$$$", "$$$", false)];
const USUAL_MATHS: &Delimiters = &[("$$", "$$", true), ("$", "$", false), (r"\[", r"\]", true), (r"\(", r"\)", false)];

/// Polygon's classes, and the elements that mean the same.
const POLYGON_ELEMENTS: [(&str, &str); 7] = [
    ("section-title", "h2"),
    ("tex-font-style-tt", "code"),
    ("tex-font-style-bf", "strong"),
    ("tex-font-style-it", "em"),
    ("tex-font-style-sl", "em"),
    ("tex-font-style-underline", "u"),
    ("tex-font-style-striked", "s"),
];

pub fn to_html(text: &str, source: &mut Source) -> Result<String, Reason> {
    let mut pieces = pieces(text)?;
    let has_class = |class| pieces.iter().any(|piece| matches!(piece, Piece::Open(tag) if tag.has_class(class)));
    let is_polygon = has_class("problem-statement");
    if is_polygon {
        // The example of an interactive problem is a conversation, which its cases don't hold.
        let keep_samples = has_class("interaction");
        pieces = from_polygon(pieces, keep_samples);
    }
    let delimiters = if is_polygon || text.contains("$$$") { POLYGON_MATHS } else { USUAL_MATHS };
    let is_literal = |name: &str| matches!(name, "pre" | "code" | "kbd" | "samp" | "tt" | "math");
    let (mut html, mut literal_depth) = (String::new(), 0_usize);
    for piece in pieces {
        match piece {
            Piece::Open(tag) => {
                literal_depth += usize::from(is_literal(&tag.name));
                _ = write!(html, "{tag}");
            }
            Piece::Close(name) => {
                literal_depth = literal_depth.saturating_sub(is_literal(&name).into());
                _ = write!(html, "</{name}>");
            }
            // Polygon's formulas cannot be mistaken, and do occur in its typewriter text.
            Piece::Text(text) if literal_depth > 0 && !is_polygon => html += &escape(&text),
            Piece::Text(text) => write_with_maths(&mut html, &text, delimiters, source),
        }
    }
    Ok(html)
}

/// Leaves out the limits and samples, and turns classes into elements.
fn from_polygon(pieces: Vec<Piece>, keep_samples: bool) -> Vec<Piece> {
    let is_left_out = |tag: &Tag| {
        ["time-limit", "memory-limit", "input-file", "output-file"].iter().any(|class| tag.has_class(class))
            || (tag.has_class("sample-tests") && !keep_samples)
    };
    let mut result = Vec::new();
    // The new name of each open `div` and `span`; none inside what is left out.
    let mut open: Vec<Option<String>> = Vec::new();
    let mut has_title = false;
    for piece in pieces {
        let leaving_out = open.last() == Some(&None);
        match piece {
            Piece::Open(mut tag) if matches!(&*tag.name, "div" | "span") => {
                if leaving_out || is_left_out(&tag) {
                    open.push(None);
                    continue;
                }
                if let Some((_, element)) = POLYGON_ELEMENTS.iter().find(|(class, _)| tag.has_class(class)) {
                    tag.name = element.to_string();
                } else if tag.has_class("title") {
                    tag.name = if std::mem::replace(&mut has_title, true) { "h3" } else { "h1" }.into();
                }
                open.push(Some(tag.name.clone()));
                result.push(Piece::Open(tag));
            }
            Piece::Close(name) if matches!(&*name, "div" | "span") => {
                result.extend(open.pop().flatten().map(Piece::Close));
            }
            _ if leaving_out => {}
            _ => result.push(piece),
        }
    }
    result
}

fn write_with_maths(html: &mut String, mut text: &str, delimiters: &Delimiters, source: &mut Source) {
    // A closing mark that was not found is not looked for again, which keeps this linear.
    let mut delimiters = delimiters.to_vec();
    while let Some(start) = text.find(['$', '\\']) {
        *html += &escape(&text[..start]);
        text = &text[start..];
        let mut literal = 1;
        if let Some(index) = delimiters.iter().position(|(opening, ..)| text.starts_with(opening)) {
            let (opening, closing, display) = delimiters[index];
            match text[opening.len()..].split_once(closing) {
                Some((formula, rest)) if opening != "$" || is_formula(formula, rest) => {
                    *html += &maths::to_html(formula, display, source);
                    text = rest;
                    continue;
                }
                Some(_) => {}
                None => _ = delimiters.remove(index),
            }
            literal = opening.len();
        }
        *html += &text[..literal];
        text = &text[literal..];
    }
    *html += &escape(text);
}

/// Tells `$x$` from the prices in "$5 and $6".
fn is_formula(formula: &str, rest: &str) -> bool {
    !formula.is_empty() && formula.trim() == formula && !rest.starts_with(|next: char| next.is_ascii_digit())
}
