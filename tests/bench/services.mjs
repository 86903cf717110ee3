// Rows on comparing large outputs, and on the server.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { binary, succeed } from "../support/command.mjs";
import * as bench from "./support.mjs";

const BYTES = 100e6;

function lines(format) {
  const block = Array.from({ length: 50_000 }, (_, index) => format((index * 7919 * 104729) % 1e9)).join("");
  return [block, Math.ceil(BYTES / block.length)];
}

/** Ours is the whole command, which also pipes, hashes and checks the text. The two sides never match exactly. */
export async function compare() {
  const peer = await bench.installed("problemtools==1.20260907", "--no-deps");
  const validator = join(peer, "problemtools/support/default_validator");
  const words = [(number) => `${number} ${number % 977}\n`, (number) => `${number} ${number % 977} \n`];
  const floats = [(number) => `${(number / 7).toFixed(7)}\n`, (number) => `${(number / 7).toFixed(6)}\n`];
  const modes = [
    ["tokens", 'mode = "tokens"', words, []],
    ["lines", 'mode = "lines"', words, []],
    ["floats", 'mode = "tokens"\ntolerance = 1e-6', floats, ["float_tolerance", "1e-6"]],
  ];
  for (const [name, rule, [answerLine, outputLine], flags] of modes) {
    const [block, times] = lines(answerLine);
    const folder = bench.problem("compare", { answer: block.repeat(times), settings: `[compare]\n${rule}\n` });
    const output = bench.write("output", lines(outputLine)[0].repeat(times));
    const ours = await bench.fastest(() => succeed(binary, ["test", "--problem", folder, "--", "cat", output]));
    const files = [join(folder, "1.in"), join(folder, "1.out"), bench.scratch];
    const theirs = () => bench.shell('exec < "$1"; shift; "$@"; [ $? = 42 ]', output, validator, ...files, ...flags);
    bench.show(`Comparing 100 MB by ${name} / default_validator`, ours, await bench.fastest(theirs));
  }
}

export async function server() {
  const [submissions, cases, clients, token] = [200, 10, 8, crypto.randomUUID()];
  const data = { input: "1 2\n", answer: "3\n" };
  const source = "print(sum(map(int, input().split())))\n";
  const [file, whole] = [
    bench.write("sum.py", source),
    bench.problem("whole", { ...data, cases: submissions * cases }),
  ];
  await bench.onWasmtime(file, whole);
  const baseline = await bench.fastest(() => bench.onWasmtime(file, whole));

  const problems = join(bench.problem("sum", { ...data, cases }), "..");
  const args = ["serve", problems, "--port", "0", "--no-site", "--data", join(bench.scratch, "data")];
  const child = spawn(binary, args, {
    env: { ...process.env, WASMJUDGE_TOKEN: token },
    stdio: ["ignore", "pipe", "ignore"],
  });
  try {
    const [address] = String(await once(child.stdout, "data")).match(/http:\S+/);
    const client = async () => {
      for (let sent = 0; sent < submissions / clients; sent++) {
        const body = JSON.stringify({
          problem: "sum",
          language: "python",
          source: `${source}# ${crypto.randomUUID()}\n`,
        });
        const headers = { "content-type": "application/json", authorization: `Bearer ${token}` };
        const answer = await fetch(`${address}api/v1/submissions?wait=true`, { method: "POST", headers, body });
        assert.equal((await answer.json()).report.verdict, "AC");
      }
    };
    const ours = await bench.fastest(() => Promise.all(Array.from({ length: clients }, client)));
    bench.show("A Python submission to the server / its cases in `test`", ours / submissions, baseline / submissions);
  } finally {
    child.kill();
  }
}
