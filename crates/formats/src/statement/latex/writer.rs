//! Writes HTML in which paragraphs and fonts open when text needs them, since in LaTeX they need not nest.

use crate::statement::markup::escape;

/// An inline element with its attributes, such as `span class="small-caps"`.
pub type Font = &'static str;

pub const TYPEWRITER: Font = "code";

#[derive(Default)]
pub struct Writer {
    html: String,
    /// The fonts that the next text is to have, outermost first.
    pub fonts: Vec<Font>,
    open_fonts: Vec<Font>,
    /// What closes the paragraph, if one is open.
    paragraph_end: Option<&'static str>,
    /// The next paragraph needs no element, as it is the first of a cell, item or heading.
    bare: bool,
    space_is_due: bool,
}

impl Writer {
    /// A writer for text that goes into an element of its own.
    pub fn bare() -> Self {
        Self { bare: true, ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.html.len()
    }

    pub fn space(&mut self) {
        self.space_is_due = self.paragraph_end.is_some();
    }

    pub fn text(&mut self, text: &str) {
        self.inline(&escape(text));
    }

    pub fn inline(&mut self, html: &str) {
        if self.paragraph_end.is_none() {
            let (start, end) = if std::mem::take(&mut self.bare) { ("", "") } else { ("<p>", "</p>\n") };
            self.html += start;
            self.paragraph_end = Some(end);
        }
        let shared = self.fonts.iter().zip(&self.open_fonts).take_while(|(wanted, open)| wanted == open).count();
        self.close_fonts(shared);
        if std::mem::take(&mut self.space_is_due) {
            self.html.push(' ');
        }
        for font in &self.fonts[shared..] {
            self.html.extend(["<", font, ">"]);
            self.open_fonts.push(font);
        }
        self.html += html;
    }

    pub fn line_break(&mut self) {
        if self.paragraph_end.is_some() {
            self.space_is_due = false;
            self.html += "<br>";
        }
    }

    pub fn end_paragraph(&mut self) {
        self.close_fonts(0);
        self.space_is_due = false;
        self.html += self.paragraph_end.take().unwrap_or_default();
    }

    /// Writes HTML that stands between paragraphs.
    pub fn block(&mut self, html: &str) {
        self.end_paragraph();
        self.html += html;
    }

    pub fn finish(mut self) -> String {
        self.end_paragraph();
        self.html
    }

    fn close_fonts(&mut self, keep: usize) {
        for font in self.open_fonts.drain(keep..).rev() {
            self.html.extend(["</", font.split(' ').next().unwrap_or(font), ">"]);
        }
    }
}
