//! TeX formulas as MathML.

use std::sync::LazyLock;

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};
use regex_lite::{Captures, Regex};

use super::Source;
use super::markup::escape;

const LONGEST: usize = 8 << 10;
/// The converter recurses with no limit of its own, so a formula longer than this gets a stack that is sure to suffice.
const LONGEST_ON_OUR_STACK: usize = 64;
const STACK_PER_BYTE: usize = 16 << 10;

static COMMAND: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\\(?:[a-zA-Z]+|.)").expect("the pattern is valid"));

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
    let known = COMMAND.replace_all(formula, |command: &Captures| stand_in(&command[0]).to_owned());
    convert(&known, display).unwrap_or_else(|| {
        source.warn("cannot typeset the formula", formula);
        format!("<code>{}</code>", escape(formula))
    })
}

fn convert(formula: &str, display: bool) -> Option<String> {
    let display = if display { MathDisplay::Block } else { MathDisplay::Inline };
    let convert = || CONVERTER.convert_with_local_state(formula, display).ok().map(|result| result.mathml);
    match formula.len() {
        ..=LONGEST_ON_OUR_STACK => convert(),
        length @ ..=LONGEST => std::thread::scope(|scope| {
            let thread = std::thread::Builder::new().stack_size(length * STACK_PER_BYTE);
            thread.spawn_scoped(scope, convert).ok()?.join().ok()?
        }),
        _ => None,
    }
}
