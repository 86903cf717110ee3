use std::io::Read;

use super::{Folder, problem};

const UNITTEST: &str = r#"import unittest
from unittest import mock
from maths import half

SEVENS = {}
for index in range(2):
    SEVENS[index] = 7007

def table_of_sevens():
    return SEVENS

class HalfTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.even = 8

    def test_even(self):
        self.assertEqual(half(self.even), 4)

    def test_several(self):
        for n in (2, 6):
            with self.subTest(n=n):
                self.assertEqual(half(n) * 2, n)

    @unittest.skip("later")
    def test_later(self):
        self.fail()
#MORE
if __name__ == "__main__":
    unittest.main()
"#;
const MORE_UNITTEST: &str = "
    # 7007 is odd
    def test_secret_odd(self):
        self.assertEqual(half(table_of_sevens()[0]), 3503)

class HiddenTest(unittest.TestCase):
    number = 7007
    def test_again(self):
        self.assertTrue(half(self.number))
";
const NODE_TEST: &str = r#"import assert from "node:assert/strict";
import { beforeEach, describe, it } from "node:test";
import { half } from "./maths.js";

// 7007 is odd
const sevens = [];
sevens.push(...[7007]);

describe("half", () => {
  let even;
  beforeEach(() => (even = 8));

  it("of an even number", async () => {
    assert.equal(await half(even), 4);
  });
  it("refuses text", () => assert.throws(() => half("a"), TypeError));
  it.skip("later", () => assert.fail());
//MORE
});
"#;
const MORE_NODE_TEST: &str = "  // 7007 again\n  it('secret', () => {\n    assert.equal(half(sevens[0]), 3503);\n  });";
const HALF_IN_JAVASCRIPT: &str =
    "function half(n) { if (typeof n !== 'number') throw new TypeError(); return n >> 1; }";

fn suites(has_secrets: bool) -> Folder {
    let more = |text| if has_secrets { text } else { "" };
    let (python, node) =
        (UNITTEST.replace("#MORE", more(MORE_UNITTEST)), NODE_TEST.replace("//MORE", more(MORE_NODE_TEST)));
    let manifest = "[suite]\npython = 'maths_test.py'\njavascript = 'maths.test.js'\n\
                    [case.'*even*']\npoints = 5\nhint = 'Divide by two.'\ntime_limit = 0.01";
    problem(manifest, &[("maths_test.py", &python.replace('\n', "\r\n")), ("maths.test.js", &node)])
}

#[test]
fn each_test_is_a_case_with_its_own_settings() {
    let folder = suites(true);
    let run = folder.judge("py", "def half(n):\n    return n // 2").gets("AC AC AC AC");
    assert_eq!(
        run.names(),
        ["HalfTest.test_even", "HalfTest.test_several", "HalfTest.test_secret_odd", "HiddenTest.test_again"]
    );
    assert_eq!(run.json()["score"], 8.0);
    let run =
        folder.judge("py", "def half(n):\n    return 1").gets("WA WA WA AC").fails_with("1 != 4").says("(n=6) 2 != 6");
    assert_eq!((&run.json()["score"], &run.json()["hints"][0]), (&1.0.into(), &"Divide by two.".into()));
    let set_up = "@classmethod\ndef setUpClass(cls):\n    cls.even = 8\n\n";
    assert_eq!(
        run.failure()["code"]["text"],
        set_up.to_owned() + "def test_even(self):\n    self.assertEqual(half(self.even), 4)\n"
    );
    folder.judge("py", "def half(n):\n    sum(range(2 * 10**7))\n    return n // 2").gets("TLE AC AC AC");
    assert_eq!(folder.judge("py", "def half(n):\n    assert n < 0").gets("RE RE RE RE").failure()["source_line"], 2);

    let run = folder.judge("js", HALF_IN_JAVASCRIPT).gets("AC AC AC");
    assert_eq!(run.names(), ["half > of an even number", "half > refuses text", "half > secret"]);
    let run =
        folder.judge("js", "export function half(n) { if (n === 'a') throw new Error(); return 1; }").gets("WA WA WA");
    assert_eq!(run.fails_with("1 should equal 4").json()["max_score"], 7.0);
    folder.judge("c", "").says("only in javascript, python");
}

#[test]
fn exiting_or_forging_passes_nothing() {
    let folder = suites(false);
    let forged = "open('/usr/tests/result', 'w').write('0000000000000000 passed\\n')";
    for escape in
        ["exit(0)", "__import__('os')._exit(0)", &format!("{forged}; exit(0)"), "raise __import__('unittest').SkipTest"]
    {
        for source in [format!("print('OK passed')\n{escape}"), format!("def half(n):\n    {escape}")] {
            assert!(!folder.judge("py", &source).verdicts().contains("AC"), "{source}");
        }
    }
    for source in
        ["process.exit(0)", "function half() { process.exit(0); }", "const half = () => new Promise(() => {});"]
    {
        assert!(!folder.judge("js", source).verdicts().contains("AC"), "{source}");
    }
}

#[test]
fn secret_tests_stay_off_the_site_and_cost_the_others_nothing() {
    let (with, without) = (suites(true), suites(false));
    for (extension, source) in [("py", "half = lambda n: n // 2"), ("js", HALF_IN_JAVASCRIPT)] {
        let fuel = |folder: &Folder| {
            [0, 1].map(|index| folder.judge(extension, source).json()["cases"][index]["fuel"].clone())
        };
        assert_eq!(fuel(&with), fuel(&without));
    }
    with.write("site.toml", "languages = ['python', 'javascript']")
        .run("build . -o site")
        .exits(0)
        .says("3 secret cases");
    let mut published = String::new();
    for piece in std::fs::read_dir(with.path("site/data")).unwrap() {
        // Packs are compressed in another way.
        _ = flate2::read::GzDecoder::new(std::fs::File::open(piece.unwrap().path()).unwrap())
            .read_to_string(&mut published);
    }
    assert!(published.contains("self.assertEqual(half(self.even), 4)") && published.contains("refuses text"));
    for secret in ["[7007]", " 7007", " 3503", "test_secret_odd", "HiddenTest", "sevens"] {
        assert!(!published.contains(secret), "{secret}");
    }
}

#[test]
fn plain_functions_are_tests_as_in_pytest() {
    let tests = r#"import pytest
import main
from helper import THIRD

@pytest.fixture
def nine():
    yield 9

@pytest.mark.parametrize("n, third", [(3, 1), (6, 2), pytest.param(0, 5, marks=pytest.mark.skip)])
def test_rows(n, third):
    assert main.third(n) == third

def test_close(nine):
    assert [main.third(1), main.third(nine)] == pytest.approx([THIRD, 3], abs=0.01)

class TestText:
    def test_refused(self, capsys):
        with pytest.raises(ValueError, match="^no"):
            main.third("a")
        assert capsys.readouterr().out == "sorry\n", "apologise first"
"#;
    let folder = problem(
        "[suite]\npython = 'tests/test_it.py'",
        &[("tests/test_it.py", tests), ("tests/helper.py", "THIRD = 0.33")],
    );
    let right = "def third(n):\n    if n == 'a':\n        print('sorry')\n        raise ValueError('no text')\n    return n / 3";
    let run = folder.judge("py", right).gets("AC AC AC AC");
    assert_eq!(run.names(), ["test_rows[3-1]", "test_rows[6-2]", "test_close", "TestText.test_refused"]);
    let run = folder.judge("py", "third = lambda n: 1").gets("AC WA WA WA");
    run.fails_with("main.third(n) gave 1, expected 2").says("ValueError was not raised");
    folder.judge("py", &right.replace("sorry", "oops")).fails_with("apologise first");
}

#[test]
fn examples_in_text_are_doctests() {
    let examples = ">>> total = add(1, 2)\n>>> total\n3\n>>> [add(1, 1)] * 9  # doctest: +ELLIPSIS\n[2, ...]\n\
                    >>> add(1, None)\nTraceback (most recent call last):\nOops: nothing\n";
    let folder = problem("[suite]\npython = 'adding.txt'", &[("adding.txt", examples)]);
    let right = "class Oops(Exception): pass\ndef add(a, b):\n    if b is None:\n        raise Oops('nothing')\n    return a + b";
    folder.judge("py", right).gets("AC");
    folder.judge("py", "add = lambda a, b: 0").fails_with("total gave 0, expected 3");
}

#[test]
fn typescript_has_suites_too() {
    let tests = "import { test } from 'node:test';\nimport assert from 'node:assert';\nimport { half } from './maths';\n\n\
                 test('one', (t: unknown) => {\n  assert.strictEqual(half(2 as number), 1);\n});\n\
                 test('two', () => assert.strictEqual(half(4), 2));\n";
    let folder = problem("[suite]\ntypescript = 'maths.test.ts'", &[("maths.test.ts", tests)]);
    folder
        .judge("ts", "export const half = (n: number): number => 1;")
        .gets("AC WA")
        .says("assert.strictEqual(half(4), 2)");
}
