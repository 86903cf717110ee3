//! Expands macros and `\input`, within a budget. Definitions hold to the end of the statement.

use std::collections::HashMap;
use std::rc::Rc;

use super::tokens::{Cursor, Token, name_of, tokenise};
use crate::statement::{MOST_TEXT, Reason, Source, extension};

/// What all expansions together may add, in tokens and bytes of verbatim text.
const BUDGET: usize = MOST_TEXT / 2;
/// Reading a file is charged as this many tokens, however short it is.
const FILE_COST: usize = 1000;

#[derive(Default)]
struct Macro {
    parameters: usize,
    /// The value of the first parameter, which is then optional.
    default: Option<Vec<Token>>,
    body: Vec<Token>,
}

pub fn expand(text: &str, source: &mut Source) -> Result<Vec<Token>, Reason> {
    let mut macros: HashMap<Rc<str>, Macro> = HashMap::new();
    let (mut output, mut budget) = (Vec::new(), BUDGET);
    // What is still to be read starts at `start`. An expansion is written over what has been read.
    let (mut input, mut start) = (tokenise(text), 0);
    loop {
        let mut cursor = Cursor(&input[start..]);
        let Some(token) = cursor.next() else { return Ok(output) };
        let expansion = match token {
            Token::Command(name) if macros.contains_key(name) => call(&macros[name], &mut cursor, &mut budget)?,
            Token::Command(name) if is_definition(name) => {
                macros.extend(define(name, &mut cursor));
                Vec::new()
            }
            _ if token.is("input") || token.is("include") => include(&name_of(cursor.argument()), source, &mut budget)?,
            _ => {
                output.push(token.clone());
                Vec::new()
            }
        };
        start = input.len() - cursor.0.len();
        if start < expansion.len() {
            let room = expansion.len() + input.len();
            input.splice(..0, std::iter::repeat_n(Token::Space, room));
            start += room;
        }
        start -= expansion.len();
        input[start..][..expansion.len()].clone_from_slice(&expansion);
    }
}

fn is_definition(command: &str) -> bool {
    matches!(command, "newcommand" | "renewcommand" | "providecommand" | "def" | "DeclareMathOperator")
}

fn define(command: &str, cursor: &mut Cursor) -> Option<(Rc<str>, Macro)> {
    cursor.eat('*');
    let name =
        cursor.argument().iter().find_map(|token| if let Token::Command(name) = token { Some(name) } else { None });
    let mut definition = Macro::default();
    if command == "def" {
        let parameters = cursor.until(|token| *token == Token::Open);
        definition.parameters = parameters.iter().filter(|token| **token == Token::Char('#')).count().min(9);
        definition.body = cursor.rest_of_group().into();
    } else {
        definition.parameters = cursor.option().and_then(|count| name_of(count).parse().ok()).unwrap_or(0).min(9);
        definition.default = cursor.option().map(Vec::from);
        definition.body = cursor.argument().into();
    }
    if command == "DeclareMathOperator" {
        definition.body.splice(..0, [Token::Command("operatorname".into()), Token::Open]);
        definition.body.push(Token::Close);
    }
    Some((name?.clone(), definition))
}

fn call(definition: &Macro, cursor: &mut Cursor, budget: &mut usize) -> Result<Vec<Token>, Reason> {
    let mut arguments = Vec::new();
    arguments.extend(definition.default.as_deref().map(|default| cursor.option().unwrap_or(default)));
    while arguments.len() < definition.parameters {
        arguments.push(cursor.argument());
    }
    let (mut expansion, mut body) = (Vec::new(), Cursor(&definition.body));
    while let Some(token) = body.next() {
        let mut part = std::slice::from_ref(token);
        if let (Token::Char('#'), Some(Token::Char(next @ ('1'..='9' | '#')))) = (token, body.0.first()) {
            body.next();
            if let Some(number) = next.to_digit(10) {
                part = arguments.get(number as usize - 1).copied().unwrap_or_default();
            }
        }
        spend(budget, 1 + part.iter().map(size).sum::<usize>())?;
        expansion.extend_from_slice(part);
    }
    Ok(expansion)
}

fn size(token: &Token) -> usize {
    match token {
        Token::Command(text) | Token::Code(text) | Token::CodeBlock(text) => text.len().max(1),
        _ => 1,
    }
}

/// Only LaTeX is included, so a statement can't bring a solution or a secret case to the site.
fn include(name: &str, source: &mut Source, budget: &mut usize) -> Result<Vec<Token>, Reason> {
    spend(budget, FILE_COST)?;
    let file = if extension(name) == "tex" { name.into() } else { format!("{name}.tex") };
    let Ok(text) = source.text(&file) else {
        source.warn("cannot include", &file);
        return Ok(Vec::new());
    };
    spend(budget, text.len())?;
    Ok(tokenise(&text))
}

fn spend(budget: &mut usize, cost: usize) -> Result<(), Reason> {
    *budget = budget.checked_sub(cost).ok_or(Reason::EndlessExpansion)?;
    Ok(())
}
