//! Marks, what staff do to them, and the files that they leave in.

use serde_json::{Value, json};

use crate::assignments::{DAY, HOUR, date, from_now, now};
use crate::harness::{Site, eventually, text};
use crate::programs::{module, right, wasm, wrong};

on_both_databases!(
    the_best_mark_after_the_penalty_counts,
    an_override_stands_until_it_is_removed_and_each_change_is_kept,
    a_comment_reaches_its_student_alone,
    the_export_of_all_submissions_has_what_a_filtered_one_has,
);

const ROSTER: &str = "id,name,email,section\ns1,\"Byron, Ada\",ada@example.org,A\ns2,Ben,ben@example.org,B\ns3,Cy,,B\n";

fn lines(csv: &str) -> Vec<&str> {
    csv.trim_start_matches('\u{feff}').lines().collect()
}

fn the_best_mark_after_the_penalty_counts(site: Site) {
    let groups = "[[groups]]\nname = 'a'\npoints = 60\ncases = ['sample']\n[[groups]]\nname = 'b'\npoints = 40\ncases = ['secret']";
    site.folder.write("problems/echo/problem.toml", format!("time_limit = 1\n{groups}"));
    let server = site.assign("points = 10").serve("");
    let ada = &server.enrol("name\nAda\n")[0];
    // It is right only where the input starts with an h.
    let partly = ada.judge(&wasm("echo", &module("", "(i32.store8 (i32.const 64) (i32.const 104))")));
    let due = partly["submitted_at"].as_i64().unwrap();
    assert_eq!(ada.mark()["mark"], 6.0);
    eventually("the next second", || now() > due);
    ada.judge(&right());
    ada.judge(&wrong());

    let under = |terms: &str| {
        site.reassign(&server, &format!("points = 10\n{terms}"));
        let mark = ada.mark();
        json!([mark["mark"], mark["late"], mark["penalty"]])
    };
    let on_time_once = format!("due = {}", date(due));
    assert_eq!(under(&on_time_once), json!([10.0, true, 0.0]));
    assert_eq!(under(&format!("{on_time_once}\nlate_penalty = 25")), json!([7.5, true, 25.0]));
    assert_eq!(under(&format!("{on_time_once}\nlate_penalty = '50%'")), json!([6.0, false, 0.0]));
    assert_eq!(under(&format!("closes = {}", date(due))), json!([6.0, false, 0.0]));
    let third_day = format!("due = {}\nlate_penalty = 5", from_now(-2 * DAY - HOUR));
    assert_eq!(under(&format!("{third_day}\nlate_penalty_per_day = 10")), json!([6.5, true, 35.0]));
    assert_eq!(under(&format!("{third_day}\nlate_penalty_per_day = 40")), json!([0.0, true, 100.0]));

    site.folder.write("problems/echo/secret.out", "another\n");
    site.reassign(&server, "points = 10");
    server.all_done();
    assert_eq!((&ada.marks()["total"], &ada.marks()["out_of"]), (&json!(6.0), &json!(10.0)));
}

fn an_override_stands_until_it_is_removed_and_each_change_is_kept(site: Site) {
    let server = site.assign("points = 10").serve("");
    let [ada, ben] = &server.enrol("name\nAda\nBen\n")[..] else { panic!() };
    let set = |fields: &str| server.operator.form("/teacher/override", &format!("student=Ada&problem=echo&{fields}"));
    for mark in ["11", "-1", "NaN", "", "seven"] {
        set(&format!("mark={mark}&reason=why")).is(422).says("from 0 to 10");
    }
    set("mark=7&reason=+").is(422).says("Write a reason");
    ada.form("/teacher/override", "student=Ada&problem=echo&mark=10&reason=mine").is(401);
    (0..2).for_each(|_| _ = set("mark=7.5&reason=<b>close</b>%00").is(303));
    ada.judge(&right());
    server.rejudge("problem=echo");
    server.all_done();
    let mark = ada.mark();
    assert_eq!((&mark["mark"], text(&mark["override"]["reason"])), (&json!(7.5), "<b>close</b>\0"));
    assert_eq!(mark["override"]["by"], "Operator");
    assert_eq!(ben.get("/api/v1/marks").never_says("close<").json()["total"], 0.0);
    server.operator.get("/teacher/marks?student=Ada").says("Total 7.5 of 10").never_says("<b>");

    set("action=remove").is(303);
    assert_eq!((&ada.mark()["mark"], &ada.mark()["override"]), (&json!(10.0), &Value::Null));
    let history = server.operator.get("/teacher/history").says("Removed the override on Echo").body;
    assert_eq!(history.matches("Set the mark on Echo to 7.5: &lt;b&gt;close").count(), 1);
}

fn a_comment_reaches_its_student_alone(site: Site) {
    let server = site.assign("").serve("");
    let [ada, ben] = &server.enrol("name\nAda\nBen\n")[..] else { panic!() };
    let files = json!({ "main.py": "import util\r\n", "util.py": "first = 1\r\nsecond = 2\r\nthird = 3" });
    let sent = ada.judge(&json!({ "problem": "echo", "language": "python", "files": files }));
    let id = text(&sent["id"]);
    let comment = |fields: &str| server.operator.form("/teacher/comment", &format!("id={id}&{fields}"));
    comment("file=util.py&line=4&text=x").is(422).says("from 1 to 3");
    comment("file=other.py&text=x").is(422).says("no such file");
    comment(&format!("file=util.py&text={}", "%E8%AA%9E".repeat(4001))).is(422).says("at most 4000");
    (0..2).for_each(|_| _ = comment("file=util.py&line=2&text=Why+<i>2</i>%3F%0D%0AThink.").is(303));
    comment("file=main.py&line=&text=Good").is(303);

    let comments = ada.marks()["comments"].as_array().unwrap().clone();
    let places: Vec<_> =
        comments.iter().map(|it| json!([it["submission"], it["file"], it["line"], it["text"]])).collect();
    assert_eq!(places, [json!([id, "util.py", 2, "Why <i>2</i>?\nThink."]), json!([id, "main.py", null, "Good"])]);
    assert_eq!(ben.marks()["comments"], json!([]));
    let page = server.operator.get(&format!("/teacher/submission?id={id}")).never_says("<i>").body;
    assert!(["second = 2", "Think.", "third = 3"].map(|words| page.find(words).unwrap()).is_sorted());

    let removal = format!("id={id}&comment={}", comments[0]["number"]);
    (0..2).for_each(|_| _ = server.operator.form("/teacher/remove-comment", &removal).is(303));
    assert_eq!(ada.marks()["comments"], json!([comments[1]]));
    server.operator.get("/teacher/history").says("Removed a comment").says("line 2 of Echo");
}

#[test]
fn the_exports_and_the_api_hold_the_same_marks() {
    let site = Site::new(None);
    site.hurry();
    site.folder.write("problems/exam/1.in", "").write("problems/exam/1.out", "");
    let exam = format!("[[sections]]\ntitle = 'Exam'\nproblems = ['exam']\nopens = {}", from_now(DAY));
    let server = site.assign(&format!("due = {}\npoints = 150\nlate_penalty = 20\n{exam}", from_now(-HOUR))).serve("");
    let [ben, ada, _] = &server.enrol(ROSTER)[..] else { panic!() };
    let arrived = ada.judge(&right())["submitted_at"].as_i64().unwrap();
    ben.judge(&wasm("slow", &module("", "")));
    server.operator.judge(&right());
    server.operator.form("/teacher/override", "student=s2&problem=echo&mark=50&reason=oral").is(303);
    server.operator.form("/teacher/student", "id=s3&action=remove").is(303);
    let file = |name: &str| server.operator.get(&format!("/teacher/{name}")).is(200).body;

    let moodle =
        ["ID number,Email address,Name,Week 1", "s2,ben@example.org,Ben,33.33", "s1,ada@example.org,\"Byron, Ada\",80"];
    assert_eq!(lines(&file("moodle.csv")), moodle);
    let canvas = [
        "Student,ID,SIS User ID,SIS Login ID,Section,Week 1",
        "Points Possible,,,,,150",
        "\"Byron, Ada\",,s1,s1,A,120",
    ];
    assert_eq!(lines(&file("canvas.csv?section=A")), canvas);
    let grades = file("grades.csv?section=A");
    let [titles, row] = lines(&grades)[..] else { panic!("{grades}") };
    assert!(titles.ends_with("echo,exam,slow,total,Week 1 total,echo mark,echo submitted,echo late"), "{titles}");
    assert!(
        row.contains(&format!("AC,,,120,120,120,{}", date(arrived).trim_end_matches('Z'))) && row.ends_with("Z,late"),
        "{row}"
    );

    server.operator.get("/teacher/grades.csv").never_says("Without a code");
    let practice = file("grades.csv?assignment=Other+problems&section=A");
    assert!(practice.contains(",A,0,0,") && !practice.contains(",total,"), "{practice}");

    let api = server.operator.get("/api/v1/grades").is(200).json();
    assert_eq!(api["assignments"], json!([{ "title": "Week 1", "problems": ["echo"], "out_of": 150.0 }]));
    assert_eq!((&api["students"][0]["total"], &api["students"][1]["total"]), (&json!(50.0), &json!(120.0)));
    let echo = json!({ "verdict": "AC", "score": null, "tries": 1, "mark": 120.0, "overridden": false, "submitted_at": arrived, "late": true });
    assert_eq!(api["students"][1]["problems"], json!({ "echo": echo }));
    ada.get("/api/v1/grades").is(401);

    server
        .operator
        .get("/teacher/?assignment=Week+1&section=B")
        .says("Ben")
        .never_says("Byron")
        .never_says("problem=slow");
    server.operator.get("/teacher/?find=BYRON").says("Byron").says(">late<").never_says(">Ben<");
    server.operator.get("/teacher/moodle.csv?assignment=Week+9").is(422).says("no assignment Week 9");
}

#[test]
fn a_large_class_comes_in_pages_that_leave_nobody_out() {
    let site = Site::new(None);
    let server = site.serve("");
    server.enrol(&(0..4500).fold(String::from("id\n"), |roster, index| format!("{roster}s{index}\n")));
    let count = |query: &str| server.operator.get(&format!("/teacher/{query}")).body.matches("marks?student=").count();
    server.operator.get("/teacher/").says("Students 1 to 4000 of 4500").says("skip=4000");
    assert_eq!([count(""), count("?skip=4000"), count("?skip=99999")], [4000, 500, 0]);
}

#[test]
fn an_override_counts_for_no_more_than_the_problem_is_now_worth() {
    let site = Site::new(None);
    let server = site.assign(&format!("points = 50\ndue = {}", from_now(HOUR))).serve("");
    let ada = &server.enrol("name\nAda\n")[0];
    server.operator.form("/teacher/override", "student=Ada&problem=echo&mark=40&reason=oral").is(303);
    site.reassign(&server, &format!("points = 20\ndue = {}", from_now(HOUR)));
    assert_eq!(ada.marks()["total"], 20.0);
    server.operator.get("/teacher/moodle.csv").says("Ada,100\n");
    server.operator.get("/teacher/canvas.csv").says(",20\n").never_says("40");
    server.operator.form("/teacher/extension", "student=Ada&assignment=Week+1&days=2").is(303);
    let page = server.operator.get("/teacher/marks?student=Ada").says("Total 20 of 20").says("It counts as 20");
    page.says("An override still sets the mark on Echo");
    site.reassign(&server, "points = 50");
    assert_eq!(ada.marks()["total"], 40.0);
}

#[test]
fn names_are_found_and_ordered_whatever_their_accents_and_punctuation() {
    let site = Site::new(None);
    let server = site.serve("");
    server.enrol("id,name\ns1,zed\ns2,\"Núñez, José\"\ns3,Émile\ns4,Mei O’Brien\ns5,Łukasz Søn\ns6,山田 太郎\n");
    let found = |words: &str| {
        let words: String = words.bytes().map(|byte| format!("%{byte:02X}")).collect();
        let file = server.operator.get(&format!("/teacher/grades.csv?find={words}")).is(200).body;
        lines(&file)[1..].iter().map(|line| &line[..2]).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(found(""), "s3 s5 s4 s2 s1 s6");
    let sought =
        ["nunez", "José Núñez", "Jose\u{301}", "o'brien", "OBRIEN", "son lukasz", "山田太郎", "S3", "jose zed"];
    assert_eq!(sought.map(found), ["s2", "s2", "s2", "s4", "s4", "s5", "s6", "s3", ""]);
}

fn the_export_of_all_submissions_has_what_a_filtered_one_has(site: Site) {
    let server = site.assign(&format!("due = {}", from_now(-HOUR))).serve("");
    let file = |query: &str| server.operator.get(&format!("/teacher/submissions.csv{query}")).is(200).body;
    assert_eq!(lines(&file("")).len(), 1);
    let ada = &server.enrol("id,name\n24/7%2F,Ada\n")[0];
    ada.judge(&right());
    ada.judge(&wrong());
    server.operator.judge(&right());
    assert_eq!(file("").matches(",24/7%2F,Ada,echo,wasm,done,").count(), 2);
    assert_eq!(file(""), file("?problem=echo"));
    server.operator.get("/teacher/grades.csv").says("24/7%2F,Ada,1,0,AC");
}
