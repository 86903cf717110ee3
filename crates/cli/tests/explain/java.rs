//! Java's crashes, which are explained from their stack traces, and its profile.

use serde_json::{Value, json};

use crate::explained;
use crate::support::Folder;

/// The body starts on line 4.
fn program(body: &str) -> String {
    format!("import java.util.*;\npublic class Main {{\npublic static void main(String[] args) {{\n{body}\n}}\n}}\n")
}

fn crash(body: &str) -> Value {
    let report = explained("Main.java", &program(body), "x\n", "");
    assert_eq!(report["verdict"], "RE", "{report}");
    report
}

#[test]
fn the_common_exceptions_have_their_sentences() {
    for (kind, body) in [
        ("index_outside", "int[] a = new int[3]; a[3] = 1;"),
        ("index_outside", "new ArrayList<>().get(0);"),
        ("index_outside", "\"abc\".charAt(3);"),
        ("range_outside", "\"abc\".substring(2, 5);"),
        ("division_by_zero", "System.out.println(1 / args.length);"),
        ("null_reference", "String[] names = new String[1]; names[0].length();"),
        ("unreadable_number", "Integer.parseInt(\"1 2\");"),
        ("empty_number", "Scanner in = new Scanner(System.in); in.next(); Integer.parseInt(in.nextLine());"),
        ("wrong_conversion", "System.out.printf(\"%d\", 3.0);"),
        ("faulty_format", "System.out.printf(\"%.2d\", 3);"),
        ("input_mismatch", "new Scanner(System.in).nextInt();"),
        ("input_ended", "Scanner in = new Scanner(System.in); in.next(); in.nextInt();"),
        ("no_element_left", "new ArrayDeque<>().pop();"),
        ("changed_in_loop", "var all = new ArrayList<>(List.of(1, 2, 3)); for (int one : all) all.add(one);"),
        ("bad_length", "int[] a = new int[args.length - 1];"),
        ("bad_cast", "Object text = \"a\"; Integer number = (Integer) text;"),
        ("fixed_collection", "List.of(1).add(2);"),
        ("error", "throw new IllegalStateException(\"on purpose\");"),
    ] {
        let report = crash(body);
        let said = &report["explanation"];
        let found = json!([said["finding"]["kind"], said["line"], report["cases"][0]["source_line"]]);
        assert_eq!(found, json!([kind, 4, 4]), "{report}");
    }
}

#[test]
fn a_wrapped_exception_is_explained_by_its_cause() {
    let report = crash("try {\nint[] a = {}; a[2]++;\n} catch (Exception e) {\nthrow new RuntimeException(e); }");
    let sentence = "Line 5 uses the index 2, but the length is 0, and indices go from 0 to one less than that.";
    assert_eq!(report["explanation"]["message"], sentence);
}

#[test]
fn endless_recursion_is_named_though_its_trace_is_long() {
    let report = crash("down(1); }\nstatic int down(int n) { return down(n + 1) + 1;");
    assert_eq!(report["cases"][0]["cause"]["kind"], "stack_overflow");
    let sentence = "Line 5 runs out of stack in down, so the recursion probably never ends.";
    assert_eq!(report["explanation"]["message"], sentence);
}

#[test]
fn a_call_is_found_in_the_folder_of_its_package() {
    let start = "package app;\nclass Start {\npublic static void main(String[] args) {\nb.Util.half(0);\n}\n}";
    let util = |package| {
        format!("package {package};\npublic class Util {{\npublic static int half(int n) {{ return 2 / n; }}\n}}")
    };
    let folder = Folder::with(&[("src/app/Start.java", start), ("test/1.in", ""), ("test/1.out", "")]);
    folder.write("src/a/Util.java", util("a")).write("src/b/Util.java", util("b"));
    let report = folder.run("test src -d test --explain --format json").json();
    let calls = report["explanation"]["stack"].as_array().unwrap_or_else(|| panic!("{report}")).iter();
    let calls: Vec<_> = calls.map(|call| json!([call["function"], call["file"], call["line"]])).collect();
    assert_eq!(calls, [json!(["half", "b/Util.java", 3]), json!(["main", "app/Start.java", 4])]);
}

#[test]
fn a_run_that_is_too_slow_gets_a_profile() {
    let report =
        explained("Main.java", &program("long sum = 0;\nfor (int i = 0; i >= 0; i |= 1) sum += sum % 7;"), "", "");
    let said = &report["explanation"];
    assert_eq!(
        json!([report["verdict"], said["finding"]["kind"], said["line"]]),
        json!(["TLE", "hot_line", 5]),
        "{report}"
    );
    assert_eq!(json!([said["profile"][0]["line"], said["profile"][0]["count"]]), json!([4, 1]));
}
