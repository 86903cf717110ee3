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

async function inChromium(timed) {
  const folder = join(bench.scratch, "real-set");
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  for (const [index, solution] of timed.entries()) renameSync(solutions.problemOf(solution), join(folder, `p${index}`));
  return bench.inBrowser("chromium", join(folder, "p0"), async (judge) => {
    const rows = [];
    for (const [index, { file, seconds }] of timed.entries())
      rows.push([file, bench.runTime(await judge(file, ["AC", "WA"], `p${index}`)), seconds]);
    return rows;
  });
}

export async function real() {
  if (!process.env.REAL) return console.log("Real solutions: set REAL to a folder of Kattis packages");
  await compare(await solutions.realSolutions(process.env.REAL));
  const timed = [];
  for (const solution of await solutions.longSolutions(process.env.REAL)) {
    const { verdict, cases } = await solutions.judgeOnLongestCase(solution);
    if (["AC", "WA"].includes(verdict))
      timed.push({ ...solution, ...cases[0], name: solution.name, input: solution.input });
  }
  const rows = (some, field) => some.map((solution) => [solution.name, solution[field], solution.seconds]);
  bench.showAll("Real solutions, wasmtime / g++ -O2", rows(timed, "wall_time"));
  const judged = rows(timed, "time");
  bench.showAll("Real solutions, judge time / g++ -O2", judged);
  console.log(`    within a factor of 2: ${solutions.shareWithinTwo(judged.map(([, ours, real]) => ours / real))}`);
  bench.showAll("Real solutions, Chromium / g++ -O2", await inChromium(timed));
}
