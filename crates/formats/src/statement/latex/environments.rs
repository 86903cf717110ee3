//! What each environment becomes.

use super::commands::skip_row_spacing;
use super::tokens::{Cursor, Token, name_of, source_of};
use super::{Converter, Done};
use crate::statement::{MOST_TEXT, Reason};

const MOST_COLUMNS: usize = 100;

impl Converter<'_, '_> {
    /// Converts the environment whose `\begin` has been read.
    pub(super) fn environment(&mut self, cursor: &mut Cursor) -> Done {
        let full_name = name_of(cursor.argument());
        let mut body = Cursor(cursor.until(|token| token.is("end")));
        cursor.skip("{");
        match full_name.trim_end_matches('*') {
            "problem" => {
                self.element("h1", body.argument())?;
                // The names of the files and the limits, which the page shows itself.
                for _ in 0..4 {
                    body.skip_space();
                    if body.0.first() == Some(&Token::Open) {
                        body.argument();
                    }
                }
                self.group(body.0)?;
            }
            "example" | "examplewide" if self.is_interactive => self.examples(body)?,
            "example" | "examplewide" => {}
            "itemize" | "compactitem" => self.list("ul", body)?,
            "enumerate" | "compactenum" => self.list("ol", body)?,
            "description" => self.list("dl", body)?,
            name @ ("tabular" | "tabularx" | "longtable") => {
                body.skip(if name == "tabularx" || full_name.ends_with('*') { "{[" } else { "[" });
                self.table(&alignments(body.argument()), body)?;
            }
            "center" => self.element("div class=\"center\"", body.0)?,
            "flushright" => self.element("div class=\"right\"", body.0)?,
            "quote" | "quotation" | "verse" => self.element("blockquote", body.0)?,
            "figure" | "table" | "subfigure" => {
                body.skip(if full_name == "subfigure" { "[{" } else { "[" });
                self.element("figure", body.0)?;
            }
            "wrapfigure" => {
                body.skip("[{[{");
                self.element("figure class=\"illustration\"", body.0)?;
            }
            "minipage" | "multicols" => {
                body.skip("[[[{");
                self.element("div", body.0)?;
            }
            "math" => self.formula(&source_of(body.0), false),
            "equation" | "displaymath" => self.formula(&without_labels(body), true),
            name @ ("align" | "eqnarray" | "gather" | "multline") => {
                let name = if name == "gather" || name == "multline" { "gather*" } else { "align*" };
                self.formula(&format!("\\begin{{{name}}}{}\\end{{{name}}}", without_labels(body)), true);
            }
            "tikzpicture" | "picture" | "asy" => self.source.warn("cannot draw the environment", &full_name),
            name => {
                let sections = ["Input", "Output", "Interaction"];
                if sections.contains(&name) {
                    self.out.block(&format!("<h2>{name}</h2>\n"));
                } else if !matches!(name, "document" | "flushleft" | "small" | "footnotesize") {
                    self.source.warn("unknown environment", name);
                }
                self.group(body.0)?;
            }
        }
        Ok(())
    }

    fn list(&mut self, tag: &str, mut body: Cursor) -> Done {
        let is_item = |token: &Token| token.is("item");
        body.until(is_item);
        self.out.block(&format!("<{tag}>\n"));
        while !body.0.is_empty() {
            let mut item = Cursor(body.until(is_item));
            let label = item.option().map(|label| self.fragment(label)).transpose()?;
            let text = self.fragment(item.0)?;
            self.out.block(&match label {
                _ if tag == "dl" => format!("<dt>{}</dt><dd>{text}</dd>\n", label.unwrap_or_default()),
                Some(label) => format!("<li class=\"plain\">{label} {text}</li>\n"),
                None => format!("<li>{text}</li>\n"),
            });
        }
        self.out.block(&format!("</{tag}>\n"));
        Ok(())
    }

    fn table(&mut self, columns: &[&str], mut body: Cursor) -> Done {
        self.out.block("<table>\n");
        while !body.0.is_empty() {
            let mut row = Cursor(body.until(|token| token.is("\\") || token.is("tabularnewline")));
            skip_row_spacing(&mut body);
            skip_rules(&mut row);
            if row.0.is_empty() {
                continue;
            }
            self.out.block("<tr>");
            let mut column = 0;
            while !row.0.is_empty() || column < columns.len() {
                let mut cell = Cursor(row.until(|token| *token == Token::Char('&')));
                let (mut span, mut side) = (1, columns.get(column).copied());
                cell.skip_space();
                if cell.0.first().is_some_and(|token| token.is("multicolumn")) {
                    cell.next();
                    span = name_of(cell.argument()).parse().unwrap_or(1).clamp(1, MOST_COLUMNS);
                    side = alignments(cell.argument()).first().copied();
                }
                let mut tag = String::from("td");
                tag.extend(side.filter(|side| *side != "left").map(|side| format!(" class=\"{side}\"")));
                tag.extend((span > 1).then(|| format!(" colspan=\"{span}\"")));
                self.element(&tag, cell.0)?;
                column += span;
            }
            self.out.block("</tr>\n");
            if self.out.len() > crate::statement::MOST_HTML {
                return Err(Reason::TooLarge);
            }
        }
        self.out.block("</table>\n");
        Ok(())
    }

    /// Polygon's examples, each as input beside output.
    fn examples(&mut self, mut body: Cursor) -> Done {
        self.out.block("<table>");
        while let Some(token) = body.next() {
            if token.is("exmpfile") {
                self.out.block("<tr>");
                for _ in ["input", "output"] {
                    // Only the examples that lie beside the statement are meant for students.
                    let file = Some(name_of(body.argument())).filter(|file| !file.contains(['/', '\\']));
                    let text = file.and_then(|file| self.source.text(&file).ok()).unwrap_or_default();
                    self.example_bytes += text.len();
                    if self.example_bytes > MOST_TEXT {
                        return Err(Reason::TooLarge);
                    }
                    self.out.block("<td>");
                    self.code_block(text.trim_end());
                    self.out.block("</td>");
                }
                self.out.block("</tr>");
            }
        }
        self.out.block("</table>\n");
        Ok(())
    }
}

/// Drops what may stand before the first cell of a row.
fn skip_rules(row: &mut Cursor) {
    loop {
        let mut ahead = *row;
        match ahead.next() {
            Some(Token::Space | Token::Paragraph) => {}
            Some(Token::Command(name)) if matches!(&**name, "hline" | "toprule" | "midrule" | "bottomrule") => {}
            Some(token) if token.is("cline") => ahead.skip("{"),
            _ => return,
        }
        *row = ahead;
    }
}

/// The side that each column of a specification such as `|l|p{3cm}|r|` keeps to.
fn alignments(specification: &[Token]) -> Vec<&'static str> {
    let (mut sides, mut cursor) = (Vec::new(), Cursor(specification));
    while let Some(token) = cursor.next().filter(|_| sides.len() < MOST_COLUMNS) {
        match token {
            Token::Char('l' | 'p' | 'm' | 'b' | 'X') => sides.push("left"),
            Token::Char('c') => sides.push("center"),
            Token::Char('r') => sides.push("right"),
            Token::Open => _ = cursor.rest_of_group(),
            _ => {}
        }
    }
    sides
}

fn without_labels(mut body: Cursor) -> String {
    let mut formula = String::new();
    while !body.0.is_empty() {
        formula += &source_of(body.until(|token| token.is("label")));
        body.skip("{");
    }
    formula
}
