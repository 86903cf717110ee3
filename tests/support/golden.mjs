// Holds what is judged to the figures in `tests/golden`, which may change only with the judging version.
// `UPDATE_GOLDEN=1` records new entries and, once the version has been raised, starts the file afresh.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./command.mjs";
import { hostIndependent } from "./reports.mjs";

export const shortHash = (contents) => createHash("sha256").update(contents).digest("hex").slice(0, 12);

/** A report as one line: the verdict, each case's fuel and memory, and a hash of all the rest. */
export function goldenLine(report) {
  const usage = report.cases.map(({ fuel, memory }) => `${fuel}/${memory}`);
  return [report.verdict, ...usage, shortHash(JSON.stringify(hostIndependent(report)))].join(" ");
}

/** `found` has a line for each key. A key must change whenever what was judged does. */
export function assertGolden(name, version, found) {
  const path = join(root, "tests/golden", `${name}.json`);
  let golden = existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : { judging_version: 0 };
  if (process.env.UPDATE_GOLDEN) {
    const kept = version > golden.judging_version ? {} : golden.entries;
    const entries = Object.entries({ ...found, ...kept }).sort(([one], [other]) => (one < other ? -1 : 1));
    golden = { judging_version: Math.max(version, golden.judging_version), entries: Object.fromEntries(entries) };
    writeFileSync(path, `${JSON.stringify(golden, null, 2)}\n`);
  }
  assert.equal(golden.judging_version, version, `${path} is of another judging version; set UPDATE_GOLDEN=1`);
  for (const [key, line] of Object.entries(found)) {
    assert.ok(key in golden.entries, `${key} is not in ${path}; set UPDATE_GOLDEN=1`);
    const advice = `${key} was "${golden.entries[key]}" and is "${line}". If that is meant, raise JUDGING_VERSION`;
    assert.equal(line, golden.entries[key], advice);
  }
}
