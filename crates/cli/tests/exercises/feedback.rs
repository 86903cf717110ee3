use serde_json::json;

use super::problem;

const RULES: &str = "[[feedback]]\noutput = '^-'\nsay = 'No sign.'\n[[feedback]]\nerror = 'ZeroDivision|expected .;.'\nsay = 'Look closer.'\n";

#[test]
fn rules_speak_of_the_first_failure() {
    let folder = problem(
        &format!("{RULES}[case.2]\nhint = 'Zero is special.'"),
        &[("1.in", "1"), ("1.out", "1"), ("2.in", "0"), ("2.out", "0")],
    );
    let hints = |extension, source| folder.judge(extension, source).json()["hints"].clone();
    assert_eq!(hints("py", "print(-1)"), json!(["No sign."]));
    assert_eq!(hints("py", "print(1 // int(input()))"), json!(["Zero is special.", "Look closer."]));
    assert_eq!(hints("c", "int main() { return 0 }"), json!(["Look closer."]));
    assert_eq!(hints("py", "print(input())"), json!([]));
}

#[test]
fn a_secret_case_says_more_only_if_the_teacher_asks() {
    let files = [("secret/1.in", ""), ("check.py", "print('Too small.')\nexit(1)")];
    for (setting, hints) in [("", json!([])), ("secret_messages = true", json!(["Too small.", "No sign."]))] {
        let folder = problem(&format!("{setting}\n{RULES}[checker]\nsource = 'check.py'"), &files);
        assert_eq!(folder.judge("py", "print(-1)").json()["hints"], hints);
    }
}

#[test]
fn a_problem_sets_compiler_options() {
    let manifest =
        "[compiler_options]\nc = ['-Wall', '-Wextra', '-Werror', '-DN=3']\n[function]\nname = 'f'\nreturns = 'int'";
    let folder = problem(manifest, &[("1.in", ""), ("1.out", "3")]);
    folder.judge("c", "int f(void) { return N; }").gets("AC");
    folder.judge("c", "int f(void) { int unused; return N; }").says("\"CE\"").says("unused variable");
}
