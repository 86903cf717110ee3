// The time that a case adds, and that starting a process takes.

import { succeed } from "../support/command.mjs";
import * as bench from "./support.mjs";

export const CASES = 1000;

/** The time that one more case adds, with one run at a time or, in a browser, for each core. */
export async function oneMoreCase(title, file, baseline) {
  const [one, many] = [bench.problem("one"), bench.problem("many", { cases: CASES + 1 })];
  const natively = (folder) => bench.fastest(() => bench.onWasmtime(file, folder, "-j", "1"));
  await bench.onWasmtime(file, one);
  const ours = ((await natively(many)) - (await natively(one))) / CASES;
  bench.show(`One more ${title}, wasmtime`, ours, baseline);
  for (const name of bench.BROWSERS) {
    const inBrowser = (folder) =>
      bench.inBrowser(name, folder, (judge) => judge(file).then(() => bench.fastest(() => judge(file))));
    bench.show(`One more ${title}, ${name}`, ((await inBrowser(many)) - (await inBrowser(one))) / CASES, baseline);
  }
  return [ours, many];
}

export async function spawnTime(count, ...command) {
  const spawn = await bench.compileNatively(bench.here("io/spawn.c"));
  return (await bench.fastest(() => succeed(spawn, [count, ...command]))) / count;
}
