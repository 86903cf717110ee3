//! Fits the HTML of any notation to the page: title, heading levels, pictures, links and styles.
//!
//! What comes out has every element closed and a bounded depth, since parsing HTML is quadratic in its depth.

use std::fmt::Write;
use std::rc::Rc;

use ammonia::Url;
use percent_encoding::percent_decode_str;

use super::assets::Assets;
use super::markup::{Piece, Tag, escape, pieces};
use super::{MOST_DEPTH, MOST_HTML, Reason, Source, extension};

/// Elements that the next one of their kind closes.
const CLOSED_BY_NEXT: [&str; 7] = ["p", "li", "dt", "dd", "tr", "td", "th"];

/// The title, and the rest of the statement.
pub fn arrange(html: &str, assets: &mut Assets, source: &mut Source) -> Result<(Option<String>, String), Reason> {
    if html.len() > MOST_HTML {
        return Err(Reason::TooLarge);
    }
    let mut pieces = pieces(html)?;
    let title = take_title(&mut pieces);
    start_headings_at_two(&mut pieces);
    let mut output = Output::default();
    for piece in pieces {
        match piece {
            Piece::Open(tag) if tag.name == "img" => output.html += &picture(tag, assets, source),
            Piece::Open(mut tag) => {
                let target = tag.take("href").filter(|_| tag.name == "a");
                if let Some(address) = target.and_then(|target| link(&target, assets, source)) {
                    tag.set("href", address);
                }
                replace_style(&mut tag);
                output.open(tag)?;
            }
            Piece::Close(name) => output.close(&name),
            Piece::Text(text) => output.html += &escape(&text),
        }
        if output.html.len() > MOST_HTML || assets.is_too_large() {
            return Err(Reason::TooLarge);
        }
    }
    output.close_down_to(0);
    Ok((title, output.html))
}

#[derive(Default)]
struct Output {
    html: String,
    open: Vec<String>,
}

impl Output {
    fn open(&mut self, tag: Tag) -> Result<(), Reason> {
        let mut closable = self.open.iter().rev().take_while(|name| CLOSED_BY_NEXT.contains(&name.as_str()));
        if closable.any(|name| *name == tag.name) {
            self.close(&tag.name);
        }
        _ = write!(self.html, "{tag}");
        if !tag.is_void() {
            self.open.push(tag.name);
        }
        if self.open.len() > MOST_DEPTH { Err(Reason::TooDeep) } else { Ok(()) }
    }

    fn close(&mut self, name: &str) {
        if let Some(depth) = self.open.iter().rposition(|open| open == name) {
            self.close_down_to(depth);
        }
    }

    fn close_down_to(&mut self, depth: usize) {
        self.open.drain(depth..).rev().for_each(|name| _ = write!(self.html, "</{name}>"));
    }
}

/// The title is an `h1` that stands before all text and is the only one.
fn take_title(pieces: &mut Vec<Piece>) -> Option<String> {
    let opens_title = |piece: &Piece| matches!(piece, Piece::Open(tag) if tag.name == "h1");
    let start = pieces.iter().position(opens_title)?;
    let end = start + pieces[start..].iter().position(|piece| matches!(piece, Piece::Close(name) if name == "h1"))?;
    if !text_of(&pieces[..start]).is_empty() || pieces[end..].iter().any(opens_title) {
        return None;
    }
    let title = text_of(&pieces[start..end]);
    pieces.drain(start..=end);
    Some(title).filter(|title| !title.is_empty())
}

fn text_of(pieces: &[Piece]) -> String {
    let text: String = pieces.iter().map(|piece| if let Piece::Text(text) = piece { text } else { "" }).collect();
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn start_headings_at_two(pieces: &mut [Piece]) {
    let headings = pieces.iter_mut().filter_map(|piece| match piece {
        Piece::Open(Tag { name, .. }) | Piece::Close(name) => match *name.as_bytes() {
            [b'h', level @ b'1'..=b'6'] => Some((level - b'0', name)),
            _ => None,
        },
        Piece::Text(_) => None,
    });
    let headings: Vec<_> = headings.collect();
    let top = headings.iter().map(|(level, _)| *level).min().unwrap_or(2);
    for (level, name) in headings {
        *name = format!("h{}", (level - top + 2).min(6));
    }
}

/// The address if it is not that of a file in the package.
fn outside_address(target: &str) -> Option<Url> {
    let target = target.trim();
    if target.starts_with("//") { Url::parse(&format!("https:{target}")) } else { Url::parse(target) }.ok()
}

fn publish(target: &str, assets: &mut Assets, source: &Source) -> Option<Rc<str>> {
    let file = target.trim().split(['?', '#']).next()?;
    assets.publish(&percent_decode_str(file).decode_utf8_lossy(), source)
}

fn link(target: &str, assets: &mut Assets, source: &mut Source) -> Option<String> {
    if let Some(address) = outside_address(target) {
        return matches!(address.scheme(), "http" | "https" | "mailto").then(|| address.into());
    }
    // Elements lose their ids, which could collide with those of the page.
    if target.starts_with('#') {
        return None;
    }
    let address = publish(target, assets, source).filter(|address| !address.starts_with("data:"));
    if address.is_none() {
        source.warn("left out a link, as it is to no picture or PDF of the package:", target);
    }
    address.as_deref().map(String::from)
}

/// A picture that the page can't show, being a PDF or on another site, becomes a link.
fn picture(mut tag: Tag, assets: &mut Assets, source: &mut Source) -> String {
    let target = tag.take("src").unwrap_or_default();
    let description = tag.get("alt").unwrap_or_default().to_owned();
    let label = escape(if description.is_empty() { &target } else { &description });
    let as_link = |address: &str| format!("<a class=\"picture\" href=\"{}\">{label}</a>", escape(address));
    let address = match outside_address(&target) {
        Some(address) if matches!(address.scheme(), "http" | "https") => return as_link(address.as_str()),
        Some(address) => address.as_str().starts_with("data:image/").then(|| address.as_str().into()),
        None => publish(&target, assets, source),
    };
    match address {
        Some(address) if extension(&address) == "pdf" => as_link(&address),
        Some(address) => {
            tag.set("src", &*address);
            tag.set("alt", description);
            tag.to_string()
        }
        None => {
            source.warn("cannot find the picture", &target);
            format!("[{label}]")
        }
    }
}

/// The page allows no inline style, so those that carry meaning become classes and attributes.
fn replace_style(tag: &mut Tag) {
    if tag.name == "center" {
        tag.add_class("center");
    }
    let align = tag.take("align").map(|side| format!("text-align:{side}"));
    let style = [align, tag.take("style")].into_iter().flatten().collect::<Vec<_>>().join(";").to_ascii_lowercase();
    for (property, value) in style.split(';').filter_map(|declaration| declaration.split_once(':')) {
        match (property.trim(), value.trim()) {
            ("text-align", side @ ("left" | "center" | "right")) => tag.add_class(side),
            ("font-weight", "bold") => tag.add_class("bold"),
            ("font-style", "italic") => tag.add_class("italic"),
            ("padding-left", "0") => tag.add_class("tight-left"),
            ("padding-right", "0") => tag.add_class("tight-right"),
            (side @ ("border-left" | "border-right" | "border-top"), _) if tag.name == "mtd" => tag.add_class(side),
            ("color", colour) if tag.name == "mrow" => tag.set("mathcolor", colour),
            _ => {}
        }
    }
}
