// Modules from wasm-smith get the same report on wasmtime, Chromium and Firefox. `MODULES=10000` runs more.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { browserNames, judgeOn, launch, openJudge } from "./support/browsers.mjs";
import { buildSite, judgeNatively, root, succeed } from "./support/command.mjs";
import { serveFiles, temporaryFolder } from "./support/files.mjs";
import { assertGolden, goldenLine, shortHash } from "./support/golden.mjs";
import { hostIndependent } from "./support/reports.mjs";

const GOLDEN_MODULES = 100;
const count = Number(process.env.MODULES ?? GOLDEN_MODULES);
const scratch = temporaryFolder();
const problems = join(scratch, "problems");
const problem = join(problems, "silence");
const native = [];

before(async () => {
  mkdirSync(problem, { recursive: true });
  const files = { "1.in": "", "1.out": "", "problem.toml": "time_limit = 0.001\n" };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(problem, name), text);
  writeFileSync(join(problems, "site.toml"), 'languages = ["wasm"]\n');
  await buildSite(problems, join(scratch, "site"));
  await succeed(join(root, "target/debug/examples/generate"), [scratch, count]);
  for (let seed = 0; seed < count; seed++) native.push(await judgeNatively(join(scratch, `${seed}.wasm`), problem));
  assert.deepEqual(
    native.filter((report) => report.verdict === "SE"),
    [],
  );
  assert.ok(native.filter((report) => report.verdict === "WA").length > count / 10, "too few ran to their end");
});

test("generated modules cost what they did at this judging version", () => {
  const entry = (report, seed) => [shortHash(readFileSync(join(scratch, `${seed}.wasm`))), goldenLine(report)];
  assertGolden(
    "generated",
    native[0].basis.judging_version,
    Object.fromEntries(native.slice(0, GOLDEN_MODULES).map(entry)),
  );
});

for (const name of browserNames) {
  test(`${count} generated modules get the native report in ${name}`, async (context) => {
    const [host, browser] = await Promise.all([serveFiles(join(scratch, "site")), launch(name)]);
    context.after(() => browser.close().finally(host.close));
    const page = await openJudge(browser, host.address);
    const differences = [];
    for (const [seed, expected] of native.entries()) {
      const source = readFileSync(join(scratch, `${seed}.wasm`));
      const report = await judgeOn(page, { problem: "silence", language: "wasm", source });
      try {
        assert.deepEqual(hostIndependent(report), hostIndependent(expected));
      } catch (error) {
        differences.push(`seed ${seed}: ${error.message.slice(0, 1500)}`);
      }
    }
    assert.equal(differences.length, 0, differences.slice(0, 20).join("\n"));
  });
}
