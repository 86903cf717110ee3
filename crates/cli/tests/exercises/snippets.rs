use super::problem;

#[test]
fn each_language_runs_its_own_snippets() {
    let folder = problem(
        "",
        &[
            ("cases/1.py", "print(twice(2))"),
            ("cases/1.js", "console.log(await twice(2));"),
            ("cases/1.ts", "import { twice } from './main';\nconst n: number = 2;\nconsole.log(twice(n));"),
            ("cases/1.c", "#include <limits.h>\nprintf(\"%d\\n\", twice(CHAR_BIT / 4))"),
            ("cases/1.cpp", "#include <iostream>\nint main() { std::cout << twice(2); }"),
            ("cases/1.out", "4\n"),
            ("cases/2.py", "print(twice(int(input())))"),
            ("cases/2.in", "21\n"),
            ("cases/2.out", "42\n"),
        ],
    );
    folder.judge("py", "def twice(n):\n    return 2 * n\nprint('trying', twice(1))").gets("AC AC");
    folder.judge("js", "const twice = (n) => 2 * n;\nconsole.log('trying');").gets("AC");
    folder.judge("js", "export function twice(n) { return 2 * n; }").gets("AC");
    folder.judge("ts", "export function twice(n: number) { return 2 * n; }").gets("AC");
    folder.judge("c", "static int twice(int n) { return 2 * n; }\nint main(void) { return 1; }").gets("AC");
    folder.judge("cpp", "int twice(int n) { return n; }").gets("WA").fails_with(r#"expected "4", found "2""#);
    folder.judge("c", "int double_it(int n) { return 2 * n; }").gets("CE").says("twice");
    assert_eq!(folder.judge("py", "").failure().get("source_line"), None, "the line is the snippet's");
}

#[test]
fn a_project_keeps_its_read_only_files_and_opens_its_data() {
    let folder = problem(
        "read_only = ['main.py']",
        &[
            ("starter/main.py", "from shapes import area\r\nfrom units import name\r\nprint(area(), name)\r\n"),
            ("starter/shapes.py", ""),
            ("starter/units.py", ""),
            ("files/sides/one.txt", "\u{feff}3\r\n"),
            ("1.in", ""),
            ("1.out", "'3\\n' cm\n"),
        ],
    );
    folder.write("w/main.py", "print(\"'3\\\\n' cm\")").write("w/units.py", "name = 'cm'");
    folder.write("w/shapes.py", "def area():\n    return 0").run("test w --problem p").exits(1).says("0 cm");
    folder.write("w/shapes.py", "area = lambda: repr(open('sides/one.txt', newline='').read())");
    folder.run("test w --problem p").exits(0);
    folder.build("python").exits(0).says("sides/one.txt (as data)");
}

#[test]
fn a_class_in_two_files_needs_no_include_guard() {
    let header = "struct Counter { int next(); int count = 0; };";
    let files = [("starter/counter.h", header), ("starter/counter.cpp", ""), ("cases/1.out", "1")];
    let folder = problem("", &files);
    folder.write("p/cases/1.cpp", "#include \"counter.h\"\ncout << Counter().next();");
    folder
        .write("w/counter.h", header)
        .write("w/counter.cpp", "#include \"counter.h\"\nint Counter::next() { return ++count; }");
    folder.run("test w/counter.cpp --problem p").exits(0);
    folder
        .write("w/main.cpp", "#include \"counter.h\"\nint main() { Counter().next(); }")
        .run("test w --problem p")
        .exits(0);
}

#[test]
fn a_generator_beside_a_case_is_no_snippet() {
    let folder =
        problem("", &[("cases/1.py", "print(5)"), ("cases/1.in", "5"), ("cases/1.out", "5"), ("cases/gen.py", "")]);
    folder.judge("js", "console.log(5)").gets("AC").says("cases/1.py is not run");
}
