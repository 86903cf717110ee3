// Launches, links and grades, with a platform that we did not write and with third-party cookies blocked.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { launch } from "./support/browsers.mjs";
import { binary, buildSite } from "./support/command.mjs";
import { serveFiles, temporaryFolder } from "./support/files.mjs";
import { startPlatform } from "./support/platform.mjs";
import { startPostgres } from "./support/postgres.mjs";
import { startProxy } from "./support/proxy.mjs";
import {
  eventually,
  follow,
  LTI,
  launchWithoutCookies,
  learner,
  role,
  School,
  settled,
  shows,
  siteFile,
  TEACHER,
} from "./support/school.mjs";
import { TOKEN } from "./support/server.mjs";
import { write } from "./support/student.mjs";

let browser;

before(async () => (browser = await launchWithoutCookies({}, ["--ignore-certificate-errors"])));
after(() => browser.close());

async function signIn(school, address) {
  const page = await school.newTab();
  await page.goto(`${address}teacher/`);
  const operator = await settled(page);
  await page.type("#token", TOKEN);
  await follow(operator, "button.primary");
  await follow(operator, "nav a[href=platforms]");
  return operator;
}

test("a teacher connects a course and links an assignment, and students' marks reach its gradebook", async (t) => {
  const school = await School.start(t, browser);
  const { server, platform } = school;
  assert.deepEqual(await (await fetch(`${server.address}lti/keys`)).json(), { keys: [] });
  assert.ok(!existsSync(join(server.data, "lti.key")));

  const operator = await signIn(school, server.address);
  await operator.page.type("#origins", platform.address);
  await follow(operator, "form[action=invite] button");
  await operator.audit("lti-invitation");
  const administrator = await school.newTab();
  await administrator.goto(platform.registrationPage((await operator.texts(".invitation"))[0]));
  await shows(await settled(administrator), /The platform is registered/);

  const teacher = await school.open({ ...TEACHER, isDeepLinking: true });
  await shows(teacher, /Nobody can come in from Algorithms/);
  const connecting = await school.opened(() => teacher.press("Connect it"));
  await shows(connecting, /opened by Teacher One/);
  await connecting.audit("lti-connect");
  await follow(connecting, "button.primary");
  await connecting.page.close();
  await teacher.page.page().bringToFront();
  await follow(teacher, "button");
  await shows(teacher, /Surprise week assignment, opens/);
  assert.ok(await teacher.page.$('[aria-label="Choose the total, in per cent: All problems"]'));
  await follow(teacher, 'button[value="section Week 1"]');
  const [{ items, claims }] = (await platform.state()).links;
  assert.deepEqual([items[0].title, items[0].lineItem.scoreMaximum], ["Week 1", 30]);
  assert.deepEqual(
    [
      claims.iss,
      claims.aud,
      claims[`${LTI}deployment_id`],
      claims["https://purl.imsglobal.org/spec/lti-dl/claim/data"],
    ],
    ["client-1", platform.address, "deployment-1", "data-1"],
  );

  const week = { custom: items[0].custom, column: "week", title: "Homework 1" };
  const framed = await school.open(learner("a", week));
  await framed.sees("Student a", "header");
  const keptCookies = () => {
    // biome-ignore lint/suspicious/noDocumentCookie: it shows that the browser refuses cookies here
    document.cookie = "test=1; SameSite=None; Secure";
    return document.cookie;
  };
  assert.equal(await framed.page.evaluate(keptCookies), "");
  await framed.until(() => location.hash === "#/section/Week%201");
  await framed.open("one");
  await framed.write("javascript", "console.log(1)");
  await framed.press("Submit");
  await framed.sees("Confirmed by the server", ".verdict");
  await school.hasScore("week", "a", "10/30");

  // The first student never opens this link, and still gets a score in its column.
  const problem = await school.link("problem one");
  assert.equal(problem.lineItem.scoreMaximum, 10);
  const inTab = await school.open(learner("b", { custom: problem.custom, column: "one", isInTab: true }));
  await inTab.until(() => location.hash === "#/problem/one");
  await inTab.write("javascript", "console.log(2)");
  await inTab.press("Submit");
  await school.hasScore("one", "b", "0/10");
  await school.hasScore("one", "a", "10/10");

  await platform.answer({ "/columns/week/scores": [500, {}, "<b>The disk is full</b>"] });
  await framed.page.page().bringToFront();
  await framed.open("two");
  await framed.write("javascript", "console.log(1)");
  await framed.press("Submit");
  await eventually("the failure is listed", async () => (await school.teachersPage()).includes("disk is full"));
  await operator.page.bringToFront();
  await operator.page.reload();
  assert.match((await operator.texts("#failures"))[0], /Student a.*Homework 1.*500.*<b>The disk is full/);
  await operator.audit("lti-platforms");
  assert.match(await school.teachersPage(""), /Grades that have not reached the course platform: 1\./);
  for (const [status, advice] of [
    [400, "still enrolled"],
    [404, "press Forget"],
  ]) {
    await platform.answer({ "/columns/week/scores": [status, {}, "[]"] });
    await eventually(`the page says "${advice}"`, async () => {
      await school.server.asTeacher("resend", { id: "" });
      await setTimeout(1500);
      return (await school.teachersPage()).includes(advice);
    });
  }
  await platform.answer({});
  await school.hasScore("week", "a", "30/30");

  const sent = (await platform.state()).scores.length;
  await follow(operator, ".columns button");
  await eventually("a column is sent again", async () => (await platform.state()).scores.length > sent);
  assert.equal((await platform.state()).too_early, 0);
});

async function changesReachTheGradebook(school) {
  const { platform, problems } = school;
  const [{ code, id }] = await school.server.enrol("ada");
  await school.submit(code, "one");
  const week = { custom: (await school.link("section Week 1")).custom, column: "week" };
  const { token, student } = await school.admit(
    learner("a", { ...week, custom: { ...week.custom, wasmjudge_username: "Ada" } }),
  );
  assert.equal(student.id, id);
  await school.hasScore("week", "a", "10/30");
  await school.admit(learner("a", { column: "total" }));
  await school.hasScore("total", "a", "10/30");

  await school.override(id, "two", "5");
  await school.hasScore("week", "a", "15/30");
  await school.override(id, "two", "7.5");
  await school.hasScore("week", "a", "17.5/30");
  assert.equal((await platform.state()).too_early, 0);

  write(problems, { "one/1.out": "2" });
  await school.server.rejudge("one");
  await school.hasScore("week", "a", "7.5/30");

  await platform.answer({ "/columns/week/scores": [503, {}, ""] });
  await school.submit(token, "one", 2);
  await eventually("the failure is listed", async () => (await school.teachersPage()).includes("503"));
  school.server = await school.server.restart({ meanwhile: () => platform.answer({}) });
  await school.hasScore("week", "a", "17.5/30");
  assert.equal((await school.server.ask("marks", { code: token })).total, 17.5);

  school.server = await school.server.restart({ meanwhile: () => write(problems, { "site.toml": siteFile(30) }) });
  await school.hasScore("week", "a", "37.5/50");
  write(problems, { "site.toml": siteFile(40).replace("Week 1", "First week") });
  await school.server.rejudge("two");
  await school.hasScore("week", "a", "47.5/60");
  await school.hasScore("total", "a", "47.5/60");

  const yesterday = new Date(Date.now() - 86_400_000).toISOString().replace(/\.\d+/, "");
  write(problems, { "site.toml": siteFile(40).replace("points =", `due = ${yesterday}\nlate_penalty = 50\npoints =`) });
  await school.server.rejudge("two");
  await school.hasScore("week", "a", "27.5/60");
  await school.server.asTeacher("extension", { student: id, assignment: "Week 1", days: 2 });
  await school.hasScore("week", "a", "47.5/60");

  const other = await school.admit(learner("b", week));
  await school.override(other.student.id, "one", "1");
  await school.hasScore("week", "b", "1/60");
  await school.override(other.student.id, "one", "");
  await school.hasScore("week", "b", "none/60");

  const [, platformId] = (await school.teachersPage()).match(/unregister\?id=([\w-]+)/);
  assert.equal((await school.server.asTeacher("unregister", { id: platformId })).status, 200);
  assert.equal((await school.server.ask("marks", { code: token })).code, "wrong_code");
  assert.equal((await school.server.ask("marks", { code })).total, 47.5);
  assert.match(await school.refusal(learner("a")), /No platform with the issuer/);
}

test("earlier work, overrides, rejudges and new points are sent, across restarts", async (t) => {
  await changesReachTheGradebook(await School.connected(t, browser));
});

test("they are sent from Postgres too, where a worker judges", async (t) => {
  const { url, stop } = await startPostgres();
  t.after(stop);
  const school = await School.connected(t, browser, "--database", url, "--jobs", "0");
  const worker = spawn(binary, ["worker", "--database", url, "--data", temporaryFolder()], { stdio: "ignore" });
  t.after(() => worker.kill("SIGKILL"));
  await changesReachTheGradebook(school);
});

test("staff get the teacher's pages in their role, and a student gets nothing of what is not open", async (t) => {
  const school = await School.connected(t, browser);
  const { custom } = await school.link("problem surprise");
  const admission = await school.admit(learner("a", { custom }));
  assert.deepEqual(
    [admission.problem, admission.section, admission.opens],
    [null, null, Date.UTC(2100, 0, 1, 9) / 1000],
  );
  assert.doesNotMatch(JSON.stringify([custom, admission]), /surprise/i);

  const roles = [role("membership#Instructor"), role("membership/Instructor#TeachingAssistant")];
  for (const [user, expected] of [
    [TEACHER, "teacher"],
    [{ user: "t2", name: "Assistant One", roles }, "assistant"],
  ]) {
    const staff = await school.open(user);
    assert.deepEqual(await staff.texts("td a"), ["View", "View"]);
    const pages = await school.opened(() => staff.press("Open the teacher's pages"));
    await eventually("they are signed in", () => pages.page.$(".who").catch(() => false));
    assert.deepEqual(await pages.texts(".signed-in span"), [user.name, expected]);
    const answer = await pages.page.goto(`${school.server.address}teacher/platforms`);
    assert.equal(answer.status(), expected === "teacher" ? 200 : 403);
  }
  const [, member] = (await school.teachersPage("staff")).match(/Assistant One.*?member\?id=([\w-]+)/s);
  await school.server.asTeacher(`member?id=${member}&action=revoke`, { nonce: crypto.randomUUID(), asked_with: "" });
  assert.match(await school.refusal({ user: "t2", roles }), /has been revoked/);

  await (await school.open({ ...TEACHER, isInTab: true })).audit("lti-staff");
  await (await school.open({ ...TEACHER, isInTab: true, isDeepLinking: true })).audit("lti-choices");
  assert.deepEqual(
    (await school.server.ask("roster")).students.map(({ name }) => name),
    ["Student a"],
  );
});

test("each of a platform's users is one student, and a teacher can put a match right", async (t) => {
  const school = await School.connected(t, browser);
  await school.server.ask("roster", { method: "POST", body: "id,name,email\ns1,Ada,ada@example.org\ns2,Ben,\n" });
  const numbered = (number) => ({ claims: { [`${LTI}lis`]: { person_sourcedid: number } } });
  const idOf = async (...args) => (await school.admit(...args)).student.id;
  assert.equal(await idOf(learner("a", { email: "ADA@example.org" })), "s1");
  assert.equal(await idOf(learner("a", numbered("s2"))), "s1");
  const impostor = await school.admit(learner("b", { email: "ada@example.org", ...numbered("s1") }));
  assert.match(impostor.student.id, /^lti-/);
  assert.equal(await idOf(learner("c", numbered("s3"))), "s3");

  const unnamed = (user) => learner(user, { name: null, custom: { wasmjudge_username: "$User.username" } });
  const [first, again, second] = await Promise.all(["d", "d", "e"].map((user) => idOf(unnamed(user))));
  assert.ok(first === again && first !== second);
  const other = await startPlatform();
  t.after(other.stop);
  await school.register(other);
  await school.connect(TEACHER, other);
  assert.match(await idOf(learner("a", { email: "ada@example.org" }), other), /^lti-/);

  const operator = await signIn(school, school.server.address);
  await follow(operator, "a[href=accounts]");
  await operator.audit("lti-accounts");
  assert.equal((await school.server.asTeacher("account", { id: impostor.student.id, student: "s1" })).status, 422);
  await follow(operator, `a[href="account?id=${impostor.student.id}"]`);
  await operator.page.$eval("#student", (input) => (input.value = "s2"));
  await follow(operator, "button.primary");
  assert.equal((await school.server.ask("marks", { code: impostor.token })).code, "wrong_code");
  const { token, student } = await school.admit(learner("b"));
  assert.equal(student.id, "s2");

  await school.server.asTeacher("student", { id: "s2", action: "remove" });
  assert.equal((await school.server.ask("marks", { code: token })).code, "wrong_code");
  assert.match(await school.refusal(learner("b")), /taken off this class's roster/);
});

test("a platform is registered by hand, for a server under a path of a proxy", async (t) => {
  const school = await School.start(t, browser);
  const { platform } = school;
  const proxy = await startProxy(school.server.address);
  t.after(proxy.close);
  const address = proxy.address.replace("localhost", "127.0.0.1");
  const operator = await signIn(school, address);
  await follow(operator, "a[href=platform]");
  const canvas = JSON.parse((await operator.texts("#canvas"))[0]);
  assert.equal(canvas.oidc_initiation_url, `${address}lti/login`);
  const tool = {
    initiate_login_uri: canvas.oidc_initiation_url,
    redirect_uris: [canvas.target_link_uri],
    jwks_uri: canvas.public_jwk_url,
  };
  const headers = { authorization: "Bearer registration-token", "content-type": "application/json" };
  await fetch(`${platform.address}/register`, { method: "POST", headers, body: JSON.stringify(tool) });

  const fields = {
    origins: platform.address,
    issuer: platform.address,
    client_id: "client-1",
    login_url: `${platform.address}/authorize`,
    token_url: `${platform.address}/token`,
    keys_url: "http://platform.invalid/keys",
  };
  for (const [name, value] of Object.entries(fields)) await operator.page.type(`#${name}`, value);
  await follow(operator, "button.primary");
  await shows(operator, /must start with https/);
  await operator.audit("lti-by-hand");
  await operator.page.$eval("#keys_url", (input, value) => (input.value = value), `${platform.address}/keys`);
  await follow(operator, "button.primary");
  await school.connect(TEACHER);
  const student = await school.open(learner("a"));
  await student.sees("Student a", "header");
  assert.ok(student.page.url().startsWith(address));
});

test("a launch removes its own secret, and those that have expired", async (t) => {
  const school = await School.connected(t, browser);
  const { page } = await school.open(TEACHER);
  const secrets = () => page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes(":launch:")));
  const [expired, ...current] = await secrets();
  assert.equal(current.length, 1);
  await page.evaluate((key) => localStorage.setItem(key, JSON.stringify({ until: Date.now() })), expired);
  await (await school.open(learner("a"))).sees("Student a", "header");
  assert.deepEqual(await secrets(), current);
});

test("a launch does not depend on the session storage that it began with", async (t) => {
  const school = await School.connected(t, browser);
  const tab = await school.newTab();
  // A frame that lands in another process may get a copy from before the launch.
  await tab.evaluateOnNewDocument(() => location.pathname.startsWith("/lti/") && sessionStorage.clear());
  await tab.goto(school.platform.coursePage({ course: "Algorithms", isInTab: true, ...learner("a") }));
  await Promise.all([tab.waitForNavigation(), tab.$eval("a", (link) => location.assign(link.href))]);
  assert.deepEqual(await (await settled(tab)).texts(".account"), ["Student a"]);
});

for (const [how, args] of [
  ["from the back/forward cache", []],
  ["by loading it again", ["--disable-features=BackForwardCache"]],
]) {
  test(`whoever brings a launched page back ${how} is not signed in, and the work is kept`, async (t) => {
    const own = await launchWithoutCookies({}, args);
    t.after(() => own.close());
    const school = await School.connected(t, browser);
    const tab = await school.newTab(own);
    const launchIn = async (launch) => {
      await tab.goto(school.platform.coursePage({ course: "Algorithms", isInTab: true, ...launch }));
      await Promise.all([tab.waitForNavigation(), tab.$eval("a", (link) => location.assign(link.href))]);
      return settled(tab);
    };
    const leaveAndReturn = async () => {
      await tab.goto(school.platform.coursePage({ ...TEACHER, isInTab: true }));
      await tab.goBack();
    };
    const student = await launchIn(learner("a"));
    await student.open("one");
    await student.write("javascript", "// by a");
    await student.reload();
    await student.sees("Student a", "header");
    await leaveAndReturn();
    await student.sees("You were signed out when you left", ".notices");
    await student.until(() => !/Student a|by a/.test(document.body.textContent));
    await student.reload();
    assert.deepEqual(await student.texts(".account"), ["Sign in"]);
    await (await launchIn(learner("a"))).open("one");
    await student.sees("// by a", ".cm-content");

    const teacher = await launchIn(TEACHER);
    await leaveAndReturn();
    // A browser that did not keep the page would have to post its form again, which the server refuses.
    await eventually("the visit's secret is gone", async () => !(await teacher.page.$("[name=visit]")));
  });
}

test("a frame that may store nothing offers a new tab", async (t) => {
  const school = await School.connected(t, browser);
  const blocked = { [`${new URL(school.server.address).origin},http://localhost:*`]: { setting: 2 } };
  const strict = await launchWithoutCookies(blocked, ["--disable-features=ThirdPartyStoragePartitioning"]);
  t.after(() => strict.close());
  const context = strict.defaultBrowserContext();
  const framed = await settled(await school.frame(learner("a"), school.platform, context));
  const inTab = await school.opened(() => framed.press("Open in a new tab"), context);
  await inTab.sees("Student a", "header");
});

test("a launch leads to a site on another host", async (t) => {
  const site = temporaryFolder();
  const host = await serveFiles(site);
  t.after(host.close);
  const school = await School.connected(t, browser, "--no-site", "--allow-origin", new URL(host.address).origin);
  await buildSite(school.problems, site, "--server", school.server.address);
  await school.server.asTeacher("slips", { address: host.address });
  const student = await school.open(learner("a", { custom: (await school.link("problem two")).custom }));
  await student.sees("Student a", "header");
  await student.until((address) => location.href === `${address}#/problem/two`, host.address);
});

test("Firefox launches in a frame too", async (t) => {
  const school = await School.connected(t, browser);
  const firefox = await launch("firefox", { extraPrefsFirefox: { "network.cookie.cookieBehavior": 5 } });
  t.after(() => firefox.close());
  const student = await settled(await school.frame(learner("a"), school.platform, firefox));
  await student.sees("Student a", "header");
});
