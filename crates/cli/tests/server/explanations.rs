//! The teacher can have any failed case explained, and nothing of that reaches a student.

use serde_json::{Value, json};

use crate::harness::{Client, Reply, Site, TOKEN, text};
use crate::programs::{claiming, python, wrong};

on_both_databases!(a_secret_case_is_explained_to_the_teacher_alone);

/// It writes past its array only on the secret case, whose line is longer, and prints the right answer all the same.
fn overrunning() -> Value {
    let source = "#include <stdio.h>\n\
                  #include <string.h>\n\
                  int seen[8];\n\
                  void note(char *word, int length) {\n\
                      seen[length] = word[0]; // <script>\n\
                  }\n\
                  int main(void) {\n\
                      char word[40];\n\
                      scanf(\"%s\", word);\n\
                      note(word, strlen(word));\n\
                      puts(word);\n\
                  }\n";
    json!({ "problem": "echo", "language": "c", "source": source })
}

fn explain(client: &Client, answer: &Value, judgement: u32, case: &str) -> Reply {
    client.form("/teacher/explain", &format!("id={}&judgement={judgement}&case={case}", text(&answer["id"])))
}

fn a_secret_case_is_explained_to_the_teacher_alone(site: Site) {
    site.folder.write("problems/echo/problem.toml", "time_limit = 1\nchecked = true\n");
    let server = site.serve("");
    let ada = &server.enrol("name\nAda\n")[0];
    let answer = ada.judge(&overrunning());
    assert_eq!(answer["report"]["verdict"], "RE", "{answer}");
    assert_eq!(answer["report"]["secret"], json!({ "count": 1, "verdict": "RE", "by_clock": false }));
    let told = || {
        let replies = [ada.again(&answer, ""), ada.get("/api/v1/submissions")];
        replies.map(|reply| reply.is(200).never_says("seen[").never_says("hush").never_says("explanation").body)
    };
    let before = told();

    let page = server.operator.get(&format!("/teacher/submission?id={}", text(&answer["id"]))).is(200);
    page.says("<button name=\"case\" value=\"secret\">Explain").never_says("value=\"sample\"");
    explain(&server.operator, &answer, 1, "secret")
        .is(200)
        .says("Line 5 writes seen[10], but seen has 8 elements.")
        .says("<mark>seen[length] = word[0]; // &lt;script&gt;</mark>")
        .says("-hush-hush")
        .says("<strong>note</strong>")
        .says("main.c, line 10")
        .never_says("<script>");
    assert_eq!(told(), before);

    explain(ada, &answer, 1, "secret").is(401).never_says("seen");
    explain(&server.visitor(), &answer, 1, "secret").is(401);
    for (judgement, case) in [(1, "sample"), (1, "other"), (0, "secret"), (2, "secret")] {
        explain(&server.operator, &answer, judgement, case).is(404);
    }
}

#[test]
fn a_time_limit_shows_the_hottest_lines() {
    let site = Site::new(None);
    site.folder.write("problems/echo/problem.toml", "time_limit = 0.05\n");
    let server = site.serve("");
    let source = "#include <stdio.h>\nint main(void) {\nvolatile int first = getchar();\n\
                  while (first == '-') {}\nputs(\"hello\");\n}\n";
    let answer = server.visitor().judge(&json!({ "problem": "echo", "language": "c", "source": source }));
    let own = server.visitor().with("Origin", &server.operator.url);
    let signed_in = own.form("/teacher/sign-in", &format!("token={TOKEN}")).is(303);
    let teacher = own.with("Cookie", signed_in.header("Set-Cookie").split_once(';').unwrap().0);
    explain(&teacher, &answer, 1, "secret")
        .is(200)
        .says("Line 4 had run")
        .says("<tbody><tr><th scope=\"row\">4</th>")
        .says("<mark>while (first == '-') {}</mark>");
}

#[test]
fn the_version_that_was_judged_is_used_for_as_long_as_it_is_there() {
    let site = Site::new(None);
    let server = site.serve("");
    let source = "#include <stdio.h>\nint main(void) {\nchar *word = NULL, line[40];\nscanf(\"%s\", line);\n\
                  if (line[0] == '-') *(volatile char *)word = line[1];\nputs(line);\n}\n";
    let answer = server.visitor().judge(&json!({ "problem": "echo", "language": "c", "source": source }));
    explain(&server.operator, &answer, 1, "secret").is(200).says("-hush-hush").never_says("has changed");

    site.folder.write("problems/echo/secret.in", "-newer\n").write("problems/echo/secret.out", "-newer\n");
    assert_eq!(server.rejudge("problem=echo"), 1);
    server.all_done();
    explain(&server.operator, &answer, 1, "secret").is(200).says("-hush-hush").says("as it was then");
    explain(&server.operator, &answer, 2, "secret").is(200).says("-newer").never_says("has changed");
    drop(server);

    let server = site.serve("");
    explain(&server.operator, &answer, 1, "secret").is(409).says("no longer has that version");
    explain(&server.operator, &answer, 2, "secret").is(200).says("-newer");
}

#[test]
fn it_says_so_when_there_is_nothing_to_add() {
    let site = Site::new(None);
    let server = site.serve("");
    explain(&server.operator, &server.visitor().judge(&wrong()), 1, "sample").is(200).says("no more than its report");
}

#[test]
fn a_server_that_runs_no_programs_says_so() {
    let site = Site::new(Some(crate::postgres::database()));
    let server = site.serve("--jobs 0");
    let _worker = site.worker(|command| command);
    explain(&server.operator, &server.visitor().judge(&wrong()), 1, "sample").is(409).says("--jobs 0");
}

#[test]
fn a_claimed_explanation_is_dropped() {
    let site = Site::new(None);
    let server = site.serve("");
    // One that could not be read would get the submission refused.
    for explanation in [json!({ "message": "made-up", "line": 1 }), json!("made-up")] {
        let claim = json!({ "verdict": "AC", "explanation": explanation });
        let answer = server.visitor().judge(&claiming(python("print(0)"), &claim));
        assert_eq!(answer["agreement"]["kind"], "differs", "{answer}");
        server.visitor().again(&answer, "").is(200).never_says("made-up");
        server.operator.get(&format!("/teacher/submission?id={}", text(&answer["id"]))).is(200).never_says("made-up");
    }
}
