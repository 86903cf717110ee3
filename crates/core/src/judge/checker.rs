//! Calls a checker or an interactor, and reads its answer. Each protocol is a row of one table.

use std::collections::BTreeMap;

use bytes::Bytes;
use wasmjudge_wasi::{Ending, Outcome};

use super::Program;
use super::failure::{self, Ruling};
use crate::problem::{Case, Checker, Protocol};
use crate::report::{Cause, Verdict};
use crate::scoring::{Amount, Award, Scale};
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
            award: testlib_award,
        },
        Protocol::Kattis => Rules {
            checker_args: &[INPUT, EXPECTED, FEEDBACK],
            interactor_args: &[INPUT, EXPECTED, FEEDBACK],
            output_on_stdin: true,
            exits: &[(42, AC), (43, WA)],
            other_exits: SE,
            feedback: Some(("feedback/teammessage.txt", "feedback/judgemessage.txt")),
            award: kattis_award,
        },
    }
}

/// The exit code of `_pc` may be any, even 0, so it is known by the line that testlib prints.
fn testlib_award(outcome: &Outcome, scale: Scale) -> Result<Option<Award>, String> {
    const OPENINGS: [&str; 6] = ["ok", "wrong ", "FAIL", "unexpected eof", "points ", "partially correct ("];
    const POINTS_EXIT: i32 = 7;
    let Ending::Exit(code) = outcome.ending else { return Ok(None) };
    let said = String::from_utf8_lossy(&outcome.stderr);
    // Only the first such line is the checker's own: later ones may quote the solution.
    let line = said.lines().find(|line| OPENINGS.iter().any(|opening| line.starts_with(opening))).unwrap_or_default();
    let percent = line.strip_prefix("partially correct (").and_then(|rest| rest.split(')').next()?.parse::<i32>().ok());
    let amount = match percent.filter(|percent| code == *percent || code.checked_sub(50) == Some(*percent)) {
        Some(percent) => Amount::Share(f64::from(percent) / 100.0),
        None if code == POINTS_EXIT => {
            let word = line.strip_prefix("points ").and_then(|rest| rest.split_whitespace().next());
            Amount::on(scale, number(word.unwrap_or_default().as_bytes())?)
        }
        None => return Ok(None),
    };
    Ok(Some(Award { amount, decides_verdict: true }))
}

fn kattis_award(outcome: &Outcome, _: Scale) -> Result<Option<Award>, String> {
    let file = |name| outcome.files.get(name).filter(|_| outcome.ending == Ending::Exit(42));
    let amount = match (file("feedback/score.txt"), file("feedback/score_multiplier.txt")) {
        (None, None) => return Ok(None),
        (Some(points), None) => Amount::Points(number(points)?),
        (None, Some(share)) => Amount::Share(number(share)?),
        (Some(_), Some(_)) => return Err("wrote both score.txt and score_multiplier.txt".into()),
    };
    Ok(Some(Award { amount, decides_verdict: false }))
}

fn number(word: &[u8]) -> Result<f64, String> {
    let parsed = fast_float2::parse(word.trim_ascii()).ok().filter(|number: &f64| number.is_finite());
    parsed.ok_or_else(|| format!("gave the score {:?}, which is not a number", text::shorten(word, 40)))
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
        let uncaught = failure::search(&self.program.language.failures.uncaught, outcome);
        let fault = |what: String| Fault::new(format!("the {} {what}\n{message}{staff_message}", self.role).trim_end());
        let award = (rules.award)(outcome, self.checker.scale).map_err(fault)?;
        let verdict = match outcome.ending {
            Ending::Exit(_) if award.is_some() => Verdict::AC,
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
