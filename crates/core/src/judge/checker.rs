//! Calls a checker or an interactor, and reads its answer. Each protocol is a row of one table.

use std::collections::BTreeMap;

use bytes::Bytes;
use wasmjudge_wasi::{Ending, Outcome};

use super::failure::{self, Ruling};
use super::{Program, points};
use crate::problem::{Case, Checker, Protocol};
use crate::report::{Cause, Verdict};
use crate::scoring::{Award, Scale};
use crate::{Digest, Fault, Guest, text};

const LONGEST_MESSAGE: usize = 2000;

const INPUT: &str = "input.txt";
const EXPECTED: &str = "expected.txt";
/// The solution's output, or what a testlib interactor leaves for the checker in its place.
pub(super) const ACTUAL: &str = "actual.txt";
const FEEDBACK: &str = "feedback/";
/// The input for another run of the solution.
pub(super) const NEXT_PASS: &str = "feedback/nextpass.in";
const PLACEHOLDERS: [(&str, &str); 3] =
    [("{test_input}", INPUT), ("{solution_output}", ACTUAL), ("{test_output}", EXPECTED)];

struct Rules {
    checker_args: &'static [&'static str],
    interactor_args: &'static [&'static str],
    output_on_stdin: bool,
    exits: &'static [(i32, Verdict)],
    other_exits: Verdict,
    /// Files with the message for the student and that for staff. Without them, whatever the
    /// program prints is for the student.
    feedback: Option<(&'static str, &'static str)>,
    /// Finds the points that it gave, or says what is wrong with them.
    award: fn(&Outcome, Scale) -> Result<Option<Award>, String>,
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
            award: |_, _| Ok(None),
        },
        Protocol::Command => Rules {
            checker_args: &[INPUT, ACTUAL, EXPECTED],
            interactor_args: &[INPUT, EXPECTED],
            output_on_stdin: false,
            exits: &[(0, AC)],
            other_exits: WA,
            feedback: None,
            award: |_, _| Ok(None),
        },
        Protocol::Testlib => Rules {
            checker_args: &[INPUT, ACTUAL, EXPECTED],
            interactor_args: &[INPUT, ACTUAL, EXPECTED],
            output_on_stdin: false,
            exits: &[(0, AC), (1, WA), (2, PE), (4, PE), (8, PE)],
            other_exits: SE,
            feedback: None,
            award: points::testlib,
        },
        Protocol::Kattis => Rules {
            checker_args: &[INPUT, EXPECTED, FEEDBACK],
            interactor_args: &[INPUT, EXPECTED, FEEDBACK],
            output_on_stdin: true,
            exits: &[(42, AC), (43, WA)],
            other_exits: SE,
            feedback: Some(("feedback/teammessage.txt", "feedback/judgemessage.txt")),
            award: points::kattis,
        },
        Protocol::Dmoj => Rules { exits: &[(0, AC), (1, WA)], other_exits: SE, ..rules(Protocol::Command) },
        Protocol::DmojTestlib => Rules { award: points::dmoj_testlib, ..rules(Protocol::Testlib) },
        Protocol::HydroTestlib => Rules { award: points::hydro_testlib, ..rules(Protocol::Testlib) },
        Protocol::HydroKattis => Rules { award: points::hydro_kattis, ..rules(Protocol::Kattis) },
    }
}

/// What a checker or an interactor is given on a case.
pub(super) struct CheckerInput<'a> {
    pub case: &'a Case,
    pub input: Bytes,
    pub answer: Bytes,
    /// From 0.
    pub pass: u32,
    /// What it left in its feedback folder on earlier passes.
    pub feedback: &'a BTreeMap<String, Bytes>,
}

/// A checker or an interactor, with its program.
pub(super) struct Referee<'a, M> {
    pub role: &'static str,
    pub checker: &'a Checker,
    pub program: &'a Program<M>,
}

impl<M: Clone> Referee<'_, M> {
    /// Its run on a case: as a checker if there is an `output`, and otherwise as an interactor.
    pub fn guest(&self, given: &CheckerInput, output: Option<&Bytes>) -> Guest<M> {
        let CheckerInput { case, input, answer, pass, feedback } = given;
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
        let mut guest = self.program.tool(&args);
        let request = &mut guest.request;
        // A solution knows the case's name, so only the input keeps it from foreseeing what an interactor draws.
        request.seed = Digest::of_value(&(self.role, &case.name, pass, Digest::of(input))).to_seed();
        request.files.extend([(INPUT, input.clone()), (EXPECTED, answer.clone())]);
        request.files.insert_folder(FEEDBACK);
        request.files.extend((*feedback).clone());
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
        let uncaught = failure::uncaught(&self.program.language.failures, outcome);
        let fault = |what: String| Fault::new(format!("the {} {what}\n{message}{staff_message}", self.role).trim_end());
        let award = (rules.award)(outcome, self.checker.scale).map_err(fault)?;
        let verdict = match outcome.ending {
            Ending::Exit(_) if let Some(award) = award => award.verdict.unwrap_or(Verdict::AC),
            Ending::Exit(code) => match rules.exits.iter().find(|(known, _)| *known == code) {
                // Interpreters end with 1 after an uncaught error.
                Some((_, verdict)) if code != 1 || uncaught.is_none() => *verdict,
                None if uncaught.is_none() => rules.other_exits,
                _ => Verdict::SE,
            },
            _ => Verdict::SE,
        };
        if verdict == Verdict::SE {
            let crashed = |error| format!("crashed with {error}");
            return Err(fault(uncaught.map_or_else(|| failure::of_tool(outcome.ending), crashed)));
        }
        let mut feedback = outcome.files.clone();
        feedback.retain(|path, _| path.starts_with(FEEDBACK));
        let cause = (verdict != Verdict::AC).then_some(Cause::Rejected);
        let message =
            if message.is_empty() && cause.is_some() { format!("Rejected by the {}", self.role) } else { message };
        Ok(Ruling {
            staff_message: Some(staff_message).filter(|said| !said.is_empty()),
            award,
            feedback,
            ..Ruling::new(verdict, cause, message)
        })
    }
}
