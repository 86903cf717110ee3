// Starts `wasmjudge serve`, by default on a free port and with a new data folder.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { binary, root } from "./command.mjs";
import { temporaryFolder } from "./files.mjs";

export const TOKEN = "the-operator-token-of-this-test";

/** `words` is a command line that serves. `ask` calls the API as the operator, unless it is given a code. */
export async function startServer([program, ...args], { data = temporaryFolder(), port = "0" } = {}) {
  const env = { ...process.env, WASMJUDGE_TOKEN: TOKEN };
  const child = spawn(program, [...args, "--port", port, "--data", data], { env, cwd: root });
  const server = { data, pid: child.pid, log: "", stop: () => child.kill("SIGKILL") };
  const ended = new Promise((resolve) => child.on("close", resolve));
  /** Kills it, and starts another on the same port and data folder. */
  server.restart = async (meanwhile) => {
    server.stop();
    await ended;
    await meanwhile?.();
    return startServer([program, ...args], { data, port: new URL(server.address).port });
  };
  child.stderr.on("data", (text) => (server.log += text));
  for await (const line of createInterface(child.stdout)) {
    const address = line.match(/^Serving .* at (http\S+)/)?.[1];
    const ask = async (path, { code = TOKEN, ...init } = {}) =>
      (await fetch(`${address}api/v1/${path}`, { ...init, headers: { authorization: `Bearer ${code}` } })).json();
    const submit = (submission, { code, wait = true } = {}) =>
      ask(`submissions?wait=${wait}`, { method: "POST", body: JSON.stringify(submission), code });
    const enrol = async (...names) =>
      (await ask("roster", { method: "POST", body: ["name", ...names].join("\n") })).students;
    const asTeacher = (page, fields) =>
      fetch(`${address}teacher/${page}`, {
        method: "POST",
        headers: { authorization: `Bearer ${TOKEN}` },
        body: new URLSearchParams(fields),
      });
    const rejudge = (problem) => asTeacher("rejudge", { problem });
    if (address) return Object.assign(server, { address, ask, submit, enrol, asTeacher, rejudge });
  }
  assert.fail(server.log);
}

export const serveProblems = (problems, ...flags) => startServer([binary, "serve", problems, ...flags]);
