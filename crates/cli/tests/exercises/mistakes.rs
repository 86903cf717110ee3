use super::problem;

const FUNCTION: &str = "[function]\nname = 'f'\nparameters = ['a: int', 'b: list[str]']\nreturns = 'int'";
const SUITE: &str = "[suite]\npython = 't.py'";
const TEST: &str = "import main\n\ndef test_one():\n    assert main.one == 1\n";

type Files<'a> = &'a [(&'a str, &'a str)];

#[test]
fn build_names_the_file_and_line() {
    let rows = "import main, pytest\n@pytest.mark.parametrize('n', ['open', 'secret'])\ndef test_n(n):\n    pass";
    let cases: &[(&str, Files, &str)] = &[
        ("[function]\nname = 'f'\nreturns = 'integer'", &[], "line 4"),
        (FUNCTION, &[("1.in", "1\n\n[x]"), ("1.out", "1")], "1.in:3: this is not a value"),
        (FUNCTION, &[("1.in", "1\n[2]"), ("1.out", "1")], "1.in:2: b: 2 is not of the type `str`"),
        (FUNCTION, &[("1.in", "1"), ("1.out", "1")], "1.in:1: f takes 2 values"),
        (FUNCTION, &[("1.in", "1\n[]"), ("1.out", "\n3000000000")], "1.out:2: 3000000000 is too large"),
        (FUNCTION, &[("1.in", "1\n[]")], "wasmjudge answers"),
        (
            "[function]\nname = 'lambda'\nreturns = 'int'",
            &[("1.in", ""), ("1.out", "1")],
            "problem.toml:2: this function cannot",
        ),
        ("", &[("cases/a.py", "x = 1\nprint(x"), ("cases/a.out", "1")], "cases/a.py:2: the snippet does not compile"),
        (
            "",
            &[("cases/a.py", "\nprint(too)"), ("cases/a.out", "2"), ("solutions/accepted/s.py", "two = 2")],
            "cases/a.py:2: the solution",
        ),
        (SUITE, &[], "problem.toml:3: t.py is missing"),
        (SUITE, &[("t.py", "def test_a():\n    pass\n  pass")], "t.py:3: unindent"),
        (SUITE, &[("t.py", "def check(): pass")], "t.py:1: a suite has 1 to"),
        (SUITE, &[("t.py", "import main\ndef test_a(db): pass")], "t.py:2: there is no fixture 'db'"),
        (
            SUITE,
            &[("t.py", TEST), ("starter/bank.py", "")],
            "t.py:1: there is no module \"main\". The student has bank.py",
        ),
        (SUITE, &[("t.py", TEST), ("main.py", "one = 1")], "import nothing of the student's"),
        (
            SUITE,
            &[("t.py", TEST), ("solutions/accepted/s.py", "one = 2")],
            "t.py:3: the solution accepted/s.py gets WA",
        ),
        (SUITE, &[("t.py", &format!("{TEST}{TEST}"))], "t.py:7: an earlier test is also called test_one"),
        (SUITE, &[("t.py", "def test_a():\n    return 1 == 2")], "t.py:2: what a test returns is not checked"),
        (
            "[suite]\njavascript = 't.js'",
            &[("t.js", "require('node:test')('all', (t) => t.test('secret one', () => {}));")],
            "t.js:1: all is public, but has a secret subtest",
        ),
        (SUITE, &[("t.py", rows)], "t.py:2: test_n[secret] is secret, but shares its code"),
        (
            "[suite]\npython = 't.py'\n[case.test_two]\npoints = 2",
            &[("t.py", TEST)],
            "problem.toml:4: \"test_two\" in [case] matches no case",
        ),
        ("[suite]\njavascript = 't.js'", &[("t.js", "require('node:test');\nnull.x;")], "t.js:2: TypeError"),
        (
            "read_only = ['b.py']",
            &[("1.in", ""), ("1.out", ""), ("starter/a.py", "")],
            "problem.toml:2: \"b.py\" in read_only",
        ),
        ("[compiler_options]\nc = ['-fnothing']", &[("1.in", ""), ("1.out", "")], "problem.toml:2: c does not take"),
        ("[[feedback]]\noutput = '('\nsay = ''", &[], "line 3"),
    ];
    for (manifest, files, said) in cases {
        problem(manifest, files).build("python").exits(2).says(said);
    }
}

#[test]
fn missing_answers_are_written_and_no_other_is_changed() {
    let solution = ("solutions/accepted/s.py", "def f(a, b):\n    print('noise')\n    return a + len(b)");
    let files = [
        ("cases/1.in.txt", "1\n[\"x\"]"),
        ("cases/2.in", "5\n[]"),
        ("cases/2.out", "9"),
        ("cases/s.py", "print(f(1, ''))"),
    ];
    let folder = problem(FUNCTION, &files);
    folder.run("answers p").exits(2).says("needs a solution");
    folder.write(&format!("p/{}", solution.0), solution.1).run("answers p").exits(0).says("Wrote p/cases/1.out");
    assert_eq!([folder.read("p/cases/1.out"), folder.read("p/cases/2.out")], ["2\n", "9"]);
    folder.run("answers p").exits(0).says("No answer is missing");

    let folder = problem("", &[("cases/a.py", "print(two)"), ("solutions/accepted/s.py", "two = 2")]);
    folder.run("answers .").exits(0);
    assert_eq!(folder.read("p/cases/a.out"), "2\n");
    let folder = problem("prompts = 'echo'", &[("1.in", "4"), ("solutions/accepted/s.py", "print(input('N: ') * 2)")]);
    folder.run("answers p").exits(0);
    assert_eq!(folder.read("p/1.out"), "N: 4\n44\n");
}
