// Runs the `wasmjudge` binary, as built in this checkout or named by `WASMJUDGE`.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { join } from "node:path";
import { buffer, text } from "node:stream/consumers";

export const root = join(import.meta.dirname, "../..");
export const binary = process.env.WASMJUDGE ?? join(root, "target/debug/wasmjudge");

export async function run(program, args, { input = "", ...options } = {}) {
  const child = spawn(program, args, options);
  const ended = new Promise((resolve, reject) => child.on("close", resolve).on("error", reject));
  // A program may end without reading its input.
  child.stdin.on("error", () => {}).end(input);
  const [status, stdout, stderr] = await Promise.all([ended, buffer(child.stdout), text(child.stderr)]);
  return { status, stdout, stderr };
}

/** The standard output of a command that must succeed. */
export async function succeed(program, args, options) {
  const { status, stdout, stderr } = await run(program, args, options);
  assert.equal(status, 0, `${program} ${args.join(" ")}\n${stderr}`);
  return stdout;
}

export function buildSite(problems, out, ...flags) {
  return succeed(binary, ["build", problems, "-o", out, ...flags]);
}

export async function judgeNatively(file, problem, ...flags) {
  const { stdout, stderr } = await run(binary, ["test", file, "--problem", problem, "--format", "json", ...flags]);
  assert.notEqual(stdout.length, 0, stderr);
  return JSON.parse(stdout);
}
