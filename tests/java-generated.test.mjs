// Generated Java programs print what they print on HotSpot. `JAVA_PROGRAMS=1000` runs more, from `FIRST_SEED`.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { describe, test } from "node:test";
import { judgeNatively, succeed } from "./support/command.mjs";
import { temporaryFolder } from "./support/files.mjs";
import { generateJava } from "./support/java-programs.mjs";
import { hotSpotCommand } from "./support/jdk.mjs";

const count = Number(process.env.JAVA_PROGRAMS ?? 6);
const first = Number(process.env.FIRST_SEED ?? 0);

describe("generated Java", { concurrency: availableParallelism() }, () => {
  for (let seed = first; seed < first + count; seed++) {
    test(`seed ${seed}`, async () => {
      const source = generateJava(seed);
      const expected = await succeed(...(await hotSpotCommand(source)));
      const [problem, file] = [temporaryFolder(), join(temporaryFolder(), "Main.java")];
      const files = { "1.in": "", "1.out": expected, "problem.toml": "time_limit = 10\n" };
      for (const [name, contents] of Object.entries(files)) writeFileSync(join(problem, name), contents);
      writeFileSync(file, source);
      const report = await judgeNatively(file, problem);
      assert.equal(report.verdict, "AC", JSON.stringify(report, null, 1).slice(0, 6000));
    });
  }
});
