//! What the command does when it cannot write.

#![cfg(target_os = "linux")]

mod support;

use std::fs::File;

use support::{Folder, Run, programs};

fn folder() -> Folder {
    let folder = Folder::with(&[("test/1.in", ""), ("test/1.out", "1\n"), ("not-a-folder", "")]);
    folder.write("one.wasm", programs::printing("1\n", "", 0));
    folder
}

#[test]
fn results_that_cannot_be_written_are_an_error() {
    let folder = folder();
    for args in ["test one.wasm", "test one.wasm --format json", "run one.wasm", "completions bash"] {
        let run = Run::of(folder.command(args).stdout(File::create("/dev/full").unwrap()));
        run.exits(2).says("cannot write the output: No space left on device");
    }
}

#[test]
fn a_cache_that_cannot_be_written_changes_no_verdict() {
    let folder = folder();
    let mut command = folder.command("test one.wasm --format json");
    assert_eq!(Run::of(command.env("WASMJUDGE_CACHE", folder.path("not-a-folder"))).exits(0).verdicts(), "AC");
}
