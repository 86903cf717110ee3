//! How `wasmjudge test` looks. `INSTA_UPDATE=always` writes the snapshots anew.

mod support;

use insta::assert_snapshot;
use support::programs::{cat, printing};
use support::{Folder, Run};
use unicode_width::UnicodeWidthStr;

fn case(input: &str, answer: &str, output: &str) -> Folder {
    let folder = Folder::with(&[("test/1.in", input), ("test/1.out", answer)]);
    folder.write("a.wasm", printing(output, "", 0));
    folder
}

fn queries() -> Folder {
    case("3 3\n10 20 30\n1 2\n2 3\n1 3\n", "30 even\n50 even\n60 even\n", "30 even\n51 even\n60 even\n")
}

/// The output, whose boxes must be straight and fit the terminal.
#[track_caller]
fn shown(folder: &Folder, flags: &str) -> String {
    let text = folder.run(&format!("test a.wasm {flags}")).stdout;
    let mut width = 0;
    for line in text.lines().filter(|line| line.trim_start().starts_with(['╭', '├', '│', '≠', '╰'])) {
        if line.contains('╭') {
            width = line.width();
        }
        assert!(line.width() == width && width <= 80, "the box is crooked at {line:?}:\n{text}");
    }
    text
}

/// The words of a forced-colour run that are green, and those that are red.
fn coloured(folder: &Folder, flags: &str) -> [Vec<String>; 2] {
    let text = Run::of(folder.command(&format!("test a.wasm {flags}")).env("CLICOLOR_FORCE", "1")).stdout;
    ["\x1b[32m", "\x1b[31m"].map(|colour| {
        let parts = text.split(colour).skip(1).map(|part| part.split('\x1b').next().unwrap().to_owned());
        parts.filter(|part| part != "WA").collect()
    })
}

#[test]
fn panes() {
    let folder = queries();
    for (name, digit) in [("none", 1), ("outputs", 2), ("all", 3)] {
        let text = shown(&folder, &format!("--panes {name} --query-numbers"));
        assert_eq!(text, shown(&folder, &format!("-p {digit} -n")));
        assert_snapshot!(format!("panes_{name}"), text);
    }
    assert_snapshot!("default", shown(&folder, ""));
    assert_snapshot!("short_input", shown(&case("3\n", "1\n2\n3\n", "1\n2\n"), "-p 3"));
}

#[test]
fn verdicts_totals_and_standard_error_always_show() {
    let folder =
        Folder::with(&[("test/1.in", "one"), ("test/1.out", "yes"), ("test/2.in", "two"), ("test/2.out", "no")]);
    folder.write("a.wasm", printing("yes\n", "debug: n = 3\n", 0));
    assert_snapshot!(shown(&folder, "--show-io never"));
    let inputs = |flags| ["│ one", "│ two"].map(|input| shown(&folder, flags).contains(input));
    assert_eq!(
        ["-v a", "-v always", "-v f", "", "-v n"].map(inputs),
        [[true, true], [true, true], [false, true], [false, true], [false, false]]
    );
}

#[test]
fn highlights_are_by_line_or_by_word_and_position() {
    let folder = case("", "same\n1 2 3 4\n", "same\n1 3 3\n");
    assert_eq!(coloured(&folder, "-H line"), [["1 2 3 4"], ["1 3 3"]]);
    assert_eq!(coloured(&folder, "--highlight word -p 2"), [vec!["2", "4"], vec!["3"]]);
    assert_eq!(coloured(&folder, "-H none"), [[""; 0]; 2]);
    let close = case("", "1.0\n2.0 3.0\n", "1.001\n2.001 4\n");
    assert_eq!(coloured(&close, "-H word -e 0.01"), [["3.0"], ["4"]]);
    let unordered = case("", "a\nb\nc\n", "c\nx\na\n");
    assert_eq!(coloured(&unordered, "--compare unordered-lines"), [["b"], ["x"]]);
}

#[test]
fn blanks_are_shown_where_only_they_differ() {
    assert_snapshot!(shown(&case("", "a\nb c\nd\ne\n", " a\nb\tc\nd \ne"), "-p 2 --compare exact"));
}

#[test]
fn columns_stay_straight_with_wide_text() {
    let long = "長い行は枠の中で折り返されます。".repeat(4);
    let folder = case("東京\t大阪\n한국어 e\u{301}\n", &format!("はい\n{long}\n"), "いいえ\nｱｲｳ 🎈\n");
    assert_snapshot!(shown(&folder, "-p 3"));
    shown(&folder, "-p 1");
    for columns in ["0", "12", "30"] {
        Run::of(folder.command("test a.wasm -p 3 -n").env("COLUMNS", columns)).exits(1).says("╯");
    }
}

#[test]
fn huge_outputs_are_cut_around_the_first_difference() {
    let numbers = |separator: &str| (1..=100_000).map(|number| format!("{number}{separator}")).collect::<String>();
    for (name, answer) in [("many_lines", numbers("\n")), ("one_long_line", numbers(" "))] {
        let folder = Folder::with(&[("test/1.in", &answer.replace("54321", "12345")), ("test/1.out", &answer)]);
        folder.write("a.wasm", cat());
        assert_snapshot!(name, without_figures(&shown(&folder, "-p 3 -n")));
    }
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let hostile = "\x1b]0;title\x07\x1b[2J\u{9b}\u{202e}a\rb\0\n";
    let folder = case(hostile, "plain\n", "");
    folder.write("a.wasm", printing(hostile, hostile, 0));
    assert_snapshot!(shown(&folder, ""));
    for format in ["text", "json", "junit"] {
        let run = Run::of(folder.command(&format!("test a.wasm --format {format}")).env("CLICOLOR_FORCE", "1"));
        let text = regex_lite::Regex::new("\x1b\\[\\d+m").unwrap().replace_all(&run.stdout, "").into_owned();
        assert!(!text.contains(['\x1b', '\x07', '\u{9b}', '\u{202e}', '\r', '\0']), "{text:?}");
    }
}

#[test]
fn a_scored_problem_shows_its_groups() {
    let groups = "time_limit = 1.0\n[[groups]]\nname = \"small\"\ncases = [\"1\"]\npoints = 40\n\
                  [[groups]]\nname = \"the rest\"\ncases = [\"2\"]\npoints = 60\n";
    let folder =
        Folder::with(&[("p/problem.toml", groups), ("p/1.in", ""), ("p/1.out", "1"), ("p/2.in", ""), ("p/2.out", "2")]);
    folder.write("a.wasm", printing("1\n", "", 0));
    assert_snapshot!(shown(&folder, "--problem p -v n"));
}

/// For runs whose figures depend on the machine or the cost table.
fn without_figures(text: &str) -> String {
    let figures = regex_lite::Regex::new(r" +[\d.]+ ms +[\d.]+ .iB| *Slowest.*\n").unwrap();
    figures.replace_all(text, "").into_owned()
}

#[cfg(unix)]
#[test]
fn transcripts() {
    let judge = "read secret < $1; echo 1 100; echo go
        while read sign guess; do
            [ $sign = '!' ] && { echo \"it was $secret\" >&2; exit 1; }
            [ $guess -lt $secret ] && echo higher || echo lower
        done";
    let solution = "read range; read go; echo '? 50'; read reply; echo '? 25'; read reply; echo '! 30'";
    let folder = Folder::with(&[("judge.sh", judge), ("a.sh", solution), ("test/1.in", "42\n")]);
    for (name, flags) in [("plain", ""), ("numbered", "-n"), ("sides", "-p 2"), ("sides_numbered", "-p 3 -n")] {
        let run = folder.run(&format!("test -t 60000 -i -J 'sh judge.sh' {flags} -- sh a.sh")).exits(1);
        assert_snapshot!(format!("transcript_{name}"), without_figures(&run.stdout));
    }
    folder.write("long.sh", "i=0; while [ $i -lt 500 ]; do i=$((i + 1)); echo $i; read echoed; done; exit 1");
    folder.write("a.wasm", cat());
    let text = shown(&folder, "-t 60000 -i -J 'sh long.sh' -p 2");
    assert!(["│ 1 ", "(… 920 more lines)", "│ 500 "].iter().all(|part| text.contains(part)), "{text}");
}

#[cfg(unix)]
#[test]
fn a_terminal_gets_colour_unless_it_is_refused() {
    use support::programs::on_terminal;
    let folder = queries();
    assert!(on_terminal(folder.command("test a.wasm")).contains("\x1b[31m"));
    assert!(!on_terminal(folder.command("test a.wasm --no-color")).contains('\x1b'));
    let mut command = folder.command("test a.wasm");
    command.env("NO_COLOR", "1");
    assert!(!on_terminal(command).contains('\x1b'));
    folder.run("test a.wasm").never_says("\x1b");
}
