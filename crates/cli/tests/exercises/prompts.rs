use super::{Folder, problem};

/// Each asks for two numbers, as `A: ` and `B: `.
const ASKING: [(&str, &str); 4] = [
    ("py", "a = int(input('A: '))\nprint(a + int(input('B: ')))"),
    (
        "c",
        "#include <stdio.h>\nint main() { int a, b; printf(\"A: \"); scanf(\"%d\", &a); printf(\"B: \"); scanf(\"%d\", &b); printf(\"%d\\n\", a + b); }",
    ),
    (
        "cpp",
        "#include <iostream>\nusing namespace std;\nint main() { int a, b; cout << \"A: \"; cin >> a; cout << \"B: \"; cin >> b; cout << a + b; }",
    ),
    (
        "js",
        "const io = require('readline').createInterface(process.stdin, process.stdout);\nio.question('A: ', (a) => io.question('B: ', (b) => { console.log(+a + +b); io.close(); }));",
    ),
];

fn adding(manifest: &str, answer: &str) -> Folder {
    problem(manifest, &[("1.in", "20\r\n3"), ("1.out", answer)])
}

#[test]
fn prompts_are_ignored_echoed_or_named() {
    let (ignoring, echoing, plain) =
        (adding("prompts = 'ignore'", "23"), adding("prompts = 'echo'", "A: 20\nB: 3\n23\n"), adding("", "23"));
    for (extension, source) in ASKING {
        ignoring.judge(extension, source).gets("AC");
        echoing.judge(extension, source).gets("AC");
        plain.judge(extension, source).gets("WA").fails_with("right, apart from the prompts");
    }
    plain.judge("py", "input('A: ')\nprint('It is', 23)").fails_with("Line 1: expected");
    echoing.judge("py", "input('A: ')\ninput('b: ')\nprint(23)").fails_with("Line 2");
}

#[test]
fn any_way_of_asking_is_right_and_a_wrong_result_is_not() {
    let folder = adding("prompts = 'ignore'", "40\n6\n");
    for source in [
        "for _ in 'ab':\n    print(2 * int(input()))",
        "for _ in 'ab':\n    print('Number?')\n    print(2 * int(input()))",
        "for _ in 'ab':\n    print('Give a number')\n    print(2 * int(input()))",
        "for _ in 'ab':\n    print(2 * int(input('\\nNumber?\\n> ')))",
        "print('Welcome.\\nThis doubles two numbers.')\nfor n in [input('First '), input('Second ')]:\n    print(2 * int(n))",
        "import sys\nfor n in sys.stdin.read().split():\n    print(2 * int(n))",
    ] {
        folder.judge("py", source).gets("AC");
    }
    let wrong = "for _ in 'ab':\n    print('Number?')\n    print(3 * int(input()))";
    folder.judge("py", wrong).gets("WA").fails_with(r#"Line 1: expected "40", found "60""#);
    folder.judge("py", "input('40')\ninput('6')").gets("WA");
    folder
        .judge("js", "for (const n of require('fs').readFileSync(0, 'utf8').trim().split('\\n')) console.log(2 * n);")
        .gets("AC");
}

#[test]
fn an_answer_may_be_a_regular_expression() {
    let folder = adding("[compare]\nmode = 'regex'\nignore_case = true", "sum:? \\d+\r\n(bye|ciao)\r\n");
    folder.judge("py", "print('Sum 23  ')\nprint('Ciao')\nprint()").gets("AC");
    folder
        .judge("py", "print('Sum 23')\nprint('Ciao!')")
        .fails_with(r#"From line 2: expected a match for "(bye|ciao)""#);
    folder.judge("py", r"print('sum:? \\d+\n(bye|ciao)')").gets("WA");
    folder.write("p/1.out", "sum\n(").judge("py", "").gets("SE").says("1.out:2: this is not a regular expression");
}
