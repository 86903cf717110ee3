// The page around a deadline and a limit: wrong clocks, slow networks, double presses and shared computers.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import {
  assertFits,
  courseWith,
  DAY,
  device,
  fromNow,
  HOUR,
  MINUTE,
  PHONE,
  startClass,
} from "./support/assignment.mjs";
import { launch } from "./support/browsers.mjs";
import { buildSite } from "./support/command.mjs";
import { serveFiles, temporaryFolder } from "./support/files.mjs";

let browser;

before(async () => (browser = await launch("chromium")));
after(() => browser.close());

/** Runs in the page. Its clock is three days slow, and a test moves it on by `skipped` seconds. */
function slowClock() {
  const real = Date.now;
  globalThis.skipped = 0;
  Date.now = () => real() + 1000 * (globalThis.skipped - 3 * 24 * 3600);
}

test("the server's clock counts, and a waiting submission warns before and after its deadline", async (t) => {
  const terms = { due: fromNow(5.5 * HOUR), closes: fromNow(10 * HOUR), late_penalty: 10, late_penalty_per_day: 5 };
  const { server, first, received } = await startClass(t, terms);
  const student = await device(t, browser, server.address, { prepare: slowClock, viewport: PHONE });
  await student.sees("(in 5 hours)", ".dates");
  await student.signIn(first);
  await student.sees("Late work loses 10%, and 5% more for each day", ".dates");
  await student.sees("Total: 0 / 30 points");
  await student.open("one");
  await student.press("Code");
  await student.write("javascript", "console.log(1)");
  await student.isKept();
  await student.page.setOfflineMode(true);
  await student.press("Submit");
  await student.sees("Only its arrival at the server counts", ".notices");
  await student.audit("unsent-phone");
  await assertFits(student);
  await student.press("Problems");
  await student.reload();
  await student.sees("Only its arrival at the server counts", ".notices");
  await student.sees("Total: 0 / 30 points");
  await student.sees("(in 5 hours)", ".dates");

  const skip = (seconds) => student.page.evaluate((seconds) => (globalThis.skipped = seconds), seconds);
  await skip(6 * HOUR);
  await student.sees("so it will be late. If it arrives after", ".notices");
  await skip(11 * HOUR);
  await student.sees("so it will be refused", ".notices");
  await student.page.setOfflineMode(false);
  await student.sees("Total: 10 / 30 points");
  assert.deepEqual(
    (await received()).map(({ late }) => late),
    [false],
  );
  await student.leave();
});

test("near a deadline, a submission waits for no run, no download and no earlier result", async (t) => {
  const { server, first, received } = await startClass(t, { due: fromNow(14 * MINUTE) });
  const prepare = () => {
    const [send, delay] = [fetch, setTimeout];
    Object.assign(globalThis, { failuresLeft: 0, pauses: [] });
    // A judge that never starts is like one whose language is still downloading.
    globalThis.Worker = class extends EventTarget {
      postMessage() {}
      terminate() {}
    };
    globalThis.fetch = async (address, init) => {
      if (String(address).includes("wait=true")) return new Promise(() => {});
      if (init?.method === "POST" && globalThis.failuresLeft-- > 0) throw new TypeError("the connection broke");
      return send(address, init);
    };
    globalThis.setTimeout = (action, milliseconds) => {
      globalThis.pauses.push(milliseconds ?? 0);
      return delay(action, milliseconds);
    };
  };
  const student = await device(t, browser, `${server.address}#/problem/one`, { prepare });
  await student.signIn(first);
  await student.write("javascript", "console.log(0)");
  await student.press("Run samples");
  await student.until(() => document.querySelector(".results[data-state=working]"));
  await student.press("Submit");
  await student.sees("server", ".results .progress");
  assert.equal((await received()).length, 1);

  await student.write("javascript", "console.log(1)");
  await student.page.evaluate(() => Object.assign(globalThis, { failuresLeft: 4, pauses: [] }) && undefined);
  await student.press("Submit");
  await student.until(() => globalThis.failuresLeft < 0 && !document.querySelector(".unsent"));
  assert.equal((await received()).length, 2);
  // The page asks for this many milliseconds only to give up on a silent download.
  const pauses = (await student.page.evaluate(() => globalThis.pauses)).filter((pause) => pause !== 60_000);
  assert.ok(pauses.length >= 4 && Math.max(...pauses) <= 4000, `${pauses}`);
  await student.leave();
});

test("a double press uses one submission, the last is announced, and a refused one can go again", async (t) => {
  const { server, first, change, received } = await startClass(t, { due: fromNow(3 * DAY), max_submissions: 2 });
  const student = await device(t, browser, `${server.address}#/problem/one`);
  await student.signIn(first);
  await student.sees("2 submissions left", ".actions");
  await student.write("javascript", "console.log(0)");
  await student.page.click(".actions .primary", { count: 2 });
  await student.sees("Confirmed by the server", ".verdict");
  await student.sees("The server agrees with your browser");
  await student.page.click(".actions .primary", { count: 2 });
  await student.sees("You have already submitted this very code", "dialog");
  await student.audit("caution");
  await student.press("Not yet");
  assert.equal((await received()).length, 1);

  await student.write("javascript", "console.log(2)");
  await student.press("Submit");
  await student.sees("This is your last submission", "dialog");
  await student.page.click("dialog .primary", { count: 2 });
  await student.sees("No submissions left", ".actions");
  await student.sees("Confirmed by the server", ".verdict");
  await student.write("javascript", "console.log(1)");
  await student.press("Submit");
  await student.sees("You have no submissions left", "dialog");
  await student.press("Submit now");
  await student.sees("You had used all of your submissions", ".results");
  assert.equal((await received()).length, 2);

  await student.write("javascript", "// something else");
  await student.page.goto(`${server.address}?lang=ja#/problem/one`);
  await student.sees("この問題の提出回数を使い切っていました", ".results");
  await student.audit("refused-ja");
  await change({ max_submissions: 4 });
  await student.comeBack();
  await student.sees("提出は残り 2 回", ".actions");
  await student.press("もう一度送る");
  await student.sees("10 / 10", ".assignment");
  assert.equal(await student.source(), "// something else");
  await student.leave();
});

test("the next person at a computer sees nothing of a student's marks", async (t) => {
  const { server, first, second } = await startClass(t, { due: fromNow(3 * DAY) });
  await server.submit({ problem: "one", language: "javascript", source: "console.log(1)" }, first);
  const computer = await device(t, browser, server.address);
  await computer.signIn(first);
  await computer.sees("Total: 10 / 30 points");
  await computer.signOut(first);
  assert.deepEqual(await computer.texts(".mark"), ["10 points", "20 points"]);
  assert.doesNotMatch(await computer.page.evaluate(() => JSON.stringify(localStorage)), /out_of/);
  await computer.signIn(second);
  await computer.sees("Total: 0 / 30 points");
  await computer.leave();
});

test("a browser whose copy of the site is older than an assignment still follows a link to it", async (t) => {
  const { server, change } = await startClass(t, { opens: fromNow(DAY) });
  const student = await device(t, browser, server.address);
  await student.isKept();
  await student.page.goto("about:blank");
  await change({ opens: fromNow(-MINUTE) });
  await student.page.goto(`${server.address}#/problem/two`);
  await student.sees("Print the number 2.");
  await student.leave();
});

test("a site with no server shows only dates and points", async (t) => {
  const [site, terms] = [
    temporaryFolder(),
    { due: Date.UTC(2100, 0, 18, 23) / 1000, late_penalty: 20, max_submissions: 2 },
  ];
  await buildSite(courseWith(terms), site);
  const host = await serveFiles(site);
  t.after(host.close);
  const student = await device(t, browser, host.address);
  await student.page.emulateTimezone("America/New_York");
  await student.reload();
  assert.match((await student.texts(".dates")).join(), /^Due Mon, Jan 18, 2100, 6:00\sPM EST \(in [\d,]+ days\)$/);
  assert.deepEqual(await student.texts(".mark"), ["10 points", "20 points"]);
  await student.open("two");
  await student.sees("20 points", ".assignment");
  assert.doesNotMatch((await student.texts("main"))[0], /submission|Late/);
  await student.leave();
});

test("graded work that only the browser has passed is still to do, and its result says so", async (t) => {
  const { server, first } = await startClass(t, { due: fromNow(3 * DAY) });
  const student = await device(t, browser, server.address, { viewport: PHONE });
  await student.signIn(first);
  for (const [problem, answer] of [
    ["practice", 0],
    ["one", 1],
  ]) {
    await student.open(problem);
    await student.press("Code");
    await student.write("javascript", `console.log(${answer})`);
    assert.equal(await student.result(), "Accepted");
    assert.equal((await student.texts(".results"))[0].includes("no points until you press Submit"), problem === "one");
  }
  await student.audit("unsubmitted-phone");
  const toDo = async (count) => {
    await student.press("Problems");
    await student.press("To do");
    await student.sees(`${3 - count} of 3`, ".tally");
    assert.equal((await student.texts(".list section a")).length, count);
  };
  await toDo(2);
  await student.open("one");
  await student.press("Submit");
  await student.sees("Confirmed by the server", ".verdict");
  assert.doesNotMatch((await student.texts(".results"))[0], /no points until/);
  await toDo(1);
  await student.leave();
});

test("a submission from before signing in asks for a sign-in, and stays in sight until it is claimed", async (t) => {
  const { server, first, received } = await startClass(t, { due: fromNow(5 * HOUR) });
  const student = await device(t, browser, `${server.address}#/problem/one`);
  await student.write("javascript", "console.log(1)");
  await student.press("Submit");
  await student.sees("Sign in with your personal code", ".notices");
  assert.doesNotMatch((await student.texts(".notices"))[0], /get online/);
  await student.signIn(first, null);
  await student.sees("Is this your work", "dialog");
  await student.keys("Enter");
  await student.audit("ownerless");
  assert.match((await student.texts("dialog")).join(), /Is this your work/);

  await student.keys("Escape");
  await student.sees("made before you signed in", ".notices");
  await student.reload();
  await student.sees("it must arrive by", ".notices");
  await student.audit("unclaimed");
  assert.deepEqual(await received(), []);
  await student.press("See work with no owner");
  await student.press("All of it is mine");
  await student.sees("10 / 10", ".assignment");
  assert.deepEqual(await student.texts(".unsent"), []);
  await student.leave();
});

test("a link to a postponed problem says that more open, and what was refused meanwhile can go again", async (t) => {
  const { server, first, change } = await startClass(t, { opens: fromNow(-DAY), due: fromNow(-HOUR) });
  const student = await device(t, browser, `${server.address}#/problem/one`);
  await student.signIn(first);
  await student.write("javascript", "console.log(1)");
  await student.sees("counts as late", ".actions");
  const tops = await student.page.$$eval(".actions .button", (all) => all.map((one) => one.offsetTop));
  assert.equal(new Set(tops).size, 1);
  await student.audit("late-note");
  await change({ opens: fromNow(DAY), due: fromNow(3 * DAY) });
  const other = await device(t, browser, `${server.address}#/problem/two`);
  await other.sees("More problems open", "main");
  await other.audit("unopened-link");

  await student.press("Submit");
  await student.press("Submit now");
  await student.sees("The problem was not open", ".results");
  await change({ opens: fromNow(-DAY) });
  await student.comeBack();
  await student.sees("Due in", ".actions");
  await student.press("Send it again");
  await student.sees("10 / 10", ".assignment");
  await student.leave();
});
