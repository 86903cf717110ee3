//! Calls a checker or an interactor, and reads its answer. Each protocol is a row of one table.

use bytes::Bytes;
use wasmjudge_wasi::{Ending, Outcome};

use super::Program;
use super::failure::{self, Ruling};
use crate::problem::{Case, Checker, Limits, Protocol};
use crate::report::{Cause, Verdict};
use crate::{Fault, Guest, text};

/// For a checker or an interactor, on each case, before its language's time factor.
const LIMITS: Limits = Limits { seconds: 30.0, memory: 1 << 30, output: 256 << 20 };
const LONGEST_MESSAGE: usize = 2000;

const INPUT: &str = "input.txt";
const EXPECTED: &str = "expected.txt";
/// The solution's output, or what a testlib interactor leaves for the checker in its place.
pub(super) const ACTUAL: &str = "actual.txt";
const FEEDBACK: &str = "feedback/";
const PLACEHOLDERS: [(&str, &str); 3] =
    [("{test_input}", INPUT), ("{solution_output}", ACTUAL), ("{test_output}", EXPECTED)];

struct Rules {
    checker_args: &'static [&'static str],
    interactor_args: &'static [&'static str],
    output_on_stdin: bool,
    exits: &'static [(u32, Verdict)],
    other_exits: Verdict,
    /// Files with the message for the student and that for staff. Without them, whatever the
    /// program prints is for the student.
    feedback: Option<(&'static str, &'static str)>,
}

fn rules(protocol: Protocol) -> Rules {
    use Verdict::{AC, PE, SE, WA};
    match protocol {
        Protocol::Simple => Rules {
            checker_args: &[INPUT, EXPECTED, ACTUAL],
            interactor_args: &[INPUT, EXPECTED],
            output_on_stdin: false,
            exits: &[(0, AC), (1, WA), (2, PE)],
            other_exits: SE,
            feedback: None,
        },
        Protocol::Command => Rules {
            checker_args: &[INPUT, ACTUAL, EXPECTED],
            interactor_args: &[INPUT, EXPECTED],
            output_on_stdin: false,
            exits: &[(0, AC)],
            other_exits: WA,
            feedback: None,
        },
        Protocol::Testlib => Rules {
            checker_args: &[INPUT, ACTUAL, EXPECTED],
            interactor_args: &[INPUT, ACTUAL, EXPECTED],
            output_on_stdin: false,
            exits: &[(0, AC), (1, WA), (2, PE), (4, PE), (8, PE)],
            other_exits: SE,
            feedback: None,
        },
        Protocol::Kattis => Rules {
            checker_args: &[INPUT, EXPECTED, FEEDBACK],
            interactor_args: &[INPUT, EXPECTED, FEEDBACK],
            output_on_stdin: true,
            exits: &[(42, AC), (43, WA)],
            other_exits: SE,
            feedback: Some(("feedback/teammessage.txt", "feedback/judgemessage.txt")),
        },
    }
}

/// A checker or an interactor, with its program.
pub(super) struct Referee<'a, M> {
    pub role: &'static str,
    pub checker: &'a Checker,
    pub program: &'a Program<M>,
}

impl<M: Clone> Referee<'_, M> {
    /// Its run on a case: as a checker if there is an `output`, and otherwise as an interactor.
    pub fn guest(&self, case: &Case, input: &Bytes, answer: &Bytes, output: Option<&Bytes>) -> Guest<M> {
        let rules = rules(self.checker.protocol);
        let fill = |arg: &String| PLACEHOLDERS.iter().fold(arg.clone(), |arg, (mark, file)| arg.replace(mark, file));
        let own: Vec<_> = self.checker.args.iter().map(fill).collect();
        let standard = match output {
            _ if own != self.checker.args => &[],
            Some(_) => rules.checker_args,
            None => rules.interactor_args,
        };
        let args: Vec<_> =
            standard.iter().map(|arg| arg.to_string()).chain(own).chain(case.checker_args.clone()).collect();
        let seconds = LIMITS.seconds * self.program.language.time_factor.unwrap_or(1.0);
        let mut guest = self.program.guest(&args, Limits { seconds, ..LIMITS });
        let request = &mut guest.request;
        request.files.extend([(INPUT, input.clone()), (EXPECTED, answer.clone())]);
        request.files.insert_folder(FEEDBACK);
        match output {
            Some(output) if rules.output_on_stdin => request.stdin = output.clone(),
            Some(output) => request.files.insert(ACTUAL, output.clone()),
            None => {}
        }
        guest
    }

    /// What it decided. A crash is a fault, even where the exit status would pass for a verdict.
    pub fn ruling(&self, outcome: &Outcome) -> Result<Ruling, Fault> {
        let rules = rules(self.checker.protocol);
        let say = |parts: &[&[u8]]| text::shorten(&parts.concat(), LONGEST_MESSAGE);
        let file = |name| outcome.files.get(name).map_or(&[][..], |contents| contents);
        let (message, staff_message) = match rules.feedback {
            Some((student, staff)) => (say(&[file(student)]), say(&[file(staff), &outcome.stderr])),
            None => (say(&[&outcome.stdout, &outcome.stderr]), String::new()),
        };
        let uncaught = failure::search(&self.program.language.failures.uncaught, outcome);
        let verdict = match outcome.ending {
            Ending::Exit(code) if code == 0 || uncaught.is_none() => {
                rules.exits.iter().find(|(known, _)| *known == code).map_or(rules.other_exits, |(_, verdict)| *verdict)
            }
            _ => Verdict::SE,
        };
        if verdict == Verdict::SE {
            let what =
                uncaught.map_or_else(|| failure::of_tool(outcome.ending), |error| format!("crashed with {error}"));
            return Err(Fault::new(format!("the {} {what}\n{message}{staff_message}", self.role).trim_end()));
        }
        let cause = (verdict != Verdict::AC).then_some(Cause::Rejected);
        let message =
            if message.is_empty() && cause.is_some() { format!("Rejected by the {}", self.role) } else { message };
        Ok(Ruling {
            staff_message: Some(staff_message).filter(|said| !said.is_empty()),
            ..Ruling::new(verdict, cause, message)
        })
    }
}
