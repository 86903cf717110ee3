//! Local commands as solutions, checkers and interactors. Time limits are long unless they are meant to be passed.

#![cfg(unix)]

mod support;

use std::io::{BufReader, Write};
use std::process::{Command, Stdio};

use support::programs::{Background, cat, printing, read_until, spinning, wait_until};
use support::{Folder, quoted, repository};

const TEST: &str = "test --format json -t 120000";
/// Leaves a child, an orphan and a process in a session of its own, and lists all their ids.
const FAMILY: &str = "
    echo $$ >> ids
    sleep 600 & echo $! >> ids
    (sleep 600 & echo $! >> ids)
    perl -MPOSIX -e 'exit if fork; setsid; open my $ids, q(>>), q(ids); print $ids qq($$\\n); close $ids; sleep 600'
    until [ $(wc -l < ids) -ge 4 ]; do sleep 0.05; done
";

fn one_case() -> Folder {
    Folder::with(&[("test/1.in", "question\n"), ("test/1.out", "answer\n")])
}

fn survivors(folder: &Folder) -> Vec<i32> {
    let ids: Vec<i32> = folder.read("ids").lines().map(|id| id.parse().unwrap()).collect();
    assert!(ids.len() >= 4);
    // SAFETY: signal 0 is not sent; it only asks whether the process exists.
    ids.into_iter().filter(|id| unsafe { libc::kill(*id, 0) } == 0).collect()
}

fn start_family(folder: &Folder, args: &str) -> Background {
    folder.write("family.sh", format!("{FAMILY} touch ready; sleep 600"));
    std::fs::create_dir(folder.path("tmp")).unwrap();
    let child =
        Background(folder.command(args).env("TMPDIR", folder.path("tmp")).stdout(Stdio::null()).spawn().unwrap());
    wait_until(|| folder.path("ready").exists());
    child
}

#[test]
fn a_command_is_judged_and_reported_as_a_process() {
    let folder = one_case();
    let report = folder.run(&format!("{TEST} -- sed s/question/answer/")).exits(0).json();
    assert_eq!(report["provenance"], "process");
    assert!(report["summary"].as_str().unwrap().contains("not sandboxed"));
    let case = report["cases"][0].as_object().unwrap();
    assert!(case.contains_key("wall_time") && case.contains_key("memory") && !case.contains_key("fuel"));
    for (script, verdict, message) in [
        ("cat", "WA", "Line 1"),
        ("echo answer; echo oh dear >&2; exit 7", "RE", "exit code 7"),
        ("kill -FPE $$", "RE", "division by zero"),
        ("kill -KILL 0", "RE", "signal 9"),
        ("yes", "OLE", "64 MiB"),
    ] {
        assert_eq!(folder.run(&format!("{TEST} -- sh -c '{script}'")).exits(1).says(message).verdicts(), verdict);
    }
    folder.run("test -t 120000 -v never -- sh -c 'echo oh dear >&2'").says("oh dear");
    folder.run("test -- no-such-program").exits(2).says("there is no file or command no-such-program");
}

#[test]
fn a_command_is_held_to_its_limits() {
    let folder = one_case();
    assert_eq!(folder.run("test --format json -t 100 -- sleep 600").verdicts(), "TLE");
    let hog = "perl -e '$size = 60e6; $held = q(x) x $size; print qq(answer\\n);";
    assert_eq!(folder.run(&format!("{TEST} -m 32 -- {hog}'")).verdicts(), "MLE");
    assert_eq!(folder.run(&format!("{TEST} -m 32 -- {hog} sleep 600'")).verdicts(), "MLE");
    assert_eq!(folder.run(&format!("{TEST} -m 256 -- {hog}'")).verdicts(), "AC");
}

#[test]
fn a_command_need_not_read_its_input_and_is_not_charged_for_the_judge() {
    let folder = one_case();
    folder.write("test/1.in", "0123456789\n".repeat(4 << 20));
    folder.run(&format!("{TEST} -m 32 -- echo answer")).exits(0);
}

#[test]
fn commands_run_one_at_a_time_unless_jobs_says_more() {
    let folder = Folder::with(&[("test/1.in", "1"), ("test/2.in", "2"), ("test/3.in", "3")]);
    folder.run(&format!("{TEST} -- sh -c 'mkdir alone && sleep 0.1 && rmdir alone'")).exits(0);
    folder.write("meet.sh", "touch here$(cat); until [ -e here1 -a -e here2 -a -e here3 ]; do sleep 0.05; done");
    folder.run(&format!("{TEST} -j 3 -- sh meet.sh")).exits(0);
}

#[test]
fn a_command_finds_the_files_that_the_problem_promises() {
    let settings = "input_file = \"in.txt\"\noutput_file = \"out.txt\"\n";
    let folder =
        Folder::with(&[("p/problem.toml", settings), ("p/1.in", "7"), ("p/1.out", "7"), ("a.sh", "cp in.txt out.txt")]);
    folder.run(&format!("{TEST} --problem p -- sh a.sh")).exits(0);
    assert!(!folder.path("out.txt").exists());
}

#[test]
fn a_package_cannot_start_a_process() {
    let folder = Folder::with(&[("p/1.in", ""), ("p/check.sh", "touch started"), ("p/check.rs", "fn main() {}")]);
    folder.write("cat.wasm", cat());
    for source in ["check.sh", "check.rs", "sh check.sh"] {
        folder.write("p/problem.toml", format!("[checker]\nsource = \"{source}\"\nprotocol = \"command\""));
        folder.run("test cat.wasm --problem p").exits(2).says(source);
    }
    assert!(!folder.path("started").exists() && !folder.path("p/started").exists());
}

#[cfg(target_os = "linux")]
mod nothing_is_left_behind {
    use super::*;

    #[test]
    fn after_a_case() {
        let folder = one_case();
        folder.write("family.sh", format!("{FAMILY} echo answer"));
        folder.run(&format!("{TEST} -- sh family.sh")).exits(0);
        assert_eq!(survivors(&folder), [0; 0]);
    }

    #[test]
    fn after_ctrl_c() {
        for args in [
            "test -t 600000 -- sh family.sh",
            "test -t 600000 cat.wasm -J 'sh family.sh'",
            "test -t 600000 cat.wasm -i -J 'sh family.sh'",
            "test -t 600000 spin.wasm -i -J 'sh family.sh'",
            "stress cat.wasm -j 1 -g 'sh family.sh' -r cat",
        ] {
            let folder = one_case();
            folder.write("cat.wasm", cat()).write("spin.wasm", spinning());
            assert_eq!(start_family(&folder, args).signal(libc::SIGINT), Some(130), "{args}");
            assert_eq!(survivors(&folder), [0; 0], "{args}");
            assert_eq!(folder.path("tmp").read_dir().unwrap().count(), 0, "{args}");
        }
    }

    #[test]
    fn after_the_judge_is_killed() {
        let folder = one_case();
        start_family(&folder, "test -t 600000 -- sh family.sh").signal(libc::SIGKILL);
        wait_until(|| survivors(&folder).is_empty());
    }
}

#[test]
fn ctrl_c_ends_a_guest_that_never_would() {
    let folder = Folder::new();
    folder.write("spin.wasm", spinning());
    let mut child =
        Background(folder.command("run spin.wasm").stdin(Stdio::null()).stdout(Stdio::piped()).spawn().unwrap());
    read_until(&mut BufReader::new(child.0.stdout.take().unwrap()), "started");
    assert_eq!(child.signal(libc::SIGINT), Some(130));
}

#[test]
fn a_checker_gets_its_files_in_order_or_by_placeholder() {
    let folder = one_case();
    folder.write("a.wasm", printing("output\n", "", 0)).write("my check.sh", "cat \"$@\" | xargs; exit 9");
    let message = |judge: &str| {
        let run = folder.run(&format!("{TEST} a.wasm --judge {}", quoted(judge))).exits(1);
        run.json()["cases"][0]["message"].clone()
    };
    assert_eq!(message("sh 'my check.sh'"), "question output answer");
    assert_eq!(message("sh 'my check.sh' {test_output} {test_input}"), "answer question");
    folder.run("test a.wasm -J 'grep -q output {solution_output}'").exits(0);
    folder.run("test a.wasm -J 'dd if={test_input} of=copy'").exits(0);
    assert_eq!(folder.read("copy"), "question\n");
    folder.run("test a.wasm -J absent.py").exits(2).says("absent.py");
    folder.write("crash.sh", "kill -SEGV $$").run("test a.wasm -J 'sh crash.sh'").exits(2).says("the checker crashed");

    folder.write("kattis.sh", "cat > $3/teammessage.txt; exit 43");
    let report = folder.run(&format!("{TEST} a.wasm -J 'sh kattis.sh' --protocol kattis")).exits(1).json();
    assert_eq!(report["cases"][0]["message"], "output");
}

#[test]
fn an_interactor_gets_the_input_and_the_answer_and_runs_even_with_no_cases() {
    let folder = Folder::with(&[("judge.sh", "echo 3; read reply; echo $# $reply $(cat $1 $2) >&2")]);
    folder.write("cat.wasm", cat());
    let message = |args: &str| {
        folder.run(&format!("{TEST} -i -J 'sh judge.sh' {args}")).exits(0).json()["cases"][0]["message"].clone()
    };
    assert_eq!(message("cat.wasm"), "2 3");
    assert_eq!(message("-- cat"), "2 3");
    folder.write("test/1.in", "question\n");
    assert_eq!(message("cat.wasm"), "2 3 question");
    folder.write("test/1.out", "answer\n");
    assert_eq!(message("cat.wasm"), "2 3 question answer");
    folder.run("test cat.wasm -i").exits(2).says("needs an interactor");
}

#[test]
fn whoever_failed_first_is_blamed() {
    let folder = Folder::with(&[("reject.sh", "echo -1; exit 1"), ("ask.sh", "echo 1; read reply && exit 0; exit 1")]);
    folder
        .write("reject.wasm", printing("-1\n", "", 1))
        .write("crash.wasm", printing("", "", 5))
        .write("cat.wasm", cat());
    for (args, verdict) in [
        ("-J 'sh reject.sh' -- sh -c 'cat; exit 5'", "WA"),
        ("-J reject.wasm -- sh -c 'read line; exit 5'", "WA"),
        ("-J 'sh ask.sh' -- sh -c 'exit 5'", "RE"),
        ("-J 'sh ask.sh' crash.wasm", "RE"),
        ("-J cat.wasm -- sh -c 'exit 5'", "RE"),
        ("-J 'sh ask.sh' -- true", "WA"),
        ("-J 'sh -c \"cat > /dev/null\"' -- yes", "OLE"),
    ] {
        assert_eq!(folder.run(&format!("{TEST} -i {args}")).verdicts(), verdict, "{args}");
    }
}

#[test]
fn two_parties_that_both_wait_are_a_tle_with_a_hint() {
    let folder = Folder::with(&[("wait.sh", "read query")]);
    folder.write("cat.wasm", cat());
    for args in ["-J cat.wasm cat.wasm", "-J 'sh wait.sh' cat.wasm", "-J cat.wasm -- cat", "-J 'sh wait.sh' -- cat"] {
        let run = folder.run(&format!("test --format json -t 100 -i {args}")).says("output after every query");
        assert_eq!(run.verdicts(), "TLE", "{args}");
    }
    assert_eq!(folder.run("test --format json -t 300 -i -J cat.wasm -- yes").verdicts(), "TLE");
}

#[test]
fn an_interactor_that_thinks_for_long_is_not_taken_to_be_waiting() {
    let folder = Folder::new();
    folder
        .write("cat.wasm", cat())
        .write("slow.pl", "$| = 1; 1 until (times)[0] > 1.3; print qq(3\n); exit(<STDIN> != 3)");
    folder.run("test cat.wasm -t 100 -i -J 'perl slow.pl'").exits(0);
}

#[test]
fn a_person_sees_each_reply_before_typing_more() {
    let folder = Folder::new();
    folder.write("cat.wasm", cat());
    for args in ["test -i -I - cat.wasm", "test -i -I - -t 1 -- cat"] {
        let mut child = Background(folder.command(args).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap());
        let (mut keys, mut screen) = (child.0.stdin.take().unwrap(), BufReader::new(child.0.stdout.take().unwrap()));
        for line in ["first\n", "second\n"] {
            keys.write_all(line.as_bytes()).unwrap();
            assert_eq!(read_until(&mut screen, line), line);
        }
        drop(keys);
        read_until(&mut screen, "Ran 1 case");
        assert!(child.0.wait().unwrap().success());
    }
}

#[test]
fn a_java_jar_plays_the_lending_library_against_its_python_interactor() {
    let folder = Folder::with(&[("Desk.java", include_str!("fixtures/Desk.java"))]);
    for tool in ["javac -J-XX:TieredStopAtLevel=1 Desk.java", "jar cfe desk.jar Desk Desk.class"] {
        let words: Vec<_> = tool.split(' ').collect();
        let status = Command::new(words[0]).args(&words[1..]).current_dir(folder.path("")).status();
        assert!(status.expect("this test needs a JDK").success());
    }
    let problem = quoted(repository("examples/lending-library"));
    let run = folder.run(&format!("{TEST} --problem {problem} -j 4 -- java -jar desk.jar")).exits(0);
    assert_eq!((run.verdicts().as_str(), &run.json()["provenance"]), ("AC AC AC AC", &"process".into()));
    folder
        .run(&format!("{TEST} --problem {problem} -f -- java -jar desk.jar lax"))
        .exits(1)
        .says(r#"expected \"refused\""#);
}

#[test]
fn a_sandboxed_solution_plays_it_against_the_interactor_as_a_process() {
    let example = repository("examples/lending-library");
    let judge = quoted(format!("python3 {}", quoted(example.join("interactor.py"))));
    let (solution, cases) = (quoted(example.join("solutions/accepted/lowest_copy.c")), quoted(example.join("cases")));
    let run = Folder::new().run(&format!("{TEST} {solution} -d {cases} -i -J {judge}")).exits(0);
    assert_eq!(run.verdicts(), "AC AC AC AC");
}
