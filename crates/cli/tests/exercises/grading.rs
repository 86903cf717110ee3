use std::io::{Cursor, Write};

use super::{Folder, problem};

const RIGHT: &str = "\u{feff}print(1)\r\n";
const WRONG: &str = "print(2)";

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(contents).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// The student, problem and verdict of each row.
fn grades(folder: &Folder, arguments: &str) -> Vec<String> {
    let rows = folder.run(&format!("confirm {arguments} --format json")).json();
    let cell = |value: &serde_json::Value| value.as_str().unwrap_or("-").to_owned();
    let row =
        |row: &serde_json::Value| [&row["student"], &row["problem"], &row["report"]["verdict"]].map(cell).join(" ");
    rows.as_array().unwrap().iter().map(row).collect()
}

#[test]
fn exports_of_course_platforms_are_graded_by_student() {
    let folder = problem("", &[("1.in", ""), ("1.out", "1")]);
    let project =
        zipped(&[("work/main.py", b"import one"), ("work/one.py", RIGHT.as_bytes()), ("__MACOSX/._main.py", b"\0")]);
    let export = zipped(&[
        ("Student One_11_assignsubmission_file_/My Answer.PY", RIGHT.as_bytes()),
        ("Student One_11_assignsubmission_file_/report.pdf", b"%PDF"),
        ("Student One_12_assignsubmission_file/a.py", WRONG.as_bytes()),
        ("Student Three_13_assignsubmission_file_work.zip", &project),
        ("Student Two_14_assignsubmission_file_/photo.png", b"\x89PNG"),
        ("Week 1_s5_attempt_2026-09-01-10-00-00_a.c", b"#include <stdio.h>\nint main() { puts(\"1\"); }"),
        ("studentsix_LATE_16_901_main-2.py", b"import one"),
        ("studentsix_LATE_16_902_one-1.py", RIGHT.as_bytes()),
    ]);
    folder.write("export.zip", export);
    let expected =
        ["Student One p AC", "Student One p WA", "Student Three p AC", "Student Two - -", "s5 p AC", "studentsix p AC"];
    assert_eq!(grades(&folder, "export.zip --problem p"), expected);

    folder.write("wrapped.zip", zipped(&[("class/s1.py", RIGHT.as_bytes()), ("class/s2/a.py", WRONG.as_bytes())]));
    assert_eq!(grades(&folder, "wrapped.zip --problem p"), ["s1 p AC", "s2 p WA"]);
    folder.write("a.py", RIGHT).run("confirm a.py --problem p").exits(0);
    folder.write("broken.zip", "PK").run("confirm broken.zip --problem p").exits(2).says("broken.zip");
}

#[test]
fn among_several_problems_a_file_goes_by_its_name() {
    let folder = Folder::with(&[
        ("course/one/1.in", ""),
        ("course/one/1.out", "1"),
        ("course/two/1.in", ""),
        ("course/two/1.out", "2"),
        ("course/two/starter/pair.py", ""),
        ("work/s1/One.py", RIGHT),
        ("work/s1/pair.py", WRONG),
        ("work/s2/untitled.py", RIGHT),
    ]);
    assert_eq!(grades(&folder, "work --problem course"), ["s1 one AC", "s1 two AC", "s2 - -"]);
}
