//! LaTeX as tokens, and the ways to take its arguments from them.

use std::rc::Rc;

/// Environments whose content is not LaTeX.
const VERBATIM: [&str; 5] = ["verbatim", "verbatim*", "Verbatim", "lstlisting", "minted"];
/// A bracket that is not closed within this many tokens is text.
const LONGEST_OPTION: usize = 300;

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    /// Without its backslash.
    Command(Rc<str>),
    Char(char),
    Open,
    Close,
    Space,
    /// An empty line.
    Paragraph,
    /// What `\verb` quotes.
    Code(Rc<str>),
    /// A verbatim environment.
    CodeBlock(Rc<str>),
}

impl Token {
    pub fn is(&self, command: &str) -> bool {
        matches!(self, Token::Command(name) if **name == *command)
    }
}

pub fn tokenise(mut text: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        match first {
            '\\' => text = command(&text[1..], &mut tokens),
            ' ' | '\t' | '\n' | '%' => text = blanks(text, &mut tokens),
            _ => {
                text = &text[first.len_utf8()..];
                tokens.push(match first {
                    '{' => Token::Open,
                    '}' => Token::Close,
                    _ => Token::Char(first),
                });
            }
        }
    }
    tokens
}

/// Reads blanks and comments, and returns what follows them.
fn blanks<'a>(mut text: &'a str, tokens: &mut Vec<Token>) -> &'a str {
    let after_word = matches!(tokens.last(), Some(Token::Command(name)) if is_word(name));
    let (mut space, mut paragraph, mut line_is_empty) = (false, false, false);
    loop {
        match text.as_bytes().first() {
            Some(b'%') => {
                text = text.split_once('\n').map_or("", |(_, rest)| rest);
                line_is_empty = true;
                continue;
            }
            Some(b'\n') => {
                paragraph |= line_is_empty;
                (space, line_is_empty) = (true, true);
            }
            Some(b' ' | b'\t') => space |= !line_is_empty,
            _ => break,
        }
        text = &text[1..];
    }
    if paragraph {
        tokens.push(Token::Paragraph);
    } else if space && !after_word {
        tokens.push(Token::Space);
    }
    text
}

fn is_word(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphabetic())
}

/// Reads what follows a backslash, and returns the rest.
fn command<'a>(text: &'a str, tokens: &mut Vec<Token>) -> &'a str {
    let letters = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    let (name, rest) = text.split_at(if letters > 0 { letters } else { text.chars().next().map_or(0, char::len_utf8) });
    match name {
        "verb" | "lstinline" => {
            let mut characters = rest.strip_prefix('*').unwrap_or(rest).chars();
            let mark = characters.next().map_or('\n', |mark| if mark == '{' { '}' } else { mark });
            let (code, rest) = characters.as_str().split_once([mark, '\n']).unwrap_or((characters.as_str(), ""));
            tokens.push(Token::Code(code.into()));
            return rest;
        }
        // In an address, `%` starts no comment.
        "url" | "href" if rest.starts_with('{') => {
            let (address, rest) = rest[1..].split_once('}').unwrap_or((&rest[1..], ""));
            tokens.extend([Token::Command(name.into()), Token::Open]);
            tokens.extend(address.chars().filter(|&c| c != '\\').map(Token::Char).chain([Token::Close]));
            return rest;
        }
        "begin" => {
            for environment in VERBATIM.into_iter().chain(["comment"]) {
                let Some(body) = rest.strip_prefix(&format!("{{{environment}}}")) else { continue };
                let (body, rest) = body.split_once(&format!("\\end{{{environment}}}")).unwrap_or((body, ""));
                // The first line holds the options of a listing, if it has any.
                let has_options = !environment.starts_with("verbatim") && body.starts_with(['[', '{']);
                let first_line = body.split_once('\n').filter(|(line, _)| has_options || line.trim().is_empty());
                if environment != "comment" {
                    tokens.push(Token::CodeBlock(first_line.map_or(body, |(_, code)| code).trim_end().into()));
                }
                return rest;
            }
        }
        _ => {}
    }
    tokens.push(Token::Command(if name.trim().is_empty() { " " } else { name }.into()));
    rest
}

/// Tokens as LaTeX again.
pub fn source_of(tokens: &[Token]) -> String {
    let mut text = String::new();
    for token in tokens {
        match token {
            Token::Command(name) => text.extend(["\\", name, if is_word(name) { " " } else { "" }]),
            Token::Char(character) => text.push(*character),
            Token::Open => text.push('{'),
            Token::Close => text.push('}'),
            Token::Space | Token::Paragraph => text.push(' '),
            Token::Code(code) | Token::CodeBlock(code) => {
                text += "\\texttt{";
                for character in code.chars() {
                    text.extend("#$%&_{}".contains(character).then_some('\\').into_iter().chain([character]));
                }
                text += "}";
            }
        }
    }
    text
}

/// The characters of an argument that names a file, an environment or a label.
pub fn name_of(tokens: &[Token]) -> String {
    let character = |token: &Token| match token {
        Token::Char(character) => Some(*character),
        Token::Space => Some(' '),
        Token::Command(name) if !is_word(name) => name.chars().next(),
        _ => None,
    };
    tokens.iter().filter_map(character).collect::<String>().trim().into()
}

/// The tokens that are still to be read. Whatever is left open ends where they end.
#[derive(Clone, Copy)]
pub struct Cursor<'a>(pub &'a [Token]);

impl<'a> Cursor<'a> {
    pub fn next(&mut self) -> Option<&'a Token> {
        self.0.split_off_first()
    }

    pub fn skip_space(&mut self) {
        while self.0.first() == Some(&Token::Space) {
            self.next();
        }
    }

    /// Takes this character if it comes next.
    pub fn eat(&mut self, character: char) -> bool {
        self.0.first() == Some(&Token::Char(character)) && self.next().is_some()
    }

    /// Takes all up to a token that is in no group or environment and passes the test, and drops that token.
    pub fn until(&mut self, is_end: impl Fn(&Token) -> bool) -> &'a [Token] {
        let mut depth = 0_usize;
        let end = self.0.iter().position(|token| {
            let found = depth == 0 && is_end(token);
            depth += usize::from(*token == Token::Open || token.is("begin"));
            depth = depth.saturating_sub(usize::from(*token == Token::Close || token.is("end")));
            found
        });
        self.split(end)
    }

    /// Takes the rest of a group whose opening brace has been read.
    pub fn rest_of_group(&mut self) -> &'a [Token] {
        let mut depth = 1;
        let end = self.0.iter().position(|token| {
            depth += i32::from(*token == Token::Open) - i32::from(*token == Token::Close);
            depth == 0
        });
        self.split(end)
    }

    fn split(&mut self, end: Option<usize>) -> &'a [Token] {
        let (taken, rest) = self.0.split_at(end.unwrap_or(self.0.len()));
        self.0 = rest.get(1..).unwrap_or_default();
        taken
    }

    /// A group without its braces, or else one token.
    pub fn argument(&mut self) -> &'a [Token] {
        self.skip_space();
        match self.next() {
            Some(Token::Open) => self.rest_of_group(),
            token => token.map(std::slice::from_ref).unwrap_or_default(),
        }
    }

    /// An argument in square brackets.
    pub fn option(&mut self) -> Option<&'a [Token]> {
        let mut ahead = *self;
        ahead.skip_space();
        if !ahead.eat('[') {
            return None;
        }
        let near = &ahead.0[..ahead.0.len().min(LONGEST_OPTION)];
        let option = Cursor(near).until(|token| *token == Token::Char(']'));
        (option.len() < near.len()).then(|| {
            self.0 = &ahead.0[option.len() + 1..];
            option
        })
    }

    /// Drops arguments: a `[` in the pattern stands for an optional one, a `{` for a required one.
    pub fn skip(&mut self, pattern: &str) {
        self.eat('*');
        for kind in pattern.chars() {
            _ = if kind == '[' { self.option() } else { Some(self.argument()) };
        }
    }
}
