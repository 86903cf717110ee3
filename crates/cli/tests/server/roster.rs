//! Importing class lists, and undoing changes to the roster.

use serde_json::{Value, json};

use crate::harness::{Reply, Server, Site, text};
use crate::programs::right;
use crate::support::repository;

on_both_databases!(codes_are_handed_out_and_taken_back, an_import_can_be_undone);

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(repository("crates/cli/tests/fixtures/rosters").join(name)).unwrap()
}

fn students(server: &Server) -> Value {
    server.operator.get("/api/v1/roster").json()["students"].clone()
}

/// Such as `s1|Ada|a@example.org|` for each student.
fn in_brief(students: &Value) -> Vec<String> {
    let line = |it: &Value| ["id", "name", "email", "section"].map(|name| it[name].as_str().unwrap_or("")).join("|");
    students.as_array().unwrap().iter().map(line).collect()
}

fn undo(server: &Server, change: u32) -> Reply {
    server.operator.form("/teacher/undo", &format!("change={change}"))
}

#[test]
fn exports_are_read_as_platforms_and_excel_save_them() {
    let site = Site::new(None);
    let server = site.serve("");
    let gbk = b"\xD1\xA7\xBA\xC5,\xD0\xD5\xC3\xFB\r\ns1,\xD5\xC5\xCE\xB0\r\n".to_vec();
    let files: [(Vec<u8>, &str, &[&str]); 14] = [
        (fixture("canvas-gradebook.csv"), "SIS User ID", &["s1001|Byron, Ada||CS1", "s1002|Núñez, José||CS1"]),
        (fixture("classroom-grades.csv"), "Email Address", &["ada@s.org|Ada Byron|ada@s.org|"]),
        (
            fixture("moodle-grades-empty-idnumber.csv"),
            "Email address",
            &["ada@u.edu|Ada Byron|ada@u.edu|", "jose@u.edu|José Núñez|jose@u.edu|"],
        ),
        (fixture("excel-1252.csv"), "id", &["s1|José Núñez||"]),
        (fixture("excel-sjis.csv"), "id", &["s1|山田 太郎||"]),
        (gbk, "学号", &["s1|张伟||"]),
        (fixture("german-name-vorname.csv"), "Matrikelnummer", &["124|Anna Schmidt||", "123|Jürgen Müller||"]),
        (fixture("ja-id-shimei.csv"), "ID", &["s1|山田 太郎||"]),
        (fixture("zh-titles.csv"), "学号", &["s1|张伟||"]),
        (fixture("two-sheets.xlsx"), "Student ID", &["007|Ada Byron||A", "202600012345|Chloé Roy||B"]),
        ("学籍番号,名,姓,クラス\ns1,太郎,山田,A\n".into(), "学籍番号", &["s1|山田 太郎||A"]),
        ("Student #,Student\n7,Ada\nTotal,1\n".into(), "Student #", &["7|Ada||"]),
        ("HW1,Email,Name\n100,,Points\n90,a@example.org,Ada\n".into(), "Email", &["a@example.org|Ada|a@example.org|"]),
        ("name,id\nSum,7\n".into(), "id", &["7|Sum||"]),
    ];
    for (index, (file, id_column, expected)) in (0..).zip(files) {
        let answer = server.operator.post("/api/v1/roster", file).is(200).json();
        assert_eq!(in_brief(&answer["students"]), expected);
        assert_eq!(answer["import"]["columns"]["id"], id_column);
        undo(&server, 2 * index + 1).is(303);
    }
}

#[test]
fn a_roster_is_read_as_spreadsheets_save_it() {
    let site = Site::new(None);
    let server = site.serve("");
    let import = |file: &[u8]| server.operator.post("/api/v1/roster", file);
    import("id,name\n007,Ada Byron\n12,Chloé Roy\n".as_bytes()).is(200).says("\"007\"").says("Chloé Roy");
    let clean = students(&server);
    let utf16: Vec<_> =
        "\u{feff}id\tname\r\n007\tAda Byron\r\n12\tChloé Roy\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [
        "\u{feff}ID,Name\r\n007,Ada Byron\r\n\r\n12,Chloé Roy\r\n,\r\n".as_bytes(),
        "sep=;\nid;name\r007;\"Ada Byron\"\r 12 ; Chloé\u{a0} Roy".as_bytes(),
        "Class list,,\nName,,\n\nLast name,First name,Student ID\nByron,Ada,007\nRoy,Chloé,12\n".as_bytes(),
        "Name,Notes,ID number,\nAda Byron,x,007,\nChloé Roy,y,12,\n".as_bytes(),
        "id,name\n7,Ada Byron\n12.0,Chloé Roy\n".as_bytes(),
        "Student number,ID,Name\n501,007,Ada Byron\n502,12,Chloé Roy\n".as_bytes(),
        b"id\n007\n12\n",
        &utf16,
    ] {
        let answer = import(file).is(200).json();
        assert_eq!(answer["students"], clean, "{}", String::from_utf8_lossy(file));
        assert_eq!(answer["import"]["unchanged"], json!(["007", "12"]));
    }
    let crowd: String = (0..20_001).map(|id| format!("s{id}\n")).collect();
    for (file, cause) in [
        (&b"\xEF\xBB\xBFid,name\n1,Chlo\xE9\n"[..], "CSV UTF-8"),
        (b"PK\x03\x04", "workbook"),
        (b"\xD0\xCF\x11\xE0", "Save it as .xlsx"),
        (b"1,Ada\n2,Ben\n", "column titles"),
        (b"id,name\n", "no students"),
        (b"id,name\n1,Ada\n1,Ben\n", "Lines 2 and 3"),
        (b"id,name\r\n1,Ada\r\n\r\n,Ben\r\n", "Line 4 has no id"),
        (b"id,name\n1,Byron, Ada\n", "Line 2 has more cells"),
        (b"id,name\n1,\"Ada\n2,Ben\n", "quotation mark"),
        (b"id,name\n1.23E+11,Ada\n", "rounded"),
        (b"id,name\n7,Ben\n", "the roster has 007 for Ada Byron"),
        (format!("id\n{crowd}").as_bytes(), "more than 20000 students"),
        (",x".repeat(1001).as_bytes(), "more than 1000 columns"),
    ] {
        import(file).is(422).says(cause);
    }
    assert_eq!(students(&server), clean);
}

#[test]
fn a_program_can_preview_and_choose_the_columns() {
    let site = Site::new(None);
    let server = site.serve("");
    let import = |query: &str, file: &[u8]| server.operator.post(&format!("/api/v1/roster?{query}"), file);
    let expected = json!({
        "students": [],
        "import": {
            "encoding": "UTF-8", "sheet": null,
            "columns": { "id": "SIS Login ID", "name": ["Student"], "email": null, "section": null },
            "added": ["abyron", "jnunez"], "changed": [], "unchanged": [], "removed": [], "left_out": [2, 5],
        },
    });
    assert_eq!(import("preview=true&id=SIS+Login+ID&section=0", &fixture("canvas-gradebook.csv")).json(), expected);
    import("id=Badge", b"id\n1\n").is(422).says("no column \\\"Badge\\\"");
    import("titles=0&id=2&name=1&encoding=windows-1250", b"\xA3ucja,s1\n").is(200);
    assert_eq!(in_brief(&students(&server)), ["s1|Łucja||"]);
}

fn codes_are_handed_out_and_taken_back(site: Site) {
    let server = site.serve("");
    assert_eq!(server.visitor().get("/api/v1/session").json(), json!({ "needs_code": false, "student": null }));
    server.enrol("id,name\ns1,Ada\n");
    let code = || server.operator.get("/teacher/codes.csv").body.trim().rsplit(',').next().unwrap().to_owned();
    let first = code();
    let ada = server.student(&first.to_uppercase().replace('-', " "));
    ada.judge(&right());
    server.visitor().submit(&right()).is(401).says("code_needed");

    server.enrol("id,name,e-mail,section\nS1,Ada L,a@example.org,B\n");
    let session = json!({ "needs_code": true, "student": { "id": "s1", "name": "Ada L" } });
    assert_eq!(ada.get("/api/v1/session").json(), session);
    server.operator.get("/teacher/student?id=s1&action=new_code").is(200).says("Give Ada L (s1) a new code?");
    for location in ["roster?change=3", "changes"] {
        let sent = server.operator.form("/teacher/student", &format!("id=s1&action=new_code&asked_with={first}"));
        assert_eq!(sent.header("Location"), location, "a double click gives one new code");
    }
    ada.get("/api/v1/session").is(401).says("wrong_code");
    let second = server.student(&code());
    second.get("/api/v1/submissions").says("\"AC\"");

    server.operator.form("/teacher/student", "id=s1&action=remove").is(303);
    let again = server.operator.post("/api/v1/roster", "id,name\ns1,Ada L\n").is(200).json();
    assert_eq!((&again["import"]["removed"], &again["students"][0]["code"]), (&json!(["s1"]), &Value::Null));
    second.submit(&right()).is(401);
    server.visitor().submit(&right()).is(401);
    server
        .operator
        .get("/teacher/grades.csv")
        .says("name,email,section,solved")
        .says("s1,Ada L,a@example.org,B,1,0,AC");

    undo(&server, 3).is(409).says("a later change to Ada L");
    undo(&server, 4).is(303);
    second.get("/api/v1/session").is(200);
    undo(&server, 3).is(303);
    assert_eq!(code(), first);
}

fn an_import_can_be_undone(site: Site) {
    let server = site.serve("");
    server.enrol("id,name\ns1,Ada\n");
    let before = students(&server);
    server.enrol("id,name\ns1,Ada B\ns2,Ben\ns3,Chloé\n")[1].judge(&right());
    let after = students(&server);
    assert_eq!(undo(&server, 2).header("Location"), "roster?change=3");
    assert_eq!(undo(&server, 2).header("Location"), "roster", "a double click undoes it once");
    assert_eq!(students(&server), json!([before[0], { "id": "s2", "name": "Ben", "code": null }]));
    server.operator.get("/teacher/changes").says("Undid this: Imported a file: 2 added, 1 changed");
    undo(&server, 3).is(303);
    assert_eq!(students(&server), after);
    server.student(text(&after[2]["code"])).get("/api/v1/session").is(200);
}
