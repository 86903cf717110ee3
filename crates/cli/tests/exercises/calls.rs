use super::{Folder, problem};

const TOTAL: &str =
    "[function]\nname = 'grand total'\nparameters = ['values: list[int]', 'label: str']\nreturns = 'long'";

fn total() -> Folder {
    problem(TOTAL, &[("1.in", "\u{feff}[1, 2]\r\n\r\n\"a\"\r\n"), ("1.out", "4\r\n")])
}

fn returning(kind: &str, answer: &str, more: &str) -> Folder {
    problem(&format!("[function]\nname = 'f'\nreturns = '{kind}'\n{more}"), &[("1.in", ""), ("1.out", answer)])
}

#[test]
fn a_wrong_result_names_the_call_in_each_language() {
    let folder = total();
    for (extension, source, name) in [
        ("py", "def grand_total(values, label):\n    print('hello')\n    return 3", "grand_total"),
        ("js", "const grandTotal = () => (console.log('hello'), 3);", "grandTotal"),
        ("ts", "export function grandTotal(v: number[]): number { console.log('hello'); return 3; }", "grandTotal"),
        (
            "c",
            "#include <stdio.h>\nlong grand_total(int v[], int n, char *s) { puts(\"hello\"); return 3; }",
            "grand_total",
        ),
        (
            "cpp",
            "#include <iostream>\n#include <vector>\nint grand_total(const std::vector<int> &, std::string) { std::cout << \"hello\\n\"; return 3; }",
            "grand_total",
        ),
    ] {
        let failure = folder.judge(extension, source).gets("WA").failure();
        assert_eq!(failure["message"], format!("{name}([1, 2], \"a\") returned 3, expected 4"));
        assert_eq!(failure["stdout"]["text"], "hello\n");
    }
}

#[test]
fn every_type_arrives_and_returns_whole() {
    let kind = "dict[str, list[list[str?]]]";
    let value = r#"{"a\"é": [["x\n", null], []], "b": []}"#;
    let manifest = format!(
        "[function]\nname = 'echo'\nreturns = '{kind}'\n\
         parameters = ['v: {kind}', 'big: long', 'x: float', 'flags: list[bool]', 'some: int?', 'none: int?']"
    );
    let input = format!("{value}\n9007199254740993\n2\n[true, false]\n-7\nnull\n");
    let folder = problem(&manifest, &[("1.in", &input), ("1.out", value)]);
    let python = "def echo(v, *rest):\n    assert repr(rest) == '(9007199254740993, 2.0, [True, False], -7, None)'\n    return v";
    let javascript = "export const echo = (v, ...rest) => `${rest}` === '9007199254740993,2,true,false,-7,' && v;";
    let cpp = "#include <bits/stdc++.h>\nusing namespace std;\nusing V = map<string, vector<vector<optional<string>>>>;\n\
        V echo(V &v, long big, double x, vector<bool> flags, optional<int> some, optional<int> none) {\n\
        assert(big == 9007199254740993 && x == 2 && flags[0] && !flags[1] && some == -7 && !none); return v; }";
    let c = "#include <assert.h>\n#include <stdbool.h>\n\
        char **echo(char **keys, char ****values, int **inner, int *sizes, int size, long long big, double x, bool *flags,\n\
        int count, int *some, int *none, char *****to_values, int ***to_inner, int **to_sizes, int *to_size) {\n\
        assert(big == 9007199254740993 && x == 2 && count == 2 && flags[0] && !flags[1] && *some == -7 && !none);\n\
        *to_values = values, *to_inner = inner, *to_sizes = sizes, *to_size = size; return keys; }";
    for (extension, source) in [("py", python), ("js", javascript), ("cpp", cpp), ("c", c)] {
        folder.judge(extension, source).gets("AC");
    }
    folder.write("site.toml", "").run("build . -o site").exits(0);
}

#[test]
fn what_is_left_over_from_trying_it_does_no_harm() {
    let folder = total();
    for (extension, source) in [
        ("py", "def grand_total(v, s):\n    return 4\nprint(grand_total(input('List: '), 1))"),
        ("py", "def grand_total(v, s):\n    return 4\nif __name__ == '__main__':\n    1 / 0\nexit()"),
        ("py", "def grand_total(v, s):\n    return 4\nassert grand_total([], '') == 0"),
        ("js", "function grandTotal() { return 4; }\nif (require.main === module) null.x;\nsetInterval(() => {}, 9);"),
        ("c", "static int grand_total(int *v, int n, const char *s) { return 4; }\nint main() {}"),
        (
            "cpp",
            "#include <vector>\n#include <string>\nlong grand_total(std::vector<int>, std::string) { return 4; }\nint main() {}",
        ),
    ] {
        assert_eq!(folder.judge(extension, source).gets("AC").json().get("diagnostics"), None);
    }
}

#[test]
fn a_name_from_a_header_that_is_not_included_is_free() {
    let source = "#include <iostream>\nusing namespace std;\nint count = 2;\nint f() { return ++count; }";
    returning("int", "3", "").judge("cpp", source).gets("AC");
    problem("", &[("cases/1.cpp", "cout << f();"), ("cases/1.out", "3")]).judge("cpp", source).gets("AC");
}

#[test]
fn among_several_files_the_function_is_found() {
    let folder = total();
    folder
        .write("w/sums.py", "def grand_total(v, s):\n    return 4")
        .write("w/main.py", "import sums\nprint(sums.grand_total(1, 2))");
    folder.run("test w --problem p").exits(0);
    folder.write("c/sums.c", "long grand_total(int *v, int n, char *s)\n{ return 4; }");
    folder.write("c/main.c", "long grand_total(int *, int, char *);\nint main() { return grand_total(0, 0, 0); }");
    folder.run("test c --problem p").exits(0);
}

#[test]
fn a_case_may_be_written_as_a_call_in_python() {
    let folder = total();
    folder.write("a.py", "grand_total = lambda v, s: len(s)").write("own.out", "4");
    folder.write("own.in", r#"grand_total([], '"\'is')"#).run("test a.py --problem p -I own.in").exits(0);
    folder
        .write("own.in", "print(grand_total([], 'a'))")
        .run("test a.py --problem p -I own.in")
        .says("write just grand total(");
    let failure = returning("bool?", "false", "").judge("py", "f = lambda: None").failure();
    assert_eq!([&failure["expected"]["text"], &failure["returned"]["text"]], ["False\n", "None\n"]);
}

#[test]
fn beginners_slips_are_named() {
    let folder = total();
    for (extension, source, cause) in [
        ("py", "def grand_total(v, s):\n    print(4)", "printed_instead"),
        ("js", "function grandTotal() { console.log(4); }", "printed_instead"),
        ("c", "#include <stdio.h>\nvoid grand_total(int *v, int n, char *s) { puts(\"4\"); }", "printed_instead"),
        (
            "c",
            "#include <stdio.h>\nint grand_total(int *v, int n, char *s) { puts(\"4\"); return 0; }",
            "printed_instead",
        ),
        ("py", "print('trying')\ndef grand_total(v, s):\n    pass", "returned"),
        ("py", "n = input()\ndef grand_total(v, s):\n    return 4", "reads_input"),
        ("py", "def grand_total(v, s):\n    return int(input())", "reads_input"),
        ("js", "require('fs').readFileSync(0, 'utf8').split('\\n')[1].trim();", "reads_input"),
        ("py", "while True:\n    try:\n        input()\n    except:\n        print('Again.' * 999)", "reads_input"),
        ("py", "def grand_total(v):\n    return 4", "uncaught"),
        ("py", "def total(v, s):\n    return 4", "no_function"),
        ("js", "function total() {}", "no_function"),
        ("py", "import os\ndef grand_total(v, s):\n    print(4, flush=True)\n    os._exit(0)", "ended_early"),
        ("c", "#include <stdlib.h>\nint grand_total(int *v, int n, char *s) { exit(0); }", "ended_early"),
    ] {
        assert_eq!(folder.judge(extension, source).failure()["cause"]["kind"], cause, "{source}");
    }
    assert_eq!(folder.judge("py", "def grand_total(v, s):\n    return v[2]").failure()["source_line"], 2);
    assert_eq!(folder.judge("js", "function grandTotal(v) {\n  throw new Error('x');\n}").failure()["source_line"], 2);
    let heading = "long long grand_total(int *values, int values_size, const char *label)";
    folder.judge("c", "int total(void) { return 4; }").says("\"CE\"").says(heading);
    folder.judge("c", "int grand_total(double *v, int n, char *s) { return 4; }").says("\"CE\"").says(heading);
    folder.judge("c", "int grand_total() { return x; }").says("main.c:1:28: error").never_says("usr/tests");
    folder.run("test --problem p -- true").exits(2).says("name a source file");
}

#[test]
fn results_are_compared_as_values() {
    let verdict =
        |folder: &Folder, value: &str| folder.judge("py", &format!("def f():\n    return {value}")).verdicts();
    for (kind, answer, more, right, wrong) in [
        ("float", "0.3", "", &["0.1 + 0.2"][..], &["0.3001", "float('nan')", "'0.3'"][..]),
        ("list[float]", "[1, 2]", "[compare]\ntolerance = 0.01", &["(1.001, 2)"], &["[1.1, 2]", "[1]", "{1, 2}"]),
        ("long", "9007199254740993", "", &["2**53 + 1"], &["2**53", "float(2**53 + 1)", "10**30"]),
        ("int", "1", "", &["1.0"], &["True", "1.5", "'1'"]),
        ("list[int]", "[1, 2, 2]", "[compare]\nmode = 'unordered-lines'", &["[2, 1, 2]"], &["[1, 1, 2]"]),
        ("str?", "null", "", &["None"], &["''", "'null'"]),
    ] {
        let folder = returning(kind, answer, more);
        right.iter().for_each(|value| assert_eq!(verdict(&folder, value), "AC", "{value}"));
        wrong.iter().for_each(|value| assert_eq!(verdict(&folder, value), "WA", "{value}"));
    }
    returning("bool", "true", "").judge("py", "f = lambda: None").fails_with("f() returned None, expected True");
    returning("int", "3", "").judge("c", "double f(void) { return 3.5; }").fails_with("returned 3.5");

    let folder = returning("list[int]", "[1]", "[checker]\nsource = 'check.py'");
    folder.write("p/check.py", "import json, sys\nsys.exit(sum(json.load(open(sys.argv[3]))) != 5)");
    assert_eq!([verdict(&folder, "[2, 3]"), verdict(&folder, "[1]")], ["AC", "WA"]);
}
