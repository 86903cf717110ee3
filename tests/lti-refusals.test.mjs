// What a launch or a registration is refused for, and which addresses the server will not call.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { succeed } from "./support/command.mjs";
import { startPlatform } from "./support/platform.mjs";
import { startProxy } from "./support/proxy.mjs";
import {
  eventually,
  LTI,
  launchWithoutCookies,
  learner,
  role,
  School,
  settled,
  shows,
  TEACHER,
} from "./support/school.mjs";

let browser;

before(async () => (browser = await launchWithoutCookies()));
after(() => browser.close());

const roster = async (school) => (await school.server.ask("roster")).students.map(({ name }) => name);

async function anotherPlatform(t) {
  const platform = await startPlatform();
  t.after(platform.stop);
  return platform;
}

/** Stops a launch at the platform's form. Gives the frame, that form's fields and the browser's secret. */
async function held(school, launch, platform) {
  const tab = await school.newTab();
  await tab.goto(
    (platform ?? school.platform).coursePage({ course: "Algorithms", isInTab: true, isHeld: true, ...launch }),
  );
  await tab.$eval("a", (link) => location.assign(link.href));
  const read = () => tab.$eval("input[name=id_token]", ({ form }) => Object.fromEntries(new FormData(form)));
  const fields = await eventually("the platform has answered", () => read().catch(() => false));
  await tab.goto(`${school.server.address}lti/launch`);
  const { nonce } = JSON.parse(Buffer.from(fields.state.split(".")[1], "base64url"));
  const { secret } = JSON.parse(await tab.evaluate((key) => localStorage.getItem(key), `wasmjudge:launch:${nonce}`));
  return { tab, fields, secret };
}

/** Posts a form from a page of the platform's site. */
async function post(school, tab, path, fields) {
  await tab.goto(school.platform.coursePage({ ...TEACHER, isInTab: true }));
  const send = (action, fields) => {
    const form = Object.assign(document.createElement("form"), { method: "post", action });
    for (const [name, value] of Object.entries(fields))
      form.append(Object.assign(document.createElement("input"), { name, value }));
    document.body.appendChild(form).submit();
  };
  await tab.evaluate(send, `${school.server.address}${path}`, fields);
  return settled(tab);
}

test("a token that is forged, out of date or meant for others is refused", async (t) => {
  const school = await School.connected(t, browser);
  const now = Math.floor(Date.now() / 1000);
  for (const [launch, expected] of [
    [{ forgery: "another key" }, /does not have the platform's signature/],
    [{ forgery: "none" }, /does not have the platform's signature/],
    [{ forgery: "HS256" }, /does not have the platform's signature/],
    [{ claims: { exp: now - 120 } }, /has expired/],
    [{ claims: { exp: null } }, /incomplete/],
    [{ claims: { iat: now + 86400 } }, /in the future/],
    [{ claims: { aud: "client-2", azp: null } }, /another tool/],
    [{ claims: { azp: "client-2" } }, /another tool/],
    [{ claims: { aud: ["client-1", "client-2"], azp: null } }, /another tool/],
    [{ claims: { iss: "https://platform.invalid" } }, /from another platform/],
    [{ claims: { nonce: "another" } }, /another login/],
    [{ claims: { sub: "" } }, /user's id must be/],
    [{ claims: { [`${LTI}deployment_id`]: "deployment-2" } }, /deployment-2 is not registered/],
    [{ claims: { [`${LTI}version`]: "1.1" } }, /not supported/],
    [{ claims: { [`${LTI}context`]: null } }, /not from a course/],
    [
      { roles: [role("institution/person#Instructor"), role("system/person#Administrator")] },
      /not a student, a teacher/,
    ],
    [{ isDeepLinking: true }, /Only the staff/],
    [{ custom: { wasmjudge_target: "surprise" } }, /made for another server/],
  ]) {
    assert.match(await school.refusal(learner("a", launch)), expected, JSON.stringify(launch));
  }
  assert.deepEqual(await roster(school), []);
  assert.equal(
    (await school.admit(learner("a", { claims: { aud: ["client-1", "client-2"] } }))).student.name,
    "Student a",
  );
});

test("a launch works once, and only in the browser that began it", async (t) => {
  const school = await School.connected(t, browser);
  const { tab, fields, secret } = await held(school, learner("a"));
  const elsewhere = await browser.createBrowserContext();
  t.after(() => elsewhere.close());
  const victim = await school.newTab(elsewhere);
  await shows(await post(school, victim, "lti/launch", fields), /began in another browser or tab/);
  await shows(await post(school, victim, "lti/enter", { ...fields, secret }), /came from another site/);
  await shows(await post(school, victim, "lti/launch", { ...fields, state: `${fields.state}a` }), /did not begin here/);

  const other = await anotherPlatform(t);
  await school.register(other);
  const nonce = JSON.parse(Buffer.from(fields.id_token.split(".")[1], "base64url")).nonce;
  const theirs = await held(school, learner("a", { claims: { nonce, iss: school.platform.address } }), other);
  await tab.bringToFront();
  await shows(
    await post(school, tab, "lti/launch", { ...fields, id_token: theirs.fields.id_token }),
    /platform's signature/,
  );
  assert.deepEqual(await roster(school), []);

  const enter = () =>
    fetch(`${school.server.address}lti/enter`, {
      method: "POST",
      headers: { "sec-fetch-site": "same-origin" },
      body: new URLSearchParams({ ...fields, secret }),
      redirect: "manual",
    });
  const answers = await Promise.all([enter(), enter()]);
  assert.deepEqual(answers.map(({ status }) => status).sort(), [303, 403]);
  await shows(await post(school, tab, "lti/launch", fields), /used already/);

  const address = new URL(answers.find(({ status }) => status === 303).headers.get("location"), answers[0].url).href;
  await victim.bringToFront();
  await victim.goto(address);
  await (await settled(victim)).sees("this link has been used or is too old", ".notices");
  await tab.bringToFront();
  await tab.goto(address);
  await (await settled(tab)).sees("Student a", "header");
  const body = JSON.stringify({ ticket: nonce, proof: secret });
  const again = await fetch(`${school.server.address}api/v1/launch`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body,
  });
  assert.equal((await again.json()).code, "launch_expired");

  school.server = await school.server.restart();
  await shows(await post(school, tab, "lti/launch", fields), /took too long/);
});

test("nobody comes in from a course that no teacher has connected", async (t) => {
  const school = await School.connected(t, browser);
  assert.match(await school.refusal(learner("a", { course: "Pottery" })), /not connected yet/);
  const outsider = await school.open({
    ...TEACHER,
    user: "t2",
    name: "Teacher Two",
    course: "Pottery",
    isDeepLinking: true,
  });
  const visit = await outsider.page.$eval("[name=visit]", (input) => input.value);
  for (const path of ["visit", "sign-in", "choose"]) {
    const body = new URLSearchParams({ visit, choice: "site" });
    const init = { method: "POST", headers: { "sec-fetch-site": "same-origin" }, body, redirect: "manual" };
    assert.match(
      await (await fetch(`${school.server.address}lti/${path}`, init)).text(),
      /not connected yet|Nobody can come in/,
    );
  }
  assert.deepEqual(await roster(school), []);
  assert.doesNotMatch(await school.teachersPage("staff"), /Teacher Two/);

  const id = await school.connect({ ...TEACHER, course: "Pottery" });
  const { token } = await school.admit(learner("a", { course: "Pottery" }));
  assert.equal((await school.server.ask("marks", { code: token })).out_of, 30);
  const insider = await school.open({ ...TEACHER, course: "Pottery" });
  const pages = await school.opened(() => insider.press("Open the teacher's pages"));
  await eventually("they are signed in", () => pages.page.$(".who").catch(() => false));
  await school.server.asTeacher("disconnect", { id });
  assert.equal((await pages.page.goto(`${school.server.address}teacher/`)).status(), 401);
  assert.equal((await school.server.ask("marks", { code: token })).code, "wrong_code");
});

test("a platform registers itself once, and only from the address that was invited", async (t) => {
  const [school, other] = await Promise.all([School.start(t, browser), anotherPlatform(t)]);
  const { platform } = school;
  const invitation = await school.invite(platform);
  const answerTo = async (address) => (await fetch(address)).text();
  assert.match(await answerTo(platform.registrationPage(`${invitation}0`)), /has been used, or has expired/);
  assert.match(await answerTo(other.registrationPage(invitation)), /not one of the platform's addresses/);
  assert.deepEqual((await platform.state()).requests, []);

  const configuration = await (await fetch(`${platform.address}/configuration`)).json();
  for (const [answer, expected] of [
    [[302, { location: `${other.address}/configuration` }, ""], /answered 302/],
    [[200, {}, " ".repeat(1 << 20)], /larger than/],
    [[200, {}, JSON.stringify({ ...configuration, issuer: other.address })], /not at the invited address/],
    [
      [200, {}, JSON.stringify({ ...configuration, registration_endpoint: `${other.address}/register` })],
      /not one of the platform's/,
    ],
  ]) {
    await platform.answer({ "/configuration": answer });
    assert.match(await answerTo(platform.registrationPage(invitation)), expected);
  }
  assert.deepEqual((await other.state()).requests, []);

  await platform.answer({});
  assert.match(await answerTo(platform.registrationPage(invitation)), /The platform is registered/);
  assert.match(await answerTo(platform.registrationPage(invitation)), /has been used, or has expired/);
});

test("scores go only to the platform's own origin, and follow no redirect", async (t) => {
  const [school, other] = await Promise.all([School.connected(t, browser), anotherPlatform(t)]);
  await school.platform.answer({
    "/columns/moved/scores": [307, { location: `${other.address}/columns/1/scores` }, ""],
  });
  await school.admit(learner("a", { column: "elsewhere", columnsAt: other.address }));
  await school.admit(learner("a", { column: "moved" }));
  const { student } = await school.admit(learner("a", { column: "sound" }));
  await school.override(student.id, "one", "3");
  await school.hasScore("sound", "a", "3/30");
  await eventually("both failures are listed", async () => {
    const page = await school.teachersPage();
    return page.includes("so it was not called") && page.includes("answered 307");
  });
  assert.deepEqual((await other.state()).requests, []);
});

test("the platform's keys are fetched again after it replaces them, but not for every unknown key", async (t) => {
  const school = await School.connected(t, browser);
  const fetches = async () => (await school.platform.state()).requests.filter((path) => path === "/keys").length;
  const { fields, secret } = await held(school, learner("a", { forgery: "another key", kid: "unknown" }));
  const init = {
    method: "POST",
    headers: { "sec-fetch-site": "same-origin" },
    body: new URLSearchParams({ ...fields, secret }),
  };
  const answers = await Promise.all(Array.from({ length: 30 }, () => fetch(`${school.server.address}lti/enter`, init)));
  assert.ok(answers.every(({ status }) => status === 403));
  assert.ok((await fetches()) < 10);

  await school.platform.replaceKeys();
  await eventually("the new key is taken", async () => !(await school.refusal(TEACHER)));
});

test("a platform on HTTPS is called only if its certificate is trusted", async (t) => {
  const school = await School.start(t, browser);
  const { platform } = school;
  const proxy = await startProxy(`${platform.address}/`);
  t.after(proxy.close);
  const configuration = await (await fetch(`${platform.address}/configuration`)).text();
  await platform.answer({
    "/configuration": [200, {}, configuration.replaceAll(`${platform.address}`, proxy.address.slice(0, -1))],
  });
  const address = platform.registrationPage(await school.invite(proxy), `${proxy.address}configuration`);
  assert.match(await (await fetch(address)).text(), /invalid peer certificate/);

  school.server = await school.server.restart({ env: { SSL_CERT_FILE: proxy.certificate } });
  assert.match(await (await fetch(address)).text(), /The platform is registered/);
});

test("a student's token and a registration address end on time", async (t) => {
  const school = await School.connected(t, browser);
  const [{ token }, invitation] = [await school.admit(learner("a")), await school.invite(school.platform)];
  const passHours = (hours) => {
    const sql = ["lti_tokens", "lti_invitations"].map(
      (table) => `UPDATE ${table} SET expires_at = expires_at - ${hours * 3_600_000};`,
    );
    const program = "import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])";
    return succeed("python3", ["-c", program, join(school.server.data, "wasmjudge.db"), sql.join("")]);
  };
  await passHours(23);
  assert.equal((await school.server.ask("marks", { code: token })).out_of, 30);
  await passHours(1);
  assert.equal((await school.server.ask("marks", { code: token })).code, "wrong_code");
  assert.ok((await school.teachersPage()).includes(invitation));
  await passHours(6 * 24);
  assert.match(await (await fetch(school.platform.registrationPage(invitation))).text(), /has expired/);
});
