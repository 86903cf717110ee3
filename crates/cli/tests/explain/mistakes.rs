//! Compilers' errors in plain words. Each rule has a program that really triggers it.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use wasmjudge_core::Language;
use wasmjudge_core::explain::SENTENCES;
use wasmjudge_core::language::Pattern;
use wasmjudge_packs::languages;

use crate::explained;

/// A kind, and a program whose faulty line starts with `@`. In C, C++ and Java, one with no `main` is the body of `main`.
type Programs = &'static [(&'static str, &'static str)];

const C: Programs = &[
    ("cpp_header_in_c", "@#include <iostream>\nint main() {}"),
    ("missing_struct", "struct point { int x; };\n@point p;"),
    ("used_before_declared", "int main() { half(1); }\n@double half(double x) { return x / 2; }"),
    ("initialised_variable_array", "int n = 3;\n@int a[n] = {0};"),
    ("curly_quotes", "@printf(“hello”);"),
    ("wide_character", "@int a = 1；"),
    ("wide_character", "@printf（\"，\");"),
    ("missing_semicolon", "@puts(\"“a”，b\") // c，d\nreturn 0;"),
    ("unclosed_text", "@printf(\"hello);"),
    ("unclosed_text", "@printf(hello\");"),
    ("unclosed_quote", "@char letter = 'a;"),
    ("missing_value", "@for (int i = 0; i < 3; i+) {}"),
    ("include_form", "@#include <stdio.h\nint main() {}"),
    ("include_form", "@#include stdio.h\nint main() {}"),
    ("comma_before_address", "int n;\n@scanf(\"%d\" &n);"),
    ("unclosed_comment", "int main() {}\n@/* the end"),
    ("for_semicolons", "int i;\n@for (i = 0, i < 3, i++) {}"),
    ("type_semicolon", "struct point {\nint x;\n@}\nint main() {}"),
    ("include_without_hash", "@include <stdio.h>\nint main() {}"),
    ("extra_bracket", "@printf(\"a\"));"),
    ("else_condition", "int a = 1;\nif (a) a++;\n@else (a < 0) { a--; }"),
    ("missing_semicolon", "@int a = 1\nreturn a;"),
    ("missing_semicolon", "@printf(\"a\") // greets\n\nreturn 0;"),
    ("missing_separator", "@int a b; // two"),
    ("unclosed_brace", "int main() {\nif (1) {\nreturn 0;\n@}\n"),
    ("nested_function", "int one() {\nreturn 1;\n@int main() {}"),
    ("extra_brace", "int main() {\n}\n@}"),
    ("outside_function", "int main() {\n}\n@return 0;\n}"),
    ("semicolon_before_body", "int main();\n@{\n}"),
    ("expected_bracket", "@printf(\"%d\" 1);"),
    ("condition_parentheses", "@if 1 < 2 {}"),
    ("else_without_if", "if (1); { puts(\"a\"); }\n@else { puts(\"b\"); }"),
    ("outside_loop", "@if (1) break;"),
    ("no_such_header", "@#include <studio.h>\nint main() {}"),
    ("missing_include", "@int least = INT_MAX;"),
    ("missing_include", "@bool done;"),
    ("misspelt", "int total = 0;\n@return totl;"),
    ("undeclared", "for (int i = 0; i < 3; i++) {}\n@return i;"),
    ("unknown_type", "@string name(void);\nint main() {}"),
    ("declared_twice", "int a = 1;\n@int a = 2;"),
    ("conflicting_types", "int half(int);\n@double half(double x) { return x / 2; }\nint main() {}"),
    ("no_main", "int mian() {} // not main"),
    ("undefined_function", "print(\"a\");"),
    ("equals_in_declaration", "@int a == 1;"),
    ("assignment_in_condition", "int a = 1;\n@if (a % 2 = 0) {}"),
    ("not_assignable", "int a = 1, b;\n@a + 1 = b;"),
    ("text_assignment", "char name[9];\n@name = \"Ada\";"),
    ("array_assignment", "int a[3], b[3];\n@a = b;"),
    ("changes_const", "const int n = 1;\n@n++;"),
    ("argument_count", "int add(int a, int b);\n@int main() { add(1); }"),
    ("single_argument", "int twice(int a);\n@int main() { twice(1, 2); }"),
    ("single_argument", "int twice(int a);\n@int main() { twice(); }"),
    ("needs_arrow", "struct node { int x; } *p = 0;\n@return p.x;"),
    ("needs_dot", "struct node { int x; } n;\n@return n->x;"),
    ("no_members", "int a[3];\n@return a.length;"),
    ("no_such_member", "struct node { int x; } n;\n@return n.value;"),
    ("not_an_array", "int a[3];\n@return a[1][2];"),
    ("index_not_integer", "int a[3];\ndouble i = 1;\n@return a[i];"),
    ("not_a_function", "int a = 1;\n@return 2(a + 1);"),
    ("not_a_pointer", "int a = 3;\n@return a ** 2;"),
    ("integer_operator", "double a = 3;\n@printf(\"%f\", a ^ 2);"),
];

const CPP: Programs = &[
    ("missing_std", "#include <iostream>\n@int main() { cout << 1; }"),
    ("missing_std", "#include <iostream>\n@int main() { string name; }"),
    ("missing_include", "using namespace std;\n@int main() { cout << 1; }"),
    ("missing_include", "#include <iostream>\n@int main() { std::map<int, int> m; }"),
    ("missing_include", "#include <iostream>\nusing namespace std;\n@int main() { cout << setprecision(2); }"),
    ("missing_include", "#include <iostream>\nusing namespace std;\n@int main() { stringstream s; }"),
    ("missing_standard_header", "@int main() { std::cout << 1; }"),
    ("input_arrows", "int a;\n@cin << a;"),
    ("output_arrows", "@cout >> \"a\";"),
    ("output_arrows", "@cout << 1 >> endl;"),
    ("reads_endl", "int a;\n@cin >> a >> endl;"),
    ("single_arrow", "int a;\n@cin > a;"),
    ("single_arrow", "@cout << \"a\" < endl;"),
    ("brace_or_semicolon", "@int main()\nint a;\n}"),
    ("cannot_print", "struct Box { vector<int> v; } *box = 0;\n@cout << \"<a>\" << box->v;"),
    ("cannot_print", "vector<int> v;\n@cout << v;"),
    ("cannot_read", "vector<int> v;\n@cin >> v;"),
    ("no_ordering", "struct Point { int x; };\nvector<Point> v(2);\n@sort(v.begin(), v.end());"),
    ("no_ordering", "struct Point { int x; };\nset<Point> s;\n@s.insert({1});"),
    ("no_hash", "@unordered_map<pair<int, int>, int> m;"),
    ("text_and_character", "string s = \"a\";\n@if (s[0] == \"a\") {}"),
    ("wrong_operands", "string s;\n@s = s + 1;"),
    ("private_member", "class Box { int size; } box;\n@return box.size;"),
    ("private_constructor", "class Box { Box() {} };\n@Box box;"),
    ("method_not_const", "struct Box { int size() { return 1; } };\nconst Box box;\n@return box.size();"),
    ("missing_call", "string s;\n@int n = s.size;"),
    ("argument_count", "int add(int a, int b);\n@int main() { add(1); }"),
    ("single_argument", "int twice(int a);\n@int main() { twice(1, 2); }"),
    ("mixed_types", "long long a = 1;\n@a = max(a, 0);"),
    ("wrong_arguments", "vector<int> v;\n@v.push_back(\"a\");"),
    ("no_constructor", "struct Box { Box(int) {} };\n@Box box;"),
    ("ambiguous_name", "#include <bits/stdc++.h>\nusing namespace std;\nint count;\n@int main() { count++; }"),
    ("wrong_type", "@string s = 1;"),
    ("wrong_type", "@int n = \"1\";"),
    ("wrong_type", "int n;\n@n = string();"),
    ("undeclared_function", "@int main() { solve(); }\nvoid solve() {}"),
    ("undefined_function", "int solve(int);\nint main() { return solve(1); }"),
    ("undeclared", "#include <iostream>\n@int main() { return stack + 1; }"),
    ("missing_semicolon", "@cout << 1\nreturn 0;"),
    ("curly_quotes", "@cout << “hello”;"),
    ("unclosed_text", "@cout << \"hello << endl;"),
    ("no_such_member", "vector<int> v;\n@v.append(1);"),
];

const JAVA: Programs = &[
    ("curly_quotes", "@System.out.println(“hello”);"),
    ("wide_character", "@int a = 1；"),
    ("unclosed_text", "@System.out.println(\"hello);"),
    ("text_in_single_quotes", "@String word = 'hello';"),
    ("unclosed_quote", "@char letter = 'a;"),
    ("unclosed_comment", "@/* the end"),
    ("unclosed_class", "class Main {\nstatic void main() {\n@}"),
    ("else_without_if", "if (true); {}\n@else {}"),
    ("else_condition", "int a = 1;\nif (a > 0) a++;\n@else (a < 0) { a--; }"),
    ("for_semicolons", "int i;\n@for (i = 0, i++) {}"),
    ("condition_parentheses", "int a = 1;\n@if a > 0 {}"),
    ("extra_bracket", "@System.out.println(Math.abs(1)));"),
    ("nested_function", "@static int half(int n) { return n / 2; }"),
    ("missing_separator", "@int a b;"),
    ("missing_semicolon", "@int a = 1\na++;"),
    ("expected_bracket", "@System.out.println(\"a\";"),
    ("extra_brace", "class Main {\nstatic void main() {}\n}\n@}"),
    ("outside_class", "class Main {}\n@public static void main(String[] args) {}"),
    ("outside_function", "class Main {\nstatic void main() {}\n@for (;;) {}\n}"),
    ("missing_return_type", "class Main {\n@public static main(String[] args) {}\n}"),
    ("missing_value", "@int a = 1 + ;"),
    ("not_a_statement", "int a = 1;\n@a + 1;"),
    ("large_literal", "@long a = 10000000000;"),
    ("unimported_class", "@BigInteger a;"),
    ("lower_case_class", "@string a;"),
    ("lower_case_class", "@system.out.println();"),
    ("array_length", "@int n = args.length();"),
    ("no_static_main", "class Main {\n@public void main(String[] args) {}\n}"),
    ("uses_windows", "@javax.swing.JOptionPane.showInputDialog(null);"),
    ("not_available", "@new java.util.Timer();"),
    ("missing_method_call", "String a = \"\";\n@int n = a.length;"),
    ("no_such_member", "@System.out.printline();"),
    ("no_such_member", "@Math.squareRoot(2);"),
    ("unknown_method", "@half(2);"),
    ("unknown_class", "@Piont p;"),
    ("undeclared", "@total = 1;"),
    ("declared_twice", "int a;\n@int a;"),
    ("maybe_unset", "int a;\n@a++;"),
    ("assignment_in_condition", "int a;\n@if (a = 1) {}"),
    ("lossy_conversion", "@int a = 1.5;"),
    ("wrong_type", "@int a = \"1\";"),
    ("wrong_operands", "@int a = \"1\" * 2;"),
    ("wrong_arguments", "@Math.sqrt(1, 2);"),
    ("no_constructor", "@new Scanner();"),
    ("path_without_return", "class Main {\nstatic int main(int n) {\nif (n > 0) return 1;\n@}\n}"),
    ("needs_static", "class Main {\nvoid greet() {}\n@static void main() { greet(); }\n}"),
    ("inner_class", "class Main {\nclass Point {}\n@static void main() { new Point(); }\n}"),
    ("undeclared_exception", "@System.in.read();"),
    ("unreachable", "return;\n@int a;"),
    ("outside_loop", "@break;"),
    ("not_an_array", "String a = \"\";\n@char first = a[0];"),
    ("no_members", "int a = 1;\n@a.equals(1);"),
    ("primitive_argument", "@List<int> all;"),
    ("not_assignable", "@args[0].charAt(0) = 'a';"),
    ("changed_capture", "int a = 0;\n@Runnable count = () -> a++;"),
];

const PYTHON: Programs = &[
    ("curly_quotes", "@print(“hello”)"),
    ("wide_character", "@print（1)"),
    ("else_if", "if 1:\n    pass\n@else if 2:\n    pass"),
    ("missing_colon", "a = 1\n@if a > 0\n    pass"),
    ("needs_indent", "if 1:\n@print(1)"),
    ("unexpected_indent", "a = 1\n@  b = 2"),
    ("uneven_indent", "if 1:\n    a = 1\n@  b = 2"),
    ("mixed_tabs", "if 1:\n        a = 1\n@\tb = 2"),
    ("unclosed_bracket", "@a = int(input()\nprint(a)"),
    ("extra_bracket", "@print(1))"),
    ("mismatched_bracket", "@print([1, 2)"),
    ("unclosed_quote", "@print('hello)"),
    ("print_statement", "@print 'hello'"),
    ("assignment_in_condition", "a = 1\n@if a = 1:\n    pass"),
    ("assignment_in_condition", "a = 'a'\n@while len(a) % 2 = 1:\n    pass"),
    ("not_assignable", "@a + 1 = b"),
    ("missing_comma", "a = 1\n@print('a' a)"),
    ("stray_else", "if 1:\n    pass\nprint(1)\n@else:\n    pass"),
    ("logical_operator", "@if 1 && 2:\n    pass"),
    ("increment", "a = 1\n@a++"),
    ("return_outside", "@return 1"),
    ("outside_loop", "if 1:\n@    break"),
];

const JAVASCRIPT_AND_TYPESCRIPT: Programs = &[
    ("curly_quotes", "@console.log(“hello”);"),
    ("unclosed_quote", "let a;\n@console.log(\"hello);\nlet b;"),
    ("wide_character", "@let a = 1；"),
    ("else_without_if", "if (1); { console.log(1); }\n@else { console.log(2); }"),
    ("condition_parentheses", "@if 1 < 2 {}"),
    ("bracket_or_comma", "@console.log(Math.max(1, 2);"),
    ("foreign_declaration", "let a;\n@int b = 1;"),
    ("redeclared", "let a = 1;\n@let a = 2;"),
    ("constant_without_value", "@const a;"),
    ("not_assignable", "let a, b;\n@a + 1 = b;"),
];

/// Each marks the end of the file in its own way.
const JAVASCRIPT: Programs = &[("ends_early", "if (1) {\n@console.log(1);\n")];
const TYPESCRIPT: Programs = &[("ends_early", "if (1) {\nconsole.log(1);\n@")];

/// The report on a program that does not compile.
/// Each goes wrong on its second line, and then prints something other than 7.
const WARNINGS: Programs = &[
    ("format_mismatch", "int main() { double x = 7;\nprintf(\"%d\", x); }"),
    ("path_without_return", "int f(int x) { if (x > 5) return 7;\n}\nint main() { printf(\"0%d\", f(2)); }"),
    ("assignment_as_condition", "int main() { int x = 7;\nif (x = 0) return 0;\nprintf(\"%d\", x); }"),
    ("empty_body", "int main() { int x = 7;\nif (x < 0);\n  x = 0;\nprintf(\"%d\", x); }"),
];

#[test]
fn a_warning_explains_a_wrong_answer_that_has_no_other_cause() {
    for (kind, program) in WARNINGS {
        let report = explained("main.c", &format!("#include <stdio.h>\n{program}"), "", "7");
        let said = &report["explanation"];
        assert_eq!(json!([said["finding"]["kind"], said["line"]]), json!([kind, 3]), "{report}");
    }
}

fn refused(file: &str, source: &str) -> Value {
    let report = explained(file, source, "", "");
    assert_eq!(report["verdict"], "CE", "{source}\n{report}");
    report
}

fn check(file: &str, prelude: Option<&str>, programs: Programs) {
    let mut faults = Vec::new();
    for (kind, program) in programs {
        let marked = match prelude.filter(|_| !program.contains("main")) {
            Some(prelude) if file.ends_with(".java") => {
                format!("{prelude}\nclass Main {{\npublic static void main(String[] args) {{\n{program}\n}}\n}}\n")
            }
            Some(prelude) => format!("{prelude}\nint main() {{\n{program}\n}}\n"),
            None => program.to_string(),
        };
        let place = marked.lines().zip(1..).find_map(|(text, line)| Some((line, text.strip_prefix('@')?)));
        let (line, code) = place.unzip();
        let report = refused(file, &marked.replace('@', ""));
        let said = &report["explanation"];
        let found = json!([said["finding"]["kind"], said["file"], said["line"], said["code"]]);
        if found != json!([kind, line.map(|_| file), line, code]) {
            faults.push(format!("{kind}:\n{marked}\ngave {found} for\n{}", report["diagnostics"].as_str().unwrap()));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn errors_in_c() {
    check("main.c", Some("#include <stdio.h>"), C);
}

#[test]
fn errors_in_cpp() {
    check("main.cpp", Some("#include <bits/stdc++.h>\nusing namespace std;"), CPP);
}

#[test]
fn errors_in_java() {
    check("Main.java", Some("import java.util.*;"), JAVA);
}

#[test]
fn errors_in_python() {
    check("main.py", None, PYTHON);
}

#[test]
fn errors_in_javascript() {
    check("main.js", None, JAVASCRIPT_AND_TYPESCRIPT);
    check("main.js", None, JAVASCRIPT);
    assert_eq!(refused("main.js", "console.log(1 +);")["explanation"], Value::Null);
}

#[test]
fn errors_in_typescript() {
    check("main.ts", None, JAVASCRIPT_AND_TYPESCRIPT);
    check("main.ts", None, TYPESCRIPT);
}

#[test]
fn the_sentence_is_about_the_first_error_and_has_its_values() {
    let source = "int add(int a, int b);\nint main() {\n    1 == 1;\n    add(1);\n    return sum\n}\n";
    let explanation = &refused("main.c", source)["explanation"];
    assert_eq!(explanation["message"], "Line 4 gives add 1 argument, but it takes 2.");
    assert_eq!(explanation["finding"]["values"], json!({ "line": "4", "name": "add", "given": "1", "expected": "2" }));
    let explanation = &refused("main.c", "int main() { return INT_MAX; }")["explanation"];
    assert_eq!(explanation["message"], "Line 1 uses INT_MAX, which needs #include <limits.h> at the top of the file.");
}

#[test]
fn an_unknown_first_error_is_not_explained() {
    let report = refused("main.c", "#error on purpose\nint main() { return sum; }\n");
    assert_eq!(report["explanation"], Value::Null);
}

#[test]
fn every_rule_is_sound_and_has_a_program() {
    let mut sentences: BTreeMap<_, _> = SENTENCES.iter().copied().collect();
    let tested = [
        ("c", [C, CPP, WARNINGS].concat()),
        ("cpp", [C, CPP, WARNINGS].concat()),
        ("java", JAVA.into()),
        ("python", PYTHON.into()),
        ("javascript", [JAVASCRIPT_AND_TYPESCRIPT, JAVASCRIPT].concat()),
    ];
    for (id, programs) in tested {
        for rule in &Language::find(languages(), id).unwrap().mistakes {
            assert!(programs.iter().any(|(kind, _)| *kind == rule.kind), "{} has no program in {id}", rule.kind);
            // Translations go by the kind.
            assert_eq!(*sentences.entry(&rule.kind).or_insert(&rule.say), rule.say, "{} has two sentences", rule.kind);
            for pattern in rule.when.iter().chain(&rule.code) {
                Pattern::try_from(pattern.replace("{name}", "x")).unwrap_or_else(|error| panic!("{pattern}: {error}"));
            }
        }
    }
}
