// Rows on comparing large outputs, and on the server.

import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { binary, succeed } from "../support/command.mjs";
import { serveProblems } from "../support/server.mjs";
import * as bench from "./support.mjs";

const BYTES = 100e6;

/** A source that no cache has seen. */
const distinct = (source, comment) => `${source}${comment} ${crypto.randomUUID()}\n`;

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
  const [submissions, cases, clients] = [200, 10, 8];
  const data = { input: "1 2\n", answer: "3\n" };
  const source = "print(sum(map(int, input().split())))\n";
  const [file, whole] = [
    bench.write("sum.py", source),
    bench.problem("whole", { ...data, cases: submissions * cases }),
  ];
  await bench.onWasmtime(file, whole);
  const baseline = await bench.fastest(() => bench.onWasmtime(file, whole));

  const running = await serveProblems(join(bench.problem("sum", { ...data, cases }), ".."), "--no-site");
  try {
    const client = async () => {
      for (let sent = 0; sent < submissions / clients; sent++) {
        const answer = await running.submit({ problem: "sum", language: "python", source: distinct(source, "#") });
        assert.equal(answer.report.verdict, "AC");
      }
    };
    const ours = await bench.fastest(() => Promise.all(Array.from({ length: clients }, client)));
    bench.show("A Python submission to the server / its cases in `test`", ours / submissions, baseline / submissions);
  } finally {
    running.stop();
  }
}

/** Six students send an endless loop again whenever their last is judged. Three others send right C++ solutions. */
export async function fairness() {
  const [loops, others, rounds] = [6, 3, 7];
  const files = { "problem.toml": "time_limit = 2\n" };
  for (let name = 1; name <= 20; name++)
    Object.assign(files, { [`${name}.in`]: `${name} 1`, [`${name}.out`]: `${name + 1}` });
  const running = await serveProblems(join(bench.problem("class", { cases: 0, files }), ".."), "--no-site");
  const roster = `id\n${Array.from({ length: loops + others }, (_, index) => `s${index}`).join("\n")}\n`;
  const codes = (await running.ask("roster", { method: "POST", body: roster })).students.map(({ code }) => code);
  const judge = async (code, source, verdict) => {
    const answer = await running.submit(
      { problem: "class", language: "cpp", source: distinct(source, "//") },
      { code },
    );
    assert.equal(answer.report.verdict, verdict);
  };
  const right = "#include <iostream>\nint main() { int a, b; std::cin >> a >> b; std::cout << a + b; }\n";
  const medianWait = async () => {
    const waits = [];
    const student = async (code) => {
      for (let round = 0; round < rounds; round++) {
        await setTimeout(3000 * Math.random());
        waits.push(await bench.time(() => judge(code, right, "AC")));
      }
    };
    await Promise.all(codes.slice(loops).map(student));
    return waits.sort((one, other) => one - other)[Math.floor(waits.length / 2)];
  };
  try {
    const alone = await medianWait();
    let isMeasuring = true;
    const hog = async (code) => {
      while (isMeasuring) await judge(code, "volatile unsigned x;\nint main() { for (;;) x++; }\n", "TLE");
    };
    const hogs = Promise.all(codes.slice(0, loops).map(hog));
    const beside = await medianWait();
    isMeasuring = false;
    await hogs;
    bench.show("Median wait beside six endless loops / without them", beside, alone);
  } finally {
    running.stop();
  }
}
