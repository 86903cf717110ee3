//! The teacher's pages.

use serde_json::json;

use crate::harness::{Site, TOKEN, text};
use crate::programs::{claiming, python, right, wasm, wrong};

on_both_databases!(the_class_is_shown_exported_and_rejudged);

fn the_class_is_shown_exported_and_rejudged(site: Site) {
    let server = site.serve("");
    let students = server.enrol("id,name\ns1,<i>Ada</i>\ns2,=1+1\ns3,Chloé\n");
    let first = students[0].judge(&right());
    students[0].judge(&wrong());
    let forged = students[1].judge(&claiming(python("print('<script>')"), &json!({ "verdict": "AC" })));

    let page =
        |path: &str| server.operator.get(&format!("/teacher/{path}")).is(200).never_says("<i>").never_says("<script>");
    assert!(
        page("").says("&lt;i&gt;Ada").says("Echo").header("Content-Security-Policy").starts_with("default-src 'none'")
    );
    page("submissions?disputed=true")
        .says(text(&forged["id"]))
        .says("claimed AC, found WA")
        .never_says(text(&first["id"]));
    page("submissions?student=s1&problem=echo").says(text(&first["id"])).never_says(text(&forged["id"]));
    page(&format!("submission?id={}", text(&forged["id"]))).says("print('&lt;script&gt;')").says("-hush-hush");
    page(&format!("submission?id={}", text(&first["id"]))).says("-hush-hush");
    page("submissions").says("&lt;/i&gt; <span class=\"quiet\">s1");
    page("roster");
    page("student?id=s1&action=remove");
    page("slips");
    let grades = |rows: &str| {
        let expected = format!("\u{feff}id,name,solved,disagreements,echo,slow\n{rows}s3,Chloé,0,0,,\n");
        assert_eq!(server.operator.get("/teacher/grades.csv").body, expected);
    };
    grades("s1,<i>Ada</i>,1,0,AC,\ns2,'=1+1,0,1,WA,\n");
    assert_eq!(server.operator.get("/teacher/submissions.csv").body.lines().count(), 4);

    site.folder.write("problems/echo/secret.out", "another\n");
    assert_eq!(students[0].judge(&right())["report"]["verdict"], "AC", "an edit takes effect only on reloading");
    assert_eq!(server.rejudge(""), 4);
    assert!(server.all_done().iter().all(|submission| submission["times_judged"] == 2));
    grades("s1,<i>Ada</i>,0,0,WA,\ns2,'=1+1,0,1,WA,\n");
    assert_eq!(students[0].again(&first, "").json()["receipt"]["verdict"], "WA");
    assert_eq!(server.rejudge(""), 0);
    assert_eq!(server.rejudge("problem=echo"), 4);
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
        for form in ["rejudge", "explain", "roster", "student", "undo", "slips", "sign-out"] {
            foreign.form(&format!("/teacher/{form}"), "").is(403);
        }
    }
    browser.with("Sec-Fetch-Site", "same-origin").form("/teacher/sign-out", "").is(303);
    browser.get("/teacher/").is(401);
}

#[test]
fn a_sign_in_sends_on_only_a_form_of_the_servers_own_pages() {
    let site = Site::new(None);
    let server = site.serve("");
    let from = |place: &str| server.visitor().with("Sec-Fetch-Site", place);
    from("same-origin").form("/teacher/override", "reason=typed").is(401).says("value=\"typed\"");
    from("same-site").form("/teacher/override", "reason=typed").is(401).never_says("typed");
    let sign_in = |page: &str| from("same-origin").form("/teacher/sign-in", &format!("token={TOKEN}&unsent={page}"));
    assert_eq!(sign_in("override").is(307).header("Location"), "./override");
    ["//other.example", "../api/v1/roster", "sign-in"].iter().for_each(|page| _ = sign_in(page).is(303));
}

#[test]
fn signing_in_leads_to_the_page_that_was_asked_for_and_to_no_other_site() {
    let site = Site::new(None);
    let server = site.serve("");
    let browser = server.visitor().with("Origin", &server.operator.url);
    browser.get("/teacher/submissions?problem=echo").is(401).says("value=\"submissions?problem=echo\"");
    let after = |next: &str| browser.form("/teacher/sign-in", &format!("token={TOKEN}&next={next}")).is(303);
    assert_eq!(after("submissions%3Fproblem%3Decho").header("Location"), "./submissions?problem=echo");
    for foreign in ["//other.example", "https://other.example", "..", "roster%3F%0D%0AA:b"] {
        assert_eq!(after(foreign).header("Location"), "./");
    }
}

#[test]
fn slips_have_the_address_of_the_site() {
    let site = Site::new(None);
    site.folder.write("problems/site.toml", "languages = ['wasm']");
    let server = site.start(&mut site.command("serve problems --port 0 --data data"));
    server.enrol("name\nAda\n");
    let on_slip = |address: &str| format!("class=\"address\">{address}<");
    let own = format!("{}/", server.operator.url);
    server.operator.get("/teacher/slips").says(&on_slip(&own)).says("only on this computer");
    let behind_proxy = server.operator.with("Referer", "https://school.example/cs/teacher/roster");
    behind_proxy.get("/teacher/slips").says(&on_slip("https://school.example/cs/")).never_says("only on this computer");
    drop(server);

    let server = site.serve("--allow-origin https://class.example");
    server.operator.get("/teacher/slips").says(&on_slip("https://class.example"));
    server.operator.form("/teacher/slips", "address=class.example/week-1").is(303);
    server.operator.get("/teacher/slips").says(&on_slip("class.example/week-1"));
}
