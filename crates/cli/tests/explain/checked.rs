//! Problems on which a fault of the checked build decides the verdict.

use crate::support::{Folder, Run};

const PAST_THE_END: &str = "#include <stdio.h>\nint a[3];\nint main(void) {\n  int n;\n  scanf(\"%d\", &n);\n  \
                            volatile int ignored = a[n];\n  puts(\"ok\");\n}\n";
const LEAKY: &str = "#include <stdio.h>\n#include <stdlib.h>\nstruct node { struct node *next; } *kept;\nint main(void) {\n  \
                     kept = calloc(1, 8), kept->next = calloc(1, 8);\n  for (int i = 0; i < 3; i++) kept[0].next->next = calloc(1, 24);\n  \
                     puts(\"ok\");\n}\n";

fn judge(manifest: &str, file: &str, source: &str) -> Run {
    let cases =
        [("p/cases/1.in", "2\n"), ("p/cases/1.out", "ok\n"), ("p/cases/2.in", "3\n"), ("p/cases/2.out", "ok\n")];
    let folder = Folder::with(&cases);
    folder.write("p/problem.toml", manifest).write(file, source).run(&format!("test {file} --problem p --format json"))
}

#[test]
fn a_fault_is_a_runtime_error_only_where_the_problem_says_so() {
    let (plain, checked) = (judge("", "a.c", PAST_THE_END), judge("checked = true", "a.c", PAST_THE_END));
    assert_eq!((plain.verdicts(), checked.verdicts()), ("AC AC".into(), "AC RE".into()));
    let (plain, checked) = (&plain.json()["cases"][1], &checked.json()["cases"][1]);
    assert_eq!(checked["message"], "Line 6 reads a[3], but a has 3 elements.");
    assert_eq!((&checked["fuel"], &checked["memory"]), (&plain["fuel"], &plain["memory"]));
}

#[test]
fn a_leak_counts_only_where_the_problem_asks() {
    assert_eq!(judge("checked = true", "a.c", LEAKY).verdicts(), "AC AC");
    let report = judge("leaks = true", "a.c", LEAKY).json();
    assert_eq!(report["cases"][0]["message"], "Line 6 allocates 48 bytes in 2 blocks, and nothing frees that memory.");
}

#[test]
fn a_program_that_exits_keeps_what_its_variables_lead_to() {
    let exits = |body: &str| {
        let source = format!(
            "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {{ char *p = malloc(1), *q[2] = {{malloc(2)}}; {body} puts(\"ok\"); exit(0); }}"
        );
        judge("leaks = true", "a.c", &source).verdicts()
    };
    assert_eq!((exits(""), exits("p = NULL;")), ("AC AC".into(), "RE RE".into()));
}

#[test]
fn what_the_library_keeps_is_no_leak() {
    let source = "#include <bits/stdc++.h>\nstd::map<int, std::string> kept;\nint main() {\n  double n;\n  std::cin >> n;\n  \
                  kept[n] = std::string(99, 'x');\n  try { throw std::runtime_error(kept[n]); } catch (...) { std::cout << \"ok\\n\"; }\n}\n";
    assert_eq!(judge("leaks = true", "a.cpp", source).verdicts(), "AC AC");
}

#[test]
fn other_languages_are_judged_as_ever() {
    assert_eq!(judge("leaks = true", "a.py", "print('ok')").verdicts(), "AC AC");
}
