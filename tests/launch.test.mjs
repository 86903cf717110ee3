// The page's side of a launch from a course platform: in a tab, in a frame, and in a frame that may store nothing.

import assert from "node:assert/strict";
import { createServer, request } from "node:http";
import { json } from "node:stream/consumers";
import { after, before, test } from "node:test";
import { launch } from "./support/browsers.mjs";
import { serveFiles, temporaryFolder } from "./support/files.mjs";
import { serveProblems } from "./support/server.mjs";
import { course, Student, write } from "./support/student.mjs";

const MANY = Array.from({ length: 20 }, (_, index) => `more-${index}`);
const FILES = {
  "site.toml": `languages = ["javascript"]
    [[sections]]
    title = "Week 1"
    problems = ${JSON.stringify(["p", ...MANY])}
    [[sections]]
    title = "Week 2 / 100%"
    problems = ["q"]`,
};
for (const id of ["p", "q", ...MANY]) Object.assign(FILES, { [`${id}/1.in`]: "", [`${id}/1.out`]: "1" });
let browser;

before(async () => (browser = await launch("chromium")));
after(() => browser.close());

/** A server behind a proxy that answers for tickets itself, with a student's personal code as the token. */
async function startClass(t) {
  const problems = course([], FILES);
  const server = await serveProblems(problems);
  t.after(server.stop);
  const [one, two] = await server.enrol("Student One", "Student Two");
  const [tickets, trouble] = [new Map(), { isDown: false }];
  const proxy = createServer(async (incoming, outgoing) => {
    const { url, method, headers } = incoming;
    if (url !== "/api/v1/launch") {
      const pass = (answer) => answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers));
      return incoming.pipe(
        request(new URL(url, server.address), { method, headers }, pass).on("error", () => outgoing.destroy()),
      );
    }
    if (trouble.isDown) return outgoing.writeHead(502).end();
    const { ticket } = await json(incoming);
    const admission = tickets.get(ticket);
    tickets.delete(ticket);
    outgoing.writeHead(admission ? 200 : 401).end(JSON.stringify(admission ?? { code: "launch_expired" }));
  });
  await new Promise((resolve) => proxy.listen(0, "127.0.0.1", resolve));
  t.after(() => proxy.close().closeAllConnections());
  const address = `http://127.0.0.1:${proxy.address().port}/`;
  const link = ({ id, name, code }, target = { problem: "p" }) => {
    const ticket = crypto.randomUUID();
    tickets.set(ticket, { token: code, student: { id, name }, problem: null, section: null, opens: null, ...target });
    return `${address}#/launch/${ticket}`;
  };
  const senders = async () => (await server.ask("submissions")).submissions.map(({ student }) => student);
  return { problems, server, address, link, trouble, one, two, senders };
}

async function newContext(t) {
  const context = await browser.createBrowserContext();
  t.after(() => context.close());
  return context;
}

/** A page on another site, with `address` in a frame. */
async function platformPage(t, address) {
  const html = `<!doctype html><iframe src="${address}" width="1100" height="700"></iframe>`;
  const host = await serveFiles(write(temporaryFolder(), { "index.html": html }));
  t.after(host.close);
  return host.address.replace("127.0.0.1", "localhost");
}

test("a launch holds for its own tab, over a reload, and mixes nobody's work", async (t) => {
  const { address, link, one, two, senders } = await startClass(t);
  const context = await newContext(t);
  const withCode = await Student.visit(context, `${address}#/problem/p`);
  await withCode.signIn(two);
  await withCode.write("javascript", "console.log(1) // by two");

  const used = link(one);
  const launched = await Student.visit(context, used);
  await launched.sees(one.name, "header");
  assert.equal(launched.page.url(), `${address}#/problem/p`);
  assert.doesNotMatch(await launched.source(), /by two/);
  await launched.write("javascript", "console.log(1) // by one");
  await launched.press("Submit");
  await launched.sees("Confirmed by the server", ".verdict");
  assert.deepEqual(await senders(), [one.id]);

  await withCode.page.bringToFront();
  assert.deepEqual(await withCode.texts(".account"), [two.name]);
  await withCode.signOut(two);
  await withCode.signIn(two);
  await launched.page.bringToFront();
  await launched.reload();
  assert.deepEqual(await launched.texts(".account"), [one.name]);
  assert.match(await launched.source(), /by one/);
  assert.ok(!(await launched.page.evaluate(() => JSON.stringify(localStorage))).includes(one.code));

  // A ticket that is refused must not leave the tab with either of the students before.
  await launched.page.goto(used);
  await launched.sees("this link has been used or is too old", ".notices");
  await launched.press("Sign in");
  await launched.sees("open the link in your course again", "dialog");
  await launched.audit("launch-expired");
  assert.equal(await launched.page.$("[name=code]"), null);
  await launched.leave();

  const next = await Student.visit(context, address);
  assert.deepEqual(await next.texts(".account"), [two.name]);
  await Promise.all([next.leave(), withCode.leave()]);
});

test("a submission outlasts the end of its token, and goes after the next launch", async (t) => {
  const { server, link, one, senders } = await startClass(t);
  const context = await newContext(t);
  const first = await Student.visit(context, link(one));
  await first.write("javascript", "console.log(1)");
  const page = await (await server.asTeacher("student", { id: one.id, action: "new_code" })).text();
  const [code] = page.match(/\b\w{4}(-\w{4}){3}\b/);
  await first.press("Submit");
  await first.sees("open the link in your course again", "dialog");
  await first.press("Close");
  await first.sees("Your submission is waiting", ".results");
  assert.doesNotMatch((await first.texts("body"))[0], /personal code|Enter code/i);
  await first.leave();

  const second = await Student.visit(context, link({ ...one, code }));
  await second.sees("Confirmed by the server", ".verdict");
  assert.deepEqual(await senders(), [one.id]);
  await second.leave();
});

test("a launch that could not reach the server goes on after a reload, to its section", async (t) => {
  const { link, trouble, one } = await startClass(t);
  trouble.isDown = true;
  const student = await Student.visit(await newContext(t), link(one, { section: "Week 2 / 100%" }));
  await student.sees("the server could not be reached", ".notices");
  trouble.isDown = false;
  await student.reload();
  await student.sees(one.name, "header");
  await student.until(() => document.activeElement.dataset.title === "Week 2 / 100%");
  assert.ok(await (await student.page.$('a[href="#/problem/q"]')).isIntersectingViewport());
  await student.leave();
});

test("a launch outlasts the reload onto a new version, and finds a problem that the old copy lacks", async (t) => {
  const { problems, server, address, link, one } = await startClass(t);
  const context = await newContext(t);
  const earlier = await Student.visit(context, address);
  await earlier.isKept();
  await earlier.leave();
  const publish = (files) => write(problems, files) && server.asTeacher("rejudge", {});
  // The page reloads by itself only if nobody has touched it, and the test's own looks count as touches.
  const prepare = () => Object.defineProperty(navigator, "userActivation", { value: { hasBeenActive: false } });

  await publish({ "p/statement.md": "An edited statement." });
  const student = await Student.visit(context, link(one), { prepare });
  await student.sees("An edited statement.");
  assert.equal(await student.page.evaluate(() => performance.getEntriesByType("navigation")[0].type), "reload");
  assert.deepEqual(await student.texts(".account"), [one.name]);
  await student.leave();

  await publish({ "new/statement.md": "A new problem.", "new/1.in": "", "new/1.out": "1" });
  const again = await Student.visit(context, link(one, { problem: "new" }));
  await again.sees("A new problem.");
  await again.write("javascript", "console.log(1)");
  assert.equal(await again.result(), "Accepted");
  await again.leave();
});

test("in a frame that may store nothing, a student submits, reloads, and takes a draft to a new tab", async (t) => {
  const { address, link, one, senders } = await startClass(t);
  const blocked = { [`${new URL(address).origin},http://localhost:*`]: { setting: 2 } };
  const profile = { cookie_controls_mode: 1, content_settings: { exceptions: { cookies: blocked } } };
  const userDataDir = write(temporaryFolder(), { "Default/Preferences": JSON.stringify({ profile }) });
  const strict = await launch("chromium", { userDataDir, args: ["--disable-features=ThirdPartyStoragePartitioning"] });
  t.after(() => strict.close());
  const frame = await Student.inFrame(strict, await platformPage(t, link(one)));
  await assert.rejects(
    frame.page.evaluate(() => sessionStorage.length),
    /denied/,
  );
  await frame.sees("does not keep drafts inside a course page", ".notices");
  await frame.write("javascript", "console.log(1)");
  await frame.press("Submit");
  await frame.sees("Confirmed by the server", ".verdict");
  assert.deepEqual(await senders(), [one.id]);

  await frame.press("Close", ".notices");
  await frame.write("javascript", "// typed after reading");
  assert.deepEqual(await frame.texts(".notice"), []);

  await frame.open("q");
  frame.page.page().on("dialog", (dialog) => dialog.accept());
  await Promise.all([frame.page.waitForNavigation(), frame.page.evaluate(() => location.reload())]);
  await frame.sees(one.name, "header");
  await frame.write("javascript", "// a draft");
  const opened = strict.waitForTarget((target) => target.type() === "page" && target.url().startsWith(address), {
    timeout: 0,
  });
  await frame.press("Go on in a new tab");
  const tab = Object.assign(new Student(), { page: await (await opened).page() });
  tab.page.setDefaultTimeout(frame.page.page().getDefaultTimeout());
  await tab.sees(one.name, "header");
  await tab.reload();
  assert.equal(await tab.source(), "// a draft");
  assert.deepEqual(await tab.texts(".notice"), []);
  assert.deepEqual(frame.errors, []);
});
