//! `wasmjudge new`.

mod support;

use std::path::PathBuf;

use support::{Folder, repository};
use walkdir::WalkDir;
use wasmjudge_formats::Package;

#[test]
fn every_kind_passes_verify_at_once() {
    let folder = Folder::new();
    for kind in ["plain", "checker", "interactive"] {
        folder.run(&format!("new problems/{kind} --kind {kind}")).exits(0).says(&format!("verify problems/{kind}"));
        folder.run(&format!("verify problems/{kind}")).exits(0).says("right.c").says("wrong.c").never_says("skipped");
        let statement = Package::open(&folder.path(&format!("problems/{kind}"))).unwrap().statement(None);
        assert_eq!(statement.unwrap().unwrap().warnings, [""; 0]);
    }
}

#[test]
fn every_kind_of_exercise_is_a_whole_copy_of_its_example() {
    let folder = Folder::new();
    let files_in = |root: PathBuf| {
        let all = WalkDir::new(&root).sort_by_file_name().into_iter().map(Result::unwrap);
        Vec::from_iter(all.map(|entry| entry.path().strip_prefix(&root).unwrap().to_owned()))
    };
    let kinds =
        "prompts:greeting function:count-above snippets:tally suite:bank doctest:initials project:stack data:rainfall";
    for (kind, example) in kinds.split(' ').filter_map(|pair| pair.split_once(':')) {
        folder.run(&format!("new {kind} --kind {kind} --title Mine")).exits(0);
        assert_eq!(files_in(folder.path(kind)), files_in(repository("examples").join(example)));
        assert_eq!(Package::open(&folder.path(kind)).unwrap().title, "Mine");
    }
    folder.run("verify function suite").exits(0).never_says("skipped");
}

#[test]
fn the_title_is_given_or_comes_from_the_name() {
    let folder = Folder::new();
    let title = |name| Package::open(&folder.path(name)).unwrap().title;
    folder.run("new 'école-run 2/'").exits(0).says("verify 'école-run 2/'");
    assert_eq!(title("école-run 2"), "École run 2");
    folder.run(r#"new other --title 'A "B" \ C'"#).exits(0);
    assert_eq!(title("other"), r#"A "B" \ C"#);
}

#[test]
fn nothing_is_overwritten() {
    let folder = Folder::with(&[("old/statement.md", "mine"), ("file", "mine")]);
    folder.run("new old").exits(2).says("already holds files");
    folder.run("new file").exits(2).says("cannot make the folder file");
    assert_eq!([folder.read("old/statement.md"), folder.read("file")], ["mine"; 2]);
}
