//! `wasmjudge stress`.

mod support;

use support::Folder;
use support::programs::{cat, printing};

/// Prints a list that gets shorter as the seed grows.
const GENERATOR: &str = r#"
#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
    int seed = atoi(argv[1]), count = seed < 6 ? 7 - seed : 2;
    printf("%d\n", count);
    for (int i = 1; i <= count; i++) printf("%d ", seed % 3 ? seed + i : -i);
    puts("");
}"#;
const MAXIMUM: &str = r#"
#include <stdio.h>
int main(void) {
    int count, value, best = START;
    for (scanf("%d", &count); count--; best = value > best ? value : best) scanf("%d", &value);
    printf("%d\n", best);
}"#;

fn maximum() -> Folder {
    let (wrong, right) = (MAXIMUM.replace("START", "0"), MAXIMUM.replace("START", "-1000"));
    Folder::with(&[("gen.c", GENERATOR), ("wrong.c", &wrong), ("right.c", &right)])
}

#[test]
fn it_finds_a_planted_bug_and_test_then_fails_on_the_saved_case() {
    let folder = maximum();
    let run = folder.run("stress wrong.c --generator gen.c --reference right.c").exits(1);
    run.says("Seed 3 failed").says("Seed 6 fails too, with a smaller input").says("wasmjudge test wrong.c -I test");
    assert_eq!([folder.read("test/stress-6.in"), folder.read("test/stress-6.out")], ["2\n-1 -2 \n", "-1\n"]);
    folder.run("test wrong.c").exits(1).says("Case stress-6 gave a wrong answer");
    folder.run("test right.c").exits(0);

    folder.write("test/stress-6.in", "the user's own");
    folder.run("stress wrong.c -g gen.c -r right.c --seed 6 -j 1").exits(1).says("stress-6-2.in");
    assert_eq!(folder.read("test/stress-6.in"), "the user's own");
}

#[test]
fn it_passes_a_right_solution_and_saves_nothing() {
    let folder = maximum();
    folder
        .run("stress right.c -g gen.c -r right.c --runs 30")
        .exits(0)
        .says("Passed all 30 runs in the native sandbox");
    folder.run("stress wrong.c -g gen.c -r right.c --runs 2").exits(0).says("Seeds 1 to 2 gave 2 different inputs");
    assert!(!folder.path("test").exists());
}

#[test]
fn a_broken_generator_or_reference_is_not_the_solutions_fault() {
    let folder = Folder::new();
    folder
        .write("cat.wasm", cat())
        .write("same.wasm", printing("1\n", "", 0))
        .write("fail.wasm", printing("", "oops", 4));
    folder
        .run("stress cat.wasm -g fail.wasm -r cat.wasm")
        .exits(2)
        .says("seed 1: the generator fail.wasm failed")
        .says("oops");
    folder.run("stress cat.wasm -g same.wasm -r fail.wasm").exits(2).says("the reference fail.wasm failed");
    folder.run("stress cat.wasm -g same.wasm -r cat.wasm").exits(2).says("the same input for every seed");
    folder.run("stress cat.wasm -g same.wasm").exits(2).says("--reference");
    assert!(!folder.path("test").exists());
}

#[cfg(unix)]
#[test]
fn commands_can_take_every_part() {
    let folder = Folder::new();
    let run = folder.run("stress -t 120000 -d found -g 'echo n={seed}!' -J 'grep -vq n=7! {solution_output}' -- cat");
    run.exits(1).says("Seed 7 failed as a local process").says("-I found/stress-7.in -- cat");
    assert_eq!(folder.read("found/stress-7.in"), "n=7!\n");
    assert!(!folder.path("found/stress-7.out").exists());
}

#[cfg(unix)]
#[test]
fn an_interactive_failure_is_saved_with_what_was_said() {
    let folder = Folder::with(&[("judge.sh", "read n < $1; echo $((n * n)); read reply; [ $reply -lt 10 ]")]);
    folder.write("cat.wasm", cat());
    folder.run("stress cat.wasm -t 120000 -g echo -i -J 'sh judge.sh'").exits(1).says("< 16").says("> 16");
    let saved = ["in", "sent", "printed"].map(|extension| folder.read(&format!("test/stress-4.{extension}")));
    assert_eq!(saved, ["4\n", "16\n", "16\n"]);
    assert_eq!(folder.run("test cat.wasm -t 120000 -i -J 'sh judge.sh' --format json").verdicts(), "WA");
}
