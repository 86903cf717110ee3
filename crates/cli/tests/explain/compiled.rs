//! The checked build of C and C++: what it finds, what it leaves alone, and how it shows values.

use std::fs;

use serde_json::Value;

use crate::explained;
use crate::support::{Folder, repository};

/// The variables of the failing line, as `name = value`.
fn variables(report: &Value) -> Vec<String> {
    let all = report["explanation"]["variables"].as_array().unwrap_or_else(|| panic!("{report}"));
    all.iter().map(|it| format!("{} = {}", it["name"].as_str().unwrap(), it["text"].as_str().unwrap())).collect()
}

/// Each has its sentence in a comment on the line that is at fault, with `#` for that line's number.
#[test]
fn each_fault_gets_its_line_and_sentence() {
    let programs: Vec<_> = fs::read_dir(repository("crates/cli/tests/explain/faults")).unwrap().collect();
    assert!(programs.len() >= 30);
    for path in programs.into_iter().map(|entry| entry.unwrap().path()) {
        let (name, source) = (path.file_name().unwrap().to_str().unwrap(), fs::read_to_string(&path).unwrap());
        let input = source.lines().find_map(|line| line.strip_prefix("// Input: ")).unwrap_or_default();
        let (line, sentence) =
            (1..).zip(source.lines()).find_map(|(n, line)| Some((n, line.split_once(" // ")?.1))).unwrap();
        let folder = Folder::with(&[(name, &source), ("test/1.in", input)]);
        let report = folder.run(&format!("test {name} --explain --format json")).json();
        assert_eq!(report["explanation"]["message"], sentence.replace('#', &line.to_string()), "{name}");
        assert_eq!(report["explanation"]["line"], line, "{name}");
        assert_eq!(report["explanation"]["is_warning"], report["verdict"] == "AC", "{name}");
    }
}

#[test]
fn sound_c_gets_no_warning() {
    let source = r#"
        #include <setjmp.h>
        #include <stdio.h>
        #include <stdlib.h>
        #include <string.h>
        struct person { char name[21]; long long id; int age; };
        struct flags { unsigned ready : 1, level : 20; };
        static jmp_buf back;
        double table[4];
        int age_of(struct person p) { return p.age; }
        struct person older(struct person p) { p.age++; return p; }
        void leave(int depth) { char room[40]; sprintf(room, "%d", depth); if (depth) leave(depth - 1); longjmp(back, 1); }
        int by_value(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }
        int main(void) {
            struct person ann;
            strcpy(ann.name, "Ann");
            ann.age = 30;
            int n, *numbers = NULL, total = age_of(older(ann));
            for (int count = 0; scanf("%d", &n) == 1; count++) {
                numbers = realloc(numbers, (count + 1) * sizeof *numbers);
                numbers[count] = n;
                qsort(numbers, count + 1, sizeof *numbers, by_value);
            }
            int none[n - n], row[n];
            for (int *at = row; at != &row[n]; at++) total += *at = -1 << 1;
            if (!setjmp(back)) leave(300);
            memset(table, -1, sizeof table);
            char text[] = "a,bb,ccc", *copy = strdup(text);
            for (char *word = strtok(copy, ","); word; word = strtok(NULL, ",")) total += strlen(word) + !strchr(word, 'z');
            printf("%d %d %d %.2s\n", total, numbers[0], table[0] != table[0], text);
            free(copy), free(numbers);
        }"#;
    let report = explained("a.c", source, "5 3 2\n", "36 2 1 a,\n");
    assert_eq!((&report["verdict"], &report["explanation"]), (&"AC".into(), &Value::Null));
}

#[test]
fn sound_cpp_gets_no_warning() {
    let source = r#"
        #include <bits/stdc++.h>
        using namespace std;
        struct Shape { virtual ~Shape() {} virtual int area() const = 0; };
        struct Square : Shape { int side; string note; Square(int side) : side(side) {} int area() const { return side * side; } };
        struct Partly { string name; int unused; };
        struct alignas(64) Wide { int value = 1; };
        int thrower(int depth) { vector<int> kept(3); int room[9] = {}; if (!depth) throw runtime_error("x"); return thrower(depth - 1) + room[0]; }
        int main() {
            int total = 0;
            for (int round = 0; round < 300; round++) try { thrower(5); } catch (const exception &) { total++; }
            vector<unique_ptr<Shape>> shapes;
            shapes.push_back(make_unique<Square>(3));
            Partly first; first.name = "a name that is too long to fit in the string";
            Partly second = first, *many = new Partly[3];
            delete[] many;
            vector<Wide> wide(3);
            map<string, set<int>> index;
            stringstream words("b a c a");
            for (string word; words >> word;) index[word].insert(total++);
            for (auto it = index.rbegin(); it != index.rend(); ++it) total += *prev(it->second.end()) > 0;
            function<int(int)> fib = [&](int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); };
            thread_local string text = to_string(1.5L);
            cout << total + fib(10) + shapes[0]->area() + wide[2].value + text[text.size()] << ' ' << second.name.size() << '\n';
        }"#;
    let report = explained("a.cpp", source, "", "372 44\n");
    assert_eq!((&report["verdict"], &report["explanation"]), (&"AC".into(), &Value::Null));
}

#[test]
fn the_pattern_of_unset_values_is_no_fault_where_the_program_means_it() {
    let bodies = [
        ("unsigned mask = 0xAAAAAAAA;", ""),
        ("unsigned mask; scanf(\"%u\", &mask);", "2863311530"),
        ("unsigned mask = 0; for (int bit = 1; bit < 32; bit += 2) mask |= 1u << bit;", ""),
    ];
    for (body, input) in bodies {
        let source = format!("#include <stdio.h>\nint main(void) {{ {body} printf(\"%u\\n\", mask); }}");
        let report = explained("a.c", &source, input, "2863311530\n");
        assert_eq!((&report["verdict"], &report["explanation"]), (&"AC".into(), &Value::Null), "{body}");
    }
}

#[test]
fn standard_containers_appear_as_values() {
    let source = r#"
        #include <bits/stdc++.h>
        using namespace std;
        enum class Colour { red, green };
        struct Base { char letter = 'x'; };
        struct Item : Base { string name = "pen"; double price = 1.5; Colour colour = Colour::green; };
        template <class... Values> int all(Values &...) { return 0; }
        int main() {
            vector<string> v = {"a", "b\n"}; vector<bool> bits = {1, 0, 1}; array<short, 2> a = {4, 5};
            deque<int> d(200, 1); d.erase(d.begin(), d.begin() + 198); d.push_front(0);
            list<int> l = {1, 2}; stack<int> s; s.push(7); queue<int> q; q.push(8); priority_queue<int> heap; heap.push(9);
            set<int> ordered = {3, 1, 2}; map<char, long double> m = {{'k', 0.25}}; unordered_map<int, string> u = {{1, "one"}};
            pair<int, bool> p = {1, true}; tuple<int, char, string> t = {1, 'c', "s"}; optional<int> o = 5, none;
            Item item; auto owned = make_unique<int>(6); auto it = v.begin(); __int128 big = __int128(1) << 100;
            return 1 / all(v, bits, a, d, l, s, q, heap, ordered, m, u, p, t, o, none, item, owned, it, big);
        }"#;
    let expected = [
        r#"v = ["a", "b\n"]"#,
        "bits = [1, 0, 1]",
        "a = [4, 5]",
        "d = [0, 1, 1]",
        "l = [1, 2]",
        "s = [7]",
        "q = [8]",
        "heap = [9]",
        "ordered = [1, 2, 3]",
        "m = {'k': 0.25}",
        r#"u = {1: "one"}"#,
        "p = {first: 1, second: true}",
        r#"t = [1, 'c', "s"]"#,
        "o = 5",
        "none = nullopt",
        r#"item = {letter: 'x', name: "pen", price: 1.5, colour: green}"#,
        "owned = → 6",
        r#"it = → ["a", "b\n"]"#,
        "big = 1267650600228229401496703205376",
    ];
    assert_eq!(variables(&explained("a.cpp", source, "", "")), expected);
}

#[test]
fn pointers_are_followed_once() {
    let source = r#"
        struct node { int value; struct node *next; };
        struct point { int x, y; };
        int fail(struct node *ring, int *items, struct point at, const char *text) {
            return (ring->value + items[0] + at.x + text[0]) / at.y;
        }
        int main(void) {
            struct node first = {1}, second = {2, &first};
            first.next = &second;
            int items[3] = {7, 8, 9};
            return fail(&first, items, (struct point){4, 0}, "hi");
        }"#;
    let report = explained("a.c", source, "", "");
    let ring = "ring = → {value: 1, next: → {value: 2, next: → (shown above)}}";
    assert_eq!(variables(&report), [ring, "items = → [7, 8, 9]", "at = {x: 4, y: 0}", "text = → \"hi\""]);
    let calls = report["explanation"]["stack"].as_array().unwrap().iter();
    assert_eq!(
        Vec::from_iter(calls.map(|call| format!("{} {}", call["function"], call["line"]))),
        ["\"fail\" 5", "\"main\" 11"]
    );
}

#[test]
fn a_time_limit_gets_a_profile() {
    let source = "#include <stdio.h>\nint main(void) {\n  unsigned x = 1;\n  for (int i = 0; i < 100; i++) x += i;\n  \
                  while (x != 0)\n    x = (x * 5 + 2) | 1;\n  puts(\"done\");\n}\n";
    let explanation = &explained("a.c", source, "", "done\n")["explanation"];
    assert_eq!(explanation["finding"]["kind"], "hot_line");
    let count = |line: u64| {
        explanation["profile"]
            .as_array()
            .unwrap()
            .iter()
            .find(|it| it["line"] == line)
            .map(|it| it["count"].as_u64().unwrap())
    };
    assert_eq!((count(3), count(4), count(7)), (Some(1), Some(101), None));
    assert!(count(6) > Some(1_000_000));
}

#[test]
fn a_slow_line_is_named_though_others_run_more_often() {
    let source = "#include <bits/stdc++.h>\nint main() {\n  std::vector<int> v(3000000, 1);\n  long total = 0;\n  \
                  for (int i = 0; i < 1000; i++) total += i;\n  for (;;)\n    total += std::count(v.begin(), v.end(), total);\n}\n";
    let explanation = &explained("a.cpp", source, "", "")["explanation"];
    assert_eq!((&explanation["finding"]["kind"], &explanation["line"]), (&"slow_line".into(), &7.into()));
}

#[test]
fn a_loop_that_reads_past_the_end_is_named() {
    let source = "#include <iostream>\nint main() {\n  int x = 1;\n  while (x != -1)\n    std::cin >> x;\n}\n";
    let explanation = &explained("a.cpp", source, "1 2 3\n", "")["explanation"];
    assert_eq!((&explanation["finding"]["kind"], &explanation["line"]), (&"reads_past_end".into(), &5.into()));
}

#[test]
fn a_memory_limit_gets_the_line_that_allocates() {
    let source = "#include <vector>\nint main() {\n  std::vector<std::vector<int>> rows;\n  for (;;)\n    rows.emplace_back(100000);\n}\n";
    let report =
        Folder::with(&[("a.cpp", source), ("test/1.in", "")]).run("test a.cpp -m 32 --explain --format json").json();
    let explanation = &report["explanation"];
    assert_eq!(report["verdict"], "MLE");
    assert_eq!((&explanation["finding"]["kind"], &explanation["line"]), (&"memory_line".into(), &5.into()));
}

#[test]
fn a_wrong_answer_gets_the_line_that_printed_it() {
    let source = "#include <stdio.h>\nint twice(int n) {\n  return 2 * n;\n}\nint main(void) {\n  for (int i = 1; i <= 3; i++)\n    \
                  printf(\"%d\\n\", twice(i));\n}\n";
    let report = explained("a.c", source, "", "2\n5\n6\n");
    assert_eq!(report["explanation"]["message"], "Line 7 prints the first character that differs from the answer.");
    assert_eq!(variables(&report), ["i = 2"]);
    assert_eq!(
        explained("a.c", source, "", "2\n4\n6\n8\n")["explanation"],
        Value::Null,
        "no line prints what is missing"
    );
}

#[test]
fn the_line_is_in_the_students_own_file() {
    let files = [
        ("main.c", "#include \"list.h\"\nint main(void) {\n  int *none = 0;\n  return first(none);\n}\n"),
        ("list.h", "int first(int *items);\n"),
        ("list.c", "#include \"list.h\"\nint first(int *items) {\n  return items[0];\n}\n"),
        ("test/1.in", ""),
    ];
    let report = Folder::with(&files).run("test main.c list.c --explain --format json").json();
    let explanation = &report["explanation"];
    assert_eq!((&explanation["file"], &explanation["line"]), (&"list.c".into(), &3.into()));
    assert_eq!((&explanation["stack"][1]["file"], &explanation["stack"][1]["line"]), (&"main.c".into(), &4.into()));
}

#[test]
fn calls_snippets_and_interactive_cases_are_explained() {
    let mine = "int total(int *values, int values_length) {\n  int sum = 0;\n  for (int i = 0; i <= values_length; i++) sum += values[i];\n  return sum;\n}\n";
    let folder = Folder::with(&[
        ("mine.c", mine),
        (
            "call/problem.toml",
            "[function]\nname = \"total\"\nparameters = [\"values: list[int]\"]\nreturns = \"int\"\n",
        ),
        ("call/cases/1.in", "[1, 2]\n"),
        ("call/cases/1.out", "4\n"),
        ("snippet/problem.toml", "append_snippets = true\n"),
        ("snippet/cases/1.c", "int *two = calloc(2, sizeof(int));\nprintf(\"%d\\n\", total(two, 2));\n"),
        ("snippet/cases/1.out", "1\n"),
        (
            "asks.c",
            "#include <stdio.h>\nint main(void) {\n  int n, a[2];\n  scanf(\"%d\", &n);\n  a[n] = 1;\n  printf(\"%d\\n\", a[0]);\n}\n",
        ),
        ("judge.py", "import sys\nprint(7, flush=True)\ninput()\nsys.exit(1)\n"),
    ]);
    for problem in ["call", "snippet"] {
        let report = folder.run(&format!("test mine.c --problem {problem} --explain --format json")).json();
        assert_eq!(report["explanation"]["message"], "Line 3 reads values[2], but values has 2 elements.", "{report}");
    }
    let report = folder.run("test asks.c -i -J judge.py --explain --format json").json();
    assert_eq!(report["explanation"]["message"], "Line 5 writes a[7], but a has 2 elements.", "{report}");
}
