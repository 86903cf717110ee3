//! The stepper, through the library.

use std::collections::BTreeMap;

use bytes::Bytes;
use wasmjudge_core::explain::{Line, Move, Step};
use wasmjudge_core::problem::Case;
use wasmjudge_core::{Judge, Language, Problem, Source};
use wasmjudge_native::threads::wait_for;
use wasmjudge_packs::{Store, languages};

const FORWARD: Move = Move::Into { backward: false };
const BACK: Move = Move::Into { backward: true };
const END: Move = Move::To { step: u32::MAX };

/// The step that each move leads to.
fn walk(language: &str, code: &str, input: &str, answer: &str, moves: &[Move]) -> Vec<Step> {
    let host = Store::open(|_| {}).unwrap().host();
    let files = BTreeMap::from(
        [("in", input), ("out", answer)].map(|(name, text)| (name.to_owned(), Bytes::from(text.to_owned()))),
    );
    let case = Case { name: "1".into(), input: Some("in".into()), answer: Some("out".into()), ..Case::default() };
    let problem = Problem { cases: vec![case], ..Problem::default() };
    let source = Source::single(Language::find(languages(), language).unwrap(), code.to_owned());
    wait_for(async || {
        let explainer = Judge { host: &host, languages: languages() }.explainer(&problem, &files, &source).unwrap();
        let (stepper, mut steps) = (explainer.stepper("1").await.unwrap(), Vec::new());
        for how in moves {
            steps.push(stepper.go(&host, how).await.unwrap());
            stepper.look_ahead(&host).await.unwrap();
        }
        steps
    })
}

/// The line, and the innermost call's variables with a `*` on those that have changed.
fn brief(step: &Step) -> String {
    let frame = &step.state.frames[0];
    let variables = if frame.function.is_empty() { &step.state.globals } else { &frame.variables };
    let shown = variables.iter().map(|it| format!(" {}{}={}", if it.is_changed { "*" } else { "" }, it.name, it.text));
    format!("{}{}", frame.line, String::from_iter(shown))
}

const SQUARES: &str = "\
#include <stdio.h>
int square(int n) {
    return n * n;
}
int main(void) {
    int count, x;
    scanf(\"%d\", &count);
    for (int i = 0; i < count; i++) {
        scanf(\"%d\", &x);
        printf(\"%d\\n\", square(x));
    }
}
";

#[test]
fn it_goes_through_c_in_both_directions() {
    let (over, out) = (Move::Over { backward: false }, Move::Out { backward: true });
    let moves = [Move::To { step: 0 }, FORWARD, FORWARD, FORWARD, FORWARD, FORWARD, out, over, FORWARD, BACK, BACK];
    let steps = walk("c", SQUARES, "2 3 4\n", "9\n16\n", &moves);
    let expected = [
        "6",
        "7 *count=? *x=?",
        "8 *count=2 x=?",
        "9 count=2 x=? *i=0",
        "10 count=2 *x=3 i=0",
        "3 *n=3",
        "10 count=2 x=3 i=0",
        "8 count=2 x=3 i=0",
        "9 count=2 x=3 *i=1",
        "8 count=2 x=3 *i=0",
        "3 *n=3",
    ];
    assert_eq!(Vec::from_iter(steps.iter().map(brief)), expected);
    let streams = |step: &Step| [&step.read, &step.unread, &step.output].map(|it| it.text.clone());
    assert_eq!(
        (streams(&steps[6]), streams(&steps[7])),
        (["2 3", " 4\n", ""].map(Into::into), ["2 3", " 4\n", "9\n"].map(Into::into))
    );
}

#[test]
fn it_goes_to_breakpoints_and_to_the_wrong_character() {
    let to_line = |backward| Move::Breakpoint { backward, lines: vec![Line { file: "main.c".into(), line: 3 }] };
    let steps = walk("c", SQUARES, "2 3 4\n", "9\n15\n", &[to_line(false), to_line(false), to_line(true), END]);
    assert_eq!(Vec::from_iter(steps[..3].iter().map(brief)), ["3 n=3", "3 *n=4", "3 *n=3"]);
    assert_eq!((steps[3].number, &*steps[3].output.text), (steps[3].last, "9\n16\n"));
    let wrong = &walk("c", SQUARES, "2 3 4\n", "9\n15\n", &[Move::To { step: steps[0].wrong_step.unwrap() }])[0];
    assert_eq!((brief(wrong), &*wrong.output.text), ("10 count=2 x=4 i=1".into(), "9\n"));
}

#[test]
fn a_wrong_line_before_a_crash_has_its_step_too() {
    let wrong_step = |answer| walk("python", "print(1)\nprint(8)\nprint(1 / 0)\n", "", answer, &[END])[0].wrong_step;
    assert_eq!((wrong_step("1\n9\n3\n"), wrong_step("1\n8\n3\n")), (Some(1), None));
}

#[test]
fn the_last_step_is_the_crash() {
    let code = "#include <vector>\nint main() {\n  std::vector<int> v;\n  for (int i = 0; i < 2; i++) v.push_back(i);\n  return v[2];\n}\n";
    let steps = walk("cpp", code, "", "", &[END, BACK, BACK]);
    assert_eq!(steps[0].crash.as_ref().unwrap().message, "Line 5 reads v[2], but v has 2 elements.");
    assert_eq!(Vec::from_iter(steps.iter().map(brief)), ["5 v=[0, 1]", "5 v=[0, 1]", "4 v=[0, 1] *i=2"]);
}

#[test]
fn a_run_of_ten_million_steps_can_be_followed_from_its_end() {
    let c = "int main(void) {\n  long sum = 0;\n  for (int i = 0; i < 5000000; i++)\n    sum += i;\n  return 0;\n}\n";
    let python = "total = 0\nfor i in range(5000000):\n    total += i\nprint(total)\n";
    for (language, code, expected) in
        [("c", c, "4 sum=12499992500001 i=4999999"), ("python", python, "3 total=12499992500001 i=4999999")]
    {
        let step = &walk(language, code, "", "", &[Move::To { step: 10_000_000 }])[0];
        assert_eq!((brief(step), step.is_cut), (expected.into(), false));
    }
}

#[test]
fn a_replay_sees_the_same_clock_and_random_numbers() {
    let code = "import random, time\nbegan, rounds = time.time(), 0\nwhile time.time() - began < 0.3:\n    \
                rounds += random.randint(1, 9)\nprint(rounds)\n";
    let steps = walk("python", code, "", "", &[END, BACK]);
    let rounds = steps[1].state.globals.iter().find(|it| it.name == "rounds").unwrap();
    assert_eq!(steps[0].output.text.trim(), rounds.text);
    assert_eq!(steps[0].state.globals.last().unwrap().text, rounds.text);
}
