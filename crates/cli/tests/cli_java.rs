//! Java on the command line and in packages, and a machine that cannot get it.

mod support;

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use support::{Folder, Run};
use wasmjudge_packs::{Store, languages};

const LEFT_OUT: &str = "Java is left out";

fn class(name: &str, body: &str) -> String {
    format!("public class {name} {{\npublic static void main(String[] args) throws Exception {{\n{body}\n}}\n}}\n")
}

#[test]
fn a_source_brings_the_classes_that_it_names_and_no_other_program() {
    let folder = Folder::with(&[
        ("Greeting.java", "class Greeting { static String text() { return words.World.NAME; } }"),
        ("words/World.java", "package words;\npublic class World { public static String NAME = \"world\"; }"),
        ("Unused.java", "this is no Java"),
    ]);
    folder.write("A.java", class("A", "nor is this"));
    folder.write("B.java", class("B", "String A = Greeting.text();\nSystem.out.println(A);"));
    assert_eq!(folder.run("run B.java").exits(0).stdout, "world\n");
}

#[test]
fn errors_and_traces_have_the_users_own_file_name() {
    let folder = Folder::with(&[("test/1.in", ""), ("test/1.out", "")]);
    folder.write("Wrong.java", class("Wrong", "int a = b;"));
    folder.run("test Wrong.java").says("Wrong.java:3: error: cannot find symbol");
    folder.write("Crash.java", class("Crash", "throw new Exception(\"on purpose\");"));
    folder.run("test Crash.java").says("at Crash.main(Crash.java:3)");
}

#[test]
fn another_encoding_is_an_error_only_where_it_would_change_the_output() {
    let folder = Folder::new();
    let in_latin_1 = |text: String| Vec::from_iter(text.chars().map(|letter| letter as u8));
    folder.write("Comment.java", in_latin_1(class("Comment", "System.out.print(1); // é")));
    assert_eq!(folder.run("run Comment.java").exits(0).stdout, "1");
    folder.write("Literal.java", in_latin_1(class("Literal", "System.out.print(\"é\");")));
    folder.run("run Literal.java").says("Literal.java:3: error: this text is in another encoding than UTF-8");
    folder.write("Meant.java", class("Meant", "System.out.print(\"\u{fffd}\");"));
    assert_eq!(folder.run("run Meant.java").exits(0).stdout, "\u{fffd}");
}

#[test]
fn small_methods_that_call_each_other_do_not_swell_the_module() {
    let level = |depth| format!("static void f{depth}() {{ {} }}\n", format!("f{}();", depth + 1).repeat(4));
    let methods = String::from_iter((0..8).map(level)) + "static int count; static void f8() { count++; }";
    let calls = "if (args.length > 0) f0();\n".repeat(2000);
    let source = class("Tree", &format!("{calls} f0(); System.out.print(count); }}\n{methods} static {{"));
    assert_eq!(Folder::with(&[("Tree.java", &source)]).run("run Tree.java").exits(0).stdout, "65536");
}

#[test]
fn running_out_of_memory_is_mle() {
    let folder = Folder::with(&[("test/1.in", ""), ("test/1.out", "")]);
    folder.write(
        "Hoard.java",
        class("Hoard", "var all = new java.util.ArrayList<>();\nfor (;;) all.add(new int[9999]);"),
    );
    assert_eq!(folder.run("test Hoard.java -m 32 --format json").verdicts(), "MLE");
}

#[test]
fn a_package_may_have_its_validator_and_its_entry_point_in_java() {
    let folder = Folder::with(&[
        ("p/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 1}"),
        ("p/data/secret/1.in", ""),
        ("p/data/secret/1.ans", "any even number"),
        ("p/submissions/submissions.yaml", "accepted/two:\n  entrypoint: app.Right"),
    ]);
    let validator = "System.exit(new java.util.Scanner(System.in).nextInt() % 2 == 0 ? 42 : 43);";
    folder.write("p/output_validator/Even.java", class("Even", validator));
    for (name, printed) in [("Other", 1), ("Right", 2)] {
        let source = format!("package app;\n{}", class(name, &format!("System.out.println({printed});")));
        folder.write(&format!("p/submissions/accepted/two/app/{name}.java"), source);
    }
    folder.write("p/submissions/wrong_answer/Odd.java", class("Odd", "System.out.println(3);"));
    folder.run("verify p").exits(0).says("2 of 2 solutions did as expected");
}

#[test]
fn a_site_has_a_checker_compiled_and_says_where_the_source_of_openjdk_is() {
    let folder = Folder::with(&[
        ("problems/site.toml", "languages = ['wasm']"),
        ("problems/p/problem.toml", "[checker]\nsource = 'Check.java'"),
        ("problems/p/1.in", ""),
        ("problems/p/1.out", ""),
    ]);
    folder.write("problems/p/Check.java", class("Check", ""));
    folder.run("build problems -o site").exits(0).says("Check.java (compiled)");
    let notices = folder.read("site/notices.txt");
    assert!(notices.contains("GNU General Public License") && notices.contains("openjdk/jdk21u"));
    assert!(!notices.contains("The javac pack"), "a checker needs no compiler");
}

/// A machine that has every other pack, and no package client. It shares the user's compressed pieces.
#[cfg(unix)]
fn without_java() -> Folder {
    let (folder, shared) = (Folder::new(), Store::open(|_| ()).unwrap());
    std::fs::create_dir_all(folder.path("cache/packs")).unwrap();
    let packs = languages().iter().filter(|language| language.id != "java").flat_map(|language| &language.packs);
    let names = packs.inspect(|pin| _ = shared.bytes(pin).unwrap()).map(|pin| format!("packs/{}.pack", pin.sha256));
    for name in BTreeSet::from_iter(names.chain(["entries".into()])) {
        std::os::unix::fs::symlink(shared.folder().join(&name), folder.path("cache").join(name)).unwrap();
    }
    folder
}

#[cfg(unix)]
#[test]
fn java_is_left_out_unless_it_is_asked_for() {
    let folder = without_java();
    // The time limit is derived from the solutions.
    folder.write("problems/p/problem.yaml", "name: P").write("problems/p/data/secret/1.in", "");
    folder
        .write("problems/p/data/secret/1.ans", "")
        .write("problems/p/submissions/accepted/Main.java", class("Main", ""));
    let command = |args| {
        let mut command = folder.command(args);
        command.env("WASMJUDGE_CACHE", folder.path("cache")).env("PATH", folder.path("bin"));
        command
    };
    let run = |args| Run::of(&mut command(args));
    run("build problems -o site").exits(0).says(LEFT_OUT).says("Python 3").never_says("Java (");

    run("verify problems/p").says(LEFT_OUT).says("skipped: accepted/Main.java");

    let mut server = command("serve problems --port 0").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let greeting = BufReader::new(server.stdout.as_mut().unwrap()).lines().next();
    server.kill().unwrap();
    Run::from(server.wait_with_output().unwrap()).says(LEFT_OUT);
    assert!(greeting.unwrap().unwrap().starts_with("Serving 1 problem"));

    folder.write("problems/p/problem.yaml", "name: P\nlanguages: java");
    run("build problems -o site").exits(2).says("micromamba").never_says(LEFT_OUT);
    folder.write("problems/p/problem.yaml", "name: P").write("problems/site.toml", "languages = ['java']");
    // This fails for want of a client, unless the shared cache has the packs compressed.
    run("build problems -o site").never_says(LEFT_OUT);
}
