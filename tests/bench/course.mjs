// A row on a server that holds a whole course: the Class page, and submitting during a rejudge.

import assert from "node:assert/strict";
import { join } from "node:path";
import { temporaryFolder } from "../support/files.mjs";
import { serveProblems, TOKEN } from "../support/server.mjs";
import { write } from "../support/student.mjs";
import * as bench from "./support.mjs";

const [STUDENTS, PROBLEMS, CLIENTS] = [300, 20, 16];
const [FEW, MANY] = [12_000, 120_000];
/** A module whose `_start` does nothing. */
const SOURCE = "AGFzbQEAAAABBAFgAAADAgEABwoBBl9zdGFydAAACgQBAgAL";

function setProblems(folder, seconds) {
  for (let id = 0; id < PROBLEMS; id++)
    write(join(folder, `p${id}`), {
      "problem.toml": `time_limit = ${seconds}`,
      "1.in": "",
      "1.out": id % 2 ? "1" : "",
    });
  return write(folder, { "site.toml": 'languages = ["wasm"]' });
}

export async function course() {
  const problems = setProblems(temporaryFolder(), 1);
  const server = await serveProblems(problems, "--no-site", "--rate", "100000");
  const teacher = async (page, init) => {
    const headers = { authorization: `Bearer ${TOKEN}`, "content-type": "application/x-www-form-urlencoded" };
    const response = await fetch(`${server.address}teacher/${page}`, { ...init, headers, redirect: "manual" });
    assert.ok(response.status < 400, await response.text());
    return response;
  };
  try {
    const roster = `id\n${Array.from({ length: STUDENTS }, (_, index) => `s${index}`).join("\n")}\n`;
    const { students } = await server.ask("roster", { method: "POST", body: roster });
    let sent = 0;
    const submit = async () => {
      const [{ code }, problem] = [students[sent % STUDENTS], `p${Math.floor(sent++ / STUDENTS) % PROBLEMS}`];
      assert.ok((await server.submit({ problem, language: "wasm", source: SOURCE }, { code })).receipt);
    };
    const classPageWith = async (count) => {
      const client = async () => {
        while (sent < count) await submit();
      };
      await Promise.all(Array.from({ length: CLIENTS }, client));
      return bench.fastest(() => teacher(""));
    };
    const few = await classPageWith(FEW);
    bench.show("The Class page with 120,000 submissions / with 12,000", await classPageWith(MANY), few);

    const longestWait = async (isOver) => {
      const waits = [];
      while (!isOver(waits.length)) waits.push(await bench.time(submit));
      return Math.max(...waits);
    };
    const before = await longestWait((count) => count === 500);
    setProblems(problems, 2);
    let queueing;
    const rejudged = bench.time(() => teacher("rejudge", { method: "POST" })).then((time) => (queueing = time));
    const during = await longestWait((count) => count >= 500 && queueing !== undefined);
    bench.show("Longest wait while all 120,000 are rejudged / before", during, before);
    console.log(`Queueing them took ${(await rejudged).toFixed(1)} s`);
  } finally {
    server.stop();
  }
}
