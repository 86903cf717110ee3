//! The libraries that `site.toml` names. The corpus has them on both hosts.

mod support;

use support::Folder;

const INCLUDES: &str =
    "#include <atcoder/all>\n#include <cstdio>\nint main() { printf(\"%d\\n\", atcoder::answer()); }";
const IMPORTS: &str = "from helpers.numbers import ANSWER\nprint(ANSWER)";

fn site(libraries: &str) -> Folder {
    Folder::with(&[
        ("site.toml", &format!("\u{feff}languages = [\"python\"]\r\nlibraries = {libraries}\r\n")),
        ("lib/acl/atcoder/all", "\u{feff}#include \"atcoder/string.hpp\"\r\n"),
        ("lib/acl/atcoder/string", "#error this must not hide <string>"),
        ("lib/acl/atcoder/string.hpp", "#include <string>\nnamespace atcoder { inline int answer() { return 42; } }"),
        ("lib/python/helpers/__init__.py", ""),
        ("lib/python/helpers/numbers.py", "ANSWER = 42"),
        ("lib/python/helpers/unused.py", "this is not Python"),
        ("answer/1.in", "\n"),
        ("answer/1.out", "42\n"),
        ("answer/solutions/accepted/a.cpp", INCLUDES),
        ("answer/solutions/accepted/a.py", IMPORTS),
    ])
}

#[test]
fn a_library_is_named_by_its_own_folder_or_by_the_one_that_holds_it() {
    for libraries in [r#"["lib/acl", "lib/python"]"#, r#"["lib/acl/atcoder/", './lib\python\helpers']"#] {
        let folder = site(libraries);
        assert_eq!(folder.run("verify answer").status, Some(0), "{libraries}");
        for source in ["a.cpp", "a.py"] {
            assert_eq!(folder.run(&format!("run answer/solutions/accepted/{source}")).stdout, "42\n");
        }
    }
}

#[test]
fn a_source_that_lies_elsewhere_gets_the_libraries_of_its_problem() {
    let (site, elsewhere) = (site(r#"["lib/python"]"#), Folder::with(&[("a.py", IMPORTS)]));
    assert_eq!(elsewhere.run(&format!("test a.py --problem {}", support::quoted(site.path("answer")))).status, Some(0));
    assert!(elsewhere.run("run a.py").stderr.contains("No module named 'helpers'"));
}

#[test]
fn a_folder_that_is_missing_or_would_give_a_secret_away_is_refused() {
    for (libraries, cause) in [
        (r#"["lib/missing"]"#, "is not a folder in or below"),
        (r#"[".."]"#, "is not a folder in or below"),
        (r#"["/usr/include"]"#, "is not a folder in or below"),
        (r#"["."]"#, "apart from every problem"),
        (r#"["answer"]"#, "apart from every problem"),
        (r#"["lib/../answer/solutions"]"#, "apart from every problem"),
        (r#""lib""#, "`libraries` takes a list"),
    ] {
        let run = site(libraries).run("build . -o site");
        assert!(run.status == Some(2) && run.stderr.contains(cause) && run.stderr.contains("site.toml"), "{run:?}");
    }
}
