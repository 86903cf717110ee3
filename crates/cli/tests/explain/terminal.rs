//! When an explanation is given, and how it looks as text.

use crate::support::{Folder, quoted, repository};

const CRASHES: &str = "#include <stdio.h>\nint mean(int sum, int count) {\n    return sum / count;\n}\nint main(void) {\n    \
                       int n;\n    scanf(\"%d\", &n);\n    char note[] = \"\\033[2J\";\n    printf(\"%d\\n\", mean(note[0], n));\n}\n";

fn folder() -> Folder {
    Folder::with(&[("mean.c", CRASHES), ("test/1.in", "0\n"), ("test/1.out", "0\n")])
}

#[test]
fn text_explains_unasked_after_the_verdict() {
    let run = folder().run("test mean.c").exits(1);
    let (verdict, explanation) = run.stdout.split_once("\nWhy  ").unwrap();
    assert!(verdict.contains("Passed 0 of 1 case"));
    let expected = "Line 3 divides by zero.\n     mean.c:3: return sum / count;\n       sum = 27\n       count = 0\n     \
                    Calls, the innermost first:\n       mean at mean.c:3\n       main at mean.c:9\n";
    assert_eq!(explanation, expected);
    folder().run("test mean.c --no-explain").exits(1).never_says("Why");
}

#[test]
fn json_explains_on_request_and_changes_nothing_else() {
    let folder = folder();
    let [mut plain, mut explained] =
        ["", "--explain"].map(|flag| folder.run(&format!("test mean.c --format json {flag}")).json());
    assert_eq!(explained.as_object_mut().unwrap().remove("explanation").unwrap()["file"], "main.c");
    for report in [&mut plain, &mut explained] {
        report["cases"][0]["wall_time"].take();
    }
    assert_eq!(plain, explained);
}

#[test]
fn a_sample_that_passes_in_spite_of_a_fault_gets_a_warning() {
    let source = "#include <stdio.h>\nint main(void) {\n    int sum;\n    sum += 2;\n    printf(\"%d\\n\", sum);\n}\n";
    let folder = Folder::with(&[("a.c", source), ("test/1.in", ""), ("test/1.out", "2\n")]);
    folder
        .run("test a.c")
        .exits(0)
        .says("Warn Case 1 passed, but the program has a fault.")
        .says("Line 4 uses sum before");
}

#[test]
fn a_file_that_the_problem_renames_is_explained_under_the_users_name() {
    let source =
        "class Account:\n    def __init__(self, *given):\n        self.history = []\n        self.history[0] = given\n";
    let run = Folder::with(&[("mine.py", source)])
        .run(&format!("test mine.py --problem {}", quoted(repository("examples/bank"))));
    run.says("Line 4 writes self.history[0], but self.history has 0 elements.")
        .says("mine.py:4: self.history[0] = given");
}
