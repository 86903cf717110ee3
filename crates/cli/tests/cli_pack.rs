//! `wasmjudge pack`, on caches of its own. The packs come from the user's cache, where they are built once.

mod support;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::json;
use support::{Folder, Run};
use wasmjudge_core::pack::Pin;
use wasmjudge_packs::{Store, pins};

fn pin(name: &str) -> Pin {
    pins().into_iter().find(|pin| pin.name == name).unwrap()
}

fn stored(folder: &Folder, name: &str) -> PathBuf {
    folder.path(&format!("cache/packs/{}.pack", pin(name).sha256))
}

/// On a machine with an empty cache and no package client.
fn offline(folder: &Folder, args: &str) -> Command {
    let mut command = folder.command(args);
    command.env("WASMJUDGE_CACHE", folder.path("cache")).env("PATH", folder.path("bin"));
    command
}

fn run_offline(folder: &Folder, args: &str) -> Run {
    Run::of(&mut offline(folder, args))
}

fn exported(language: &str) -> Folder {
    let folder = Folder::new();
    folder.run(&format!("pack export packs.tar {language}")).exits(0);
    folder
}

#[test]
fn a_machine_with_no_network_takes_packs_from_a_file() {
    let folder = exported("c");
    let line = |run: Run, name: &str| run.stdout.lines().find(|line| line.starts_with(name)).unwrap().to_owned();
    assert!(line(run_offline(&folder, "pack list").exits(0), "c ").contains("not built"));
    run_offline(&folder, "pack import packs.tar").exits(0).says(&pin("c").sha256.to_string());
    assert!(line(run_offline(&folder, "pack list"), "c ").contains(" MB  c, cpp"));
    assert!(line(run_offline(&folder, "pack list"), "cpp ").contains("not built"), "C needs only its own pack");
    run_offline(&folder, "pack export again.tar c").exits(0);
    assert!(fs::read(folder.path("again.tar")).unwrap() == fs::read(folder.path("packs.tar")).unwrap());
}

#[test]
fn a_damaged_or_foreign_file_is_not_imported() {
    let folder = exported("c");
    let mut bytes = fs::read(folder.path("packs.tar")).unwrap();
    folder.write("cut.tar", &bytes[..100_000]).write("notes.txt", "not a pack at all").write("empty.tar", [0; 1024]);
    bytes[1_000_000] ^= 1;
    folder.write("flipped.tar", bytes);
    for file in ["cut.tar", "flipped.tar", "notes.txt", "empty.tar"] {
        run_offline(&folder, &format!("pack import {file}")).exits(2).says(file).says("damaged");
    }
    run_offline(&folder, "pack import absent.tar").exits(2).says("absent.tar");
    assert!(!stored(&folder, "c").exists());
}

#[test]
fn a_pack_that_rots_in_the_cache_is_never_used() {
    let folder = exported("c");
    run_offline(&folder, "pack import packs.tar").exits(0);
    run_offline(&folder, "pack export before.tar c").exits(0);
    let mut bytes = fs::read(stored(&folder, "c")).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    fs::write(stored(&folder, "c"), bytes).unwrap();
    run_offline(&folder, "pack export after.tar c").exits(2).says("cannot build the c pack");
    assert!(!folder.path("after.tar").exists());
    run_offline(&folder, "pack import packs.tar").exits(0);
    run_offline(&folder, "pack export after.tar c").exits(0);
}

#[test]
fn a_release_finds_its_packs_beside_the_program() {
    let folder = Folder::new();
    let bytes = Store::open(|_| ()).unwrap().bytes(&pin("c")).unwrap();
    folder.write(&format!("release/packs/{}.pack", pin("c").sha256), &bytes);
    let program = folder.path(&format!("release/wasmjudge{}", std::env::consts::EXE_SUFFIX));
    // A copy could still be open for writing in a process that another test is starting.
    let original = env!("CARGO_BIN_EXE_wasmjudge");
    fs::hard_link(original, &program).or_else(|_| fs::copy(original, &program).map(drop)).unwrap();
    let mut command = Command::new(program);
    command.args(["pack", "export", "out.tar", "c"]).current_dir(folder.path(""));
    Run::of(command.env("WASMJUDGE_CACHE", folder.path("cache")).env("PATH", "")).exits(0);
    assert!(fs::read(stored(&folder, "c")).unwrap() == bytes);
}

#[test]
fn a_missing_client_is_named_with_what_to_do() {
    run_offline(&Folder::new(), "pack build c").exits(2).says("`npm` was not found").says("wasmjudge pack import");
}

/// A folder whose `npm` notes each call in `calls`, and then runs `script`.
#[cfg(unix)]
fn with_npm(script: &str) -> Folder {
    let folder = Folder::new();
    folder.write_script("bin/npm", &format!("echo call >> {}\n{script}", support::quoted(folder.path("calls"))));
    // An empty tar archive is two blocks of zeros.
    folder.write("bin/npm.tar", [0; 1024]);
    folder
}

#[cfg(unix)]
const DELIVER: &str = "/bin/cp \"$0.tar\" other.tgz\necho other.tgz";

#[cfg(unix)]
#[test]
fn a_download_with_the_wrong_checksum_is_refused() {
    let folder = with_npm(DELIVER);
    run_offline(&folder, "pack build c").exits(2).says("wrong checksum").says("check its mirror");
    assert!(!stored(&folder, "c").exists());
    assert_eq!(folder.read("calls").lines().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_download_that_fails_is_tried_again() {
    let folder = with_npm(&format!("[ -e \"$0.failed\" ] || {{ : > \"$0.failed\"; exit 1; }}\n{DELIVER}"));
    run_offline(&folder, "pack build c").says("fetching clang 22 again").says("wrong checksum");
    assert_eq!(folder.read("calls").lines().count(), 2);
}

#[cfg(unix)]
#[test]
fn a_download_that_hangs_is_given_up_after_three_tries() {
    let folder = with_npm("exec /bin/sleep 3600");
    let run = Run::of(offline(&folder, "pack build c").env("WASMJUDGE_DOWNLOAD_TIMEOUT", "1"));
    run.exits(2).says("did not end within 1 s").says("WASMJUDGE_DOWNLOAD_TIMEOUT");
    assert_eq!(folder.read("calls").lines().count(), 3);
}

#[test]
fn slips_on_the_command_line_are_explained() {
    let folder = Folder::new();
    run_offline(&folder, "pack build cobol").exits(2).says("there is no language \"cobol\"");
    run_offline(&folder, "pack export cpp").exits(2).says("name the file first");
    run_offline(&folder, "pack build wasm").exits(0);
}

/// A cache with no pack. It shares the user's downloads and machine code, which take minutes to make.
#[cfg(unix)]
fn without_packs() -> (Folder, Store) {
    let (folder, shared) = (Folder::new(), Store::open(|_| ()).unwrap());
    assert_eq!(shared.rebuild("c").unwrap(), pin("c"));
    fs::create_dir(folder.path("cache")).unwrap();
    for name in ["sources", "entries"] {
        std::os::unix::fs::symlink(shared.folder().join(name), folder.path("cache").join(name)).unwrap();
    }
    (folder, shared)
}

#[cfg(unix)]
#[test]
fn any_command_builds_a_pack_that_is_missing_or_damaged() {
    let (folder, _) = without_packs();
    folder.run("new problems/pair --kind checker").exits(0);
    folder.write("problems/site.toml", "languages = ['c']");
    // Sources that no cache has seen, so that the compiler has to run.
    let fresh = |code: &str, number: usize| format!("{code}\n// {} {number}\n", folder.path("").display());
    let right = "problems/pair/solutions/accepted/right.c";
    let (solution, checker) = (folder.read(right), folder.read("problems/pair/checker.c"));
    let commands = [
        format!("test {right} --problem problems/pair"),
        "build problems -o site".into(),
        "verify problems/pair".into(),
        "confirm handed-in.json --problem problems/pair".into(),
        "run quiet.c".into(),
        "stress quiet.c -g quiet.c -r quiet.c --runs 1".into(),
    ];
    for (number, command) in commands.iter().enumerate() {
        let source = fresh(&solution, number);
        folder.write(right, &source).write("problems/pair/checker.c", fresh(&checker, number));
        folder.write("quiet.c", fresh("int main(void) {}", number));
        folder.write("handed-in.json", json!({ "problem": "pair", "language": "c", "source": source }).to_string());
        _ = fs::remove_file(stored(&folder, "c"));
        if number % 2 == 1 {
            fs::write(stored(&folder, "c"), "damaged").unwrap();
        }
        run_offline(&folder, command).exits(0).says("Preparing the c pack");
    }
}

#[cfg(unix)]
#[test]
fn interrupted_and_concurrent_builds_give_the_pinned_pack() {
    let (folder, shared) = without_packs();
    let start = || offline(&folder, "pack build c").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut interrupted = start();
    // It says nothing until it holds the lock and is at work.
    std::io::Read::read_exact(interrupted.stderr.as_mut().unwrap(), &mut [0]).unwrap();
    interrupted.kill().unwrap();
    interrupted.wait().unwrap();
    for build in [start(), start(), start()] {
        Run::from(build.wait_with_output().unwrap()).exits(0).says(&pin("c").sha256.to_string());
    }
    assert!(fs::read(stored(&folder, "c")).unwrap() == shared.bytes(&pin("c")).unwrap());
}

#[test]
fn every_pack_carries_licence_notices() {
    let store = Store::open(|_| ()).unwrap();
    for pin in pins() {
        let files = wasmjudge_native::Packs::get(&store, &pin).unwrap().files.files();
        assert!(files.iter().any(|(path, text)| path.starts_with("licenses/") && text.len() > 500), "{}", pin.name);
    }
}
