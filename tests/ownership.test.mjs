// Whose work it is: on a shared computer, on a second device, in another site's frame, and behind a proxy.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { launch } from "./support/browsers.mjs";
import { serveFiles, temporaryFolder } from "./support/files.mjs";
import { startProxy } from "./support/proxy.mjs";
import { serveProblems, TOKEN } from "./support/server.mjs";
import { course, Student, write } from "./support/student.mjs";

const FILES = { "site.toml": 'languages = ["javascript"]', "p/1.in": "", "p/1.out": "1" };
let browser;

before(async () => (browser = await launch("chromium", { args: ["--ignore-certificate-errors"] })));
after(() => browser.close());

async function startClass(t) {
  const problems = course([], FILES);
  const server = await serveProblems(problems);
  t.after(server.stop);
  const [one, two] = await server.enrol("Student One", "Student Two");
  const senders = async () => (await server.ask("submissions")).submissions.map(({ student }) => student);
  return { problems, server, one, two, senders };
}

async function device(t, address, options) {
  const context = await browser.createBrowserContext();
  t.after(() => context.close());
  return Student.visit(context, address, options);
}

test("work with no owner is sent only by a student who says that it is theirs", async (t) => {
  const { server, one, two, senders } = await startClass(t);
  const computer = await device(t, `${server.address}#/problem/p`);
  await computer.write("javascript", "console.log(1) // by one");
  await computer.press("Submit");
  await computer.sees("Your teacher gave you this code", "dialog");
  await computer.reload();
  await computer.sees("1 submission has not been sent yet");

  await computer.signIn(two, "Enter code");
  await computer.sees("A submission that is waiting", "dialog");
  await computer.reload();
  await computer.press("None of it is mine");
  assert.doesNotMatch(await computer.source(), /by one/);
  assert.deepEqual(await computer.history(), []);
  await computer.signOut(two);

  await computer.signIn(one);
  assert.deepEqual(await senders(), []);
  await computer.press("All of it is mine");
  await computer.sees("Confirmed by the server", ".verdict");
  assert.match(await computer.source(), /by one/);
  assert.deepEqual(await senders(), [one.id]);
  await computer.leave();
});

test("signing out leaves nothing in sight and loses nothing, even with a submission waiting", async (t) => {
  const { server, one, two, senders } = await startClass(t);
  const computer = await device(t, `${server.address}#/problem/p`);
  await computer.signIn(one);
  await computer.write("javascript", "console.log(1) // by one");
  assert.equal(await computer.result(), "Accepted");
  await computer.page.setOfflineMode(true);
  await computer.press("Submit");
  await computer.sees("Not sent yet");
  await computer.press(one.name);
  await computer.sees("nothing is sent until you sign in here again", "dialog");
  await computer.audit("account");
  const otherTab = await Student.visit(computer.page.browserContext(), `${server.address}#/nowhere`, {
    prepare: () => Object.defineProperty(navigator, "locks", { value: { request: async () => {} } }),
  });
  await otherTab.sees("1 of 1 solved");
  await computer.page.bringToFront();
  await computer.press("Sign out");
  await otherTab.sees("0 of 1 solved");
  await otherTab.leave();
  await computer.page.setOfflineMode(false);
  assert.doesNotMatch(await computer.page.evaluate(() => JSON.stringify(localStorage)), /Student One/);

  await computer.signIn(two);
  await computer.sees(two.name, "header");
  assert.doesNotMatch(await computer.source(), /by one/);
  assert.deepEqual(await computer.history(), []);
  await computer.press("Settings");
  await computer.press("Export");
  await computer.sees("There is no work to export");
  await computer.press("Close");
  await computer.signOut(two);
  assert.deepEqual(await senders(), []);

  await computer.signIn(one);
  await computer.sees("Confirmed by the server", ".verdict");
  assert.match(await computer.source(), /by one/);
  assert.deepEqual(await senders(), [one.id]);

  await computer.press("Settings");
  const file = join(write(temporaryFolder(), { "work.json": await computer.download("Export") }), "work.json");
  await computer.press("Close");
  await computer.signOut(one);
  await computer.signIn(two);
  await computer.press("Settings");
  await computer.choose("Import", file);
  await computer.sees("1 submission in it is another student’s");
  await computer.press("Close");
  assert.deepEqual(await computer.history(), []);
  await computer.leave();
});

test("another course's file sends nothing under the student who has the same id here", async (t) => {
  const [other, { server, one, two, senders }] = [await startClass(t), await startClass(t)];
  const elsewhere = await device(t, `${other.server.address}#/problem/p`);
  await elsewhere.signIn(other.one);
  await elsewhere.write("javascript", "console.log(1)");
  assert.equal(await elsewhere.result(), "Accepted");
  await elsewhere.page.setOfflineMode(true);
  await elsewhere.press("Submit");
  await elsewhere.sees("has not been sent yet");
  await elsewhere.press("Settings");
  const file = join(write(temporaryFolder(), { "work.json": await elsewhere.download("Export") }), "work.json");
  await elsewhere.leave();

  assert.equal(one.id, other.one.id);
  const computer = await device(t, `${server.address}#/problem/p`);
  await computer.signIn(two);
  await computer.press("Settings");
  await computer.choose("Import", file);
  await computer.sees("Imported 2 items");
  await computer.press("Close");
  assert.deepEqual(await computer.history(), ["Accepted"]);
  await computer.signOut(two);
  await computer.signIn(one);
  await computer.page.waitForNetworkIdle();
  assert.deepEqual([await computer.history(), await senders()], [[], []]);
  await computer.leave();
});

test("a refused submission and a code that was replaced are announced on any page", async (t) => {
  const { server, one } = await startClass(t);
  const computer = await device(t, `${server.address}#/problem/p`);
  await computer.signIn(one);
  await computer.write("javascript", "console.log(1)");
  assert.equal(await computer.result(), "Accepted");
  await computer.page.setOfflineMode(true);
  await computer.press("Submit");
  await computer.sees("has not been sent yet");
  await computer.press("Problems");
  await computer.page.evaluate(() => {
    // As if the problem had been taken away meanwhile.
    const send = fetch;
    globalThis.fetch = (address, init) => send(address, { ...init, body: init?.body?.replace('"p"', '"gone"') });
  });
  await computer.page.setOfflineMode(false);
  await computer.sees("The server refused a submission, so it does not count. p: ", ".notices");

  await server.asTeacher("student", { id: one.id, action: "new_code" });
  await computer.reload();
  await computer.sees("The server no longer takes your code", ".notices");
  await computer.leave();
});

test("behind an HTTPS proxy, a second device has the student's results, and a rejudge reaches it", async (t) => {
  const { problems, server, one } = await startClass(t);
  const proxy = await startProxy(server.address);
  t.after(proxy.close);
  const laptop = await device(t, `${proxy.address}#/problem/p`);
  await laptop.signIn(one);
  await laptop.write("javascript", "console.log(1) // on the laptop");
  await laptop.press("Submit");
  await laptop.sees("Confirmed by the server", ".verdict");
  await laptop.isKept();

  const phone = await device(t, proxy.address, { viewport: { width: 320, height: 640 } });
  await phone.signIn(one);
  await phone.sees("1 of 1 solved");
  await phone.open("p");
  await phone.audit("phone-signed-in");
  const edges = await phone.page.$$eval(".actions .button, header .button", (all) =>
    all.map((one) => one.getBoundingClientRect().right),
  );
  assert.ok(Math.max(...edges) <= 320, `${edges}`);
  assert.deepEqual(await phone.history(), ["Accepted"]);
  await phone.press("Put this code");
  await phone.sees("on the laptop", ".cm-content");

  const teacher = await laptop.page.browserContext().newPage();
  const follow = (selector) => Promise.all([teacher.waitForNavigation(), teacher.click(selector)]);
  await teacher.goto(`${proxy.address}teacher/submissions?problem=p`);
  await teacher.type("#token", TOKEN);
  await follow("button.primary");
  assert.deepEqual(
    (await teacher.cookies()).map(({ secure }) => secure),
    [true],
  );
  write(problems, { "p/1.out": "2" });
  await follow("form[action=rejudge] button");
  assert.ok(teacher.url().startsWith(`${proxy.address}teacher/`), teacher.url());
  await teacher.close();
  await server.ask(`submissions/${(await server.ask("submissions")).submissions[0].id}?wait=true`);

  await phone.press("Problems");
  await phone.sees("0 of 1 solved");
  await laptop.reload();
  await laptop.sees("Wrong answer", ".verdict");
  assert.deepEqual(await laptop.history(), ["Wrong answer"]);
  await Promise.all([laptop.leave(), phone.leave()]);
});

test("a frame on another site has storage of its own, and says who is signed in there", async (t) => {
  const { server, one, two, senders } = await startClass(t);
  const html = `<!doctype html><iframe src="${server.address}?embed#/problem/p" width="1100" height="700"></iframe>`;
  const host = await serveFiles(write(temporaryFolder(), { "index.html": html }));
  t.after(host.close);
  const direct = await device(t, server.address);
  await direct.signIn(two);

  const frame = await Student.inFrame(direct.page.browserContext(), host.address.replace("127.0.0.1", "localhost"));
  await frame.signIn(one);
  await frame.sees(one.name, "header");
  await frame.write("javascript", "console.log(1) // by one");
  await frame.press("Submit");
  await frame.sees("Confirmed by the server", ".verdict");
  await frame.press("Settings");
  assert.match(await frame.download("Export"), /by one/);
  await frame.press("Close");
  await frame.signOut(one);
  assert.doesNotMatch(await frame.source(), /by one/);

  assert.deepEqual(await senders(), [one.id]);
  await direct.reload();
  assert.deepEqual(await direct.texts(".account"), [two.name], "the browser partitions storage");
  await direct.leave();
});
