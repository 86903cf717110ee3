//! Editing, removing and renaming problems under a class that has grades.

use std::fs;

use serde_json::{Value, json};

use crate::harness::{Reply, Server, Site, eventually, text};
use crate::programs::{module, right, wasm, wrong};

on_both_databases!(
    a_system_error_never_replaces_a_result,
    grades_stay_and_follow_a_rename,
    a_rejudge_lists_what_it_changed
);

/// With an accepted solution to `echo`, and no language that has to be built.
fn site_with_solution() -> Site {
    let site = Site::new(None);
    site.folder.write("problems/site.toml", "languages = ['wasm']\n");
    site.folder.write("problems/echo/solutions/accepted/echo.wasm", module("", ""));
    site
}

fn rename(site: &Site, from: &str, to: &str) {
    fs::rename(site.folder.path(from), site.folder.path(to)).unwrap();
}

/// Gives the Class page afterwards.
fn reload(server: &Server) -> Reply {
    server.operator.form("/teacher/rejudge", "").is(303);
    server.all_done();
    server.operator.get("/teacher/").is(200)
}

fn verdict(answer: Value) -> String {
    text(&answer["report"]["verdict"]).into()
}

#[test]
fn a_secret_case_is_published_only_by_an_edit_that_says_so() {
    let site = site_with_solution();
    site.folder.write("problems/echo/exam.in", "question\n").write("problems/echo/exam.out", "question\n");
    site.folder.write("problems/echo/problem.toml", "time_limit = 1\nsecret = ['exam']");
    let server = site.serve("");
    let shows_exam = || server.visitor().judge(&wrong()).to_string().contains("question");
    assert!(!shows_exam());
    site.folder.write("problems/echo/problem.toml", "time_limit = 1\n");
    reload(&server).says("it would publish the secret case exam");
    assert!(!shows_exam());
    site.folder.write("problems/echo/problem.toml", "time_limit = 1\npublic = ['exam']");
    reload(&server);
    assert!(shows_exam());
}

#[test]
fn a_faulty_edit_is_refused_and_the_old_problem_stays_across_a_restart() {
    let checker = "time_limit = 1\n[checker]\nsource = 'checker.wasm'\n";
    let edits: [(&str, &[u8], &str); 4] = [
        ("secret.out", b"another\n", "accepted/echo.wasm fails: expected AC, but got WA on case secret"),
        ("secret.out", b"caf\xE9\n", "secret.out is not valid text"),
        ("problem.toml", b"time_limit = ", "problems/echo/problem.toml"),
        ("problem.toml", checker.as_bytes(), "the checker checker.wasm does not compile"),
    ];
    for options in ["", "--no-site"] {
        let site = site_with_solution();
        let start = || site.start(&mut site.command(&format!("serve problems --port 0 --data data {options}")));
        let mut server = start();
        let first = server.operator.judge(&right());
        let catalog = |server: &Server| server.visitor().get("/api/v1/preparation").json()["site"].clone();
        let published = catalog(&server);
        for (file, contents, cause) in edits {
            let path = format!("problems/echo/{file}");
            let sound = site.folder.read(&path);
            site.folder.write(&path, contents).write("problems/echo/checker.wasm", "not a module");
            if contents != checker.as_bytes() {
                fs::remove_file(site.folder.path("problems/echo/checker.wasm")).unwrap();
            }
            for has_restarted in [false, true] {
                if has_restarted {
                    drop(server);
                    server = start();
                } else {
                    server.operator.form("/teacher/rejudge", "problem=echo").is(422).says(cause);
                }
                server.operator.get("/teacher/").says("The edit to echo was refused").says(cause);
                assert_eq!(server.operator.again(&first, "").json(), first);
                assert_eq!(verdict(server.operator.judge(&right())), "AC");
                assert_eq!(catalog(&server), published);
            }
            site.folder.write(&path, sound);
        }
        fs::remove_file(site.folder.path("problems/echo/checker.wasm")).unwrap();
        reload(&server).never_says("refused");
    }
}

#[test]
fn one_faulty_problem_holds_no_other_up() {
    let site = site_with_solution();
    site.folder.write("problems/plain/cases/1.in", "1\n").write("problems/plain/cases/1.out", "1\n");
    let server = site.start(&mut site.command("serve problems --port 0 --data data --watch"));
    server.operator.judge(&right());
    rename(&site, "problems/plain/cases", "cases");
    site.folder.write("problems/draft/problem.toml", "title = ");
    site.folder.write("problems/site.toml", "languages = ['wasm']\norder = ['draft', 'plain']\n");
    site.folder.write("problems/slow/problem.toml", "title = 'Patience'\ntime_limit = 1\n");
    eventually("the last edit is taken", || server.operator.get("/teacher/").body.contains("Patience"));
    server.operator.get("/teacher/").says("draft cannot be judged");
    server.operator.get("/teacher/").says("The edit to plain was refused").says("holds no test cases");
    assert_eq!(verdict(server.operator.judge(&wasm("plain", &module("", "")))), "AC");
    server.operator.get("/teacher/grades.csv").says("disagreements,draft,plain,echo,slow\n");
}

#[test]
fn a_faulty_site_toml_leaves_everything_as_it_was() {
    let site = site_with_solution();
    let start = || site.start(&mut site.command("serve problems --port 0 --data data"));
    let stands = |server: &Server| {
        server.operator.get("/teacher/").says("every problem stays as it was").says("titel");
        server.visitor().get("/").is(200);
        server.visitor().submit(&json!({ "problem": "echo", "language": "c", "source": "" })).is(422).says("only wasm");
        assert_eq!(verdict(server.visitor().judge(&right())), "AC");
    };
    let server = start();
    site.folder.write("problems/site.toml", "titel = 'Week 1'\n");
    server.operator.form("/teacher/rejudge", "").is(422).says("titel");
    stands(&server);
    drop(server);
    stands(&start());
    site.folder.run("serve problems --port 0 --data other").exits(2).says("titel");
}

#[test]
fn a_solution_that_failed_before_bars_no_edit() {
    let site = site_with_solution();
    site.folder.write("problems/echo/solutions/accepted/crashes.wasm", module("", "unreachable"));
    let server = site.serve("");
    server.operator.judge(&right());
    site.folder.write("problems/echo/secret-2.in", "2\n").write("problems/echo/secret-2.out", "2\n");
    reload(&server).never_says("refused");
    assert_eq!(server.all_done()[0]["times_judged"], 2);
}

#[test]
fn a_checker_that_crashes_is_refused_even_without_a_solution() {
    let site = Site::new(None);
    site.folder.write("problems/echo/problem.toml", "time_limit = 1\n[checker]\nsource = 'checker.py'\n");
    site.folder.write("problems/echo/checker.py", "import sys\nsys.exit(0)\n");
    let server = site.serve("");
    let first = server.operator.judge(&right());
    site.folder.write("problems/echo/checker.py", "import sys\nsys.exti(0)\n");
    reload(&server).says("The edit to echo was refused").says("exti");
    assert_eq!(server.operator.again(&first, "").json(), first);
}

#[test]
fn a_snapshot_keeps_links_and_leaves_the_data_folder_out() {
    let site = Site::new(None);
    for extension in ["in", "out"] {
        let target = site.folder.path(&format!("problems/echo/sample.{extension}")).canonicalize().unwrap();
        std::os::unix::fs::symlink(target, site.folder.path(&format!("problems/echo/again.{extension}"))).unwrap();
    }
    for _ in 0..2 {
        let server = site.start(&mut site.command("serve problems/echo --port 0 --data problems/echo/.data --no-site"));
        let linked = server.operator.judge(&right())["report"]["cases"][0].clone();
        assert_eq!((text(&linked["name"]), text(&linked["verdict"])), ("again", "AC"));
    }
    let snapshots = fs::read_dir(site.folder.path("problems/echo/.data/.snapshots")).unwrap();
    assert_eq!(snapshots.filter(|entry| entry.as_ref().unwrap().path().is_dir()).count(), 1);
}

fn a_system_error_never_replaces_a_result(site: Site) {
    let server = site.serve("");
    let ada = &server.enrol("name\nAda\n")[0];
    let first = ada.judge(&wrong());
    // With no accepted solution or submission, nothing shows beforehand that this checker crashes.
    site.folder.write("problems/echo/problem.toml", "time_limit = 1\n[checker]\nsource = 'checker.wasm'\n");
    site.folder.write("problems/echo/checker.wasm", module("", "unreachable"));
    reload(&server).says("could not be judged again, and keep their results: 1");
    assert_eq!(ada.again(&first, "").json(), first);
    server.operator.get("/teacher/grades.csv").says("Ada,Ada,0,0,WA,");
    let page = || server.operator.get(&format!("/teacher/submission?id={}", text(&first["id"])));
    page().says("so it keeps its result").says("checker");

    site.folder.write("problems/echo/checker.wasm", module("", ""));
    reload(&server).never_says("could not be judged");
    page().never_says("so it keeps its result");
    assert_eq!(verdict(ada.again(&first, "").json()), "AC");
}

fn a_rejudge_lists_what_it_changed(site: Site) {
    let server = site.serve("");
    let ada = &server.enrol("name\nAda\n")[0];
    ada.judge(&wrong());
    let sound = site.folder.read("problems/echo/problem.toml");
    site.folder.write("problems/echo/problem.toml", format!("{sound}\n[checker]\nsource = 'checker.wasm'\n"));
    site.folder.write("problems/echo/checker.wasm", module("", "unreachable"));
    reload(&server).says("could not be judged again").says("echo: 1</a>");
    site.folder.write("problems/echo/problem.toml", &sound);
    reload(&server).never_says("could not be judged");

    ada.judge(&right());
    site.folder.write("problems/echo/secret.out", "another\n");
    let queued = server.operator.form("/teacher/rejudge", "").is(303);
    server.all_done();
    server
        .operator
        .get(&format!("/teacher/{}", &queued.header("Location")[2..]))
        .says("has changed: 1.")
        .says("Ada, echo");
    server.operator.form("/teacher/student", "id=Ada&action=remove").is(303);
    server.operator.get("/teacher/grades.csv").says("slow,roster\n").says(",removed\n");
}

fn grades_stay_and_follow_a_rename(site: Site) {
    let server = site.serve("");
    let students = server.enrol("name\nAda\nBen\n");
    let (ada, ben) = (&students[0], &students[1]);
    let grades = |table: &str| {
        assert_eq!(server.operator.get("/teacher/grades.csv").body.split_once("disagreements,").unwrap().1, table)
    };
    let first = ada.judge(&right());

    rename(&site, "problems/echo", "problems/parrot");
    reload(&server).says("[renamed]\necho = &quot;parrot&quot;").says("Echo</a> <span class=\"badge plain\">removed");
    ada.judge(&wasm("parrot", b"junk"));
    let apart = "parrot,slow,echo (removed)\nAda,Ada,1,0,CE,,AC\n";
    grades(&format!("{apart}Ben,Ben,0,0,,,\n"));
    ben.submit(&right()).is(404);

    site.folder.write("problems/site.toml", "[renamed]\necho = 'parrot'\n");
    reload(&server).says("was echo").says("×2").never_says("[renamed]").never_says("older version");
    let late = ben.judge(&right());
    assert_eq!((text(&late["problem"]), text(&late["report"]["verdict"])), ("parrot", "AC"));
    grades("parrot,slow\nAda,Ada,1,0,AC,\nBen,Ben,1,0,AC,\n");
    let now = ada.again(&first, "").json();
    assert_eq!((text(&now["problem"]), &now["receipt"]), ("parrot", &first["receipt"]));
    assert_eq!(ada.again(&first, "/source").json()["problem"], "parrot");
    for id in ["echo", "parrot"] {
        let listed = ada.get(&format!("/api/v1/submissions?problem={id}")).never_says("echo").json();
        assert_eq!(listed["submissions"].as_array().unwrap().len(), 2);
    }
    site.folder.write("problems/parrot/problem.toml", "time_limit = 2\n");
    assert_eq!(server.rejudge(""), 3);
    assert!(server.all_done().iter().all(|submission| submission["times_judged"] == 2));

    site.folder.write("problems/site.toml", "");
    reload(&server);
    grades(&format!("{apart}Ben,Ben,1,0,,,AC\n"));
    assert_eq!(ada.again(&first, "").json()["problem"], "echo");
}
