//! A small package in each format, using as many of its features as it can.

pub type Seed = &'static [(&'static str, &'static str)];

pub const SEEDS: [Seed; 8] = [OWN, OWN_INTERACTIVE, SPLIT, KATTIS_LEGACY, KATTIS, POLYGON, HYDRO, DMOJ];

/// Values that mean something in one format or another, and values at the edge of what can be held.
pub const WORDS: &str = r#"0 -1 1 2 0.0 1e-320 1e308 1e999 nan inf .inf .nan 4294967296 18446744073709551615 99999999999999999999
    999999999s 0m 1e30g true false null ~ [] {} [ ] { } " ' < > / = : , - # * ** ? &a *a <<: é 中 %d %02d %99999999d %s {{n}}
    . .. / ../outside ../../outside C:\x cases data secret sample a b 1.in 1.out 1.ans tests/01 check.cpp data.zip
    min max sum all avg unbounded pass-fail scoring interactive custom score legacy 2025-09 testlib kattis bridged floats
    float_tolerance generated manual each-test complete-group batched points dependencies"#;

const PROGRAM: &str = "int main() { return {{n}}; }";

const OWN: Seed = &[
    (
        "problem.toml",
        "format = 1\ntitle = 'T'\ntags = ['a']\ntime_limit = 1.5\nmemory_limit = 64\ncases = 3\nsamples = ['1']\n\
         secret = ['b/*']\noutput_file = 'out.txt'\n[compare]\nmode = 'tokens'\ntolerance = 1e-6\n\
         [[groups]]\nname = 'a'\ncases = ['a/*']\npoints = 40\nscoring = 'sum'\n\
         [[groups]]\nname = 'b'\ncases = ['b/*', 'a/*']\npoints = 60\nscoring = 'min'\nrequires = ['a']\n",
    ),
    ("statement.md", "$n$ ![](a.png)"),
    ("1.in", "1"),
    ("1.out", "1"),
    ("cases/a/1.in", "1"),
    ("cases/a/1.ans", "1"),
    ("cases/b/1.in", "1"),
    ("cases/b/1.out", "1"),
    ("solutions/accepted/a.c", PROGRAM),
];

const OWN_INTERACTIVE: Seed = &[
    ("problem.toml", "[interactor]\nsource = 'talk.cpp'\nprotocol = 'testlib'\nfiles = ['testlib.h']\nargs = ['a']\n"),
    ("talk.cpp", PROGRAM),
    ("testlib.h", ""),
    ("cases/1.in", "1"),
];

const SPLIT: Seed = &[("input/input01.txt", "1"), ("output/output01.txt", "1"), ("statement.ja.html", "<p>a")];

const KATTIS_LEGACY: Seed = &[
    (
        "problem.yaml",
        "name: T\ntype: scoring\nvalidation: custom score\nvalidator_flags: float_tolerance 1e-6\nkeywords: a b\n\
         limits:\n  memory: 512\n  output: 8\n  time_multiplier: 3\ngrading:\n  objective: max\n",
    ),
    (".timelimit", "2"),
    ("problem_statement/problem.en.tex", r"\problemname{T} $n$"),
    ("data/testdata.yaml", "on_reject: continue\nrange: 0 100\ngrader_flags: ignore_sample\n"),
    ("data/sample/1.in", "1"),
    ("data/sample/1.ans", "1"),
    ("data/secret/a/testdata.yaml", "accept_score: 100\nreject_score: 0\ngrader_flags: min first_error\n"),
    ("data/secret/a/1.in", "1"),
    ("data/secret/a/1.ans", "1"),
    ("output_validators/check/check.cpp", PROGRAM),
    ("submissions/accepted/a.py", "#!/usr/bin/env python3\n"),
    ("submissions/partially_accepted/b/b.cc", PROGRAM),
];

const KATTIS: Seed = &[
    (
        "problem.yaml",
        "problem_format_version: 2025-09\nname:\n  en: T\ntype: [scoring]\nconstants:\n  n: 5\nallow_file_writing: true\n\
         limits:\n  time_limit: 2\n  time_resolution: 0.5\n  time_multipliers:\n    ac_to_time_limit: 2\n",
    ),
    ("statement/problem.en.md", "At most {{n}}"),
    ("data/sample/1.in", "1"),
    ("data/sample/1.ans", "1"),
    ("data/secret/test_group.yaml", "max_score: 100\nscore_aggregation: sum\n"),
    ("data/secret/a/test_group.yaml", "max_score: 40\noutput_validator_args: [float_tolerance, '1e-6']\n"),
    ("data/secret/a/1.in", "1"),
    ("data/secret/a/1.ans", "1"),
    ("data/secret/a/1.yaml", "args: [a]\n"),
    ("data/secret/a/1.files/extra.txt", "1"),
    ("data/secret/b/test_group.yaml", "max_score: 60\nscore_aggregation: min\nrequire_pass: [secret/a]\n"),
    ("data/secret/b/1.in", "1"),
    ("data/secret/b/1.ans", "1"),
    ("submissions/submissions.yaml", "rejected/*.c:\n  permitted: [AC, WA]\n  required: [WA]\n  score: [0, 40]\n"),
    ("submissions/accepted/a.c", PROGRAM),
    ("submissions/rejected/b.c", PROGRAM),
];

const POLYGON: Seed = &[
    (
        "problem.xml",
        r#"<?xml version="1.0" encoding="utf-8"?><problem short-name="t"><names><name language="english" value="T"/></names>
<statements><statement language="english" path="statements/english/problem.tex" type="application/x-tex"/></statements>
<judging input-file="" output-file=""><testset name="tests"><time-limit>1000</time-limit>
<memory-limit>268435456</memory-limit><test-count>2</test-count><input-path-pattern>tests/%02d</input-path-pattern>
<answer-path-pattern>tests/%02d.a</answer-path-pattern><tests><test method="manual" sample="true" group="a" points="40"/>
<test method="generated" cmd="gen 1 2" group="b" points="60"/></tests><groups><group name="a" points-policy="each-test"/>
<group name="b" points="60" points-policy="complete-group"><dependencies><dependency group="a"/></dependencies></group>
</groups></testset></judging><files><resources><file path="files/testlib.h" type="h.g++"/></resources><executables>
<executable><source path="files/gen.cpp" type="cpp.g++17"/></executable></executables></files><assets>
<checker type="testlib"><source path="files/check.cpp" type="cpp.g++17"/></checker><solutions><solution tag="main">
<source path="solutions/a.py" type="python.3"/></solution></solutions></assets><tags><tag value="a"/></tags></problem>"#,
    ),
    ("statements/english/problem.tex", r"\begin{problem}{T}{a}{b}{c}{d} $n$ \end{problem}"),
    ("tests/01", "1"),
    ("tests/01.a", "1"),
    ("files/testlib.h", ""),
    ("files/gen.cpp", PROGRAM),
    ("files/check.cpp", PROGRAM),
    ("solutions/a.py", ""),
];

const HYDRO: Seed = &[
    (
        "config.yaml",
        "type: default\ntime: 1000ms\nmemory: 256m\nchecker_type: testlib\nchecker: check.cpp\nsubtasks:\n\
         - id: 1\n  score: 40\n  type: sum\n  time: 2s\n  cases:\n  - {input: a1-1.in, output: a1-1.out}\n\
         - id: 2\n  type: min\n  if: [1]\n  cases:\n  - {input: a2-1.in, output: a2-1.out}\n",
    ),
    ("check.cpp", PROGRAM),
    ("testlib.h", ""),
    ("a1-1.in", "1"),
    ("a1-1.out", "1"),
    ("a2-1.in", "1"),
    ("a2-1.out", "1"),
];

const DMOJ: Seed = &[
    (
        "init.yml",
        "checker:\n  name: floats\n  args: {precision: 6}\ntest_cases:\n- {in: 1.in, out: 1.out, points: 10}\n\
         - points: 40\n  batched:\n  - {in: 1.in, out: 1.out}\n\
         - points: 50\n  dependencies: [1]\n  batched:\n  - {in: 2.in, out: 2.out}\n",
    ),
    ("1.in", "1"),
    ("1.out", "1"),
    ("2.in", "1"),
    ("2.out", "1"),
];
