//! Teachers and assistants with sign-ins of their own.

use std::collections::BTreeSet;

use crate::harness::{Client, Reply, Server, Site, TOKEN, text};
use crate::programs::{right, wrong};

on_both_databases!(
    a_code_signs_in_until_it_is_replaced_or_revoked,
    a_form_that_is_sent_twice_acts_once,
    changes_are_kept_with_who_made_them,
);

/// Every text of a page that stands between these two.
fn all_between<'a>(page: &'a Reply, before: &'a str, after: &'a str) -> impl Iterator<Item = String> + 'a {
    page.body.split(before).skip(1).map(move |rest| rest.split(after).next().unwrap().replace("&amp;", "&"))
}

fn hidden_field(page: &Reply, name: &str) -> String {
    format!("{name}={}", all_between(page, &format!("name=\"{name}\" value=\""), "\"").next().unwrap())
}

fn code_on(page: &Reply) -> String {
    all_between(page, "class=\"staff-code\">", "<").next().unwrap_or_else(|| panic!("no code is in {}", page.body))
}

fn try_to_sign_in(server: &Server, code: &str) -> Reply {
    server.visitor().with("Sec-Fetch-Site", "same-origin").form("/teacher/sign-in", &format!("token={code}"))
}

fn sign_in(server: &Server, code: &str) -> Client {
    let reply = try_to_sign_in(server, code).is(303);
    let cookie = reply.header("Set-Cookie").split(';').next().unwrap();
    server.visitor().with("Sec-Fetch-Site", "same-origin").with("Cookie", cookie)
}

/// A form as a browser would send it.
struct Form {
    path: String,
    fields: String,
}

impl Form {
    fn to_add(teacher: &Client, name: &str, role: &str) -> Self {
        let nonce = hidden_field(&teacher.get("/teacher/staff").is(200), "nonce");
        Self { path: "/teacher/staff".into(), fields: format!("{nonce}&name={name}&role={role}") }
    }

    /// That of the question behind the button with this label.
    fn behind(teacher: &Client, label: &str) -> Self {
        let list = teacher.get("/teacher/staff").is(200).says(label);
        let (before, _) = list.body.split_once(&format!("\" aria-label=\"{label}\"")).unwrap();
        let path = format!("/teacher/{}", before.rsplit('"').next().unwrap().replace("&amp;", "&"));
        let question = teacher.get(&path).is(200);
        Self { path, fields: ["nonce", "asked_with"].map(|name| hidden_field(&question, name)).join("&") }
    }

    fn sent_by(&self, teacher: &Client) -> Reply {
        teacher.form(&self.path, &self.fields)
    }
}

/// Gives their code.
fn add(teacher: &Client, name: &str, role: &str) -> String {
    code_on(&Form::to_add(teacher, name, role).sent_by(teacher).is(200))
}

fn press(teacher: &Client, label: &str) -> Reply {
    Form::behind(teacher, label).sent_by(teacher)
}

fn a_code_signs_in_until_it_is_replaced_or_revoked(site: Site) {
    let server = site.serve("");
    let first = add(&server.operator, "Sam", "assistant");
    server.operator.get("/teacher/staff").says("Sam").never_says(&first);
    drop(server);
    let server = site.serve("");
    let operator = sign_in(&server, TOKEN);
    let sam = sign_in(&server, &first.to_uppercase().replace('-', "+"));
    sam.get("/teacher/").is(200).says(">Sam<").says(">assistant<");

    press(&operator, "Make teacher: Sam").is(303);
    sam.get("/teacher/roster").is(200);
    press(&operator, "Make assistant: Sam").is(303);
    sam.get("/teacher/roster").is(403);

    let second = code_on(&press(&operator, "New code: Sam"));
    sam.get("/teacher/").is(401);
    try_to_sign_in(&server, &first).is(401);
    let sam = sign_in(&server, &second);

    press(&operator, "Revoke: Sam").is(303);
    sam.get("/teacher/").is(401);
    try_to_sign_in(&server, &second).is(401);
    press(&operator, "Restore: Sam").is(303);
    sam.get("/teacher/").is(401);
    sign_in(&server, &second).get("/teacher/").is(200);
    assert!(!server.process.log().contains(&second));
}

fn a_form_that_is_sent_twice_acts_once(site: Site) {
    let server = site.serve("");
    let at_once = |form: &Form, teacher: &Client| {
        let codes = std::thread::scope(|scope| {
            [(); 4].map(|()| scope.spawn(|| code_on(&form.sent_by(teacher).is(200)))).map(|sent| sent.join().unwrap())
        });
        assert_eq!(BTreeSet::from(codes.clone()).len(), 1);
        codes[0].clone()
    };
    let adding = Form::to_add(&server.operator, "Kim", "teacher");
    let kim = sign_in(&server, &at_once(&adding, &server.operator));
    kim.get("/teacher/staff").never_says("Kim (2)");

    // Replacing one's own code keeps this browser signed in.
    let (replacing, left_open) = (Form::behind(&kim, "New code: Kim"), Form::behind(&kim, "New code: Kim"));
    let code = at_once(&replacing, &kim);
    for old in [adding, left_open] {
        old.sent_by(&kim).says("has been replaced since").never_says("staff-code");
    }
    let history = sign_in(&server, &code).get("/teacher/history").is(200).body;
    assert_eq!(["Added Kim", "Gave Kim a new"].map(|change| history.matches(change).count()), [1, 1]);
}

fn changes_are_kept_with_who_made_them(site: Site) {
    let server = site.serve("");
    let [first, second] = [(); 2].map(|()| sign_in(&server, &add(&server.operator, "<i>Kim", "teacher")));
    let sent = server.enrol("id,name\ns1,Ada\n")[0].judge(&right());
    second.form("/teacher/student", "id=s1&action=new_code").is(303);
    first.form("/teacher/undo", "change=2").is(303);
    second.form("/teacher/rejudge", "problem=echo").is(303);
    server.all_done();
    second.form("/teacher/rejudge", &format!("id={}", text(&sent["id"]))).is(303);
    press(&first, "Revoke: &lt;i&gt;Kim (2)").is(303);

    let changes = first.get("/teacher/changes").never_says("<i>");
    let made_by: Vec<_> = all_between(&changes, "<span class=\"quiet\">", ",").collect();
    assert_eq!(made_by, ["&lt;i&gt;Kim", "&lt;i&gt;Kim (2)", "Operator"]);
    let history = first.get("/teacher/history").never_says("<i>").body;
    for (change, by) in [
        ("Added &lt;i&gt;Kim (2) as teacher", "Operator"),
        ("Rejudged the submissions to echo: 1", "&lt;i&gt;Kim (2)"),
        ("Rejudged a submission by Ada (s1) to echo", "&lt;i&gt;Kim (2)"),
        ("Revoked the sign-in of &lt;i&gt;Kim (2)", "&lt;i&gt;Kim"),
    ] {
        let row = history.split("<tr>").find(|row| row.contains(change));
        assert!(row.is_some_and(|row| row.contains(&format!(">{by}<"))), "{change} by {by} is not in {history}");
    }
}

#[test]
fn an_assistant_is_offered_only_what_they_may_use_and_sees_no_code() {
    let site = Site::new(None);
    site.folder
        .write("problems/site.toml", "[[sections]]\ntitle = 'Week 1'\nproblems = ['echo']\ndue = 2020-01-01T00:00:00Z");
    let server = site.serve("");
    let assistant = sign_in(&server, &add(&server.operator, "Sam", "assistant"));
    assert!(follow_every_link(&assistant, "wrong-code").contains("progress"));
    server.enrol("id,name,section\ns1,Ada,A\n")[0].judge(&wrong());
    let roster = server.operator.get("/api/v1/roster").json();
    let seen = follow_every_link(&assistant, text(&roster["students"][0]["code"]));
    for page in ["grades.csv", "submission?id=", "progress?problem=echo", "marks?student=s1", "history"] {
        assert!(seen.iter().any(|address| address.starts_with(page)), "{page} is not in {seen:?}");
    }

    for page in ["roster", "changes", "slips", "codes.csv", "student?id=s1&action=remove", "staff", "member"] {
        assistant.get(&format!("/teacher/{page}")).is(403).says("Only a teacher");
    }
    for form in ["rejudge", "extension", "roster", "undo", "slips", "student", "staff", "member"] {
        assistant.form(&format!("/teacher/{form}"), "id=s1&action=remove&change=1").is(403).says("Only a teacher");
    }
    assert_eq!(server.operator.get("/api/v1/roster").json(), roster);
}

/// Checks that no link or form is refused and that no page has `code`, and gives the links' addresses.
fn follow_every_link(staff: &Client, code: &str) -> BTreeSet<String> {
    let (mut waiting, mut seen) = (vec![String::from("./")], BTreeSet::new());
    while let Some(address) = waiting.pop() {
        let page = staff.get(&format!("/teacher/{}", address.trim_start_matches("./"))).never_says(code);
        assert_eq!(page.status, 200, "{address}");
        for form in all_between(&page, "method=\"post\" action=\"", "\"").filter(|form| form != "sign-out") {
            assert_ne!(staff.form(&format!("/teacher/{form}"), "").status, 403, "{form} on {address}");
        }
        let links = all_between(&page, "href=\"", "\"").filter(|link| !link.starts_with(['#']) && link != "../");
        waiting.extend(links.filter(|link| seen.insert(link.clone())));
    }
    seen
}

#[test]
fn each_kind_of_code_works_only_for_its_own_purpose() {
    let site = Site::new(None);
    let mut server = site.serve("");
    server.enrol("name\nAda\n");
    let roster = server.operator.get("/api/v1/roster").json();
    for refused in [text(&roster["students"][0]["code"]), "", "-"] {
        try_to_sign_in(&server, refused).is(401);
    }
    server.visitor().get("/teacher/enter?ticket=guess").is(401).says("has been used or has expired");

    let code = add(&server.operator, "Kim", "teacher");
    for teacher in [sign_in(&server, &code), server.student(&code), server.visitor().with("X-Auth-Token", &code)] {
        for path in ["/api/v1/roster", "/metrics", "/languages", "/api/v1/submissions"] {
            teacher.get(path).is(401);
        }
    }
    server.process.end_with(libc::SIGTERM);
    let stored = std::fs::read(site.folder.path("data/wasmjudge.db")).unwrap();
    let stored = String::from_utf8_lossy(&stored);
    assert!(stored.contains("Kim") && !stored.contains(&code) && !stored.contains(&code.replace('-', "")));
}

#[test]
fn a_faulty_name_and_locking_oneself_out_are_refused() {
    let site = Site::new(None);
    let server = site.serve("");
    let kim = sign_in(&server, &add(&server.operator, "Kim", "teacher"));
    for name in ["+", "a%0Ab", "a%00", "%E2%80%AEa", &"n".repeat(101)] {
        Form::to_add(&kim, name, "teacher").sent_by(&kim).is(422).says("one line of 1 to 100 letters");
    }
    for label in ["Revoke: Kim", "Make assistant: Kim"] {
        kim.get("/teacher/staff").never_says(label);
        Form::behind(&server.operator, label).sent_by(&kim).is(409).says("Another teacher can");
    }
    kim.get("/teacher/member?id=%00&action=revoke").is(404);
    sign_in(&server, &add(&kim, "Operator", "assistant")).get("/teacher/").says("Operator (2)");
}
