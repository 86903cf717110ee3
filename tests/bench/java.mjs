// Rows on Java. The baselines are the plain `javac` and `java` of the same JDK.

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { oneMoreCase, spawnTime } from "./cases.mjs";
import { filesUnder, inputsToTry } from "./real/solutions.mjs";
import { hotSpot } from "./runtimes.mjs";
import * as bench from "./support.mjs";

const SOLUTION = /^(.*)\/submissions\/accepted\/[^/]+\.java$/;

const runOn = (input, command) => bench.shell('input=$1; shift; exec "$@" < "$input" > /dev/null', input, ...command);

/** Each program, as `{ file, input }`, on HotSpot and on each host. */
async function timeAll(title, programs) {
  const [timed, name] = [[], title.replaceAll(" ", "-")];
  for (const [index, { file, input }] of programs.entries()) {
    const [command, settings] = [await hotSpot.command(file), "memory_limit = 2048\n"];
    const folder = bench.problem(`p${index}`, { input: readFileSync(input), settings, set: name });
    timed.push({ file, folder, baseline: await bench.fastest(() => runOn(input, command)) });
  }
  const rows = async (measure) => {
    const all = [];
    for (const program of timed) all.push([program.file, await bench.least(() => measure(program)), program.baseline]);
    return all;
  };
  const natively = ({ file, folder }) => bench.onWasmtime(file, folder);
  bench.showAll(`${title}, wasmtime / HotSpot`, await rows((program) => natively(program).then(bench.runTime)));
  const judged = await rows(async (program) => (await natively(program)).cases[0].time);
  bench.showAll(`${title}, judge time / HotSpot`, judged);
  console.log(
    `    at most twice HotSpot's: ${judged.filter(([, ours, real]) => ours <= 2 * real).length} of ${judged.length}`,
  );
  for (const browser of bench.BROWSERS) {
    await bench.inBrowser(browser, timed[0].folder, async (judge) => {
      const measure = ({ file, folder }) => judge(file, undefined, basename(folder)).then(bench.runTime);
      bench.showAll(`${title}, ${browser} / HotSpot`, await rows(measure));
    });
  }
}

export async function java() {
  await timeAll(
    "Java",
    bench.filesIn("java").map((file) => ({ file, input: bench.write("empty", "") })),
  );
}

/** Each accepted solution of the Kattis packages in `REAL` that is one file, on its longest case. */
export async function javaReal() {
  if (!process.env.REAL) return console.log("Real Java: set REAL to a folder of Kattis packages");
  const programs = [];
  for (const file of filesUnder(process.env.REAL).filter((name) => SOLUTION.test(name))) {
    let longest = { seconds: 0 };
    try {
      const command = await hotSpot.command(file);
      for (const input of inputsToTry(SOLUTION.exec(file)[1])) {
        const seconds = await bench.time(() => runOn(input, command));
        if (seconds > longest.seconds) longest = { seconds, file, input };
      }
    } catch {
      console.log(`    left out, as it fails by itself on HotSpot: ${file}`);
      continue;
    }
    if (longest.file) programs.push(longest);
  }
  await timeAll("Real Java", programs);
}

export async function javaCases() {
  const file = bench.write("Main.java", "public class Main { public static void main(String[] args) {} }\n");
  await oneMoreCase("Java case / starting java", file, await spawnTime(30, ...(await hotSpot.command(file))));
}

export async function javaEdit() {
  const source = readFileSync(bench.here("java/Dijkstra.java"), "utf8").replace("300_000", "100");
  // Each edit changes the compiled code, so no cache can answer.
  const edited = () => bench.write("Dijkstra.java", source.replace("Random(3)", `Random(${Date.now() % 1e9})`));
  const baseline = await bench.fastest(async () => runOn("/dev/null", await hotSpot.command(edited())));
  const [folder, title] = [bench.problem("edit-java"), "Edited Java to verdict / javac and java"];
  await bench.onWasmtime(edited(), folder);
  bench.show(`${title}, wasmtime`, await bench.fastest(() => bench.onWasmtime(edited(), folder)), baseline);
  for (const name of bench.BROWSERS) {
    await bench.inBrowser(name, folder, async (judge) => {
      bench.show(`${title}, ${name}, the first time`, await bench.time(() => judge(edited())), baseline);
      for (let round = 0; round < 3; round++) await judge(edited());
      bench.show(`${title}, ${name}`, await bench.fastest(() => judge(edited())), baseline);
    });
  }
}
