// Rows on what the judge adds: cases, compiling, interaction, input and output.

import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { succeed } from "../support/command.mjs";
import { CASES, oneMoreCase, spawnTime } from "./cases.mjs";
import * as bench from "./support.mjs";

export async function cases() {
  const file = bench.write("nothing.c", "int main(void) { return 0; }\n");
  const program = await bench.compileNatively(file);
  const [ours, many] = await oneMoreCase("trivial case / a spawn", file, await spawnTime(CASES, program));
  const peer = await bench.installed("online-judge-tools==11.5.1", "setuptools==80.9.0");
  // It takes every file in the folder for a case, and its check for updates would go to the network.
  rmSync(join(many, "problem.toml"));
  const start = "from onlinejudge_command import main, update_checking as u; u.run = lambda: True; main.main()";
  const oj = () => succeed("python3", ["-c", start, "test", "-c", program, "-d", many], { cwd: peer });
  bench.show("One more trivial case / one in `oj test`", ours, (await bench.time(oj)) / CASES);
}

export async function pythonCases() {
  const file = bench.write("nothing.py", "pass\n");
  const interpreter = String(await succeed(bench.PYTHON, ["-c", "import sys; print(sys.executable, end='')"]));
  await oneMoreCase("Python case / starting python3", file, await spawnTime(50, interpreter, file));
}

export async function edit() {
  const source = readFileSync(bench.here("programs/dijkstra.cpp"), "utf8").replace("100000;", "100;");
  // Each edit changes the compiled code, so no cache can answer.
  const edited = () => bench.write("edited.cpp", source.replace("random(3)", `random(${Date.now() % 1e9})`));
  const baseline = await bench.fastest(async () => succeed(await bench.compileNatively(edited()), []));
  const folder = bench.problem("edit");
  await bench.onWasmtime(edited(), folder);
  bench.show(
    "Edited C++ to verdict / g++ -O2 and run, wasmtime",
    await bench.fastest(() => bench.onWasmtime(edited(), folder)),
    baseline,
  );
  for (const name of bench.BROWSERS) {
    await bench.inBrowser(name, folder, async (judge) => {
      for (let round = 0; round < 3; round++) await judge(edited());
      bench.show(
        `Edited C++ to verdict / g++ -O2 and run, ${name}`,
        await bench.fastest(() => judge(edited())),
        baseline,
      );
    });
  }
}

async function onEachHost(title, file, folder, baseline, per = 1) {
  const natively = await bench.least(async () => bench.runTime(await bench.onWasmtime(file, folder)));
  bench.show(`${title}, wasmtime`, natively / per, baseline / per);
  for (const name of bench.BROWSERS) {
    const ours = await bench.inBrowser(name, folder, (judge) =>
      bench.least(async () => bench.runTime(await judge(file))),
    );
    bench.show(`${title}, ${name}`, ours / per, baseline / per);
  }
}

export async function interaction() {
  const [ask, echo] = [bench.here("io/ask.c"), bench.here("io/echo.c")];
  const programs = [await bench.compileNatively(ask), await bench.compileNatively(echo), join(bench.scratch, "pipe")];
  const baseline = await bench.fastest(() =>
    bench.shell('rm -f "$3"; mkfifo "$3"; "$1" < "$3" | "$2" > "$3"', ...programs),
  );
  const folder = bench.problem("talk", {
    settings: '[interactor]\nsource = "ask.c"\n',
    files: { "ask.c": readFileSync(ask) },
  });
  await onEachHost("Interactive round trip / two processes", echo, folder, baseline, 200_000);
}

export async function streams() {
  const input = Array.from({ length: 1e6 }, (_, index) => (index * 7919 * 104729) % 1e9).join(" ");
  for (const [name, title] of [
    ["flush", "10^6 flushed lines"],
    ["read", "Reading 10^6 numbers"],
  ]) {
    const [file, folder] = [bench.here(`io/${name}.cpp`), bench.problem(name, { input: name === "read" ? input : "" })];
    const paths = [await bench.compileNatively(file), join(folder, "1.in"), join(bench.scratch, "output")];
    await onEachHost(
      `${title} / g++ -O2`,
      file,
      folder,
      await bench.fastest(() => bench.shell('"$1" < "$2" > "$3"', ...paths)),
    );
  }
}
