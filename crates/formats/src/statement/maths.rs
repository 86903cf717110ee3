//! TeX formulas as MathML.

use std::sync::LazyLock;

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};
use regex_lite::{Captures, Regex};

use super::Source;
use super::markup::escape;

const LONGEST: usize = 8 << 10;
/// The converter recurses with no limit of its own, so a formula longer than this gets a stack that is sure to suffice.
const LONGEST_ON_OUR_STACK: usize = 16;
/// Enough for an unoptimised build of the converter.
const STACK_PER_BYTE: usize = 64 << 10;

static COMMAND: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\\(?:[a-zA-Z]+|.)").expect("the pattern is valid"));

/// A `\text`, with at most one level of braces in it.
static TEXT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\\text ?\{((?:[^{}]|\{[^{}]*\})*)\}").expect("the pattern is valid"));

static CONVERTER: LazyLock<LatexToMathML> = LazyLock::new(|| {
    let config = MathCoreConfig { allow_unreliable_rendering: true, ..MathCoreConfig::default() };
    LatexToMathML::new(config).expect("only a macro can be invalid, and there is none")
});

/// What stands in for a command that statements use and the converter lacks.
fn stand_in(command: &str) -> &str {
    match command {
        r"\mbox" | r"\hbox" => r"\text",
        r"\t" => r"\texttt",
        r"\textdegree" => "°",
        r"\ensuremath" | r"\xspace" | r"\small" | r"\large" | r"\Large" => " ",
        _ => command,
    }
}

/// A formula as MathML, or as its source if it is not understood.
pub fn to_html(formula: &str, display: bool, source: &mut Source) -> String {
    convert(formula, display).unwrap_or_else(|| {
        source.warn("cannot typeset the formula", formula);
        format!("<code>{}</code>", escape(formula))
    })
}

/// Turns `\text{if $n$ is odd}` into `\text{if }n\text{ is odd}`.
fn lift_maths(text: &Captures) -> String {
    if text[1].contains(r"\$") {
        return text[0].into();
    }
    let part = |(index, part)| if index % 2 == 0 { format!(r"\text{{{part}}}") } else { format!("{{{part}}}") };
    text[1].split('$').enumerate().map(part).collect()
}

fn convert(formula: &str, display: bool) -> Option<String> {
    if formula.len() > LONGEST {
        return None;
    }
    let formula = COMMAND.replace_all(formula, |command: &Captures| stand_in(&command[0]).to_owned());
    let formula =
        if formula.contains('$') { TEXT.replace_all(&formula, lift_maths).into_owned().into() } else { formula };
    let display = if display { MathDisplay::Block } else { MathDisplay::Inline };
    let convert = || CONVERTER.convert_with_local_state(&formula, display).ok().map(|result| result.mathml);
    if formula.len() <= LONGEST_ON_OUR_STACK {
        return convert();
    }
    let thread = std::thread::Builder::new().stack_size(formula.len() * STACK_PER_BYTE);
    std::thread::scope(|scope| thread.spawn_scoped(scope, convert).ok()?.join().ok()?)
}
