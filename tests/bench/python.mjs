// Rows on Python: each host, Pyodide and PyPy against native CPython. `PEERS=0` leaves the last two out.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { judgeNatively } from "../support/command.mjs";
import { ownPrograms } from "./own-programs.mjs";
import { withPyodide } from "./pyodide.mjs";
import { longRuns } from "./real/long-runs.mjs";
import { cpython, pypy, runCommand } from "./runtimes.mjs";
import * as bench from "./support.mjs";

/** Below this, much of CPython's time is its start. */
const LEAST_SECONDS = 0.15;
/** It loads the pack or Pyodide, and lets the browser optimise the interpreter. */
const WARM_UP = "print(len({str(n % 9973): [n * n, n / 3] for n in range(10**6)}))\n";
const ENDINGS = ["AC", "WA", "RE", "MLE", "TLE"];

const natively = (runtime) => (program) => runCommand(runtime.command(program.file), program.input);

function resultOf({ verdict, cases: [only] }) {
  return ["AC", "WA"].includes(verdict) ? { seconds: only.wall_time, output: only.stdout_sha256 } : undefined;
}

/** The least time and the hash of the output. The time is infinite if it fails. */
async function measure(run, program) {
  let result;
  const seconds = await bench.least(async () => {
    result = await run(program);
    return result?.seconds ?? Infinity;
  });
  return { seconds, output: result?.output };
}

/** Prepares each program's problem, and times it on CPython. */
async function withBaselines(runtime, programs, set) {
  const timed = [];
  for (const [index, program] of programs.entries()) {
    const [input, settings] = [readFileSync(program.input), "memory_limit = 2048\n"];
    const baseline = await measure(natively(runtime), program);
    assert.ok(baseline.output, `${program.file} fails on ${runtime.name}`);
    timed.push({ ...program, folder: bench.problem(`p${index}`, { input, settings, set }), baseline });
  }
  return timed;
}

/** Each program has a `group`, which gets a mean of its own. */
async function timeAll(set, untimed) {
  const baseline = await cpython();
  const programs = await withBaselines(baseline, untimed, set);
  const show = async (host, run) => {
    for (const group of new Set(programs.map(({ group }) => group))) {
      const [rows, notes] = [[], []];
      for (const program of programs.filter((program) => program.group === group)) {
        const { seconds, output } = await measure(run, program);
        if (output) rows.push([program.name, seconds, program.baseline.seconds]);
        else notes.push(`left out, as it fails there: ${program.name}`);
        // Some real problems have several right answers.
        if (output && output !== program.baseline.output) notes.push(`another output: ${program.name}`);
      }
      bench.showAll(`${group}, ${host} / ${baseline.name}`, rows);
      for (const note of notes) console.log(`    ${note}`);
    }
  };

  await show("wasmtime", ({ file, folder }) => judgeNatively(file, folder).then(resultOf));
  const warmUp = { file: bench.write("warm-up.py", WARM_UP), input: bench.write("empty.in", "") };
  for (const name of bench.BROWSERS) {
    await bench.inBrowser(name, programs[0].folder, async (judge) => {
      await judge(warmUp.file);
      await show(name, ({ file, folder }) => judge(file, ENDINGS, basename(folder)).then(resultOf));
    });
  }
  if (process.env.PEERS === "0") return;
  for (const name of bench.BROWSERS.slice(0, 1)) {
    await withPyodide(name, async (run) => {
      assert.ok(await run(warmUp), "Pyodide does not work");
      await show(`Pyodide in ${name}`, run);
    });
  }
  await show("PyPy", natively(await pypy()));
}

export async function python() {
  const varied = ownPrograms("python/varied").map((program) => ({ ...program, group: "Varied Python" }));
  const loops = ownPrograms("python/loops").map((program) => ({ ...program, group: "Python loops" }));
  await timeAll(
    "python",
    [...varied, ...loops].filter(({ file }) => file.includes(process.env.ONLY ?? "")),
  );
}

export async function pythonReal() {
  if (!process.env.REAL) return console.log("Real Python: set REAL to a folder of Kattis packages");
  const programs = await longRuns(process.env.REAL, await cpython(), LEAST_SECONDS, bench.SOLUTIONS ?? 20);
  assert.notEqual(programs.length, 0, "no Python solution runs long enough");
  await timeAll(
    "python-real",
    programs.map((program) => ({ ...program, group: "Real Python" })),
  );
}
