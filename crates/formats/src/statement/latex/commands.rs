//! What each command becomes.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::tokens::{Cursor, Token, name_of, source_of};
use super::{Converter, Done, vocabulary};
use crate::statement::markup::escape;
use crate::statement::{assets, extension};

/// CSS pixels in each unit of length.
const UNITS: [(&str, f64); 7] =
    [("cm", 37.8), ("mm", 3.78), ("in", 96.0), ("pt", 1.33), ("bp", 1.33), ("px", 1.0), ("em", 16.0)];

impl Converter<'_, '_> {
    pub(super) fn command(&mut self, name: &str, cursor: &mut Cursor) -> Done {
        match name {
            "begin" => self.environment(cursor)?,
            "end" => cursor.skip("{"),
            "(" => self.formula_until(&Token::Command(")".into()), false, cursor),
            "[" => self.formula_until(&Token::Command("]".into()), true, cursor),
            "ensuremath" => self.formula(&source_of(cursor.argument()), false),
            "par" => self.out.end_paragraph(),
            "\\" | "newline" | "linebreak" => {
                skip_row_spacing(cursor);
                self.out.line_break();
            }
            "problemname" | "title" => self.element("h1", cursor.argument())?,
            "section" | "subsection" | "subsubsection" | "paragraph" => {
                cursor.skip("[");
                let level = if name == "paragraph" { 4 } else { 2 + name.matches("sub").count() };
                self.element(&format!("h{level}"), cursor.argument())?;
            }
            "includegraphics" => {
                cursor.eat('*');
                let size = cursor.option().map(picture_size).unwrap_or_default();
                let picture = self.picture(cursor.argument(), &size);
                self.out.inline(&picture);
            }
            "illustration" => {
                cursor.skip("{");
                let picture = self.picture(cursor.argument(), "");
                self.out.block(&format!("<figure class=\"illustration\">{picture}"));
                self.element("figcaption", cursor.argument())?;
                self.out.block("</figure>\n");
            }
            "caption" => {
                cursor.skip("[");
                self.captions += 1;
                let number = if self.has_references { format!("{}. ", self.captions) } else { String::new() };
                let caption = self.fragment(cursor.argument())?;
                self.out.block(&format!("<figcaption>{number}{caption}</figcaption>"));
            }
            "ref" => {
                let number = self.labels.get(&name_of(cursor.argument()));
                self.out.text(&number.map_or("?".into(), usize::to_string));
            }
            "url" | "href" => {
                let address = escape(&name_of(cursor.argument()));
                let label = if name == "url" { address.clone() } else { self.fragment(cursor.argument())? };
                self.out.inline(&format!("<a href=\"{address}\">{label}</a>"));
            }
            "footnote" => {
                let note = self.fragment(cursor.argument())?;
                self.footnotes.push(note);
                self.out.inline(&format!("<sup>{}</sup>", self.footnotes.len()));
            }
            "epigraph" => {
                let (words, author) = (self.fragment(cursor.argument())?, self.fragment(cursor.argument())?);
                self.out.block(&format!("<blockquote class=\"right\">{words}<br><cite>{author}</cite></blockquote>"));
            }
            "symbol" => {
                let character = name_of(cursor.argument()).parse().ok().and_then(char::from_u32);
                self.out.text(&String::from_iter(character));
            }
            "Example" | "Examples" if !self.is_interactive => {}
            _ => self.listed_command(name, cursor)?,
        }
        Ok(())
    }

    fn listed_command(&mut self, name: &str, cursor: &mut Cursor) -> Done {
        if let Some(symbol) = vocabulary::symbol(name) {
            self.out.text(symbol);
        } else if let Some(font) = vocabulary::font(name) {
            self.group_in_font(font, cursor.argument())?;
        } else if let Some(font) = vocabulary::font_switch(name) {
            self.switch_font(font);
        } else if let Some(accent) = vocabulary::accent(name) {
            match cursor.argument() {
                // `\~{}` and `\^{}` are how these characters themselves are written.
                [] => self.out.text(name),
                [dotless] if dotless.is("i") => self.out.text(&format!("i{accent}")),
                letter => {
                    self.group(letter)?;
                    self.out.text(&accent.to_string());
                }
            }
        } else if let Some(heading) = vocabulary::polygon_heading(name, self.source.folder) {
            self.out.block(&format!("<h2>{heading}</h2>\n"));
        } else if let Some(arguments) = vocabulary::ignored_arguments(name) {
            cursor.skip(arguments);
        } else {
            self.source.warn("unknown command", &format!("\\{name}"));
        }
        Ok(())
    }

    fn picture(&self, name: &[Token], size: &str) -> String {
        let mut file = name_of(name);
        if !assets::EXTENSIONS.contains(&extension(&file).as_str()) {
            let endings = assets::EXTENSIONS.iter().flat_map(|ending| [ending.to_string(), ending.to_uppercase()]);
            let mut candidates = endings.map(|ending| format!("{file}.{ending}"));
            file = candidates.find(|candidate| self.source.bytes(candidate).is_some()).unwrap_or(file);
        }
        if file.contains("://") {
            return format!("<img src=\"{}\">", escape(&file));
        }
        let label = if extension(&file) == "pdf" { escape(&file) } else { String::new() };
        format!("<img src=\"{}\" alt=\"{label}\"{size}>", utf8_percent_encode(&file, NON_ALPHANUMERIC))
    }
}

/// Drops the `*` and `[2mm]` that may follow `\\`. A bracket after a blank is text.
pub fn skip_row_spacing(cursor: &mut Cursor) {
    cursor.eat('*');
    if cursor.0.first() == Some(&Token::Char('[')) {
        cursor.option();
    }
}

/// The attribute for the `width=` or, failing that, the `height=` among the options of a picture.
fn picture_size(options: &[Token]) -> String {
    let options = source_of(options).replace(' ', "");
    let attribute = |name: &str| {
        let length = options.split(',').find_map(|option| option.strip_prefix(name)?.strip_prefix('='))?;
        let (number, unit) = length.split_at(length.find(|c: char| !c.is_ascii_digit() && c != '.')?);
        let number = if number.is_empty() { 1.0 } else { number.parse().ok()? };
        if name == "width" && unit.starts_with('\\') {
            return Some(format!(" width=\"{:.0}%\"", number * 100.0_f64));
        }
        UNITS.iter().find(|(other, _)| *other == unit).map(|(_, pixels)| format!(" {name}=\"{:.0}\"", number * pixels))
    };
    attribute("width").or_else(|| attribute("height")).unwrap_or_default()
}
