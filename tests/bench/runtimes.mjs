// The native runtimes that are baselines. Each has a name, its sources' extension, and the command that runs a file.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { copyFileSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { run, succeed } from "../support/command.mjs";
import { temporaryFolder } from "../support/files.mjs";
import { jdkTool } from "../support/jdk.mjs";
import { PYTHON, scratch } from "./support.mjs";

/** Asks for the real program, since a launcher such as pyenv's takes longer than Python does to start. */
async function python(program) {
  const script = "import platform as p, sys; print(sys.executable, p.python_implementation(), p.python_version())";
  const [, path, name] = /^(.*) (\S+ \S+)\n$/.exec(await succeed(program, ["-c", script]));
  return { name, extension: ".py", command: (file) => [path, file] };
}

export const cpython = () => python(PYTHON);

export const pypy = () =>
  python(process.env.PYPY ?? "pypy3").catch((cause) => {
    throw new Error("PyPy did not start: install pypy3, or name it in PYPY", { cause });
  });

export const node = {
  name: `Node ${process.versions.node}`,
  extension: ".js",
  command(file) {
    // In this package a `.js` file would be an ES module.
    const copy = join(temporaryFolder(), "main.cjs");
    copyFileSync(file, copy);
    return [process.execPath, copy];
  },
};

export const hotSpot = {
  name: "HotSpot",
  extension: ".java",
  /** The class with `main` is named as its file is. */
  async command(file) {
    const classes = temporaryFolder();
    await succeed(await jdkTool("javac"), ["-nowarn", "-d", classes, file]);
    return [await jdkTool("java"), "-Xss64m", "-cp", classes, basename(file, ".java")];
  },
};

/** Seconds of real and of processor time, and the hash of the output. Nothing, if it fails or passes `mostSeconds`. */
export async function runCommand(command, input, mostSeconds = 60) {
  const output = join(scratch, "native-output");
  const line = `ulimit -s $(ulimit -Hs) -t ${mostSeconds} -c 0; TIMEFORMAT='%R %U %S'; time "\${@:3}" < "$1" > "$2" 2> /dev/null`;
  const options = { cwd: scratch, env: { ...process.env, LC_ALL: "C.UTF-8", PYTHONUNBUFFERED: undefined } };
  const { status, stderr } = await run("bash", ["-c", line, "bash", input, output, ...command], options);
  if (status !== 0) return undefined;
  assert.match(stderr, /^[\d.]+ [\d.]+ [\d.]+\n$/);
  const [seconds, user, system] = stderr.split(" ").map(Number);
  return { seconds, busy: user + system, output: createHash("sha256").update(readFileSync(output)).digest("hex") };
}
