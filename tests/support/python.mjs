// Runs Python programs in the sandbox, with a chosen policy for compiling them, and natively. `PYTHON` names the
// native interpreter.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { binary, run } from "./command.mjs";
import { temporaryFolder } from "./files.mjs";

export const PYTHON = process.env.PYTHON ?? "python3";

function saved(source) {
  const file = join(temporaryFolder(), "main.py");
  writeFileSync(file, source);
  return file;
}

/** The source, between a line that sets the policy and one that counts what was compiled. "native" has neither. */
export function withPolicy(policy, source) {
  if (policy === "native") return `pass\n${source}`;
  const count = 'print("compiled", _judge.compiled_count(), file=__import__("sys").stderr)';
  return `import _judge; _judge.compile_when("${policy}")\n${source}\n${count}\n`;
}

/** Gives the exit status, both streams, and the number of modules that were compiled. */
export async function runPython(policy, source) {
  const file = saved(withPolicy(policy, source));
  const command = policy === "native" ? [PYTHON, [file]] : [binary, ["run", file, "--time-limit", "120000"]];
  const { status, stdout, stderr } = await run(...command);
  return { status, stdout: String(stdout), stderr, compiled: Number(/^compiled (\d+)$/m.exec(stderr)?.[1] ?? 0) };
}
