// The first-year course of the examples, solved in the page with no network and then confirmed.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { launch } from "./support/browsers.mjs";
import { serveProblems } from "./support/server.mjs";
import { course, example, Student } from "./support/student.mjs";

const SOLUTIONS = [
  ["greeting", "python", "greeting.py", "Accepted"],
  ["month", "python", "month.py", "Accepted"],
  ["count-above", "c", "count.c", "Public cases passed"],
  ["initials", "python", "initials.py", "Accepted"],
  ["rainfall", "python", "rainfall.py", "Accepted"],
  ["tally", "python", "tally.py", "Accepted"],
  ["bank", "javascript", "bank.js", "Public cases passed"],
  ["stack", "cpp", "stack.cpp", "Accepted"],
];
let browser, server;

async function visit(t, problem) {
  const context = await browser.createBrowserContext();
  t.after(() => context.close());
  return Student.visit(context, `${server.address}#/problem/${problem}`);
}

before(async () => {
  const settings = { "site.toml": 'languages = ["python", "javascript", "c", "cpp"]' };
  const ids = SOLUTIONS.map(([id]) => id);
  [browser, server] = await Promise.all([launch("chromium"), serveProblems(course(ids, settings))]);
  for (const [problem, language] of SOLUTIONS) await server.submit({ problem, language, source: "" });
});
after(async () => {
  server.stop();
  await browser.close();
});

test("every form of exercise is solved offline, and confirmed when the network is back", async (t) => {
  const student = await visit(t, "greeting");
  await student.press("Offline");
  await student.press("Download the rest");
  await student.sees("Everything is available offline");
  await student.page.setOfflineMode(true);
  await student.reload();
  for (const [problem, language, file, heading] of SOLUTIONS) {
    if (problem !== "greeting") await student.open(problem);
    if (problem === "stack") await student.press("stack.cpp");
    await student.write(language, example(`${problem}/solutions/accepted/${file}`));
    assert.equal(await student.result(), heading, problem);
    await student.press("Submit");
    await student.sees("Not sent yet");
  }
  await student.page.setOfflineMode(false);
  await student.press("Problems");
  await student.until(() => document.querySelectorAll(".standing.confirmed").length === 8);
  const { submissions } = await server.ask("submissions");
  const claims = await Promise.all(submissions.map(({ id }) => server.ask(`submissions/${id}`)));
  assert.equal(claims.filter(({ agreement }) => agreement?.kind === "agrees").length, SOLUTIONS.length);
  await student.leave();
});

test("a call is shown as a call, and a student's own cases are calls too", async (t) => {
  const student = await visit(t, "count-above");
  assert.match(await student.source(), /^def count_above\(values: list\[int\], limit: int\) -> int:/);
  await student.sees("count_above([4, 9, 1, 7], 5)", ".description");
  await student.write("python", "def count_above(values, limit):\n    print('thinking')\n    return 3");
  assert.equal(await student.result("Run samples"), "Wrong answer");
  await student.sees("count_above([4, 9, 1, 7], 5) returned 3, expected 2", ".callout");
  await student.sees("thinking", ".contents");
  await student.audit("call");

  await student.press("My cases");
  for (const call of ["count_above([1, 2, 3, 4], 1)", "[1]"]) {
    await student.press("Add a case");
    await student.page.type(".own-case:last-of-type [name=input]", call);
  }
  await student.page.type("[name=answer]", "3");
  await student.result("Run samples");
  assert.deepEqual(await student.texts(".outcome"), ["Wrong answer", "Passed", "Check your case"]);
  await student.page.select("select[name=language]", "javascript");
  await student.sees("function countAbove(values, limit)", ".cm-content");
  await student.leave();
});

test("a project has tabs, a read-only file and Reset", async (t) => {
  const student = await visit(t, "stack");
  assert.deepEqual(await student.texts(".code .tabs button"), ["main.cpp", "stack.cpp", "stack.h"]);
  for (const [file, isChanged] of [
    ["stack.h", false],
    ["stack.cpp", true],
  ]) {
    await student.press(file);
    await student.sees(file, ".tools");
    await student.page.click(".cm-content");
    await student.page.keyboard.type("// mine");
    assert.equal((await student.source()).includes("// mine"), isChanged);
  }
  await student.audit("project");
  await student.reload();
  await student.press("stack.cpp");
  await student.sees("// mine", ".cm-content");
  await student.press("Reset");
  await student.until(() => !document.querySelector(".cm-content").textContent.includes("// mine"));
  assert.deepEqual(await student.history(), ["Earlier draft"]);
  await student.leave();
});

test("a failed test shows its code and hint, an own case is a snippet, and data can be downloaded", async (t) => {
  const student = await visit(t, "bank");
  await student.write("python", example("bank/solutions/wrong_answer/no_check.py"));
  assert.equal(await student.result(), "Wrong answer");
  for (const text of [
    "def test_overdraft(self):",
    "ValueError not raised",
    "Check the balance",
    "1 secret case was not",
  ])
    await student.sees(text, ".results");
  await student.audit("test");
  await student.press("My cases");
  await student.press("Add a case");
  await student.page.type("[name=input]", "print(Account().balance + 41)");
  await student.page.click(".own-case .button");
  await student.sees("41\n", ".results .pair");

  await student.open("rainfall");
  const link = await student.page.waitForSelector("a[download='rainfall.csv'][href^='blob:']");
  assert.equal(await link.evaluate((one) => one.textContent), "rainfall.csv");
  await student.leave();
});
