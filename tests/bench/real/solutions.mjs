// The accepted C and C++ solutions of Kattis packages, each built by GCC and paired with a long case.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, relative } from "node:path";
import { judgeNatively, run } from "../../support/command.mjs";

const SOLUTION = /^(.*)\/submissions\/accepted\/[^/]+\.(c|cc|cpp)$/;
/** The longest case is looked for among this many, some the largest and some spread over the rest. */
const CASES_TRIED = 6;
const [LEAST_SECONDS, MOST_SECONDS] = [0.03, 4];
/** Native programs are kept here, since building hundreds takes minutes. */
export const KEPT = join(import.meta.dirname, "../../../target/real-solutions");

export const filesUnder = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();

export async function onAllCores(items, work) {
  const [queue, results] = [items.entries(), []];
  const lane = async () => {
    for (const [index, item] of queue) results[index] = await work(item);
  };
  await Promise.all(Array.from({ length: availableParallelism() }, lane));
  return results;
}

/** Seconds of real time and the hash of the output, or nothing if the program failed. */
export async function runNatively(program, input) {
  const line = `ulimit -s $(ulimit -Hs); exec timeout ${MOST_SECONDS} "$0" < "$1" > "$0.out"`;
  const began = performance.now();
  const { status } = await run("sh", ["-c", line, program, input], { cwd: KEPT });
  const seconds = (performance.now() - began) / 1000;
  if (status !== 0) return undefined;
  const output = readFileSync(`${program}.out`);
  return { seconds, output: createHash("sha256").update(output).digest("hex") };
}

export function inputsToTry(problem) {
  const inputs = existsSync(join(problem, "data")) ? filesUnder(join(problem, "data")) : [];
  const bySize = inputs.filter((name) => name.endsWith(".in")).sort((a, b) => statSync(b).size - statSync(a).size);
  const half = CASES_TRIED / 2;
  const spread = Array.from({ length: half }, (_, part) => bySize[Math.floor(((part + 1) * bySize.length) / 8)]);
  return new Set([...bySize.slice(0, half), ...spread].filter(Boolean));
}

async function build(file, program) {
  const compiler = file.endsWith(".c") ? ["gcc"] : ["g++", "-std=gnu++20"];
  const flags = [...compiler.slice(1), "-O2", "-w", "-DONLINE_JUDGE", file, "-o", program, "-lm"];
  if ((await run(compiler[0], flags)).status !== 0) return {};
  let longest = { seconds: 0 };
  for (const input of inputsToTry(SOLUTION.exec(file)[1])) {
    const result = await runNatively(program, input);
    if (result?.seconds > longest.seconds) longest = { ...result, input };
  }
  return { program, ...longest };
}

/** Those that GCC takes, as `{ name, file, program, input, output, seconds }`. Some have no `input`. */
export async function realSolutions(folder) {
  mkdirSync(KEPT, { recursive: true });
  const files = filesUnder(folder).filter((file) => SOLUTION.test(file));
  const all = await onAllCores(files, async (file) => {
    const program = join(KEPT, createHash("sha256").update(file).update(readFileSync(file)).digest("hex").slice(0, 16));
    if (!existsSync(`${program}.json`)) writeFileSync(`${program}.json`, JSON.stringify(await build(file, program)));
    return { name: relative(folder, file), file, ...JSON.parse(readFileSync(`${program}.json`, "utf8")) };
  });
  return all.filter(({ program }) => program);
}

/** Those that take long enough to be timed, each timed again with nothing else running. */
export async function longSolutions(folder) {
  const timed = [];
  for (const solution of (await realSolutions(folder)).filter(({ seconds }) => seconds > LEAST_SECONDS)) {
    const again = await runNatively(solution.program, solution.input);
    timed.push({ ...solution, seconds: Math.min(solution.seconds, again?.seconds ?? MOST_SECONDS) });
  }
  return timed.filter(({ seconds }) => seconds > LEAST_SECONDS);
}

export function shareWithinTwo(ratios) {
  const within = ratios.filter((ratio) => ratio >= 0.5 && ratio <= 2).length;
  return `${within} of ${ratios.length} (${Math.round((100 * within) / ratios.length)}%)`;
}

/** A problem, alone in its parent folder, that has the solution's longest case with no answer, and ample limits. */
export function problemOf({ program, input }) {
  const folder = join(`${program}.problems`, "longest");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "problem.toml"), "time_limit = 60\nmemory_limit = 2048\n");
  writeFileSync(join(folder, "1.in"), input ? readFileSync(input) : "");
  writeFileSync(join(folder, "1.out"), "");
  return folder;
}

export const judgeOnLongestCase = (solution) => judgeNatively(solution.file, problemOf(solution));
