//! `wasmjudge new`.

mod support;

use support::Folder;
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
