// Runs the README's first command on an empty cache, and judges through it in a browser.
//
// The test command runs this before all else that needs a pack, and gives later tests the cache that it leaves.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { launch } from "./support/browsers.mjs";
import { root } from "./support/command.mjs";
import { temporaryFolder } from "./support/files.mjs";
import { startServer } from "./support/server.mjs";
import { example, Student } from "./support/student.mjs";

process.env.WASMJUDGE_CACHE ??= temporaryFolder();
const cache = process.env.WASMJUDGE_CACHE;
const [, command] = readFileSync(join(root, "README.md"), "utf8").match(/^ {4}([^#\n]+?) *(#.*)?$/m);

test(`\`${command}\` leads to confirmed solutions on an empty cache`, async (t) => {
  assert.ok(!existsSync(cache) || readdirSync(cache).length === 0, `${cache} is not empty`);
  const began = performance.now();
  const note = (what) => t.diagnostic(`${what} after ${Math.round((performance.now() - began) / 1000)} s`);
  const server = await startServer(command.split(" "));
  t.after(server.stop);
  note(`Serving, with a build of ${server.log.match(/Finished .* in (.*)/)?.[1]},`);
  const unready = async () => (await server.ask("preparation")).languages;

  const browser = await launch("chromium");
  t.after(() => browser.close());
  const student = await Student.visit(browser, `${server.address}#/problem/maze`);
  await student.sees("Sample 1", ".description");
  await student.sees("The server is preparing its languages", ".preparing");
  assert.ok((await unready()).includes("c"), "the problem is readable before its checker can be compiled");

  await student.write("python", example("maze/solutions/accepted/breadth_first.py"));
  await student.press("Submit");
  while ((await server.ask("submissions")).submissions.length === 0) await setTimeout(100);
  assert.ok((await unready()).includes("python"), "a submission waits on the server, where a reload cannot lose it");
  await student.reload();
  await student.page.evaluate(() => (globalThis.isFirstLoad = true));

  const judgeAndSubmit = async () => {
    assert.equal(await student.result(), "Accepted", server.log);
    await student.press("Submit");
    await student.until(() => /Confirmed by the server|Could not judge|says nothing/.test(document.body.textContent));
    assert.deepEqual(await student.texts(".verdict h2"), ["Accepted"], server.log);
    await student.sees("The server agrees with your browser");
  };
  const confirmed = judgeAndSubmit();
  await student.sees("Waiting for the server to prepare this", ".results");
  await student.audit("preparing");
  await confirmed;
  note("Python confirmed");

  await student.open("sum");
  await student.open("maze");
  await student.write("cpp", example("maze/solutions/accepted/breadth_first.cpp"));
  await judgeAndSubmit();
  note("C++ confirmed");
  const { submissions } = await server.ask("submissions");
  assert.deepEqual(
    submissions.map(({ verdict }) => verdict),
    ["AC", "AC", "AC"],
  );

  await student.isKept();
  note("All languages ready");
  assert.deepEqual(await unready(), []);
  assert.deepEqual(await student.texts(".notice"), []);
  assert.ok(await student.page.evaluate(() => globalThis.isFirstLoad), "the page never had to load again");
  assert.match(server.log, /"Python 3" is ready.*"C\+\+20" is ready/s, "the language that was asked for went first");
  assert.match(server.log, /preparing the python pack: compiling, \d+ of \d+/);
  assert.doesNotMatch(server.log, /ERROR|panicked/);
  await student.leave();
});
