// The rows that derive each language's time factor: the least with which nine of ten solutions pass here, of those that
// pass under the runtime that contests use. Solutions are those in `REAL`, or with too few there, our own.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { judgeNatively } from "../support/command.mjs";
import { ownPrograms } from "./own-programs.mjs";
import { longRuns } from "./real/long-runs.mjs";
import { onAllCores } from "./real/solutions.mjs";
import { hotSpot, node, pypy, runCommand } from "./runtimes.mjs";
import * as bench from "./support.mjs";

/** A shorter run is mostly the runtime's start, and is near no time limit. */
const LEAST_SECONDS = 0.2;
const LEAST_SOLUTIONS = 10;
const SHARE = 0.9;
/** Each is tried only if the one before lets too few pass, since the slowest programs could take many minutes. */
const FACTORS_TRIED = [16, 64, 256];

async function timeNatively(runtime, programs) {
  const timed = [];
  for (const program of programs) {
    const command = await runtime.command(program.file);
    const seconds = await bench.least(async () => (await runCommand(command, program.input))?.seconds);
    assert.ok(seconds > 0, `${program.file} fails on ${runtime.name}`);
    timed.push({ ...program, seconds });
  }
  return timed;
}

async function judgeWith(factor, { file, folder, seconds }) {
  const report = await judgeNatively(file, folder, "--time-limit", `${Math.ceil(1000 * factor * seconds)}`);
  assert.notEqual(report.verdict, "SE", report.summary);
  const hasEnded = ["AC", "WA"].includes(report.verdict);
  return { factor, verdict: report.verdict, ratio: hasEnded ? report.cases[0].time / seconds : Infinity };
}

/** Adds each one's `ratio`, which is infinite if it did not end. Judge time does not depend on the load. */
async function judgeAll(programs, set) {
  const rows = programs.map((program, index) => {
    const [input, settings] = [readFileSync(program.input), "memory_limit = 2048\n"];
    return { ...program, verdict: "TLE", folder: bench.problem(`p${index}`, { input, settings, set }) };
  });
  for (const factor of FACTORS_TRIED) {
    const unfinished = rows.filter(({ verdict }) => verdict === "TLE");
    await onAllCores(unfinished, async (row) => Object.assign(row, await judgeWith(factor, row)));
    if (rows.filter(({ ratio }) => ratio < Infinity).length >= SHARE * rows.length) break;
  }
  return rows.sort((a, b) => a.ratio - b.ratio);
}

/** A solution that passes may take any share of its limit, and each is taken to be as likely. Real ones take less. */
function leastFactor(ratios) {
  const passing = (factor) => ratios.reduce((sum, ratio) => sum + Math.min(1, factor / ratio), 0) / ratios.length;
  const factors = Array.from({ length: FACTORS_TRIED.at(-1) }, (_, index) => index + 1);
  return factors.find((factor) => passing(factor) >= SHARE) ?? Infinity;
}

async function derive(language, runtime, ownFolders) {
  const { REAL } = process.env;
  const found = REAL ? await longRuns(REAL, runtime, LEAST_SECONDS, bench.SOLUTIONS ?? 20) : [];
  const real = (await timeNatively(runtime, found)).filter(({ seconds }) => seconds >= LEAST_SECONDS);
  const isReal = real.length >= LEAST_SOLUTIONS;
  const programs = isReal ? real : await timeNatively(runtime, ownFolders.flatMap(ownPrograms));
  const rows = await judgeAll(programs, `factor-${language}`);
  const percentile = (share) => rows[Math.ceil(share * rows.length) - 1].ratio.toFixed(2);
  const title = `Time factor of ${language}, against ${runtime.name}`;
  const basis = `${rows.length} ${isReal ? "real solutions" : "programs of our own"}`;
  const spread = `median ${percentile(0.5)}, 90th percentile ${percentile(SHARE)}`;
  const factor = String(leastFactor(rows.map(({ ratio }) => ratio)));
  console.log(`${title.padEnd(58)} ${factor.padStart(6)}  (${basis}; ${spread})`);
  for (const { name, ratio, seconds, verdict, factor } of rows) {
    if (ratio < Infinity) bench.show(`    ${name}`, ratio * seconds, seconds);
    else console.log(`    ${name}: ${verdict} with a factor of ${factor}`);
  }
}

export async function pythonFactor() {
  await derive("Python", await pypy(), ["python/varied", "python/loops"]);
}

export const javascriptFactor = () => derive("JavaScript", node, ["javascript"]);

export const javaFactor = () => derive("Java", hotSpot, ["java"]);
