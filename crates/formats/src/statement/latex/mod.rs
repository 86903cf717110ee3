//! The LaTeX of Kattis and Polygon packages. An unknown command gives a warning, and the text of its arguments stays.

mod commands;
mod environments;
mod expand;
mod tokens;
mod vocabulary;
mod writer;

use std::collections::HashMap;

use super::markup::escape;
use super::{MOST_DEPTH, MOST_HTML, Reason, Source, maths};
use tokens::{Cursor, Token, name_of, source_of};
use writer::{Font, TYPEWRITER, Writer};

type Done = Result<(), Reason>;

pub fn to_html(text: &str, source: &mut Source) -> Result<String, Reason> {
    let tokens = expand::expand(text, source)?;
    let mut converter = Converter {
        source,
        out: Writer::default(),
        depth: 0,
        footnotes: Vec::new(),
        labels: number_labels(&tokens),
        captions: 0,
        example_bytes: 0,
        has_references: tokens.iter().any(|token| token.is("ref")),
        is_interactive: tokens.iter().any(|token| token.is("Interaction")),
    };
    converter.group(&tokens)?;
    for (number, note) in (1..).zip(&converter.footnotes) {
        converter.out.block(&format!("<div class=\"footnote-definition\"><sup>{number}</sup> {note}</div>"));
    }
    Ok(converter.out.finish())
}

/// Each label has the number of the caption before it.
fn number_labels(tokens: &[Token]) -> HashMap<String, usize> {
    let (mut labels, mut captions, mut cursor) = (HashMap::new(), 0, Cursor(tokens));
    while let Some(token) = cursor.next() {
        captions += usize::from(token.is("caption"));
        if token.is("label") {
            labels.insert(name_of(cursor.argument()), captions);
        }
    }
    labels
}

struct Converter<'a, 'b> {
    source: &'a mut Source<'b>,
    out: Writer,
    depth: usize,
    footnotes: Vec<String>,
    labels: HashMap<String, usize>,
    captions: usize,
    /// How much has been read from the files of examples.
    example_bytes: usize,
    /// Captions show their numbers only if the text refers to them.
    has_references: bool,
    /// The example of an interactive problem is a conversation, which its cases don't hold, so it is kept.
    is_interactive: bool,
}

impl Converter<'_, '_> {
    /// Converts tokens; a font that they switch to ends with them.
    fn group(&mut self, tokens: &[Token]) -> Done {
        if self.depth == MOST_DEPTH {
            return Err(Reason::TooDeep);
        }
        self.depth += 1;
        let (fonts, mut cursor) = (self.out.fonts.len(), Cursor(tokens));
        while let Some(token) = cursor.next() {
            match token {
                Token::Command(name) => self.command(name, &mut cursor)?,
                Token::Char(character) => self.character(*character, &mut cursor),
                Token::Open => self.group(cursor.rest_of_group())?,
                Token::Close => {}
                Token::Space => self.out.space(),
                Token::Paragraph => self.out.end_paragraph(),
                Token::Code(code) => self.out.inline(&format!("<code>{}</code>", escape(code))),
                Token::CodeBlock(code) => self.code_block(code),
            }
            if self.out.len() > MOST_HTML {
                return Err(Reason::TooLarge);
            }
        }
        self.out.fonts.truncate(fonts);
        self.depth -= 1;
        Ok(())
    }

    fn group_in_font(&mut self, font: Font, tokens: &[Token]) -> Done {
        let fonts = self.out.fonts.len();
        self.switch_font(font);
        self.group(tokens)?;
        self.out.fonts.truncate(fonts);
        Ok(())
    }

    fn switch_font(&mut self, font: Font) {
        if !self.out.fonts.contains(&font) {
            self.out.fonts.push(font);
        }
    }

    /// The HTML of tokens that go into an element of their own.
    fn fragment(&mut self, tokens: &[Token]) -> Result<String, Reason> {
        let outer = std::mem::replace(&mut self.out, Writer::bare());
        self.out.fonts.clone_from(&outer.fonts);
        self.group(tokens)?;
        Ok(std::mem::replace(&mut self.out, outer).finish())
    }

    /// Writes a block such as `h2` or `div class="center"` around the HTML of the tokens.
    fn element(&mut self, tag: &str, tokens: &[Token]) -> Done {
        let content = self.fragment(tokens)?;
        self.out.block(&format!("<{tag}>{content}</{}>\n", tag.split(' ').next().unwrap_or(tag)));
        Ok(())
    }

    fn code_block(&mut self, code: &str) {
        self.out.block(&format!("<pre><code>{}</code></pre>\n", escape(code)));
    }

    fn character(&mut self, character: char, cursor: &mut Cursor) {
        let mut buffer = [0; 4];
        let itself = &*character.encode_utf8(&mut buffer);
        let text = match character {
            '$' => {
                let display = cursor.eat('$');
                self.formula_until(&Token::Char('$'), display, cursor);
                _ = display && cursor.eat('$');
                return;
            }
            '~' => "\u{a0}",
            // Typewriter text is what a program reads or prints, so it keeps its very characters.
            _ if self.out.fonts.contains(&TYPEWRITER) => itself,
            '-' if cursor.eat('-') => ["–", "—"][usize::from(cursor.eat('-'))],
            '`' => ["‘", "“"][usize::from(cursor.eat('`'))],
            '\'' => ["’", "”"][usize::from(cursor.eat('\''))],
            '<' if cursor.eat('<') => "«",
            '>' if cursor.eat('>') => "»",
            // Russian statements write a dash as `"---`.
            '"' if cursor.0.starts_with(&[const { Token::Char('-') }; 3]) => "",
            _ => itself,
        };
        self.out.text(text);
    }

    fn formula_until(&mut self, end: &Token, display: bool, cursor: &mut Cursor) {
        self.formula(&source_of(cursor.until(|token| token == end || *token == Token::Paragraph)), display);
    }

    fn formula(&mut self, formula: &str, display: bool) {
        self.out.inline(&maths::to_html(formula.trim_start(), display, self.source));
    }
}
