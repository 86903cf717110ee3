// Rows on how fast programs run: against the unmetered module and g++.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { judgeNatively, root, succeed } from "../support/command.mjs";
import * as bench from "./support.mjs";

const programs = bench.filesIn("programs").filter((file) => file.includes(process.env.ONLY ?? ""));
const example = (name, ...args) => succeed(join(root, "target/debug/examples", name), args);

async function each(files, ours, baseline) {
  const rows = [];
  for (const file of files) rows.push([file, await ours(file), await baseline(file)]);
  return rows;
}

/** Runs in a worker: the module as it stands, with its output discarded. */
async function runUnmetered(base64) {
  globalThis.modules ??= new Map();
  if (!modules.has(base64)) modules.set(base64, await WebAssembly.compile(Uint8Array.fromBase64(base64)));
  const fd_write = (_, vectors, count, written) => {
    const words = new Uint32Array(exports.memory.buffer);
    let total = 0;
    for (let vector = 0; vector < count; vector++) total += words[vectors / 4 + 2 * vector + 1];
    words[written / 4] = total;
    return 0;
  };
  const proc_exit = (status) => {
    throw status ? `exit status ${status}` : "exited";
  };
  const began = performance.now();
  const wasi_snapshot_preview1 = new Proxy({ fd_write, proc_exit }, { get: (known, name) => known[name] ?? (() => 8) });
  const { exports } = await WebAssembly.instantiate(modules.get(base64), { wasi_snapshot_preview1 });
  try {
    exports._start();
  } catch (error) {
    if (error !== "exited") throw error;
  }
  return (performance.now() - began) / 1000;
}

function inWorker(page, work, argument) {
  const script = `onmessage = ({ data }) => (${work})(data).then(postMessage, (error) => postMessage(String(error)))`;
  return page.evaluate(
    (script, argument) => {
      globalThis.worker ??= new Worker(URL.createObjectURL(new Blob([script])));
      worker.postMessage(argument);
      return new Promise((resolve) => worker.addEventListener("message", ({ data }) => resolve(data), { once: true }));
    },
    script,
    argument,
  );
}

const modules = new Map();
async function unmetered(file) {
  if (!modules.has(file)) modules.set(file, bench.write(`${basename(file)}.wasm`, await example("compile", file)));
  return modules.get(file);
}

const reports = new Map();
async function onWasmtime(file) {
  if (reports.has(file)) return reports.get(file).wall;
  const folder = bench.problem("run");
  let report;
  const wall = await bench.least(async () => {
    report = await bench.onWasmtime(file, folder);
    return bench.runTime(report);
  });
  reports.set(file, { wall, judged: report.cases[0].time });
  return wall;
}

export async function meter() {
  const baseline = (file) => bench.least(async () => Number(await example("unmetered", await unmetered(file))));
  bench.showAll("Metered / unmetered, wasmtime", await each(programs, onWasmtime, baseline));
}

export async function browser() {
  for (const name of bench.BROWSERS) {
    await bench.inBrowser(name, bench.problem("run"), async (judge, page) => {
      const [metered, first] = [[], []];
      for (const file of programs) {
        const cold = bench.runTime(await judge(file));
        const warm = await bench.least(async () => bench.runTime(await judge(file)));
        const module = readFileSync(await unmetered(file), "base64");
        await inWorker(page, runUnmetered, module);
        metered.push([file, warm, await bench.least(() => inWorker(page, runUnmetered, module))]);
        first.push([file, cold, warm]);
      }
      bench.showAll(`Metered / unmetered, ${name}`, metered);
      bench.showAll(`First run / later runs, ${name}`, first);
    });
  }
}

async function underGcc(file) {
  const program = await bench.compileNatively(file);
  return bench.fastest(() => bench.shell('"$1" > /dev/null', program));
}

export async function native() {
  const rows = await each(programs, onWasmtime, underGcc);
  bench.showAll("C++ run time on wasmtime / g++ -O2", rows);
  const judged = rows.map(([file, , real]) => [file, reports.get(file).judged, real]);
  bench.showAll("Judge time / g++ -O2 time", judged);
}

export async function wide() {
  const rows = await each(bench.filesIn("wide"), onWasmtime, underGcc);
  bench.showAll("long double and __int128 on wasmtime / g++ -O2", rows);
  const judged = rows.map(([file, , real]) => [file, reports.get(file).judged, real]);
  bench.showAll("Their judge time / g++ -O2 time", judged);
}

export async function chase() {
  const [file, limit] = [bench.here("endless", "chase.c"), 2];
  const folder = bench.problem("chase", { files: { "problem.toml": `time_limit = ${limit}\n` } });
  const untilOutOfFuel = (report) => {
    assert.deepEqual([report.verdict, report.cases[0].cause], ["TLE", undefined]);
    return bench.runTime(report);
  };
  const show = async (host, judge) =>
    bench.show(`An endless chain of cache misses / its limit, ${host}`, await bench.least(judge), limit);
  await show("wasmtime", async () => untilOutOfFuel(await judgeNatively(file, folder)));
  for (const name of bench.BROWSERS) {
    await bench.inBrowser(name, folder, (judge) => show(name, async () => untilOutOfFuel(await judge(file, ["TLE"]))));
  }
}
