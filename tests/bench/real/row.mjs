// The row on real solutions. `REAL` names a folder of Kattis packages, which stay outside the repository.

import { mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as bench from "../support.mjs";
import * as solutions from "./solutions.mjs";

/** Says which of those that GCC takes are refused here, crash, or print something else. Some problems allow that. */
async function compare(all) {
  const reports = await solutions.onAllCores(all, solutions.judgeOnLongestCase);
  const differences = all.flatMap(({ name, input, output }, index) => {
    const { verdict, cases } = reports[index];
    if (verdict === "CE" || (input && !["AC", "WA"].includes(verdict))) return [`${verdict}: ${name}`];
    return input && cases[0].stdout_sha256 !== output ? [`another output: ${name}`] : [];
  });
  console.log(`${all.length - differences.length} of ${all.length} real solutions do as under GCC`);
  for (const difference of differences) console.log(`    ${difference}`);
}

/** Adds the least of some runs under GCC and in `judge`, taken in turns. Nothing, if either fails. */
async function timeBoth(solution, judge) {
  const [native, reports] = [[], []];
  for (let repeat = 0; repeat < bench.REPEATS; repeat++) {
    native.push((await solutions.runNatively(solution.program, solution.input))?.seconds);
    reports.push(await judge());
  }
  if (native.includes(undefined) || !reports.every(({ verdict }) => ["AC", "WA"].includes(verdict))) return [];
  const times = reports.map(bench.runTime);
  const figures = { least: Math.min(...times), first: times[0], judged: reports[0].cases[0].time };
  return [{ ...solution, ...figures, seconds: Math.min(...native) }];
}

async function inChromium(chosen) {
  const folder = join(bench.scratch, "real-set");
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  for (const [index, solution] of chosen.entries())
    renameSync(solutions.problemOf(solution), join(folder, `p${index}`));
  return bench.inBrowser("chromium", join(folder, "p0"), async (judge) => {
    const timed = [];
    for (const [index, solution] of chosen.entries())
      timed.push(...(await timeBoth(solution, () => judge(solution.file, ["AC", "WA"], `p${index}`))));
    return timed;
  });
}

export async function real() {
  if (!process.env.REAL) return console.log("Real solutions: set REAL to a folder of Kattis packages");
  await compare(await solutions.realSolutions(process.env.REAL));
  const timed = [];
  for (const solution of await solutions.longSolutions(process.env.REAL))
    timed.push(...(await timeBoth(solution, () => solutions.judgeOnLongestCase(solution))));
  const rows = (some, field) => some.map((solution) => [solution.name, solution[field], solution.seconds]);
  bench.showAll("Real solutions, wasmtime / g++ -O2", rows(timed, "least"));
  const judged = rows(timed, "judged");
  bench.showAll("Real solutions, judge time / g++ -O2", judged);
  console.log(`    within a factor of 2: ${solutions.shareWithinTwo(judged.map(([, ours, real]) => ours / real))}`);
  const inBrowser = await inChromium(timed);
  bench.showAll("Real solutions, Chromium / g++ -O2", rows(inBrowser, "least"));
  bench.showAll("Their first run, with its warm-up", rows(inBrowser, "first"));
}
