// What a student's browser stored, exported and handed in with release 0.1.0, which wrote these fixtures itself.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { launch } from "./support/browsers.mjs";
import { binary, root, run } from "./support/command.mjs";
import { temporaryFolder } from "./support/files.mjs";
import { serveProblems } from "./support/server.mjs";
import { course, Student, write } from "./support/student.mjs";

const fixture = (name) => join(root, "tests/fixtures/release-0.1.0", name);
const problems = course(["sum", "meetings"], { "site.toml": 'languages = ["javascript"]' });
let browser;

before(async () => (browser = await launch("chromium")));
after(() => browser.close());

async function restore({ localStorage: items, name, version, stores }) {
  Object.assign(localStorage, items);
  const opening = indexedDB.open(name, version);
  opening.onupgradeneeded = () => {
    for (const { name, keyPath, indexes, records } of stores) {
      const store = opening.result.createObjectStore(name, { keyPath });
      for (const [index, path] of indexes) store.createIndex(index, path);
      for (const record of records) store.put(record);
    }
  };
  await new Promise((resolve) => (opening.onsuccess = resolve));
  opening.result.close();
}

const WAYS = {
  "browser storage": async (context, address) => {
    const page = await context.newPage();
    await page.goto(`${address}health`);
    await page.evaluate(restore, JSON.parse(readFileSync(fixture("storage.json"), "utf8")));
    return Student.visit(context, `${address}#/problem/sum`);
  },
  "an export": async (context, address) => {
    const student = await Student.visit(context, `${address}#/problem/sum`);
    await student.press("Settings");
    await student.choose("Import", fixture("work.json"));
    await student.sees("Imported");
    await student.press("Close");
    await student.reload();
    return student;
  },
};

for (const [way, arrive] of Object.entries(WAYS)) {
  test(`${way} opens whole, and the submission that was waiting in it is sent`, async (t) => {
    const [server, context] = await Promise.all([serveProblems(problems), browser.createBrowserContext()]);
    t.after(() => context.close().finally(server.stop));
    const { students } = await server.ask("roster", { method: "POST", body: "id,name\ns1,Student One\n" });
    const student = await arrive(context, server.address);
    // The release did not know whose the drafts were, and this server does not know the code that it kept.
    if (way === "an export") await student.signIn(students[0]);
    await student.press("All of it is mine");
    await student.sees("a draft that was never judged", ".cm-content");
    await student.press("My cases");
    assert.equal(await student.page.$eval("[name=input]", (input) => input.value), "20 22");
    await student.press("History");
    assert.deepEqual(await student.texts(".attempt strong"), ["Accepted", "Wrong answer"]);
    await student.press("Accepted");
    if (way === "browser storage") await student.signIn(students[0], "Enter code");
    await student.sees("Confirmed by the server", ".verdict");

    await student.open("meetings");
    await student.sees("Confirmed", ".title-row");
    await student.press("History");
    await student.press("Accepted");
    await student.sees("6 of 6 passed on the server");
    const folder = write(temporaryFolder(), { "receipt.json": await student.download("Receipt") });
    const checked = await run(binary, ["confirm", join(folder, "receipt.json"), "--key", fixture("receipt.pub")]);
    assert.match(checked.stdout.toString(), /s1 got AC on meetings/, checked.stderr);
    await student.leave();
  });
}

test("a handed-in file is judged again, and its claim is old but not false", async () => {
  const options = ["--problem", problems, "--format", "json"];
  const { report, agreement } = JSON.parse(
    (await run(binary, ["confirm", fixture("submission.json"), ...options])).stdout,
  );
  assert.equal(report.verdict, "WA");
  assert.notEqual(agreement.kind, "differs");
});
