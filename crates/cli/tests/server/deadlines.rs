//! When an assignment opens, is late and closes, and how often a student may submit.

use std::io::{Read, Write};
use std::net::TcpStream;

use flate2::read::GzDecoder;
use serde_json::{Value, json};

use crate::assignments::{DAY, HOUR, date, from_now, now};
use crate::harness::{Client, Server, Site, eventually, text};
use crate::programs::{module, right, wasm, wrong};

on_both_databases!(
    late_work_is_taken_until_the_close,
    more_time_is_for_one_student_and_outlasts_a_new_title,
    submissions_at_once_cannot_pass_the_limit,
    our_own_failure_uses_no_submission,
);

/// The version that the site now has, and all of its data that is not a language's.
fn published(site: &Site, server: &Server) -> String {
    let mut all = server.visitor().get("/version.json").is(200).body;
    let files = walkdir::WalkDir::new(site.folder.path("data/site/data")).into_iter().flatten();
    for packed in files.filter_map(|entry| std::fs::read(entry.path()).ok()) {
        _ = GzDecoder::new(&packed[..]).read_to_string(&mut all);
    }
    all
}

fn serve_with_site(site: &Site, options: &str) -> Server {
    site.start(&mut site.command(&format!("serve problems --port 0 --data data {options}")))
}

fn assign_without_packs(site: &Site, terms: &str) {
    let section = format!("[[sections]]\ntitle = 'Week 1'\nproblems = ['echo']\n{terms}\n");
    site.folder.write("problems/site.toml", format!("languages = ['wasm']\nrenamed.repeat = 'echo'\n{section}"));
}

#[test]
fn nothing_of_a_problem_is_there_before_it_opens() {
    let site = Site::new(None);
    assign_without_packs(&site, "");
    let server = serve_with_site(&site, "");
    let ada = &server.enrol("name\nAda\n")[0];
    let early = ada.judge(&right());
    assert!(published(&site, &server).contains("hello"));

    assign_without_packs(&site, &format!("opens = {}", from_now(HOUR)));
    server.rejudge("");
    let mut all = published(&site, &server);
    for path in ["marks", "submissions", "preparation?problem=echo"] {
        all += &ada.get(&format!("/api/v1/{path}")).is(200).body;
    }
    ["echo", "Echo", "hello", "repeat", "Week 1"].iter().for_each(|word| assert!(!all.contains(word), "{word}"));
    ["", "/source", "/judgements"].iter().for_each(|part| _ = ada.again(&early, part).is(404));
    let refusal = |id: &str| {
        let mut submission = right();
        submission["problem"] = id.into();
        ada.submit(&submission).is(404).body.replace(id, "ID")
    };
    assert_eq!([refusal("echo"), refusal("repeat")], [refusal("absent"), refusal("absent")]);
    assert_eq!(server.operator.judge(&right())["report"]["verdict"], "AC");
    server.operator.get("/teacher/").says("not open");

    drop(server);
    assert!(published(&site, &serve_with_site(&site, "--publish-unopened")).contains("hello"));
    site.folder.write("problems/site.toml", "opens = ");
    assert!(!published(&site, &serve_with_site(&site, "")).contains("hello"));
}

#[test]
fn the_server_opens_what_it_checked_and_not_a_later_edit() {
    let site = Site::new(None);
    assign_without_packs(&site, &format!("opens = {}", from_now(HOUR)));
    let server = serve_with_site(&site, "");
    let opens = now() + 3;
    assign_without_packs(&site, &format!("opens = {}", date(opens)));
    server.rejudge("");
    site.folder.write("problems/echo/sample.in", "half an edit\n");
    eventually("it is on the site", || published(&site, &server).contains("Week 1"));
    assert!(now() >= opens);
    let all = published(&site, &server);
    assert!(all.contains("hello") && !all.contains("half an edit") && !all.contains("hush"));
    assert_eq!(server.visitor().judge(&right())["report"]["verdict"], "AC");
}

fn late_work_is_taken_until_the_close(site: Site) {
    let server = site.assign(&format!("due = {}", from_now(HOUR))).serve("");
    let ada = server.enrol("name\nAda\n")[0].with("Idempotency-Key", "first");
    let first = ada.judge(&right());
    assert_eq!(first["late"], false);
    let arrived = first["submitted_at"].as_i64().unwrap();
    for (due, late) in [(arrived, false), (arrived - 1, true)] {
        site.reassign(&server, &format!("due = {}", date(due)));
        assert_eq!(ada.again(&first, "").json()["late"], late);
        assert_eq!(ada.get("/api/v1/submissions").json()["submissions"][0]["late"], late);
    }
    let ben = &server.enrol("name\nBen\n")[1];
    assert_eq!(ben.judge(&right())["late"], true);
    server.operator.get("/teacher/submissions.csv").says("difference,late\n").says(",late\n");

    site.reassign(&server, &format!("due = {}\ncloses = {}", from_now(-DAY), from_now(-HOUR)));
    assert_eq!(ben.submit(&right()).is(403).json()["code"], "closed");
    // An answer that was lost on its way can still be had.
    assert_eq!(ada.judge(&right())["id"], first["id"]);
    assert_eq!(server.all_done().len(), 2);
}

#[test]
fn a_request_that_is_begun_on_time_and_finished_after_is_late() {
    let site = Site::new(None);
    let server = site.assign("").serve("");
    let due = now() + 2;
    site.reassign(&server, &format!("due = {}", date(due)));
    let body = right().to_string();
    let mut stream = TcpStream::connect(server.operator.url.trim_start_matches("http://")).unwrap();
    let head = "POST /api/v1/submissions HTTP/1.1\r\nHost: judge\r\nConnection: close";
    write!(stream, "{head}\r\nContent-Length: {}\r\n\r\n{}", body.len(), &body[..10]).unwrap();
    eventually("the deadline has passed", || now() > due + 2);
    stream.write_all(&body.as_bytes()[10..]).unwrap();
    let mut answer = String::new();
    stream.read_to_string(&mut answer).unwrap();
    assert!(answer.contains(r#""late":true"#), "{answer}");
}

fn more_time_is_for_one_student_and_outlasts_a_new_title(site: Site) {
    let due = now() - 2 * DAY;
    let server = site.assign(&format!("due = {}\ncloses = {}", date(due), date(due + DAY))).serve("");
    let [ada, ben] = &server.enrol("name\nAda\nBen\n")[..] else { panic!() };
    let extend =
        |fields: &str| server.operator.form("/teacher/extension", &format!("student=Ada&assignment=Week+1&{fields}"));
    extend("days=1&hours=2&reason=a+private+matter").is(303);
    let first = ada.judge(&right());
    assert_eq!(first["late"], true);
    ben.submit(&right()).is(403);

    extend("days=3").is(303);
    assert_eq!(ada.again(&first, "").json()["late"], false);
    extend("days=-1").is(422).says("from 0 to 999");
    site.folder.write("problems/site.toml", site.folder.read("problems/site.toml").replace("Week 1", "Loops"));
    server.rejudge("");
    let own = &ada.get("/api/v1/marks").never_says("private").json()["sections"][0];
    assert_eq!((&own["is_extended"], &own["terms"]["due"]), (&json!(true), &json!(due + 3 * DAY)));
    assert_eq!(ben.marks()["sections"][0]["terms"]["due"], due);
    server.operator.get("/teacher/history").says("Gave 1 day and 2 hours more on Week 1 (now Loops): a private matter");

    server.operator.form("/teacher/extension", "student=Ada&assignment=Loops&days=0").is(303);
    assert_eq!((&ada.mark()["mark"], &ada.mark()["late"]), (&json!(0.0), &json!(true)));
}

fn submissions_at_once_cannot_pass_the_limit(site: Site) {
    let server = site.assign("max_submissions = 2").serve("");
    let [ada, ben] = &server.enrol("name\nAda\nBen\n")[..] else { panic!() };
    let taken = |student: &Client| {
        let statuses: Vec<_> = std::thread::scope(|scope| {
            let requests: Vec<_> = (0..6).map(|_| scope.spawn(|| student.submit(&wrong()).status)).collect();
            requests.into_iter().map(|request| request.join().unwrap()).collect()
        });
        statuses.iter().filter(|status| **status != 403).count()
    };
    assert_eq!([taken(ada), taken(ben)], [2, 2]);
    assert_eq!(ada.submit(&right()).json()["code"], "no_submissions_left");

    server.operator.form("/teacher/extension", "student=Ada&assignment=Week+1&submissions=1").is(303);
    std::fs::rename(site.folder.path("problems/echo"), site.folder.path("problems/copy")).unwrap();
    let settings = site.folder.read("problems/site.toml").replace("echo", "copy");
    site.folder.write("problems/site.toml", settings + "[renamed]\necho = 'copy'\n");
    server.rejudge("");
    assert_eq!([taken(ada), taken(ben)], [1, 0]);
    assert_eq!(ada.mark()["submissions"], 3);
}

fn our_own_failure_uses_no_submission(site: Site) {
    site.folder.write("problems/echo/problem.toml", "time_limit = 1\n[checker]\nsource = 'checker.wasm'\n");
    site.folder.write("problems/echo/checker.wasm", module("", "unreachable"));
    let server = site.assign("max_submissions = 1").serve("");
    let ada = &server.enrol("name\nAda\n")[0];
    (0..2).for_each(|_| assert_eq!(text(&ada.judge(&right())["report"]["verdict"]), "SE"));
    assert_eq!((&ada.mark()["mark"], &ada.mark()["submissions"]), (&Value::Null, &json!(0)));

    site.folder.write("problems/echo/checker.wasm", module("", ""));
    server.rejudge("");
    server.all_done();
    assert_eq!(ada.mark()["mark"], 1.0);
    ada.submit(&right()).is(403);
}

#[test]
fn losing_the_settings_publishes_nothing_and_drops_no_date() {
    let site = Site::new(None);
    let practice = "[[sections]]\ntitle = 'Week 0'\nproblems = ['slow']\ncloses = 2020-01-01T00:00:00Z";
    assign_without_packs(&site, &format!("opens = {}\n{practice}", from_now(HOUR)));
    let (file, misnamed) = (site.folder.path("problems/site.toml"), site.folder.path("problems/site.toml.txt"));
    let mut server = serve_with_site(&site, "");
    let mut stands = |cause: &str| {
        server.operator.form("/teacher/rejudge", "").is(422).says(cause).says("with its dates and points");
        for is_restarted in [false, true] {
            if is_restarted {
                server.process.end_with(libc::SIGKILL);
                server = serve_with_site(&site, "");
            }
            server.operator.get("/teacher/").says(cause);
            assert!(!published(&site, &server).contains("hello"));
            server.visitor().submit(&right()).is(404);
            server.visitor().submit(&wasm("slow", &module("", ""))).is(403);
        }
    };
    std::fs::rename(&file, &misnamed).unwrap();
    stands("site.toml.txt: settings are read only from site.toml");
    std::fs::remove_file(&misnamed).unwrap();
    stands("this file is missing");
    site.folder.write("problems/site.toml", "");
    stands("this file has no sections");
    site.folder.write("problems/site.toml", practice);
    stands("has not opened yet, and is now in no section");

    site.folder.write("problems/site.toml", "languages = ['wasm']\norder = ['echo']\nsections = []");
    server.rejudge("");
    assert!(published(&site, &server).contains("hello"));
}

#[test]
fn more_time_stays_with_its_problems_when_weeks_are_renumbered() {
    let site = Site::new(None);
    site.folder.write("problems/other/1.in", "").write("problems/other/1.out", "");
    let set = |weeks: &[(&str, &str)]| {
        let week = |(title, id): &(&str, &str)| {
            format!("[[sections]]\ntitle = '{title}'\nproblems = ['{id}']\ndue = 2020-01-01T00:00:00Z\n")
        };
        site.folder.write("problems/site.toml", weeks.iter().map(week).collect::<String>());
    };
    set(&[("Week 0", "slow"), ("Week 1", "echo")]);
    let server = site.serve("");
    let ada = &server.enrol("name\nAda\n")[0];
    server.operator.form("/teacher/extension", "student=Ada&assignment=Week+1&days=2").is(303);
    let extended_under = |weeks: &[(&str, &str)]| {
        set(weeks);
        server.rejudge("");
        let sections = ada.marks()["sections"].as_array().unwrap().clone();
        let extended = sections.iter().filter(|section| section["is_extended"] == true);
        extended.map(|section| text(&section["problems"][0]["id"]).to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(extended_under(&[("Week 1", "slow"), ("Week 2", "echo")]), ["echo"]);
    server.operator.get("/teacher/history").says("on Week 1 (now Week 2)");
    server.operator.get("/teacher/?assignment=Week+2").says(">more time<");
    server.operator.get("/teacher/?assignment=Week+1").never_says(">more time<");
    assert!(extended_under(&[("Week 1", "slow")]).is_empty());
    assert_eq!(extended_under(&[("Week 0", "slow"), ("Week 1", "other")]), ["other"]);
}
