// What the benchmark's rows share: problems, hosts and timing.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, extname, join } from "node:path";
import { judgeOn, launch, openJudge } from "../support/browsers.mjs";
import { buildSite, judgeNatively, succeed } from "../support/command.mjs";
import { serveFiles, temporaryFolder } from "../support/files.mjs";
import { LANGUAGES } from "../support/reports.mjs";
import { write as writeAll } from "../support/student.mjs";

export const scratch = temporaryFolder();
export const here = (...path) => join(import.meta.dirname, ...path);
export const filesIn = (folder) => readdirSync(here(folder)).map((name) => here(folder, name));
export const BROWSERS = process.env.BROWSERS?.split(",").filter(Boolean) ?? ["chromium", "firefox"];
export const PYTHON = process.env.PYTHON ?? "python3";
export const REPEATS = Number(process.env.REPEATS ?? 3);
/** How many real solutions to take, in the rows that take only some. */
export const SOLUTIONS = process.env.SOLUTIONS && Number(process.env.SOLUTIONS);

export function write(name, contents) {
  writeFileSync(join(scratch, name), contents);
  return join(scratch, name);
}

/** Seconds of real time. */
export async function time(work) {
  const began = performance.now();
  await work();
  return (performance.now() - began) / 1000;
}

/** The least of a few measurements, which is the one that other load disturbed least. */
export async function least(measure) {
  const seen = [];
  while (seen.length < REPEATS) seen.push(await measure(seen.length));
  return Math.min(...seen);
}

export const fastest = (work) => least((round) => time(() => work(round)));

export async function compileNatively(file) {
  const program = join(scratch, `${basename(file)}.exe`);
  const compiler = extname(file) === ".c" ? ["gcc"] : ["g++", "-std=gnu++20"];
  await succeed(compiler[0], [...compiler.slice(1), "-O2", "-w", file, "-o", program]);
  return program;
}

/** Runs a shell command line, so that its streams can be files. */
export const shell = (line, ...args) => succeed("sh", ["-c", line, "sh", ...args]);

/** Makes a problem in a folder of its own or of its `set`, whose cases all have this input and answer. */
export function problem(id, { input = "", answer = "", cases = 1, settings = "", files = {}, set = id } = {}) {
  const folder = join(scratch, `${set}-set`, id);
  const all = { "problem.toml": `time_limit = 20\noutput_limit = 200\n${settings}`, ...files };
  for (let name = 1; name <= cases; name++) Object.assign(all, { [`${name}.in`]: input, [`${name}.out`]: answer });
  return writeAll(folder, all);
}

/** Checks that a program ran to its end, or as far as `verdicts` say. Most are given no answer to match. */
function finished(report, verdicts = ["AC", "WA"]) {
  assert.ok(verdicts.includes(report.verdict), `${report.summary}\n${report.diagnostics ?? ""}`);
  return report;
}

export const onWasmtime = async (file, folder, ...flags) => finished(await judgeNatively(file, folder, ...flags));

/** Gives `use` a function that judges a file on a problem, on a site in a browser. */
export async function inBrowser(name, folder, use) {
  const site = join(folder, "../../", `${basename(folder)}-site`);
  await buildSite(join(folder, ".."), site);
  const [host, browser] = await Promise.all([serveFiles(site), launch(name)]);
  try {
    const page = await openJudge(browser, host.address);
    const judge = async (file, verdicts, problem = basename(folder)) => {
      const source = readFileSync(file, "utf8");
      const request = { problem, language: LANGUAGES[extname(file)], source };
      return finished(await judgeOn(page, request), verdicts);
    };
    return await use(judge, page, browser);
  } finally {
    await browser.close();
    host.close();
  }
}

export const runTime = (report) => report.cases[0].wall_time;

function seconds(value) {
  const [unit, scale] = value >= 1 ? ["s", 1] : value >= 1e-3 ? ["ms", 1e3] : ["µs", 1e6];
  return `${(value * scale).toPrecision(3)} ${unit}`;
}

export function show(title, ours, baseline, unit = seconds) {
  console.log(
    `${title.padEnd(58)} ${(ours / baseline).toFixed(2).padStart(6)}  (${unit(ours)} against ${unit(baseline)})`,
  );
}

/** Shows the geometric mean and the range of ratios, given as `[file, ours, baseline]`. */
export function showAll(title, rows) {
  const ratios = rows.map(([, ours, baseline]) => ours / baseline);
  const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
  const range = `${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)}`;
  console.log(`${title.padEnd(58)} ${mean.toFixed(2).padStart(6)}  (geometric mean; ${range})`);
  for (const [file, ours, baseline] of rows) show(`    ${basename(file)}`, ours, baseline);
}

/** A folder into which pip has installed a peer. */
export async function installed(...packages) {
  const folder = join(scratch, packages[0]);
  await succeed("python3", ["-m", "pip", "install", "--quiet", "--target", folder, ...packages]);
  return folder;
}
