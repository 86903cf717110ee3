//! Each source takes a while to compile, so these tests ask much of each.

use std::io::Read;

use super::{Folder, problem};

const ACCOUNT: &str = "public class Account {
    int balance;
    void add(int amount) {
        if (amount < 0) throw new IllegalArgumentException(\"negative\");
        balance += amount;
    }
}";
const SUITE: &str = include_str!("java/AccountTest.java");
const SECRET_TEST: &str = "    // 7007 is odd\n    static final int SEVENS = 7007;\n    \
                           @Test void secretSevens() { account.add(SEVENS); assertEquals(7007, account.balance); }";

fn function(parameters: &str, returns: &str, input: &str, answer: &str) -> Folder {
    let manifest = format!("[function]\nname = 'grand total'\nparameters = [{parameters}]\nreturns = '{returns}'");
    problem(&manifest, &[("1.in", input), ("1.out", answer)])
}

fn suite(more: &str) -> Folder {
    let files =
        [("AccountTest.java", &SUITE.replace("    // More", more)[..]), ("starter/Account.java", "class Account {}")];
    problem("[suite]\njava = 'AccountTest.java'", &files)
}

fn published(folder: &Folder) -> String {
    let mut published = String::new();
    for piece in std::fs::read_dir(folder.path("site/data")).unwrap() {
        // Packs are compressed in another way.
        _ = flate2::read::GzDecoder::new(std::fs::File::open(piece.unwrap().path()).unwrap())
            .read_to_string(&mut published);
    }
    published
}

#[test]
fn a_call_has_the_rulings_of_other_languages() {
    let folder = function("'values: list[int]', 'label: str'", "long", "[1, 2]\n\"a\"\n", "4\n");
    let judge = |method: &str| folder.judge("java", &format!("import java.util.*;\nclass Solution {{\n{method}\n}}"));
    let wrong = judge("static long grandTotal(int[] v, String s) { System.out.println(\"hello\"); return 3; }");
    let failure = wrong.gets("WA").failure();
    assert_eq!(failure["message"], "grandTotal([1, 2], \"a\") returned 3, expected 4");
    assert_eq!(failure["stdout"]["text"], "hello\n");
    judge("private int grandTotal(final List<Integer> v, String s) { return v.get(1) * 2; }").gets("AC");
    judge("static void grandTotal(int v[], String s) { System.out.println(4); }").fails_with("must return it");
    let crash = judge("static long grandTotal(int[] v, String s) {\nreturn v[2]; }").gets("RE");
    assert_eq!(crash.never_says("JudgeDriver").failure()["source_line"], 4);
    judge("static int grandTotal(int[] v, String s) { return new Scanner(System.in).nextInt(); }")
        .fails_with("asks for input");
    judge("static long total() { return 4; }").says("static long grandTotal(int[] values, String label)");
}

#[test]
fn every_type_arrives_and_returns_whole() {
    let kind = "dict[str, list[list[str?]]]";
    let value = r#"{"a\"é": [["x\n", null], []], "b": []}"#;
    let parameters =
        format!("'v: {kind}', 'big: long', 'x: list[list[float]]', 'flags: list[bool]', 'some: int?', 'none: int?'");
    let folder = function(&parameters, kind, &format!("{value}\n9007199254740993\n[[2]]\n[true]\n-7\nnull\n"), value);
    let source = "package course;\nimport java.util.*;\npublic class Main {\n\
        static Object grandTotal(TreeMap<String, ArrayList<String[]>> v, long big, double[][] x, boolean[] flags,\n\
        Optional<Integer> some, Integer none) {\n\
        return big == 9007199254740993L && x[0][0] == 2 && flags[0] && some.get() == -7 && none == null ? v : null; }\n\
        public static void main(String[] args) { throw new Error(); } }";
    folder.judge("java", source).gets("AC");
    folder.build("java").exits(0);
}

#[test]
fn a_snippet_that_does_not_compile_leaves_the_others_running() {
    let whole =
        "public class Try { public static void main(String[] a) { System.out.println(new Account().balance); } }";
    let folder = problem(
        "",
        &[
            (
                "cases/1.java",
                "import java.math.*;\nvar a = new Account();\na.add(2);\nSystem.out.println(List.of(a.balance))",
            ),
            ("cases/1.out", "[2]"),
            ("cases/2.java", "new Account().close();"),
            ("cases/2.out", ""),
            ("cases/3.java", whole),
            ("cases/3.out", "0"),
            ("cases/4.java", "new Account().add(-1);"),
            ("cases/4.out", ""),
        ],
    );
    let run = folder.judge("java", ACCOUNT).gets("AC CE AC RE");
    let said = run.failure()["stderr"]["text"].as_str().unwrap().to_owned();
    assert!(said.contains("2.java:1: error: cannot find symbol\nnew Account().close();\n             ^\n"), "{said}");
    assert_eq!(run.json()["cases"][3]["source_line"], 4);
}

#[test]
fn each_junit_test_is_a_case() {
    let folder = suite("");
    let run = folder.judge("java", ACCOUNT).gets("AC AC AC AC AC AC AC AC");
    let names = ["adds", "refuses", "oldStyle", "rows[1]", "rows[2]", "provided", "fluent", "WhenFull.staysFull"];
    assert_eq!(run.names(), names.map(|name| format!("AccountTest.{name}")));

    let run = folder.judge("java", "class Account { int balance; void add(int amount) { balance = 1; } }");
    let run = run.gets("WA WA WA AC WA WA WA WA").fails_with("after one deposit\nExpected 5, but got 1");
    let run = run
        .says("Expected IllegalArgumentException to be thrown, but nothing was")
        .says("With [\\\"2\\\", \\\"a, b\\\"]");
    assert!(run.failure()["code"]["text"].as_str().unwrap().starts_with("@BeforeEach\nvoid open() {\n    account ="));

    let failing = "class Account { int balance;\n\
                   void add(int amount) { if (amount == 5) throw new AssertionError(); System.exit(0); } }";
    let run = folder.judge("java", failing).gets("RE RE RE RE RE RE RE RE").says("exited before the test was over");
    assert_eq!(run.failure()["source_line"], 2);
}

#[test]
fn assertions_take_what_is_right_and_refuse_what_is_not() {
    let files = [("AssertionsTest.java", include_str!("java/AssertionsTest.java"))];
    problem("[suite]\njava = 'AssertionsTest.java'", &files).judge("java", "class Unused {}").gets("AC AC AC");
}

#[test]
fn secret_tests_stay_off_the_site_and_cost_the_others_nothing() {
    let (with, without) = (suite(SECRET_TEST), suite("\n\n"));
    let last_fuel = |folder: &Folder| {
        let report = folder.judge("java", ACCOUNT).exits(0).json();
        report["cases"].as_array().unwrap().last().unwrap()["fuel"].as_u64().unwrap()
    };
    assert_eq!(last_fuel(&with), last_fuel(&without));
    with.build("java").exits(0).says("1 secret case");
    let published = published(&with);
    assert!(published.contains("after one deposit"));
    for secret in [" 7007", "(7007", "SEVENS", "secretSevens"] {
        assert!(!published.contains(secret), "{secret}");
    }
}

#[test]
fn a_secret_tests_share_of_a_declaration_and_its_initialiser_stay_off_the_site() {
    let folder = suite(
        "static final int FIRST = 7001, OPEN = 2, LAST = 7002;\nstatic int[] table;\n\
         static { table = new int[] {7003}; }\n\
         @Test void open2() { assertEquals(2, OPEN); }\n\
         @Test void secretTable() { assertEquals(3 * LAST, FIRST + LAST + table[0]); }",
    );
    folder.judge("java", ACCOUNT).exits(0);
    folder.build("java").exits(0);
    let published = published(&folder);
    assert!(published.contains("static final int OPEN = 2;"));
    for secret in ["= 7001", "= 7002", "{7003}"] {
        assert!(!published.contains(secret), "{secret}");
    }
}

#[test]
fn a_read_only_class_replaces_the_students_copy_in_any_folder() {
    let item = |price| format!("package shop;\nclass Item {{ static int PRICE = {price}; }}");
    let cart = "package shop;\nclass Cart { public static void main(String[] a) { System.out.println(Item.PRICE); } }";
    let files =
        [("starter/shop/Item.java", &item(1)[..]), ("starter/shop/Cart.java", cart), ("1.in", ""), ("1.out", "1")];
    let folder = problem("read_only = ['shop/Item.java']", &files);
    folder.write("mine/Item.java", item(2)).write("mine/Cart.java", cart);
    folder.run("test mine/Cart.java --problem p").exits(0);
}

#[test]
fn text_in_another_encoding_is_refused_in_tests_and_snippets() {
    let folder = problem("", &[("cases/1.out", "é")]);
    folder.write("p/cases/1.java", b"System.out.println(\"\xe9\");");
    folder.judge("java", ACCOUNT).gets("CE").says("1.java:1: error: this text is in another encoding than UTF-8");
    let folder = suite("");
    folder.write("p/AccountTest.java", b"class AccountTest {\nString text = \"\xe9\"; }");
    folder.judge("java", ACCOUNT).exits(2).says("AccountTest.java:2: this text is in another encoding than UTF-8");
}

#[test]
fn what_a_suite_cannot_do_is_refused_with_its_line() {
    for (more, words) in [
        ("@TestFactory void many() {}", "AccountTest.java:17: @TestFactory is not available here"),
        ("@Test void plain() { assert false; }", "AccountTest.java:17: `assert` is switched off"),
        ("@Test void broken() { int }", "AccountTest.java:17: "),
        ("@Test @Tag(\"hidden\") void odd() {}", "AccountTest.odd is public, but is labelled as secret"),
    ] {
        suite(more).judge("java", ACCOUNT).exits(2).says(words);
    }
}

#[test]
fn prompts_are_left_out() {
    let folder = problem("prompts = 'ignore'", &[("1.in", "2\n3\n"), ("1.out", "5\n")]);
    let source = "public class Sum { public static void main(String[] args) {\n\
                  var in = new java.util.Scanner(System.in);\n\
                  System.out.print(\"First: \"); int first = in.nextInt();\n\
                  System.out.print(\"Second: \"); System.out.println(first + in.nextInt()); } }";
    folder.judge("java", source).gets("AC");
}

#[test]
fn exercisms_skipped_tests_are_run() {
    let config = r#"{"files": {"solution": ["src/main/java/Sum.java"], "test": ["src/test/java/SumTest.java"],
        "example": [".meta/src/reference/java/Sum.java"], "editor": ["src/main/java/Pair.java"]}}"#;
    let tests = "import org.junit.jupiter.api.*;\nimport static org.assertj.core.api.Assertions.*;\nclass SumTest {\n\
                 @Disabled(\"Remove to run test\")\n\
                 @Test void small() { assertThat(Sum.of(new Pair(1, 2))).isEqualTo(3); }\n}";
    let folder = Folder::with(&[
        ("p/.meta/config.json", config),
        ("p/.meta/src/reference/java/Sum.java", "class Sum { static int of(Pair p) { return p.a() + p.b(); } }"),
        ("p/.docs/instructions.md", "# Instructions\n\nAdd."),
        ("p/src/main/java/Sum.java", "class Sum { static int of(Pair p) { return 0; } }"),
        ("p/src/main/java/Pair.java", "record Pair(int a, int b) {}"),
        ("p/src/test/java/SumTest.java", tests),
    ]);
    folder.run("verify .").exits(0).says("example");
    folder.run("test p/src/main/java/Sum.java --problem p").exits(1).says("Expected 3, but got 0");
}
