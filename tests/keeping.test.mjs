// A student's work is kept when the site changes, when a file is imported, and when they slip.

import assert from "node:assert/strict";
import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { launch } from "./support/browsers.mjs";
import { buildSite } from "./support/command.mjs";
import { serveFiles, temporaryFolder } from "./support/files.mjs";
import { course, Student, write } from "./support/student.mjs";

const problem = (id, answer) => ({ [`${id}/1.in`]: "", [`${id}/1.out`]: answer });
/** As on plain HTTP, where every reload comes from the host. */
const prepare = () => delete Navigator.prototype.serviceWorker;
let browser;

before(async () => (browser = await launch("chromium")));
after(() => browser.close());

async function publish(t, files) {
  const [problems, site] = [course([], { "site.toml": 'languages = ["javascript"]', ...files }), temporaryFolder()];
  await buildSite(problems, site);
  const host = await serveFiles(site);
  t.after(host.close);
  const student = await Student.visit(browser, `${host.address}#/problem/p`, { prepare });
  return { problems, student, rebuild: () => buildSite(problems, site) };
}

test("work follows a rename, stays after a removal, and is marked once its problem has changed", async (t) => {
  const { problems, student, rebuild } = await publish(t, {
    "site.toml": 'languages = ["javascript", "typescript"]',
    ...problem("p", "1"),
    ...problem("gone", "1"),
  });
  await student.write("typescript", "// in another language");
  await student.write("javascript", "console.log(1)");
  assert.equal(await student.result(), "Accepted");
  await student.open("gone");
  await student.write("javascript", "// on a removed problem");

  renameSync(join(problems, "p"), join(problems, "q"));
  rmSync(join(problems, "gone"), { recursive: true });
  write(problems, { "site.toml": 'languages = ["javascript"]\n[renamed]\np = "q"' });
  await rebuild();
  await student.comeBack();
  await student.sees("A new version of this site is ready");
  await student.reload();
  await student.sees("This site does not have this problem now");
  await student.page.click(".kept summary");
  await student.sees("// on a removed problem");
  await student.audit("removed");

  await student.open("p");
  assert.equal(await student.source(), "console.log(1)");
  assert.deepEqual(await student.texts(".title-row > *"), ["q", "Solved"]);
  assert.deepEqual(await student.history(), ["Draft", "Accepted"]);
  await student.sees("// in another language", ".kept");

  write(problems, { "q/1.out": "2" });
  await rebuild();
  await student.reload();
  await student.sees("Solved, on another version", ".title-row");
  await student.press("History");
  await student.press("Accepted");
  await student.sees("This result is for another version of the problem");
  await student.press("Problems");
  await student.sees("gone", ".list");
  assert.deepEqual(await student.texts(".title"), ["1. q (changed since)", "gone"]);
  await student.audit("list-changed");
  await student.open("q");
  assert.equal(await student.result(), "Wrong answer");
  await student.sees("Tried", ".title-row");
  await student.leave();
});

test("another course's file solves nothing here, and one from a fast clock costs no typing", async (t) => {
  const { student: elsewhere } = await publish(t, problem("p", "1"));
  await elsewhere.write("javascript", "console.log(1)");
  assert.equal(await elsewhere.result(), "Accepted");
  await elsewhere.press("Settings");
  const work = JSON.parse(await elsewhere.download("Export"));
  await elsewhere.leave();
  work.drafts[0].at += 24 * 3600 * 1000;
  const file = join(write(temporaryFolder(), { "work.json": JSON.stringify(work) }), "work.json");

  const { student } = await publish(t, problem("p", "2"));
  await student.press("Settings");
  await student.choose("Import", file);
  await student.sees("Imported 2 items");
  await student.press("Close");
  assert.deepEqual(await student.texts(".title-row .standing"), []);

  const second = await Student.visit(browser, student.page.url(), { prepare });
  for (const [tab, text] of [
    [student, " // first"],
    [second, " // second"],
  ]) {
    await tab.page.bringToFront();
    await tab.sees(tab === second ? "first" : "console.log", ".cm-content");
    await tab.page.click(".cm-content");
    await tab.page.keyboard.type(text);
  }
  await student.sees("console.log(1) // first // second", ".cm-content");
  await Promise.all([second.leave(), student.leave()]);
});

test("a double click deletes one case, which can be brought back, and a run goes on when its problem is left", async (t) => {
  const { student } = await publish(t, {
    ...problem("p", "1"),
    ...problem("q", "1"),
    "p/problem.toml": "time_limit = 0.5",
  });
  const inputs = () => student.page.$$eval("[name=input]", (all) => all.map((one) => one.value));
  await student.press("My cases");
  for (const input of ["1", "2"]) {
    await student.press("Add a case");
    await student.until(() => document.activeElement.matches(".own-case:last-of-type [name=input]"));
    await student.page.keyboard.type(input);
  }
  await student.page.click("[aria-label='Delete this case']", { count: 2, delay: 30 });
  assert.deepEqual(await inputs(), ["2"]);
  await student.until(() => document.activeElement.textContent === "Add a case");
  await student.reload();
  await student.press("My cases");
  await student.press("Bring back");
  assert.deepEqual(await inputs(), ["1", "2"]);

  await student.write("javascript", "for (;;);");
  await student.press("Judge all");
  await student.open("q");
  await student.open("p");
  await student.sees("Time limit exceeded", ".verdict");
  await student.sees("Tried", ".title-row");
  await student.leave();
});

test("when the site's data is cleared, the open problem's work is saved again", async (t) => {
  const { student } = await publish(t, problem("p", "1"));
  await student.write("javascript", "console.log(1)");
  assert.equal(await student.result(), "Accepted");
  const origin = new URL(student.page.url()).origin;
  await (await student.page.createCDPSession()).send("Storage.clearDataForOrigin", { origin, storageTypes: "all" });
  await student.sees("data was cleared");
  await student.press("Settings");
  const { drafts, attempts } = JSON.parse(await student.download("Export"));
  assert.deepEqual([drafts[0].source, attempts.length], ["console.log(1)", 1]);
  await student.press("Close");
  assert.equal(await student.result(), "Accepted");
  await student.leave();
});
