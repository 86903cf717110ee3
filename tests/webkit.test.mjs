// The main path in WebKit: write, run, submit, sign in, reload and sign out.

import assert from "node:assert/strict";
import { test } from "node:test";
import { serveProblems } from "./support/server.mjs";
import { course } from "./support/student.mjs";
import { launchWebKit } from "./support/webkit.mjs";

const SOURCES = {
  python: "print(sum(map(int, input().split())))",
  c: '#include <stdio.h>\nint main(void) { long a, b; scanf("%ld %ld", &a, &b); printf("%ld", a + b); }',
};

function paste(language, source) {
  const select = document.querySelector("select[name=language]");
  if (select?.value !== language) {
    if (select) Object.assign(select, { value: language }).dispatchEvent(new Event("change"));
    return false;
  }
  const editor = document.querySelector(".cm-content");
  editor.dispatchEvent(new KeyboardEvent("keydown", { key: "a", ctrlKey: true, bubbles: true }));
  const clipboardData = { getData: () => source };
  return editor.dispatchEvent(Object.assign(new Event("paste", { bubbles: true }), { clipboardData }));
}

test("in WebKit, a problem is solved, confirmed, and kept for its student alone", async (t) => {
  const server = await serveProblems(course(["sum"], { "site.toml": 'languages = ["python", "c"]' }));
  t.after(server.stop);
  const [student] = await server.enrol("Student One");
  const page = await launchWebKit();
  t.after(page.close);
  await page.visit(`${server.address}#/problem/sum`);
  await page.press("Sign in");
  await page.type("[name=code]", student.code);
  await page.press("Continue");
  await page.sees(student.name);

  for (const [language, source] of Object.entries(SOURCES)) {
    await page.until(paste, language, source);
    await page.press("Run samples");
    await page.sees("Samples passed");
    await page.press("Submit");
    await page.sees("The server agrees with your browser");
  }
  await page.reload();
  await page.sees("Confirmed by the server");
  await page.sees("long a, b");
  await page.press(student.name);
  await page.press("Sign out");
  await page.sees("Run your code");
  assert.doesNotMatch(await page.evaluate(() => document.body.textContent), /long a, b|Confirmed/);
});
