//! Randomness is repeatable, but differs between cases, passes and the seeds of `stress`.

mod support;

use std::collections::BTreeSet;

use support::Folder;

/// Each prints one line for each usual way to get a random number.
const SOURCES: [(&str, &str); 4] = [
    (
        "a.c",
        "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\nint main() { srand(time(0)); printf(\"%d\\n\", rand()); }",
    ),
    (
        "a.cpp",
        "#include <bits/stdc++.h>\nusing namespace std;\nint main() { cout << random_device()() << endl
           << mt19937(chrono::steady_clock::now().time_since_epoch().count())() << endl; }",
    ),
    ("a.py", "import os, random\nprint(random.random())\nprint(os.urandom(8))"),
    ("a.js", "console.log(Math.random()); console.log(Date.now())"),
];

fn with_equal_cases() -> Folder {
    Folder::with(&[("test/1.in", "\n"), ("test/2.in", "\n"), ("test/3.in", "\n")])
}

fn outputs(folder: &Folder, args: &str) -> Vec<String> {
    let report = folder.run(&format!("test {args} --format json")).json();
    report["cases"].as_array().unwrap().iter().map(|case| case["stdout"]["text"].as_str().unwrap().into()).collect()
}

#[test]
fn each_case_has_its_own_and_keeps_it() {
    let folder = with_equal_cases();
    for (name, source) in SOURCES {
        let first = outputs(folder.write(name, source), name);
        let lines: Vec<_> = first.iter().flat_map(|output| output.lines()).collect();
        assert!(lines.len() >= 3 && BTreeSet::from_iter(&lines).len() == lines.len(), "{name}: {first:?}");
        assert_eq!(outputs(&folder, name), first);
    }
}

#[test]
fn cases_that_share_a_run_draw_alike_whichever_is_skipped() {
    let subtask = |names: &[&str]| {
        let cases: Vec<_> = names.iter().map(|name| format!("{{ input: {name}.in, output: {name}.out }}")).collect();
        format!("  - {{ score: 50, type: min, cases: [{}] }}\n", cases.join(", "))
    };
    let folder = Folder::with(&[
        ("p/config.yaml", &format!("subtasks:\n{}{}", subtask(&["gate", "shared"]), subtask(&["shared"]))),
        ("p/gate.in", "gate\n"),
        ("p/shared.in", "shared\n"),
        ("p/shared.out", "?\n"),
        ("a.py", "import random\nprint('open' if input() == 'gate' else random.random())"),
    ]);
    let [reached, skipped] =
        ["open", "shut"].map(|answer| outputs(folder.write("p/gate.out", answer), "a.py --problem p -j 1"));
    assert_eq!((reached.len(), skipped.len()), (3, 2));
    assert_eq!(skipped[1], reached[2]);
}

#[test]
fn clocks_that_count_from_the_start_still_do() {
    let folder = with_equal_cases();
    folder.write("a.py", "import time\nprint(time.process_time() < 0.01)");
    folder.write("a.js", "console.log(performance.now() < 10, process.uptime() < 0.01)");
    assert_eq!(outputs(&folder, "a.py"), ["True\n"; 3]);
    assert_eq!(outputs(&folder, "a.js"), ["true true\n"; 3]);
}

#[test]
fn a_random_number_cannot_be_remembered_over_two_passes() {
    let validator = "import os, sys
said, kept = input(), os.path.join(sys.argv[3], 'kept')
if os.path.exists(kept):
    sys.exit(42 if open(kept).read() == said else 43)
open(kept, 'w').write(said)
open(os.path.join(sys.argv[3], 'nextpass.in'), 'w').write('again')
sys.exit(42)";
    let folder = Folder::with(&[
        (
            "p/problem.yaml",
            "problem_format_version: 2025-09\ntype: multi-pass\nname: Recall\nlimits:\n  time_limit: 1\n",
        ),
        ("p/output_validator/validator.py", validator),
        ("p/data/secret/1.in", "\n"),
        ("p/data/secret/1.ans", "\n"),
        ("constant.py", "print(4)"),
        ("lucky.py", "import random\nprint(random.random())"),
    ]);
    assert_eq!(folder.run("test constant.py --problem p --format json").verdicts(), "AC");
    assert_eq!(folder.run("test lucky.py --problem p --format json").verdicts(), "WA");
}

#[test]
fn a_solution_does_not_draw_what_its_interactor_draws() {
    let interactor = "import random, sys\nsys.exit(42 if input() == str(random.random()) else 43)";
    let folder = Folder::with(&[
        ("p/problem.yaml", "validation: custom interactive\n"),
        ("p/.timelimit", "1"),
        ("p/output_validators/guess/guess.py", interactor),
        ("p/data/secret/1.in", "\n"),
        ("p/data/secret/1.ans", "\n"),
        ("a.py", "import random\nprint(random.random())"),
    ]);
    assert_eq!(folder.run("test a.py --problem p --format json").verdicts(), "WA");
}

#[test]
fn stress_takes_an_unseeded_generator_and_a_random_failure_repeats() {
    let folder = Folder::with(&[
        ("gen.py", "import random\nprint(random.randrange(10**9))"),
        ("echo.py", "print(input())"),
        ("flaky.py", "import random\nprint(input() if random.randrange(20) else 0)"),
    ]);
    folder.run("stress echo.py -g gen.py -r echo.py --runs 30").exits(0).says("gave 30 different inputs");
    folder.run("stress flaky.py -g gen.py -r echo.py").exits(1);
    assert_eq!(folder.run("test flaky.py --format json").verdicts(), "WA");
}
