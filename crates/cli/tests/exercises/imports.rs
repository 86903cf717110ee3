use super::Folder;

#[test]
fn an_exercism_folder_is_read_as_it_is() {
    let config = r#"{"files": {"solution": ["secret_sum.py"], "test": ["secret_sum_test.py"], "example": [".meta/example.py"]}}"#;
    let tests = "import unittest\nfrom secret_sum import add\n\nclass SumTest(unittest.TestCase):\n    def test_small(self):\n        self.assertEqual(add(1, 2), 3)\n";
    let folder = Folder::with(&[
        ("p/.meta/config.json", config),
        ("p/.meta/example.py", "add = lambda a, b: a + b"),
        ("p/.docs/instructions.md", "# Instructions\n\nAdd."),
        ("p/secret_sum.py", "def add(a, b):\n    pass\n"),
        ("p/secret_sum_test.py", tests),
    ]);
    folder.run("verify .").exits(0).says("example");
    folder.run("test p/secret_sum.py --problem p").exits(1).says("None != 3");
    folder.build("python").exits(0).says("1 case").never_says("withheld");
    folder
        .write("p/.meta/config.json", config.replace("sum.py", "sum.js"))
        .run("verify p")
        .exits(2)
        .says("other than Python");
}

fn question(name: &str, kind: &str, answer: &str, more: &str, cases: &[(&str, &str, &str, &str)]) -> String {
    let case = |(code, stdin, expected, display): &(&str, &str, &str, &str)| {
        format!(
            "<testcase testtype='0' useasexample='0' mark='2'><testcode><text><![CDATA[{code}]]></text></testcode>\
             <stdin><text>{stdin}</text></stdin><expected><text>{expected}</text></expected>\
             <display><text>{display}</text></display></testcase>"
        )
    };
    format!(
        "<question type='coderunner'><name><text>{name}</text></name>\
         <questiontext format='html'><text><![CDATA[<p>Do it.</p>]]></text></questiontext>\
         <coderunnertype>{kind}</coderunnertype><prototypetype>0</prototypetype><answer><![CDATA[{answer}]]></answer>{more}\
         <testcases>{}<file name='n.txt' path='/' encoding='base64'>Nw==</file></testcases></question>\n",
        String::from_iter(cases.iter().map(case))
    )
}

fn quiz(questions: &[String]) -> String {
    format!("\u{feff}<?xml version='1.0'?>\r\n<quiz><question type='category'/>{}</quiz>", questions.concat())
}

#[test]
fn coderunner_questions_do_what_their_templates_do() {
    let shown = |code, expected| [(code, "", expected, "SHOW")];
    let questions = [
        question(
            "Py: twice",
            "python3",
            "print('top')\ntwice = lambda n: 2 * n",
            "<allornothing>0</allornothing>",
            &[
                ("print(twice(int(open('n.txt').read())))", "", "top\n14", "SHOW"),
                ("print(twice(int(input())))", "2", "top\n4", "HIDE"),
            ],
        ),
        question("Ask", "python3_w_input", "print(input('N? '))", "", &[("", "5", "N? 5\n5", "SHOW")]),
        question(
            "C",
            "c_function",
            "int size(char *s) { return strlen(s); }",
            "",
            &shown("printf(\"%d\", size(\"ab\"))", "2"),
        ),
        question(
            "C",
            "c_program",
            "#include <stdio.h>\nint main() { puts(\"A  b\"); }",
            "<grader>NearEqualityGrader</grader>",
            &shown("", "a B"),
        ),
        question("C++", "cpp_function", "string hi() { return \"hi\"; }", "", &shown("cout << hi()", "hi")),
        question(
            "JS",
            "nodejs",
            "const n = 12;",
            "<grader>RegexGrader</grader>",
            &shown("console.log('a\\nn is', n)", "^n.*2$"),
        ),
    ];
    let folder = Folder::with(&[("quiz.xml", &quiz(&questions))]);
    assert_eq!(folder.run("verify quiz.xml --format json").exits(0).json()["totals"]["as_expected"], 6);
    let report = folder
        .write("a.py", "print('top')\ntwice = lambda n: 14")
        .run("test a.py --problem quiz.xml/py-twice --format json");
    assert_eq!((&report.json()["score"], &report.json()["cases"][1]["secret"]), (&2.0.into(), &true.into()));
    folder.run("test a.py --problem quiz.xml").exits(2).says("has 6 questions").says("quiz.xml/py-twice");
    folder.build("python").exits(0).says("Published 6 problems").says("c_2");
}

#[test]
fn coderunner_questions_in_java_do_what_their_templates_do() {
    let shown = |code, expected| [(code, "", expected, "SHOW")];
    let method = "import java.math.*;\nprivate int twice(int n) { return BigInteger.TWO.intValue() * n; }";
    let program = "public class Hello { public static void main(String[] args) { System.out.println(7); } }";
    let questions = [
        question("Method", "java_method", method, "", &shown("System.out.println(twice(2))", "4")),
        question(
            "Class",
            "java_class",
            "public record Box(int n) {}",
            "",
            &shown("System.out.print(new Box(1));", "Box[n=1]"),
        ),
        question("Program", "java_program", program, "", &shown("", "7")),
    ];
    let folder = Folder::with(&[("quiz.xml", &quiz(&questions))]);
    assert_eq!(folder.run("verify quiz.xml --format json").exits(0).json()["totals"]["as_expected"], 3);
}

#[test]
fn what_coderunner_would_judge_otherwise_is_refused_by_name() {
    let case = [("", "", "1", "SHOW")];
    let questions = [
        question("Own", "python3", "", "<template>print(1)</template>", &case),
        question("Desk", "octave_function", "", "", &case),
        question("Fine", "python3", "print(1)", "", &case),
    ];
    let folder = Folder::with(&[("quiz.xml", &quiz(&questions))]);
    folder.run("verify quiz.xml").exits(2).says("a custom template").says("octave_function");
    folder.run("import quiz.xml course").exits(1).says("a custom template, which the question \"Own\" has (line 2)");
    folder.run("verify course").exits(0).says("Fine");
    folder.run("import quiz.xml course").exits(1).says("is there already");
}
