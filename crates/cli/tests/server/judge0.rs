//! Judge0's API, by hand and through Judge0's own client.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use crate::harness::{Site, TOKEN, text};
use crate::programs::module;
use crate::support::{Run, repository};

on_both_databases!(
    its_own_client_runs_submissions_and_a_batch,
    it_answers_as_judge0_does,
    it_builds_runs_and_counts_as_judge0_does
);

/// The folder into which pip has put the client.
static CLIENT: LazyLock<PathBuf> = LazyLock::new(|| {
    let requirements = repository("crates/cli/tests/fixtures/server/requirements.txt");
    let name = format!("judge0-{:.12}", wasmjudge_core::Digest::of(&std::fs::read(&requirements).unwrap()));
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    if !folder.exists() {
        let partial = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let mut pip = Command::new("python3");
        pip.args(["-m", "pip", "install", "--quiet", "--no-compile", "--requirement"]).arg(requirements);
        Run::of(pip.arg("--target").arg(partial.path())).exits(0);
        _ = std::fs::rename(partial.path(), &folder);
    }
    folder
});

fn its_own_client_runs_submissions_and_a_batch(site: Site) {
    let server = site.serve("");
    let mut python = Command::new("python3");
    python.arg(repository("crates/cli/tests/fixtures/server/judge0_client.py")).args([&server.operator.url, TOKEN]);
    Run::of(python.env("PYTHONPATH", &*CLIENT).env("no_proxy", "*")).exits(0).says("all as expected");
}

fn it_answers_as_judge0_does(site: Site) {
    let server = site.serve("");
    let client = &server.operator;
    server.visitor().get("/languages").is(401);
    server.student(TOKEN).get("/statuses").is(200).says("Runtime Error (NZEC)");
    let order = |body: &str| {
        let source = STANDARD.encode(module("", body));
        json!({ "language_id": 44, "source_code": source, "cpu_time_limit": "0.01" })
    };
    let run = |order: &Value| client.post("/submissions?wait=true&base64_encoded=true", order.to_string());
    for (body, status) in [
        ("", 3),
        ("(loop (br 0))", 5),
        ("(drop (i32.load (i32.const -1)))", 7),
        ("(drop (i32.div_u (i32.const 1) (i32.load (i32.const 16))))", 9),
        ("unreachable", 10),
    ] {
        assert_eq!(run(&order(body)).is(201).json()["status"]["id"], status, "{body}");
    }

    let mut bytes = order("");
    bytes["stdin"] = "/g\n==\n".into();
    let token = text(&run(&bytes).json()["token"]).to_owned();
    client.get(&format!("/submissions/{token}")).is(400).says("base64_encoded=true");
    let chosen = client.get(&format!("/submissions/{token}?base64_encoded=true&fields=stdout,status_id")).is(200);
    assert_eq!(chosen.json(), json!({ "stdout": "/g==", "status_id": 3 }));
    client.get(&format!("/submissions/{token}?fields=stdout,colour")).is(400).says("colour");
    client.get(&format!("/api/v1/submissions/{token}")).is(404);
    let batch = client.get(&format!("/submissions/batch?tokens={token},unknown&fields=token")).json();
    assert_eq!(batch, json!({ "submissions": [{ "token": token }, null] }));

    for (name, value) in [
        ("callback_url", json!("https://class.example/done")),
        ("enable_network", json!(true)),
        ("redirect_stderr_to_stdout", json!(true)),
        ("language_id", json!(60)),
        ("source_code", json!(null)),
        ("cpu_time_limit", json!(1000)),
        ("compiler_options", json!("-O2")),
        ("additional_files", json!("AAAA")),
    ] {
        let mut faulty = order("");
        faulty[name] = value;
        assert_eq!(run(&faulty).is(422).json().as_object().unwrap().keys().collect::<Vec<_>>(), [name]);
    }
    let mixed = json!({ "submissions": [order(""), {}] }).to_string();
    let answers = client.post("/submissions/batch?base64_encoded=true", mixed).is(201).json();
    assert!(answers[0]["token"].is_string() && answers[1]["source_code"][0] == "can't be blank", "{answers}");
    client.post("/submissions/batch", json!({ "submissions": vec![order(""); 21] }).to_string()).is(400);
    let plain = client.form("/submissions/?wait=true", "language_id=71&source_code=print(6*7)").is(201).json();
    assert_eq!((text(&plain["stdout"]), text(&plain["status"]["description"])), ("42\n", "Accepted"));
    assert!(plain["time"].is_string() && plain["memory"].is_u64(), "{plain}");
}

fn zipped(files: &[(&str, &str)]) -> String {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(contents.as_bytes()).unwrap();
    }
    STANDARD.encode(zip.finish().unwrap().into_inner())
}

#[test]
fn java_brings_the_classes_that_it_names() {
    let site = Site::new(None);
    let server = site.serve("");
    let files = zipped(&[("Half.java", "class Half { static int OF_TEN = 5; }"), ("Unused.java", "not Java")]);
    let source = "class Main { public static void main(String[] args) { System.out.print(Half.OF_TEN); } }";
    let order = json!({ "language_id": 62, "source_code": source, "additional_files": files });
    let result = server.operator.post("/submissions?wait=true", order.to_string()).is(201).json();
    assert_eq!((&result["status"]["id"], &result["stdout"]), (&json!(3), &json!("5")), "{result}");
}

fn it_builds_runs_and_counts_as_judge0_does(site: Site) {
    let server = site.serve("");
    let client = &server.operator;
    let files = zipped(&[
        ("included.c", "int one(void) { return 1; }"),
        ("named.c", "int two(void) { return 2; }"),
        ("unused.c", "not C"),
        ("unused.py", "not Python at all"),
        ("used.py", "THREE = 3"),
    ]);
    let in_c = "#include \"included.c\"\nint two(void);\nint main(void) { return one() + two() - 3; }";
    let mut linked = json!({ "language_id": 104, "source_code": in_c, "additional_files": files });
    linked["compiler_options"] = "-m64 named.c".into();
    for (order, status) in [
        (json!({ "language_id": 100, "source_code": "print(1)", "expected_output": "" }), 4),
        (json!({ "language_id": 100, "source_code": "pass", "expected_output": "" }), 3),
        (json!({ "language_id": 109, "source_code": "print(1)", "cpu_time_limit": 0, "max_file_size": 0 }), 3),
        (json!({ "language_id": 100, "source_code": "import used", "additional_files": files }), 3),
        (linked, 3),
    ] {
        let result = client.post("/submissions?wait=true", order.to_string()).is(201).json();
        assert_eq!(result["status"]["id"], status, "{order} {result}");
    }

    let page = client.get("/submissions?per_page=2&page=3&fields=status_id").is(200).json();
    let meta = json!({ "current_page": 3, "next_page": null, "prev_page": 2, "total_pages": 3, "total_count": 5 });
    assert_eq!(page, json!({ "submissions": [{ "status_id": 4 }], "meta": meta }));
    client.get("/submissions?page=0").is(400);
    let counts = client.get("/statistics").is(200).json();
    assert_eq!(counts["statuses"][0], json!({ "status": { "id": 3, "name": "Accepted" }, "count": 4 }));
    assert_eq!((&counts["languages"][0]["language"]["id"], &counts["submissions"]["total"]), (&json!(100), &json!(5)));
    assert!(counts["database"]["size_in_bytes"].as_u64() > Some(0), "{counts}");
    let queue = &client.get("/workers").is(200).json()[0];
    assert!(queue["size"] == 0 && queue["idle"].as_u64() > Some(0), "{queue}");
    client.get("/version").is(200).says("1.13.1");
    client.get("/system_info").is(200).says(std::env::consts::ARCH);
    for path in ["/submissions", "/statistics", "/workers", "/system_info"] {
        server.visitor().get(path).is(401);
    }
}
