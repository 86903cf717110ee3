//! The teacher's pages.

use serde_json::json;

use crate::harness::{Site, TOKEN, text};
use crate::programs::{claiming, python, right, wasm, wrong};

on_both_databases!(the_class_is_shown_exported_and_rejudged, codes_are_handed_out_and_taken_back);

fn the_class_is_shown_exported_and_rejudged(site: Site) {
    let server = site.serve("");
    let students = server.enrol("id,name\ns1,<i>Ada</i>\ns2,=1+1\ns3,Chloé\n");
    let first = students[0].judge(&right());
    students[0].judge(&wrong());
    let forged = students[1].judge(&claiming(python("print('<script>')"), &json!({ "verdict": "AC" })));

    let page =
        |path: &str| server.operator.get(&format!("/teacher/{path}")).is(200).never_says("<i>").never_says("<script");
    assert!(
        page("").says("&lt;i&gt;Ada").says("Echo").header("Content-Security-Policy").starts_with("default-src 'none'")
    );
    page("submissions?disputed=true")
        .says(text(&forged["id"]))
        .says("claimed AC, found WA")
        .never_says(text(&first["id"]));
    page("submissions?student=s1&problem=echo").says(text(&first["id"])).never_says(text(&forged["id"]));
    page(&format!("submission?id={}", text(&forged["id"]))).says("print('&lt;script&gt;')").says("-hush-hush");
    page("roster");
    page("slips");
    let grades = |rows: &str| {
        let expected = format!("\u{feff}id,name,solved,disagreements,echo,slow\n{rows}s3,Chloé,0,0,,\n");
        assert_eq!(server.operator.get("/teacher/grades.csv").body, expected);
    };
    grades("s1,<i>Ada</i>,1,0,AC,\ns2,'=1+1,0,1,WA,\n");
    assert_eq!(server.operator.get("/teacher/submissions.csv").body.lines().count(), 4);

    site.folder.write("problems/echo/secret.out", "another\n");
    assert_eq!(students[0].judge(&right())["report"]["verdict"], "AC", "an edit takes effect only on reloading");
    assert_eq!(server.operator.form("/teacher/rejudge", "").is(303).header("Location"), "./?rejudging=4");
    assert!(server.all_done().iter().all(|submission| submission["times_judged"] == 2));
    grades("s1,<i>Ada</i>,0,0,WA,\ns2,'=1+1,0,1,WA,\n");
    assert_eq!(students[0].again(&first, "").json()["receipt"]["verdict"], "WA");
    assert_eq!(server.operator.form("/teacher/rejudge", "").header("Location"), "./?rejudging=0");
    assert_eq!(server.operator.form("/teacher/rejudge", "problem=echo").header("Location"), "./?rejudging=4");
    site.folder.write("problems/echo/problem.toml", "title = ");
    server.operator.form("/teacher/rejudge", "").is(422).says("problem.toml");
}

fn codes_are_handed_out_and_taken_back(site: Site) {
    let server = site.serve("");
    assert_eq!(server.visitor().get("/api/v1/session").json(), json!({ "needs_code": false, "student": null }));
    let upload = "--b\r\nContent-Disposition: form-data; name=\"file\"; filename=\"a.csv\"\r\n\r\n\
                  id,name\ns1,Ada\n\r\n--b--\r\n";
    server.operator.with("Content-Type", "multipart/form-data; boundary=b").post("/teacher/roster", upload).is(303);
    let code = || server.operator.get("/teacher/codes.csv").body.trim().rsplit(',').next().unwrap().to_owned();
    let first = code();
    let ada = server.student(&first.to_uppercase().replace('-', " "));
    ada.judge(&right());
    server.visitor().submit(&right()).is(401).says("code_needed");

    server.enrol("id,name\nS1,Ada L\n");
    let session = json!({ "needs_code": true, "student": { "id": "s1", "name": "Ada L" } });
    assert_eq!(ada.get("/api/v1/session").json(), session);
    server.operator.form("/teacher/student", "id=s1&action=new_code").is(303);
    ada.get("/api/v1/session").is(401).says("wrong_code");
    let ada = server.student(&code());
    ada.get("/api/v1/submissions").says("\"AC\"");
    server.operator.form("/teacher/student", "id=s1&action=remove").is(303);
    ada.submit(&right()).is(401);
    server.visitor().submit(&right()).is(401);
    server.operator.get("/teacher/grades.csv").says("s1,Ada L,1,0,AC");
}

#[test]
fn the_best_score_is_the_grade() {
    let site = Site::new(None);
    let group = |name, points| format!("[[groups]]\nname = \"{name}\"\ncases = [\"{name}\"]\npoints = {points}\n");
    site.folder
        .write("problems/echo/problem.toml", format!("time_limit = 1\n{}{}", group("open", 40), group("secret", 60)));
    site.folder.write("problems/echo/open.in", "?\n").write("problems/echo/open.out", "?\n");
    let server = site.serve("");
    let ada = &server.enrol("name\nAda\n")[0];
    let receipt = ada.judge(&wrong())["receipt"].to_string();
    ada.judge(&wasm("echo", b"junk"));
    server.operator.get("/teacher/grades.csv").says("echo,echo score,slow\nAda,Ada,0,0,WA,40,\n");
    assert!(receipt.contains(":40.0,"), "{receipt}");
    site.folder.write("as-javascript-saves-it.json", receipt.replace(":40.0,", ":40,"));
    site.folder.run("confirm as-javascript-saves-it.json --key data/receipt.pub").exits(0).says("WA and 40 points");
}

#[test]
fn a_session_works_only_from_the_servers_own_pages() {
    let site = Site::new(None);
    let server = site.serve("");
    let (browser, own) = (server.visitor(), server.operator.url.as_str());
    browser.get("/teacher/").is(401).says("Sign in");
    browser.with("Origin", own).form("/teacher/sign-in", "token=guess").is(401);
    browser.with("Origin", "https://other.example").form("/teacher/sign-in", &format!("token={TOKEN}")).is(403);
    let signed_in = browser.with("Origin", own).form("/teacher/sign-in", &format!("token={TOKEN}")).is(303);
    let (cookie, attributes) = signed_in.header("Set-Cookie").split_once("; ").unwrap();
    assert_eq!(attributes, "HttpOnly; SameSite=Strict");
    let browser = browser.with("Cookie", cookie);
    browser.get("/teacher/").is(200);
    browser.get("/api/v1/roster").is(401);
    for foreign in
        [browser.clone(), browser.with("Origin", "http://127.0.0.1:1"), browser.with("Sec-Fetch-Site", "same-site")]
    {
        for form in ["rejudge", "roster", "student", "sign-out"] {
            foreign.form(&format!("/teacher/{form}"), "").is(403);
        }
    }
    browser.with("Sec-Fetch-Site", "same-origin").form("/teacher/sign-out", "").is(303);
    browser.get("/teacher/").is(401);
}

#[test]
fn a_roster_is_read_as_spreadsheets_save_it() {
    let site = Site::new(None);
    let server = site.serve("");
    let import = |file: &[u8]| server.operator.post("/api/v1/roster", file);
    let clean =
        import("id,name\n007,Ada Byron\n12,Chloé Roy\n".as_bytes()).is(200).says("\"007\"").says("Chloé Roy").json();
    let utf16: Vec<_> =
        "\u{feff}id\tname\r\n007\tAda Byron\r\n12\tChloé Roy\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [
        "\u{feff}ID,Name\r\n007,Ada Byron\r\n\r\n12,Chloé Roy\r\n,\r\n".as_bytes(),
        "sep=;\nid;name\r007;\"Ada Byron\"\r 12 ; Chloé\u{a0} Roy".as_bytes(),
        "Class list,,\nName,,\n\nLast name,First name,Student ID\nByron,Ada,007\nRoy,Chloé,12\n".as_bytes(),
        "Name,Email address,ID number,\nAda Byron,a@example.org,007,\nChloé Roy,c@example.org,12,\n".as_bytes(),
        &utf16,
    ] {
        assert_eq!(import(file).json(), clean, "{}", String::from_utf8_lossy(file));
    }
    for (file, cause) in [
        (&b"id,name\n1,Chlo\xE9\n"[..], "CSV UTF-8"),
        (b"PK\x03\x04", "workbook"),
        (b"1,Ada\n2,Ben\n", "column titles"),
        (b"id,name\n", "no students"),
        (b"id,name\n1,Ada\n1,Ben\n", "Lines 2 and 3"),
        (b"id,name\r\n1,Ada\r\n\r\n,Ben\r\n", "Line 4 has no id"),
        (b"id,name\n1,Byron, Ada\n", "Line 2 has more cells"),
        (b"id,name\n1,\"Ada\n2,Ben\n", "quotation mark"),
        (b"id,name\n1.23E+11,Ada\n", "rounded"),
    ] {
        import(file).is(422).says(cause);
    }
    assert_eq!(server.operator.get("/api/v1/roster").json(), clean);
}
