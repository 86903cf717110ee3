//! The flags that change how output is compared.

use clap::ValueEnum;
use wasmjudge_core::compare::{Comparison, Mode, Tolerance};

#[derive(clap::Args)]
#[command(next_help_heading = "Comparing")]
pub struct ComparisonFlags {
    /// Which white space matters [default: lines]
    #[arg(long, value_name = "MODE", conflicts_with_all = ["strip", "strip_trailing_newline"])]
    compare: Option<Compare>,
    /// Ignore blanks at line ends and empty lines at the end, as is the default
    #[arg(short, long)]
    strip: bool,
    /// Compare exactly, but for line breaks at the very end
    #[arg(short = 'S', long)]
    strip_trailing_newline: bool,
    /// Take CRLF for LF, as is the default
    #[arg(short = 'l', long, overrides_with = "no_ignore_line_ending")]
    ignore_line_ending: bool,
    /// Tell CRLF from LF. Alone, it compares exactly
    #[arg(long)]
    no_ignore_line_ending: bool,
    /// Take letters in either case
    #[arg(long)]
    ignore_case: bool,
    /// Accept numbers that are off by this much, such as 1e-6
    #[arg(short = 'e', long, value_name = "ERROR", value_parser = parse_error)]
    float_error: Option<f64>,
    /// Which kind of error that is; with `both`, either suffices
    #[arg(long, value_name = "TYPE", default_value = "both", requires = "float_error")]
    float_error_type: ErrorType,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Compare {
    Lines,
    Exact,
    ExactButFinalNewlines,
    Tokens,
    TokensByLine,
    UnorderedLines,
    Regex,
    CaseInsensitive,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum ErrorType {
    Both,
    Absolute,
    Relative,
}

fn parse_error(text: &str) -> Result<f64, &'static str> {
    let error = text.parse().ok().filter(|error: &f64| error.is_finite() && *error >= 0.0);
    error.ok_or("expected a number that is not negative, such as 1e-6")
}

impl ComparisonFlags {
    /// What the flags do not mention stays as the problem has it.
    pub fn impose(&self, comparison: &mut Comparison) {
        comparison.mode = match self.compare {
            Some(Compare::Lines) => Mode::Lines,
            Some(Compare::Exact) => Mode::Exact,
            Some(Compare::ExactButFinalNewlines) => Mode::ExactButFinalNewlines,
            Some(Compare::Tokens) => Mode::Tokens,
            Some(Compare::TokensByLine) => Mode::TokensByLine,
            Some(Compare::UnorderedLines) => Mode::UnorderedLines,
            Some(Compare::Regex) => Mode::Regex,
            None if self.strip => Mode::Lines,
            None if self.strip_trailing_newline => Mode::ExactButFinalNewlines,
            None if self.no_ignore_line_ending => Mode::Exact,
            Some(Compare::CaseInsensitive) | None => comparison.mode,
        };
        // A mode that the user names is the whole rule: `exact` is not to inherit Kattis's blindness to case.
        if self.compare.is_some() || self.strip || self.strip_trailing_newline {
            (comparison.ignore_case, comparison.scores_each_line) = (false, false);
        }
        comparison.ignore_case |= self.ignore_case || self.compare == Some(Compare::CaseInsensitive);
        comparison.strict_line_endings &= !self.ignore_line_ending;
        comparison.strict_line_endings |= self.no_ignore_line_ending;
        if let Some(error) = self.float_error {
            let unless = |other| (self.float_error_type != other).then_some(error);
            let (absolute, relative) = (unless(ErrorType::Relative), unless(ErrorType::Absolute));
            comparison.tolerance = Some(Tolerance { absolute, relative });
        }
    }
}
