//! What `wasmjudge build` publishes, and how it treats the folder that it writes.

mod support;

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use flate2::read::GzDecoder;
use support::Folder;

const BUILD: &str = "build problems -o site";
const ONLY_WASM: &str = "languages = [\"wasm\"]\n";

fn course() -> Folder {
    Folder::with(&[
        ("problems/site.toml", ONLY_WASM),
        ("problems/a/problem.toml", "time_limit = 1.0\n"),
        ("problems/a/sample.in", "SAMPLE-INPUT\n"),
        ("problems/a/sample.out", "SAMPLE-ANSWER\n"),
        ("problems/a/secret-PRIVATE-NAME.in", "PRIVATE-INPUT\n"),
        ("problems/a/secret-PRIVATE-NAME.out", "PRIVATE-ANSWER\n"),
        ("problems/a/solutions/accepted/a.py", "# SOLUTION-SOURCE\n"),
        ("problems/b/1.in", "OPEN-INPUT\n"),
        ("problems/b/1.out", "OPEN-ANSWER\n"),
    ])
}

/// Every file under a folder, by its path there, with its contents and when it was written.
fn files(root: &Path) -> BTreeMap<PathBuf, (Vec<u8>, SystemTime)> {
    let (mut found, mut folders) = (BTreeMap::new(), vec![root.to_owned()]);
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else {
                let about = (fs::read(&path).unwrap(), path.metadata().unwrap().modified().unwrap());
                found.insert(path.strip_prefix(root).unwrap().to_owned(), about);
            }
        }
    }
    found
}

fn contents(root: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    files(root).into_iter().map(|(path, (contents, _))| (path, contents)).collect()
}

/// All that anyone could read of the problems on a site.
fn published(folder: &Folder) -> String {
    let unpack = |(path, packed): (PathBuf, Vec<u8>)| {
        let mut unpacked = Vec::new();
        let is_gzip = GzDecoder::new(&packed[..]).read_to_end(&mut unpacked).is_ok();
        assert!(is_gzip || !path.starts_with("data"), "{path:?} cannot be searched");
        String::from_utf8_lossy(if is_gzip { &unpacked } else { &packed }).into_owned()
    };
    contents(&folder.path("site")).into_iter().filter(|(path, _)| !path.starts_with("app")).map(unpack).collect()
}

#[test]
fn secret_cases_are_published_only_on_request_and_go_again_without_it() {
    let folder = course();
    folder.run(&format!("{BUILD} --publish-secret")).exits(0).says("2 cases (1 of them secret)");
    let open = published(&folder);
    assert!(open.contains("PRIVATE-INPUT") && open.contains("PRIVATE-ANSWER") && !open.contains("SOLUTION"));

    folder.run(BUILD).exits(0).says("1 case; withheld: 1 secret case");
    let closed = published(&folder);
    assert!(closed.contains("SAMPLE-INPUT") && closed.contains("OPEN-ANSWER"));
    assert!(!closed.contains("PRIVATE") && !closed.contains("SOLUTION"));

    folder.write("problems/a/problem.toml", "time_limit = 1.0\npublish_secret = true\n").run(BUILD).exits(0);
    assert!(published(&folder).contains("PRIVATE-INPUT"));
}

#[test]
fn a_checker_is_published_compiled_and_a_script_not_at_all() {
    let folder = course();
    folder.write(
        "problems/a/problem.toml",
        "time_limit = 1.0\n[checker]\nsource = \"c.c\"\nfiles = [\"x.h\", \"y.py\", \"c.c~\", \"z.pas\"]\n",
    );
    folder.write("problems/a/c.c", "#include \"x.h\"\n// CHECKER-SOURCE\nint main(void) { return 0; }\n");
    folder.write("problems/a/x.h", "// CHECKER-HEADER\n").write("problems/a/y.py", "# CHECKER-DRAFT\n");
    folder.write("problems/a/c.c~", "// CHECKER-BACKUP\n").write("problems/a/z.pas", "{ CHECKER-ORIGINAL }\n");
    folder.write("problems/b/problem.toml", "[checker]\nsource = \"check.py\"\n");
    folder.write("problems/b/check.py", "# CHECKER-SCRIPT\n");
    let run = folder.run(&format!("{BUILD} --publish-secret")).exits(0);
    run.says("c.c (compiled)").says("withheld: check.py").says("a browser cannot judge b").says("publish_scripts");
    let site = published(&folder);
    assert!(site.contains("\0asm") && !site.contains("CHECKER-"));
}

#[test]
fn builds_are_reproducible_and_rewrite_only_what_changed() {
    let (folder, elsewhere) = (course(), course());
    folder.run(BUILD).exits(0);
    elsewhere.run(BUILD).exits(0);
    assert!(contents(&folder.path("site")) == contents(&elsewhere.path("site")));

    let before = files(&folder.path("site"));
    folder.run(BUILD).exits(0);
    assert!(files(&folder.path("site")) == before);

    folder.write("problems/b/1.out", "NEW-ANSWER\n").run(BUILD).exits(0);
    let after = files(&folder.path("site"));
    let changed = after.iter().filter(|(path, file)| before.get(*path) != Some(file));
    // The catalog and three pieces of `b`, and the four entry files that name the catalog.
    assert_eq!((changed.count(), after.len()), (8, before.len()));
}

#[test]
fn a_failed_build_leaves_the_old_site_whole() {
    let folder = course();
    folder.run(BUILD).exits(0);
    let before = files(&folder.path("site"));
    folder.write("problems/b/problem.toml", "[checker]\nsource = \"c.c\"\n").write("problems/b/c.c", "not C");
    folder.run(&format!("{BUILD} --publish-secret")).exits(2).says("problem b").says("does not compile");
    assert!(files(&folder.path("site")) == before);
}

#[test]
fn only_our_own_files_are_ever_replaced() {
    let folder = course();
    folder.write("thesis/data/results.csv", "1,2\n");
    folder.run("build problems -o thesis").exits(2).says("not a wasmjudge site");
    assert_eq!(contents(&folder.path("thesis")).len(), 1);
    folder.run("build problems -o .").exits(2).says("would be published whole");

    folder.write("site/CNAME", "example.org").run(BUILD).exits(0);
    folder.write("site/notes.html", "mine").run(BUILD).exits(0);
    assert_eq!(folder.read("site/CNAME") + &folder.read("site/notes.html"), "example.orgmine");

    for _ in 0..2 {
        folder.run("build problems -o problems/public").exits(0).says("Published 2 problems");
    }
}

#[test]
fn settings_are_read_as_editors_save_them_and_stay_text() {
    let folder = course();
    let settings = "\u{feff}title = \"<b>課題\\\"\"\r\nlanguages = [\"WASM\"]\r\norder = [\"b\"]\r\n";
    folder
        .write("problems/site.toml", settings)
        .run(&format!("{BUILD} --server https://judge.example.edu/x/"))
        .exits(0);
    let page = folder.read("site/index.html");
    assert!(
        page.contains("<title>&lt;b>課題&quot;</title>")
            && page.contains("connect-src 'self' https://judge.example.edu;")
    );
    assert!(published(&folder).contains(r#""problems":[{"id":"b""#));
}

#[test]
fn a_mistake_in_the_settings_is_named() {
    let folder = course();
    for (settings, message) in [
        ("titel = \"x\"", "unknown field `titel`"),
        ("languages = [\"kotlin\"]", "no language \"kotlin\""),
        ("languages = []", "`languages` is empty"),
        ("order = [\"c\"]", "no problem \"c\"; there is a, b"),
        ("order = [\"a\"]\n[[sections]]\ntitle = \"x\"\nproblems = [\"a\"]", "listed twice"),
        ("server = \"judge.example.edu\"", "should be like https://"),
        ("server = \"https://a; script-src *\"", "should be like https://"),
        ("format = 2", "needs a newer wasmjudge"),
    ] {
        folder.write("problems/site.toml", settings).run(BUILD).exits(2).says(message);
    }
}

fn with_section(folder: &Folder, top: &str, terms: &str) {
    let text = format!("{ONLY_WASM}{top}\n[[sections]]\ntitle = 'Week 1'\nproblems = ['a']\n{terms}\n");
    folder.write("problems/site.toml", format!("\u{feff}{}", text.replace('\n', "\r\n")));
}

#[test]
fn an_assignment_is_left_out_until_it_opens() {
    let folder = course();
    with_section(&folder, "", "opens = 2999-01-31T09:00:00+01:00\ndue = 2999-02-01T09:00:00Z");
    folder.run(&format!("{BUILD} --publish-unopened")).exits(0).never_says("Left out").says("only a server");
    assert!(published(&folder).contains("SAMPLE-INPUT"));
    let run = support::Run::of(folder.command(BUILD).env("TZ", "Asia/Tokyo"));
    run.exits(0).says("Published 1 problem").says("Left out Week 1 (a), which opens on 2999-01-31 17:00 JST");
    let site = published(&folder);
    assert!(site.contains("OPEN-INPUT") && !site.contains("SAMPLE-INPUT") && !site.contains("Week 1"));
}

#[test]
fn a_date_means_the_same_moment_however_it_is_written() {
    let folder = course();
    // 2020-07-01T21:59:59Z
    for (zone, due) in [
        ("", "2020-07-01T21:59:59Z"),
        ("", "'2020-07-01 23:59:59+02:00'"),
        ("time_zone = 'Asia/Tokyo'", "2020-07-01T17:59:59-04:00"),
        ("time_zone = 'Europe/Berlin'", "2020-07-01 23:59:59"),
        ("time_zone = 'europe/berlin'", "2020-07-01"),
    ] {
        with_section(&folder, zone, &format!("due = {due}"));
        folder.run(BUILD).exits(0);
        assert!(published(&folder).contains("\"due\":1593640799"), "{due}");
    }
}

#[test]
fn a_wrong_date_or_setting_is_named_with_its_line() {
    let folder = course();
    let (berlin, due) = ("time_zone = 'Europe/Berlin'", "due = 2020-07-01");
    for (top, terms, line, cause) in [
        ("", "due = 2020-07-01T12:00:00", 6, "`due` has no time zone"),
        (berlin, "due = '1/7/2020'", 6, "`due` is not a date"),
        (berlin, "due = 12:00:00", 6, "`due` is not a date"),
        (berlin, "due = 2021-02-29", 6, "`due` is not a date"),
        (berlin, "due = 0220-07-01", 6, "in the year 220"),
        (berlin, "due = 2020-10-25T02:30:00", 6, "when the clocks change"),
        (berlin, &format!("opens = 2020-07-02\n{due}"), 7, "`due` is not after `opens`"),
        (berlin, &format!("{due}\ncloses = 2020-06-30"), 7, "`closes` is before `due`"),
        (berlin, "deadline = 2020-07-01", 6, "unknown field `deadline`"),
        (berlin, "due = 18.01.2027", 6, "write year-month-day"),
        (berlin, "due = 1/18/2027", 6, "write year-month-day"),
        (berlin, &format!("{due}\nlate_penalty = 20%"), 7, "with no % sign"),
        ("title = “Course”", "", 2, "curly quotes"),
        ("", "[sections]", 6, "in double brackets"),
        ("", berlin, 6, "must be at the top of the file"),
        ("", "title = 'Week 2'", 6, "put [[sections]] above it"),
        ("time_zone = 'EST'", due, 2, "is not a time zone"),
        ("time_zone = 'Europe/Berlinn'", due, 2, "is not a time zone"),
        ("", "late_penalty = 10", 6, "needs a `due` date"),
        (berlin, &format!("{due}\nlate_penalty = 0.2"), 7, "is in per cent"),
        (berlin, &format!("{due}\nlate_penalty_per_day = 101"), 7, "from 0 to 100"),
        ("", "points = -1", 6, "`points` takes numbers"),
        ("", "points = [10]", 6, "points = 10 for each problem"),
        ("", "points = { a = 1, b = 2 }", 6, "names \"b\""),
        ("", "points = {}", 6, "leaves out \"a\""),
        ("", "max_submissions = 0", 6, "from 1 up"),
        ("", "points = 1\n[[sections]]\ntitle = 'Week 1'\nproblems = ['b']", 4, "another section has this title"),
        ("", "[[sections]]\ntitle = 'Week 2'\nproblems = [\n'b',\n'c']", 10, "there is no problem \"c\""),
        ("server = 'judge.example.edu'", "", 2, "should be like https://"),
    ] {
        with_section(&folder, top, terms);
        folder.run(BUILD).exits(2).says("site.toml").says(&format!("line {line}")).says(cause);
    }
}

#[test]
fn points_may_be_written_as_any_kind_of_table() {
    let folder = course();
    for points in ["points = 7", "points = { a = 7 }", "points.a = 7.0", "[sections.points]\na = 7"] {
        with_section(&folder, "", points);
        folder.run(BUILD).exits(0);
        assert!(published(&folder).contains("\"points\":{\"a\":7.0}"), "{points}");
    }
}

#[test]
fn a_build_without_the_settings_publishes_no_unopened_problem() {
    let folder = course();
    with_section(&folder, "", "opens = 2100-01-01T00:00:00Z\ndue = 2100-02-01T00:00:00Z\nlate_penalty = '20'");
    let settings = folder.read("problems/site.toml");
    std::fs::remove_file(folder.path("problems/site.toml")).unwrap();
    for name in ["site.toml.txt", "Site.tml", "sites.toml", "course.toml"] {
        folder.write(&format!("problems/{name}"), &settings).run(BUILD).exits(2).says(name).says("rename this file");
        std::fs::remove_file(folder.path(&format!("problems/{name}"))).unwrap();
    }
    folder.write("problems/site.toml", &settings).run(BUILD).exits(0).says("Left out Week 1");
    folder.write("problems/site.toml", "").run(BUILD).exits(2).says("has no sections");
    folder.write("problems/site.toml", format!("sections = []\n{ONLY_WASM}")).run(BUILD).exits(0);
}
