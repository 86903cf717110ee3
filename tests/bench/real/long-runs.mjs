// Pairs the accepted solutions of Kattis packages with cases on which a native runtime takes long enough to be timed.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, extname, join, relative, resolve } from "node:path";
import { runCommand } from "../runtimes.mjs";
import { filesUnder, KEPT } from "./solutions.mjs";

/** Cases are tried at these places in their order by size, until one takes `ENOUGH_SECONDS`. */
const PLACES = [0.3, 0.6, 0.8, 0.9, 0.95, 1];
const [ENOUGH_SECONDS, MOST_SECONDS] = [0.5, 3];

const hash = (...parts) => createHash("sha256").update(parts.join("\0")).digest("hex").slice(0, 16);
const problemOf = (file) => join(file, "../../..");

async function search(runtime, file) {
  const data = join(problemOf(file), "data");
  const inputs = (existsSync(data) ? filesUnder(data) : []).filter((name) => name.endsWith(".in"));
  inputs.sort((a, b) => statSync(a).size - statSync(b).size);
  // What does not compile has no case.
  const command = await Promise.resolve(runtime.command(file)).catch(() => {});
  let longest = { busy: 0 };
  for (const input of new Set(PLACES.map((place) => inputs[Math.round(place * (inputs.length - 1))]))) {
    const result = command && input && (await runCommand(command, input, MOST_SECONDS));
    if (!result) break;
    if (result.busy > longest.busy) longest = { busy: result.busy, input };
    if (result.busy >= ENOUGH_SECONDS) break;
  }
  return longest;
}

/** `{ input, busy }`, by processor time, so that other load does not change the choice. It is searched for once. */
export async function longCase(runtime, file) {
  const kept = join(KEPT, `${hash(runtime.name, file, readFileSync(file))}.json`);
  mkdirSync(KEPT, { recursive: true });
  if (!existsSync(kept)) writeFileSync(kept, JSON.stringify(await search(runtime, file)));
  return JSON.parse(readFileSync(kept, "utf8"));
}

/** At most `count` of them, as `{ name, file, input }`. They are taken by the hash of their names, which favours none. */
export async function longRuns(folder, runtime, leastSeconds, count) {
  const isSolution = (file) => extname(file) === runtime.extension && dirname(file).endsWith("/submissions/accepted");
  const files = filesUnder(resolve(folder)).filter(isSolution);
  files.sort((a, b) => hash(relative(folder, a)).localeCompare(hash(relative(folder, b))));
  const found = [];
  for (const file of files) {
    if (found.length === count) break;
    const { input, busy } = await longCase(runtime, file);
    if (busy >= leastSeconds) found.push({ name: `${basename(problemOf(file))}: ${basename(file)}`, file, input });
  }
  return found;
}
