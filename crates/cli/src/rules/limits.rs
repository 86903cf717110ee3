//! The flags that change a problem's limits.

use wasmjudge_core::Problem;
use wasmjudge_core::problem::Limits;

/// A day, and a tebibyte: far above real use, and far below what would overflow.
const MOST_MILLISECONDS: u64 = 86_400_000;
const MOST_MEBIBYTES: u64 = 1 << 20;

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitFlags {
    /// Milliseconds for each case: judge time in the sandbox, wall time for a command
    #[arg(short, long, value_name = "MS", value_parser = clap::value_parser!(u64).range(1..=MOST_MILLISECONDS))]
    time_limit: Option<u64>,
    /// Mebibytes of memory for each case
    #[arg(short, long, value_name = "MIB", value_parser = clap::value_parser!(u64).range(1..=MOST_MEBIBYTES))]
    memory_limit: Option<u64>,
}

impl LimitFlags {
    /// A time limit from the command line stands as given, with no factor for the language.
    pub fn impose(&self, problem: &mut Problem, language: &str) {
        let of_cases = problem.cases.iter_mut().filter_map(|case| case.limits.as_mut());
        for limits in of_cases.chain([&mut problem.limits]) {
            *limits = Limits { memory: self.memory_limit.map_or(limits.memory, |size| size << 20), ..*limits };
        }
        if let Some(milliseconds) = self.time_limit {
            problem.seconds_by_language.insert(language.into(), milliseconds as f64 / 1e3);
        }
    }

    pub fn has_time_limit(&self) -> bool {
        self.time_limit.is_some()
    }
}
