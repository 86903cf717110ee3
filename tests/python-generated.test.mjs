// Python programs print the same whether they are compiled at once, when hot or never, and as they do natively.
// `PYTHON_PROGRAMS=1000` runs more, from `FIRST_SEED`. A program that fails is kept in `target/python-programs`.
// Odd seeds use what is new in 3.13, so they are run natively only if `PYTHON` is of that version.

import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { describe, test } from "node:test";
import { browserNames, judgeOn, launch, openJudge } from "./support/browsers.mjs";
import { buildSite, judgeNatively, root, succeed } from "./support/command.mjs";
import { serveFiles, temporaryFolder } from "./support/files.mjs";
import { PYTHON, runPython, withPolicy } from "./support/python.mjs";
import { generatePython, isPortable, PARTS } from "./support/python-programs.mjs";
import { hostIndependent } from "./support/reports.mjs";

const count = Number(process.env.PYTHON_PROGRAMS ?? 10);
const first = Number(process.env.FIRST_SEED ?? 0);
const seeds = Array.from({ length: count }, (_, index) => first + index);
const ON_EVERY_HOST = 2;
const isSameVersion = String(await succeed(PYTHON, ["--version"])).startsWith("Python 3.13.");
/** By policy, the number of modules in all runs so far. */
const compiled = { never: 0, always: 0, hot: 0, native: 0 };

function keep(name, policy, source, { stdout }) {
  const folder = join(root, "target/python-programs");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `${name}-${policy}.py`), withPolicy(policy, source));
  writeFileSync(join(folder, `${name}-${policy}.out`), stdout);
  return join(folder, `${name}-${policy}.py`);
}

function firstDifference(found, expected) {
  const [ours, theirs] = [found.split("\n"), expected.split("\n")];
  const line = [...ours, undefined].findIndex((text, index) => text !== theirs[index]);
  return line < 0 ? "" : `line ${line + 1} of its output is\n  ${ours[line]}\nand not\n  ${theirs[line]}`;
}

function policiesFor(isForAnyVersion) {
  return ["never", "always", "hot", ...(isForAnyVersion || isSameVersion ? ["native"] : [])];
}

/** Gives what they all printed. */
async function assertSame(name, source, policies) {
  let expected;
  for (const policy of policies) {
    const found = await runPython(policy, source);
    expected ??= found;
    compiled[policy] += found.compiled;
    if (found.status === 0 && found.stdout === expected.stdout) continue;
    keep(name, policies[0], source, expected);
    const file = keep(name, policy, source, found);
    assert.fail(
      `${file} ended with ${found.status}\n${firstDifference(found.stdout, expected.stdout)}\n${found.stderr}`,
    );
  }
  return expected.stdout;
}

describe("one output", { concurrency: availableParallelism() }, () => {
  const folder = join(root, "tests/corpus/free/programs");
  for (const name of readdirSync(folder).filter((name) => name.startsWith("python-hot-"))) {
    const source = readFileSync(join(folder, name), "utf8");
    const policies = policiesFor(/^# like native$/m.test(source));
    test(`${name}: ${policies.join(", ")}`, () => assertSame(name.replace(".py", ""), source, policies));
  }
  for (const seed of seeds) {
    const policies = policiesFor(isPortable(seed));
    test(`seed ${seed}: ${policies.join(", ")}`, async () => {
      const output = await assertSame(seed, generatePython(seed), policies);
      assert.equal(output.match(/^end of part\d$/gm).length, PARTS);
    });
  }
});

test("each policy had its effect", (t) => {
  t.diagnostic(`modules: ${JSON.stringify(compiled)}`);
  assert.ok(compiled.never === 0 && compiled.hot > 0 && compiled.always > 0, JSON.stringify(compiled));
});

test("one report on every host", async (t) => {
  const [problems, site] = [temporaryFolder(), temporaryFolder()];
  const problem = join(problems, "any");
  mkdirSync(problem);
  const files = { "1.in": "", "1.out": "", "problem.toml": "time_limit = 20\noutput_limit = 64\n" };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(problem, name), text);
  writeFileSync(join(problems, "site.toml"), 'languages = ["python"]\n');
  await buildSite(problems, site);
  const server = await serveFiles(site);
  t.after(server.close);

  const expected = new Map();
  for (const seed of seeds.slice(0, ON_EVERY_HOST)) {
    const source = withPolicy(seed % 2 ? "hot" : "always", generatePython(seed));
    const file = join(temporaryFolder(), "main.py");
    writeFileSync(file, source);
    const report = await judgeNatively(file, problem);
    assert.equal(report.verdict, "WA", report.summary);
    expected.set(source, hostIndependent(report));
  }
  for (const name of browserNames) {
    await t.test(name, async (t) => {
      const browser = await launch(name);
      t.after(() => browser.close());
      const page = await openJudge(browser, server.address);
      for (const [source, report] of expected)
        assert.deepEqual(hostIndependent(await judgeOn(page, { problem: "any", language: "python", source })), report);
    });
  }
});
