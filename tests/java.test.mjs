// Java in the page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { launch } from "./support/browsers.mjs";
import { buildSite } from "./support/command.mjs";
import { serveFiles, temporaryFolder } from "./support/files.mjs";
import { course, example, Student } from "./support/student.mjs";

const SUM = example("sum/solutions/accepted/Sum.java");

test("a student solves an example in Java offline, past a marked error and a marked crash", async (t) => {
  const site = temporaryFolder();
  await buildSite(course(["sum", "guess"], { "site.toml": 'languages = ["java"]' }), site);
  const [browser, server] = await Promise.all([launch("chromium"), serveFiles(site)]);
  t.after(() => browser.close());
  t.after(server.close);
  const student = await Student.visit(browser, `${server.address}#/problem/guess`);
  await student.write("java", example("guess/solutions/accepted/Halving.java"));
  assert.equal(await student.result(), "Accepted");
  await student.open("sum");
  await student.result();
  await student.isKept();
  server.close();
  await student.reload();

  await student.write("java", SUM.replace("+ in.nextLong()", "/* é */ + in.nextLnog()"));
  assert.equal(await student.result(), "Compile error");
  assert.deepEqual(await student.texts(".cm-lintRange-error"), ["nextLnog"]);
  assert.match(await student.explanation(), /^Line 6 uses nextLnog, but Scanner has no member of that name/);
  assert.ok((await student.texts(".code-keyword")).includes("static"));

  await student.write("java", SUM.replace("+ in.nextLong()", "+ in.nextLong() + in.nextLong()"));
  assert.equal(await student.result(), "Runtime error");
  assert.equal(await student.explanation(), "Line 6 reads more, but the input has ended.");
  assert.match((await student.texts(".cm-line:has(.cm-lintRange-error)")).join(), /^System\.out\.println/);
  await student.audit("explained-java");

  await student.write("java", SUM);
  assert.equal(await student.result(), "Accepted");
  await student.leave();
});
