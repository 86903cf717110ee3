// The benchmark's own programs in a folder, as `{ name, file, input }`.

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { filesIn, write } from "./support.mjs";

const LINES = 200_000;

/** A count, and then that many lines of three numbers below a million. */
function numbers() {
  const line = (_, index) => [7919, 104729, 1299709].map((step) => (index * step) % 999983).join(" ");
  return `${LINES}\n${Array.from({ length: LINES }, line).join("\n")}\n`;
}

export function ownPrograms(folder) {
  const [full, empty] = [write("numbers.in", numbers()), write("empty.in", "")];
  const reads = (file) => /\binput\(|readFileSync\(/.test(readFileSync(file, "utf8"));
  return filesIn(folder).map((file) => ({ name: basename(file), file, input: reads(file) ? full : empty }));
}
