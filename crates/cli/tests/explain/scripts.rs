//! Explanations and profiles of Python, JavaScript and TypeScript, and Python's steps.

use serde_json::{Value, json};
use wasmjudge_core::explain::{Move, Step};
use wasmjudge_core::{Judge, Language, Source};
use wasmjudge_formats::Package;
use wasmjudge_native::threads::wait_for;
use wasmjudge_packs::{Store, languages};

use crate::explained;
use crate::support::Folder;

/// A program, which reads "3 4" if it reads, and what is said of it.
type Failures = &'static [(&'static str, &'static str)];

const PYTHON: Failures = &[
    ("a = [0] * 5\nfor i in range(6):\n    a[i]", "Line 3 reads a[5], but a has 5 elements."),
    ("g = [[0], [0]]\ni = 0\ng[i + 1][1] = 2", "Line 3 writes g[1][1], but g[1] has 1 element."),
    ("a = [1, 2]\nb = [a[i] for i in range(3)]", "Line 2 reads a[2], but a has 2 elements."),
    ("input().split()[2]", "Line 1 uses input().split()[2], but input().split() has no element there."),
    ("[1][2 / 2]", "Line 1 uses 2 / 2 as an index, but its type is float, and an index must be an int."),
    ("n = 5\nn[0]", "Line 2 uses n[0], but n is of the type int, which has no elements."),
    ("s = 'ab'\ns[0] = 'c'", "Line 2 assigns to s[0], but a value of the type str cannot be changed."),
    ("ages = {}\nages['ann'] += 1", "Line 2 looks for the key 'ann' in ages, which does not have it."),
    ("print(x)", "Line 1 uses the name x, which is not defined."),
    ("total = 1\nprint(totl)", "Line 2 uses the name totl, which is not defined: did you mean total?"),
    ("math.sqrt(2)", "Line 1 uses math, which has not been imported: write import math."),
    ("def f():\n    n += 1\nf()", "Line 2 uses n before it has been given a value."),
    (
        "n = 0\ndef f():\n    n += 1\nf()",
        "Line 3 uses n before the function sets it: to use the global, write global n.",
    ),
    ("a = [2].sort()\na.append(1)", "Line 2 uses a.append, but a is None."),
    ("def f(): pass\nf() + 1", "Line 2 uses + on f(), which is None."),
    ("a = []\na.add(1)", "Line 2 uses a.add, but a value of the type list has no add."),
    ("int('1.5')", "Line 1 gives int() the text '1.5', which is not a whole number."),
    ("float('one')", "Line 1 gives float() the text 'one', which is not a number."),
    ("n = int(input())", "Line 1 gives int() the text '3 4', which holds several numbers: split it first."),
    ("a, b, c = input().split()", "Line 1 needs 3 values to unpack, but gets 2."),
    ("a, b = input()", "Line 1 needs 2 values to unpack, but gets more."),
    ("input()\ninput()", "Line 2 reads another line, but the input has ended."),
    ("print(input() + 1)", "Line 1 uses + on a text and a number: convert one with int() or str()."),
    ("[1] < 2", "Line 1 uses < on the types list and int, which it cannot combine."),
    ("sum = 0\nsum([1])", "Line 2 calls sum, which is 0 and not a function."),
    ("def f(a, b): pass\nf(1)", "Line 2 calls f without a value for b."),
    (
        "class A:\n    def f(n): pass\nA().f(1)",
        "Line 3 calls the method f, whose definition lacks the first parameter, self.",
    ),
    ("class A:\n    def f(self): pass\nA().f(1)", "Line 3 calls A().f with 1 argument, but it takes at most 0."),
    (
        "class A:\n    def f(): pass\nA().f()",
        "Line 3 calls the method f, whose definition lacks the first parameter, self.",
    ),
    ("for i in 5: pass", "Line 1 goes through the elements of a value of the type int, which has none."),
    ("stack = []\nstack.pop()", "Line 2 calls pop() on stack, which is empty."),
    ("a = []\nmax(a)", "Line 2 calls max() on a, which is empty."),
    ("n = 0\n1 % n", "Line 2 divides by zero."),
    ("assert 1 > 2", "The assertion on line 1 does not hold."),
    ("import sys\nsys.exit(3)", "Line 2 ends the program with exit code 3, and only 0 counts as success."),
    ("raise IndexError('mine')", "Line 1 fails with IndexError: mine."),
    ("import random\nrandom.choice([])", "Line 2 fails with IndexError: Cannot choose from an empty sequence."),
    (
        "def f(n):\n    return f(n + 1)\nf(0)",
        "Line 2 is 1,000 calls deep in f, which is Python's limit: the recursion never ends, or needs sys.setrecursionlimit.",
    ),
];

const JAVASCRIPT: Failures = &[
    ("const g = [[1]];\nlet i = 0;\ng[i + 1][0];", "Line 3 uses g[i + 1][0], but g[i + 1] is undefined."),
    ("const g = [];\ng[0][1] = 2;", "Line 2 uses g[0][1], but g[0] is undefined."),
    ("const g = [];\ng[0][1] += 2;", "Line 2 uses g[0][1], but g[0] is undefined."),
    ("const node = { next: null };\nnode.next.value = 1;", "Line 2 uses node.next.value, but node.next is null."),
    ("function f(a) {\n  return a.length;\n}\nf();", "Line 2 uses a.length, but a is undefined."),
    ("const a = [];\na.append(1);", "Line 2 calls a.append, which is undefined and not a function."),
    ("console.log(\n  total,\n);", "Line 2 uses the name total, which is not defined."),
    ("console.log(n);\nlet n = 1;", "Line 1 uses n before it has been given a value."),
    ("const n = 1;\nn += 1;", "Line 2 assigns to n, which is a constant: declare it with let."),
    ("let n = 5;\nfor (const i of n);", "Line 2 goes through the elements of n, which is not a collection."),
    ("const [a, b] = [][0];", "Line 1 goes through the elements of undefined, which is not a collection."),
    ("let n = 1n;\nn + 1;", "Line 2 uses a BigInt where a number is needed: convert with BigInt() or Number()."),
    ("let n = 0n;\n1n / n;", "Line 2 divides by zero."),
    ("const assert = require('assert');\nassert(1 > 2);", "The assertion on line 2 does not hold."),
    ("try { null.x; } catch {}\nthrow new Error('mine');", "Line 2 fails with Error: mine."),
    ("async function f(a) {\n  await 1;\n  a.b;\n}\nf(null);", "Line 3 uses a.b, but a is null."),
    ("import fs from 'fs';\nconst a = null;\nexport const b = a.b;", "Line 3 uses a.b, but a is null."),
    ("let n;\nprocess.exit(3);", "Line 2 ends the program with exit code 3, and only 0 counts as success."),
];

fn explanation(file: &str, source: &str) -> Value {
    explained(file, source, "3 4\n", "7\n")["explanation"].take()
}

/// Such as `n = 3; a = [1]`.
fn listed(variables: &Value) -> String {
    let one = |it: &Value| format!("{} = {}", it["name"].as_str().unwrap(), it["text"].as_str().unwrap());
    variables.as_array().unwrap().iter().map(one).collect::<Vec<_>>().join("; ")
}

/// Such as `f:2 :4`, the innermost first.
fn calls(explanation: &Value) -> String {
    let one = |it: &Value| format!("{}:{}", it["function"].as_str().unwrap(), it["line"]);
    explanation["stack"].as_array().unwrap().iter().map(one).collect::<Vec<_>>().join(" ")
}

fn count_of(explanation: &Value, line: u32) -> u64 {
    let profile = explanation["profile"].as_array().unwrap();
    profile.iter().find(|it| it["line"] == line).map_or(0, |it| it["count"].as_u64().unwrap())
}

fn assert_all_said(file: &str, failures: Failures) {
    let said = failures.iter().map(|(source, wanted)| (source, explanation(file, source)["message"].take(), wanted));
    let wrong: Vec<_> = said.filter(|(_, said, wanted)| said != *wanted).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// Every step of a Python program, which reads "3\n4\n".
fn steps(source: &str) -> Vec<Step> {
    let folder = Folder::with(&[("test/1.in", "3\n4\n"), ("test/1.out", "7\n")]);
    let package = Package::open(&folder.path("")).unwrap();
    let source = Source::single(Language::find(languages(), "python").unwrap(), source.as_bytes().to_vec());
    let host = Store::open(|_| {}).unwrap().host();
    let judge = Judge { host: &host, languages: languages() };
    wait_for(async || {
        let problem = package.ready_for(&judge, "python").await.unwrap();
        let explainer = judge.explainer(&problem, &package, &source).unwrap();
        let stepper = explainer.stepper(&problem.cases[0].name).await.unwrap();
        let mut steps = vec![stepper.go(&host, &Move::To { step: 0 }).await.unwrap()];
        while steps.len() < steps[0].last as usize {
            steps.push(stepper.go(&host, &Move::Into { backward: false }).await.unwrap());
        }
        steps
    })
}

/// Each step's line, after a dot for each call that it is in.
fn path(source: &str) -> String {
    let one = |step: &Step| format!("{}{}", ".".repeat(step.state.depth as usize - 1), step.state.frames[0].line);
    steps(source).iter().map(one).collect::<Vec<_>>().join(" ")
}

#[test]
fn pythons_common_errors_get_a_sentence() {
    assert_all_said("a.py", PYTHON);
}

#[test]
fn javascripts_common_errors_get_a_sentence() {
    assert_all_said("a.js", JAVASCRIPT);
}

#[test]
fn a_python_failure_has_the_students_calls_and_their_variables() {
    let source = "import functools\n@functools.cache\ndef share(total, people):\n    rest = 1\n\
                  \x20   return total // people\n\
                  def main():\n    sizes = [2, 0]\n    return sorted(sizes, key=lambda size: share(8, size))\nmain()";
    let found = explanation("a.py", source);
    assert_eq!(calls(&found), "share:5 <lambda>:8 main:8 :9");
    assert_eq!(listed(&found["variables"]), "total = 8; people = 0");
    assert_eq!(listed(&found["stack"][0]["variables"]), "total = 8; people = 0; rest = 1");
    assert_eq!(listed(&found["stack"][2]["variables"]), "sizes = [2, 0]");
}

#[test]
fn a_javascript_failure_has_the_students_calls_and_the_variables_in_scope() {
    let source = "const rows = [[1]];\nfunction f(n) {\n  for (let i = 0; i < 5; i++);\n\
                  for (let i = 0; i < n; i++) {\nrows[i][0] += n;\n  }\n}\n[2].forEach((n) => f(n));";
    let found = explanation("a.js", source);
    assert_eq!(calls(&found), "f:5 <anonymous>:8 :8");
    assert_eq!(listed(&found["variables"]), "rows = [ [ 3 ] ]; i = 1; n = 2");
    assert_eq!(listed(&found["stack"][0]["variables"]), "n = 2; i = 1");
}

#[test]
fn typescript_is_explained_by_its_own_lines() {
    let found = explanation("a.ts", "interface P {\n  x: number;\n}\nconst all: P[] = [];\nconsole.log(all[0].x);");
    assert_eq!(found["message"], "Line 5 uses all[0].x, but all[0] is undefined.");
    assert_eq!(found["code"], "console.log(all[0].x);");
}

#[test]
fn python_values_are_shown_without_running_their_code() {
    let prelude = "from collections import *\nfrom array import array\nfrom decimal import Decimal\nimport enum, os\n\
                   class Node:\n    def __init__(self): self.value, self.next = 1, self\n\
                   \x20   def __repr__(self): os._exit(9)\n\
                   class Pair:\n    __slots__ = ('a', 'b')\n    def __init__(self): self.b = 2\n\
                   order = OrderedDict(a=1, b=2)\norder.move_to_end('a')\n";
    let values = [
        ("(-2**100, True, None)", "(-1267650600228229401496703205376, True, None)"),
        ("10**5000 * 3", "<a number of 5001 digits>"),
        ("[0.1, 1e16, -0.0, 1.5e-7, 100.0, 0.001]", "[0.1, 1e+16, -0.0, 1.5e-07, 100.0, 0.001]"),
        (r#"("it's\n", 'é\ud800😀', b'\xff')"#, r#"("it's\n", 'é\ud800😀', b'\xff')"#),
        ("((1,), set(), {2}, range(3))", "((1,), set(), {2}, range(0, 3))"),
        ("Counter('aab')", "Counter({'a': 2, 'b': 1})"),
        ("order", "OrderedDict({'b': 2, 'a': 1})"),
        ("(deque([1, 2]), array('h', [-1]))", "(deque([1, 2]), array('h', [-1]))"),
        ("namedtuple('P', 'x y')(1, 2)", "P(x=1, y=2)"),
        ("(Node(), Pair())", "(Node(value=1, next=Node(…)), Pair(b=2))"),
        ("(Decimal('1.50'), enum.Enum('Side', 'LEFT').LEFT)", "(Decimal('1.50'), Side.LEFT)"),
        ("map(int, 'a')", "<map object>"),
    ];
    let names: String = (0..values.len()).map(|index| format!("v{index}, ")).collect();
    let arguments: String = values.iter().map(|(value, _)| format!("{value}, ")).collect();
    let found = explanation("a.py", &format!("{prelude}def f({names}): 1 / 0\nf({arguments})"));
    let shown: Vec<_> = found["stack"][0]["variables"].as_array().unwrap().iter().map(|it| &it["text"]).collect();
    assert_eq!(shown, values.map(|(_, text)| text));
}

#[test]
fn javascript_values_are_shown_without_running_their_code() {
    let prelude = "class Node { #id = 1; next = this; }\n";
    let values = [
        ("[-(2n ** 100n), 0.1, -0, undefined]", "[ -1267650600228229401496703205376n, 0.1, -0, undefined ]"),
        ("['it\\'s\\n', 'é😀\\ud800']", "[ 'it\\'s\\n', 'é😀\\ud800' ]"),
        ("new Map([[1, new Set([2])]])", "Map(1) { 1 => Set(1) { 2 } }"),
        ("[new Int8Array([-1]), new Array(1), {}]", "[ Int8Array(1) [ -1 ], [ <empty> ], {} ]"),
        ("new Node()", "Node { #id: 1, next: Node { … } }"),
        ("{ get x() { process.exit(9); } }", "{ x: [Getter] }"),
        ("new Proxy({}, { ownKeys() { process.exit(9); } })", "Proxy {…}"),
    ];
    let names: String = (0..values.len()).map(|index| format!("v{index}, ")).collect();
    let arguments: String = values.iter().map(|(value, _)| format!("{value}, ")).collect();
    let found = explanation("a.js", &format!("{prelude}function f({names}) {{ null.x; }}\nf({arguments});"));
    let shown: Vec<_> = found["stack"][0]["variables"].as_array().unwrap().iter().map(|it| &it["text"]).collect();
    assert_eq!(shown, values.map(|(_, text)| text));
}

#[test]
fn a_large_grid_is_cut_to_a_rectangle() {
    let python = ("a.py", "grid = [[0] * 500 for _ in range(400)]\ngrid[400]");
    let javascript = ("a.js", "const grid = Array.from({ length: 400 }, () => Array(500).fill(0));\ngrid[400][0];");
    for (file, source) in [python, javascript] {
        let grid = &explanation(file, source)["variables"][0];
        assert_eq!((&grid["shape"], &grid["length"]), (&json!("list"), &json!(400)));
        assert_eq!(grid["text"].as_str().unwrap().chars().count(), 80);
        let widths = grid["parts"].as_array().unwrap().iter().map(|row| row["parts"].as_array().unwrap().len());
        assert_eq!(widths.collect::<Vec<_>>(), [24; 25]);
    }
}

#[test]
fn a_time_limit_gets_a_count_for_each_line() {
    let python = ("a.py", "for i in range(10):\n    n = i\nwhile True: n += 1");
    let javascript = ("a.js", "for (let i = 0; i < 10; i++)\n  n = i;\nwhile (true) n += 1;");
    for (file, source) in [python, javascript] {
        let found = explanation(file, source);
        assert_eq!((&found["finding"]["kind"], &found["line"]), (&json!("hot_line"), &json!(3)), "{found}");
        assert_eq!(count_of(&found, 2), 10);
        assert!(count_of(&found, 3) > 1_000_000, "{found}");
        assert_eq!(found["variables"][0]["name"], "n");
    }
}

#[test]
fn a_memory_limit_names_the_line_that_asked_for_more() {
    let python = ("a.py", "rows = []\nwhile True:\n    rows.append(bytearray(1 << 30))");
    let javascript = ("a.js", "const rows = [];\nwhile (true)\n  rows.push(new Uint8Array(1 << 30));");
    for (file, source) in [python, javascript] {
        let found = explanation(file, source);
        assert_eq!((&found["finding"]["kind"], &found["line"]), (&json!("memory_line"), &json!(3)), "{found}");
    }
}

#[test]
fn calls_are_shown_when_no_memory_is_left_for_a_traceback() {
    let source = "import sys\nsys.setrecursionlimit(10**8)\ndef f(n):\n    f(n + 1)\nf(2)";
    let folder = Folder::with(&[("a.py", source), ("test/1.in", ""), ("test/1.out", "")]);
    let found = &folder.run("test a.py -m 16 --explain --format json").json()["explanation"];
    assert_eq!(listed(&found["variables"]), format!("n = {}", found["depth"]));
}

#[test]
fn each_of_the_students_files_has_its_own_lines() {
    let folder = Folder::with(&[
        ("test/1.in", ""),
        ("test/1.out", ""),
        ("main.py", "import util\nutil.f(3)"),
        ("util.py", "K = [1]\ndef f(n):\n    return K[n]"),
        ("main.js", "import { f } from './util.js';\nf(3);"),
        ("util.js", "const K = [1];\nexport function f(n) {\n  return K[n].x;\n}"),
    ]);
    for ending in ["py", "js"] {
        let report = folder.run(&format!("test main.{ending} util.{ending} --explain --format json")).json();
        assert_eq!(report["explanation"]["file"], format!("util.{ending}"));
        assert_eq!(calls(&report["explanation"]), "f:3 :2");
    }
}

#[test]
fn a_unit_test_is_explained_without_its_own_lines() {
    let python = "import unittest\nfrom main import half\nclass T(unittest.TestCase):\n\
                  \x20   def test_half(self):\n        self.assertEqual(half(None), 1)";
    let javascript = "const { test } = require('node:test');\nconst { half } = require('./main.js');\n\
                      test('half', () => half(null));";
    let folder = Folder::with(&[
        ("problem.toml", "[suite]\npython = \"half_test.py\"\njavascript = \"half.test.js\"\n"),
        ("half_test.py", python),
        ("half.test.js", javascript),
        ("solutions/main.py", "def half(n):\n    return n.size"),
        ("solutions/main.js", "function half(n) {\n  return n.size;\n}"),
    ]);
    for (file, nothing) in [("main.py", "None"), ("main.js", "null")] {
        let report = folder.run(&format!("test solutions/{file} --problem . --explain --format json")).json();
        assert_eq!(report["explanation"]["message"], format!("Line 2 uses n.size, but n is {nothing}."));
        assert_eq!(calls(&report["explanation"]), "half:2");
    }
}

#[test]
fn a_wrong_character_is_traced_to_the_line_that_printed_it() {
    let python = ("a.py", "def f():\n    return 9\nprint(1)\nprint(f())\nprint(3)");
    let javascript = ("a.js", "function f() {\n  return 9; }\nconsole.log(1);\nconsole.log(f());\nconsole.log(3);");
    for (file, source) in [python, javascript] {
        let report = explained(file, source, "", "1\n2\n3\n");
        assert_eq!(report["explanation"]["message"], "Line 4 prints the first character that differs from the answer.");
    }
}

#[test]
fn a_function_is_explained_without_its_driver() {
    let settings = "[function]\nname = \"last\"\nparameters = [\"a: list[int]\"]\nreturns = \"int\"\n";
    let folder = Folder::with(&[
        ("problem.toml", settings),
        ("cases/1.in", "[1, 2]\n"),
        ("cases/1.out", "2\n"),
        ("a.py", "def last(a):\n    return a[len(a)]\n"),
        ("a.js", "function last(a) {\n  return a[2].x;\n}"),
    ]);
    for file in ["a.py", "a.js"] {
        let found = &folder.run(&format!("test {file} --problem . --explain --format json")).json()["explanation"];
        assert_eq!(calls(found), "last:2");
        assert_eq!(found["variables"][0]["length"], 2);
    }
}

#[test]
fn steps_follow_loops_calls_generators_and_errors() {
    assert_eq!(path("for i in range(2):\n    n = i\nn = [i for i in range(2)]"), "1 2 1 2 1 3 3 3");
    assert_eq!(path("def f(n):\n    return n and f(n - 1)\nf(1)\nf(0)"), "1 3 .2 ..2 4 .2");
    assert_eq!(path("def g():\n    yield 1\n    yield 2\nfor i in g():\n    pass"), "1 4 .2 5 4 .3 5 4");
    assert_eq!(path("def f():\n    1 / 0\ntry:\n    f()\nexcept Exception:\n    pass"), "1 3 4 .2 5 6");
    assert_eq!(path("import threading\ndef f():\n    pass\nthreading.Thread(target=f).start()\nf"), "1 2 4 .3 5");
}

#[test]
fn steps_show_the_input_and_the_output_so_far() {
    let source = "import sys\na = input()\nprint(a, end='')\nsys.stdout.buffer.write(b'!')\nsys.stdin.read()\npass";
    let streams = |step: &Step| format!("{}|{}", step.read.text, step.output.text);
    assert_eq!(Vec::from_iter(steps(source).iter().map(streams)), ["|", "|", "3\n|", "3\n|3", "3\n|3!", "3\n4\n|3!"]);
}

#[test]
fn describing_steps_leaves_addresses_as_they_were() {
    let source = "class A: pass\nkept = []\nfor i in range(150):\n    kept.append((A(), i / 7, 7**i))\n\
                  \x20   print(id(kept[-1][0]))\n    address = id(kept[-1][0])\n    pass";
    // The output is that of a run in which nothing was described.
    for step in steps(source).iter().filter(|step| step.state.frames[0].line == 7) {
        let address = step.state.globals.iter().find(|variable| variable.name == "address").unwrap();
        assert_eq!(step.output.text.lines().last().unwrap(), address.text);
    }
}
