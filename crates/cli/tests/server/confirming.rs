//! Claims, receipts, and what a student may see.

use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use flate2::read::GzDecoder;
use serde_json::{Value, json};

use crate::harness::{Client, Site, text};
use crate::programs::{claiming, module, python, right, wrong};

on_both_databases!(
    a_claim_is_checked_field_by_field,
    a_receipt_holds_only_as_it_was_signed,
    an_offline_submission_counts_once,
    no_route_gives_away_secrets,
);

fn a_claim_is_checked_field_by_field(site: Site) {
    let server = site.serve("");
    let visitor = server.visitor();
    site.folder.write("right.wasm", module("", ""));
    let local = site.folder.run("test right.wasm --problem problems/echo --format json").exits(0).json();
    let answer = visitor.judge(&claiming(right(), &local));
    assert_eq!((&answer["state"], &answer["agrees"]), (&json!("done"), &json!(true)), "{answer}");
    assert_eq!((text(&answer["report"]["verdict"]), text(&answer["report"]["provenance"])), ("AC", "confirmed"));
    assert_eq!(visitor.again(&answer, "").is(200).json(), answer);

    let honest = visitor.judge(&wrong());
    assert_eq!(honest["agrees"], Value::Null);
    let forged: Value = serde_json::from_str(&honest["report"].to_string().replace("\"WA\"", "\"AC\"")).unwrap();
    let answer = visitor.judge(&claiming(wrong(), &forged));
    assert_eq!((&answer["agrees"], text(&answer["report"]["verdict"])), (&json!(false), "WA"));
    assert_eq!(
        answer["agreement"],
        json!({ "kind": "differs", "difference": "case sample verdict: claimed AC, found WA" })
    );

    let mut faster = local;
    faster["cases"][0]["fuel"] = 1.into();
    let answer = visitor.judge(&claiming(right(), &faster));
    assert!(text(&answer["agreement"]["difference"]).starts_with("case sample fuel: claimed 1,"), "{answer}");

    drop(server);
    site.folder.write("problems/echo/sample.out", "?ello\n");
    let answer = site.serve("").visitor().judge(&claiming(wrong(), &honest["report"]));
    assert_eq!((&answer["agrees"], text(&answer["agreement"]["kind"])), (&json!(false), "out_of_date"));
}

fn a_receipt_holds_only_as_it_was_signed(site: Site) {
    let server = site.serve("");
    let answer = server.enrol("id,name\ns1,Ada\n")[0].judge(&wrong());
    let key = server.visitor().get("/api/v1/key").is(200).body;
    drop(server);
    let (receipt, basis) = (&answer["receipt"], &answer["report"]["basis"]);
    assert_eq!((text(&receipt["student"]), text(&receipt["verdict"])), ("s1", "WA"));
    for name in ["source_sha256", "problem_sha256", "packs", "judging_version"] {
        assert!(!receipt[name].is_null() && receipt[name] == basis[name], "{name} in {receipt}");
    }
    let check = |file: &Value, key: &str| {
        site.folder.write("receipt.json", format!("{file:#}")).run(&format!("confirm receipt.json --key {key}"))
    };
    check(receipt, "data/receipt.pub").exits(0).says("is genuine").says("s1 got WA on echo");
    check(&answer, &key).exits(0);
    let zeros = json!("0".repeat(64));
    for (name, value) in
        [("verdict", json!("AC")), ("student", json!("s2")), ("source_sha256", zeros), ("bonus", json!(1))]
    {
        let mut edited = receipt.clone();
        edited[name] = value;
        check(&edited, &key).exits(1).says("not genuine");
    }
    check(receipt, include_str!("../fixtures/server/receipt.pub")).exits(1).says("another key");
}

fn an_offline_submission_counts_once(site: Site) {
    let server = site.serve("");
    let [ada, ben] = [0, 1].map(|n| server.enrol("name\nAda\nBen\n")[n].with("Idempotency-Key", "0123456789abcdef"));
    let ids = std::thread::scope(|scope| {
        [(); 8].map(|()| scope.spawn(|| ada.judge(&right()))).map(|sent| sent.join().unwrap())
    });
    assert!(ids.iter().all(|answer| answer["id"] == ids[0]["id"]));
    ada.submit(&wrong()).is(409).says("key_reused");
    assert_ne!(ben.judge(&right())["id"], ids[0]["id"]);
    assert_eq!(server.all_done().len(), 2);
}

#[test]
fn a_submission_may_have_several_files() {
    let site = Site::new(None);
    let server = site.serve("");
    let sent = |files: Value| json!({ "problem": "echo", "language": "python", "files": files });
    let project =
        sent(json!({ "main.py": "from lib.say import say\nsay()", "lib/say.py": "say = lambda: print(input())" }));
    let answer = server.visitor().judge(&project);
    assert_eq!(answer["report"]["verdict"], "AC", "{answer}");
    let page = |name: &str| server.operator.get(&format!("/teacher/{name}?id={}", text(&answer["id"]))).is(200);
    page("submission").says("lib/say.py").says("say = lambda");
    assert_eq!(page("source").says("lib/say.py").header("Content-Type"), "application/zip");
    site.folder.write("sent.json", claiming(project, &answer["report"]).to_string());
    site.folder.run("confirm sent.json --problem problems").exits(0).says("The claim agrees");

    let basis = |submission: &Value| server.visitor().judge(submission)["report"]["basis"].clone();
    assert_eq!(basis(&sent(json!({ "any name.py": "print(input())" }))), basis(&python("print(input())")));
    let unclear = &server.visitor().judge(&sent(json!({ "a.py": "", "b.py": "" })))["report"];
    assert!(unclear["verdict"] == "CE" && text(&unclear["diagnostics"]).contains("call that one main.py"), "{unclear}");
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

fn no_route_gives_away_secrets(site: Site) {
    site.folder.write("problems/echo/solutions/accepted/echo.py", "print(input())  # the-model-solution\n");
    site.folder.write("problems/site.toml", "languages = [\"wasm\"]\n");
    let server = site.start(&mut site.command("serve problems --port 0 --data data"));
    server.visitor().get("/").is(200).says("<html");
    let early = server.visitor().judge(&right());
    let [ada, ben]: [Client; 2] = server.enrol("id,name\ns1,Ada\ns2,Bennet\n").try_into().ok().unwrap();
    let bens = ben.judge(&json!({ "problem": "echo", "language": "wasm", "source": "bens+own+work+00" }));
    let run = server
        .operator
        .post("/submissions", r#"{"language_id": 44, "source_code": "bens+own+work+00"}"#)
        .is(201)
        .json();

    let own = ada.judge(&wrong());
    let staff = server.operator.get(&format!("/teacher/submission?id={}", text(&own["id"])));
    staff.is(200).says("?hush-hush");
    server.operator.get(&format!("/api/v1/submissions/{}/report", text(&own["id"]))).is(200).says("?hush-hush");

    let described = server.visitor().get("/api/v1/openapi.json").is(200).json();
    let mut paths: Vec<String> = described["paths"].as_object().unwrap().keys().cloned().collect();
    let pages = "- grades.csv submissions submissions.csv submission source roster slips codes.csv rejudge student";
    let pages = format!("{pages} changes undo receipt");
    paths.extend(pages.split(' ').map(|page| format!("/teacher/{}", page.trim_matches('-'))));
    for outside in ["wasmjudge.db", "receipt.key", "../problems/echo/secret.in"] {
        paths.extend(["/", "/../", "/%2e%2e/", "/..%2f"].map(|up| format!("{up}{outside}")));
    }
    paths.extend(["/problems/echo/secret.in", "/problems/echo/solutions/accepted/echo.py"].map(String::from));
    let key = site.folder.read("data/receipt.key");
    let secrets = ["hush-hush", "the-model-solution", "bens+own+work", "Bennet", "SQLite format", key.trim()];
    for client in [&ada, &server.visitor(), &server.student("aaaa-aaaa-aaaa-aaaa")] {
        for id in [&own["id"], &bens["id"], &early["id"], &run["token"]].map(text) {
            for path in &paths {
                let address = format!(
                    "{}?id={id}&ids={id}&tokens={id}&fields=*",
                    path.replace("{id}", id).replace("{token}", id)
                );
                for method in ["GET", "POST"] {
                    let reply = client.send(method, &address, b"").unwrap();
                    let is_guarded =
                        path.starts_with("/teacher") || path.starts_with("/submissions") || path.ends_with("roster");
                    assert!(!is_guarded || matches!(reply.status, 401 | 405), "{method} {address}: {}", reply.status);
                    // The sign-in page repeats the address that was asked for, to return to it.
                    let foreign = (id != own["id"] && !path.starts_with("/teacher")).then_some(id);
                    secrets.into_iter().chain(foreign).fold(reply, |reply, secret| reply.never_says(secret));
                }
            }
        }
    }
    ada.again(&bens, "").is(404);
    server.visitor().again(&own, "").is(401).says("code_needed");
    ada.get("/api/v1/submissions?student=s2").is(200).says(text(&own["id"])).never_says(text(&bens["id"]));

    let published = files_under(&site.folder.path("data/site")).into_iter().map(|path| {
        let (bytes, mut unpacked) = (std::fs::read(path).unwrap(), Vec::new());
        let is_packed = GzDecoder::new(&bytes[..]).read_to_end(&mut unpacked).is_ok();
        String::from_utf8_lossy(if is_packed { &unpacked } else { &bytes }).into_owned()
    });
    let published: String = published.collect();
    assert!(published.contains("hello\n"));
    assert!(secrets.iter().all(|secret| !published.contains(secret)));
}

#[test]
fn the_cause_of_a_system_error_is_for_the_teacher() {
    let site = Site::new(None);
    site.folder.write("problems/echo/problem.toml", "time_limit = 1\n[checker]\nsource = 'checker.py'\n");
    site.folder.write("problems/echo/checker.py", "raise ValueError('no valid text')\n");
    let server = site.serve("");
    let answer = server.visitor().judge(&right());
    assert_eq!((text(&answer["report"]["verdict"]), &answer["receipt"]), ("SE", &Value::Null));
    server.visitor().again(&answer, "").never_says("valid text");
    server.operator.get(&format!("/teacher/submission?id={}", text(&answer["id"]))).says("valid text");
}

#[test]
fn an_edit_reloads_the_problems_and_open_pages() {
    let site = Site::new(None);
    site.folder.write("problems/site.toml", "languages = [\"wasm\"]\n");
    let server = site.start(&mut site.command("serve problems --port 0 --data problems/state --watch"));
    let stream = server.visitor().open("GET", "/api/v1/reload", &[]).unwrap().into_body().into_reader();
    let mut events = BufReader::new(stream).lines().map(Result::unwrap);
    let mut edit = |path: &str, contents: &str, event: &str| {
        site.folder.write("edited", contents);
        std::fs::rename(site.folder.path("edited"), site.folder.path(path)).unwrap();
        assert!(events.any(|line| line == format!("event: {event}")));
        server.visitor().judge(&right())["report"]["verdict"].clone()
    };
    assert_eq!(edit("problems/echo/problem.toml", "time_limit = ", "failed"), "AC");
    assert_eq!(edit("problems/echo/problem.toml", "title = \"Parrot\"\ntime_limit = 1\n", "reload"), "AC");
    server.operator.get("/teacher/").says("Parrot");
    server.visitor().submit(&json!({ "problem": "echo", "language": "c", "source": "" })).is(422).says("only wasm");
    assert_eq!(edit("problems/echo/secret.out", "another\n", "reload"), "WA");
}

#[test]
fn the_server_has_the_libraries_of_the_site_and_names_a_crash() {
    let site = Site::new(None);
    site.folder.write("problems/site.toml", "libraries = [\"lib\"]").write("problems/lib/helper.py", "say = print");
    let (server, source) = (site.serve(""), "int *volatile nowhere;\nint main(void) { return *nowhere; }");
    assert_eq!(server.visitor().judge(&python("import helper\nhelper.say(input())"))["report"]["verdict"], "AC");
    let crashed = server.visitor().judge(&json!({ "problem": "echo", "language": "c", "source": source }));
    assert_eq!(crashed["report"]["cases"][0]["cause"]["kind"], "null_pointer", "{crashed}");
}
