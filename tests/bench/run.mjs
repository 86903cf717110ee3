// The benchmark: each row is our time divided by its baseline's, both measured in this run.
// Arguments choose rows. `REPEATS`, `BROWSERS`, `PYTHON`, `PYPY`, `PEERS`, `REAL`, `SOLUTIONS`, `STUDENTS` and
// `SUBMISSIONS` adjust them.

import { cpus } from "node:os";
import { join } from "node:path";

process.env.WASMJUDGE ??= join(import.meta.dirname, "../../target/release/wasmjudge");
const rows = {
  ...(await import("./programs.mjs")),
  ...(await import("./real/row.mjs")),
  ...(await import("./overheads.mjs")),
  ...(await import("./python.mjs")),
  ...(await import("./java.mjs")),
  ...(await import("./factors.mjs")),
  ...(await import("./exercises.mjs")),
  ...(await import("./explanations.mjs")),
  ...(await import("./sizes.mjs")),
  ...(await import("./services.mjs")),
  ...(await import("./course.mjs")),
  ...(await import("./memory.mjs")),
};
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(rows);
if (!chosen.every((name) => name in rows)) throw new Error(`the rows are ${Object.keys(rows).join(", ")}`);

console.log(`${cpus().length} cores, ${cpus()[0].model}`);
for (const name of chosen) {
  const began = performance.now();
  // A whole run takes most of an hour, so one row's failure does not end it.
  await rows[name]().catch((error) => {
    console.error(`The row ${name} failed:`, error);
    process.exitCode = 1;
  });
  console.log(`(${name}: ${Math.round((performance.now() - began) / 1000)} s)\n`);
}
// A row that failed may have left a server or a browser open.
process.exit();
