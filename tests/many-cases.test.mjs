// A browser sends short cases to its runners in groups. No report may show that.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { browserNames, judgeOn, launch, openJudge } from "./support/browsers.mjs";
import { buildSite, judgeNatively } from "./support/command.mjs";
import { serveFiles, temporaryFolder } from "./support/files.mjs";
import { hostIndependent } from "./support/reports.mjs";
import { write } from "./support/student.mjs";

const CASES = 70;
/** The case on which a program does something else, which is in the middle of a group. */
const ODD = 41;
const CHECKER = "import sys\nsys.exit(int(open(sys.argv[2]).read() != open(sys.argv[3]).read()))\n";

function problem(id, settings, padding = () => "") {
  const files = { [`${id}/problem.toml`]: `time_limit = 0.2\nmemory_limit = 64\n${settings}` };
  for (let number = 1; number <= CASES; number++) {
    files[`${id}/${number}.in`] = `${number}\n${padding(number)}`;
    files[`${id}/${number}.out`] = `${number}\n`;
  }
  return files;
}

const problems = write(temporaryFolder(), {
  "site.toml": 'languages = ["c"]\npublish_scripts = true',
  ...problem("plain", ""),
  ...problem("large", "", (number) => (number === ODD ? "0 ".repeat(200_000) : "")),
  ...problem("checked", '[checker]\nsource = "check.py"\nprotocol = "testlib"'),
  "checked/check.py": CHECKER,
});

/** Each has a title, a problem, what the program does on the odd case, and that case's verdict. */
const PROGRAMS = [
  ["every case is short", "plain", "", "AC"],
  ["one answer is wrong", "plain", "n++;", "WA"],
  ["one case is slow", "plain", "for (volatile int i = 0; i < 20000000; i++);", "AC"],
  ["one case never ends", "plain", "for (volatile int i = 0;; i = 0);", "TLE"],
  ["one case crashes", "plain", "*(volatile int *)0 = 1;", "RE"],
  ["one case writes much", "plain", 'printf("%-400000d\\n", n); return 0;', "AC"],
  ["one input is large", "large", "", "AC"],
  ["a checker accepts every case", "checked", "", "AC"],
  ["a checker refuses one case", "checked", "n++;", "WA"],
];

const sourceWith = (odd) =>
  `#include <stdio.h>\nint main(void) { int n; scanf("%d", &n); if (n == ${ODD}) { ${odd} } printf("%d\\n", n); }\n`;

let site;

for (const name of browserNames) {
  describe(name, () => {
    let host, browser, page;
    before(async () => {
      const folder = temporaryFolder();
      site ??= buildSite(problems, folder).then(() => folder);
      [host, browser] = await Promise.all([site.then(serveFiles), launch(name)]);
      page = await openJudge(browser, host.address);
    });
    after(async () => {
      host?.close();
      await browser?.close();
    });
    for (const [title, problem, odd, verdict] of PROGRAMS) {
      test(title, async () => {
        const source = sourceWith(odd);
        const report = await judgeOn(page, { problem, language: "c", source });
        assert.equal(report.cases[ODD - 1].verdict, verdict, report.summary);
        assert.ok(report.cases.slice(0, ODD - 1).every((earlier) => earlier.verdict === "AC"));

        const file = join(write(temporaryFolder(), { "main.c": source }), "main.c");
        const native = await judgeNatively(file, join(problems, problem));
        assert.deepEqual(hostIndependent(report), hostIndependent(native));
      });
    }
  });
}
