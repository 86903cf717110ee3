// The rows on explaining: how much later than the verdict it comes, and how long a step takes.

import assert from "node:assert/strict";
import { extname } from "node:path";
import { judgeNatively } from "../support/command.mjs";
import { LANGUAGES } from "../support/reports.mjs";
import * as bench from "./support.mjs";

const READ_C = '#include <stdio.h>\nint main() {\nint n, a[5], s = EDIT;\nscanf("%d", &n);\n';
const READ_CPP = "#include <bits/stdc++.h>\nusing namespace std;\nint main() {\nint n, s = EDIT;\ncin >> n;\n";

/** `EDIT` becomes another number each time, so that nothing compiled is used again. */
const FAILURES = {
  "overrun.c": `${READ_C}for (int i = 0; i <= n; i++) a[i] = i, s += a[i];\nprintf("%d\\n", s);\n}\n`,
  "wrong.c": `${READ_C}printf("%d\\n", s + n);\n}\n`,
  "endless.c": `${READ_C}while (n) s ^= n;\nprintf("%d\\n", s);\n}\n`,
  "overrun.cpp": `${READ_CPP}vector<int> v(n);\nmap<int, int> seen;\nfor (int i = 0; i <= n; i++) s += seen[v[i]]++;\nsort(v.begin(), v.end());\ncout << s << endl;\n}\n`,
  "crash.py": "n, s = int(input()), EDIT\nprint([s][n])\n",
  "wrong.py": "n, s = int(input()), EDIT\nprint(s + n)\n",
  "endless.py": "n, s = int(input()), EDIT\nwhile n:\n    s ^= n\n",
  "crash.js": "const s = [EDIT];\nconsole.log(s[5].length);\n",
};

const LONG_RUNS = {
  "steps.c": "int a[100];\nint main() {\nfor (int i = 0; i < 5000000; i++)\na[i % 100] += i % 7;\n}\n",
  "steps.cpp":
    "#include <bits/stdc++.h>\nint main() {\nstd::vector<int> a(100);\nfor (int i = 0; i < 5000000; i++)\na[i % 100] += i % 7;\n}\n",
  "steps.py": "a = [0] * 100\nfor i in range(5000000):\n    a[i % 100] += i % 7\n",
};

const edited = (source) => source.replace("EDIT", 1 + Math.floor(Math.random() * 1e9));

async function verdictAndExplanation(request) {
  const began = performance.now();
  const report = await globalThis.judge.judge(request);
  const verdict = performance.now() - began;
  const explanation = await globalThis.judge.explain({ ...request, report });
  return { verdict: verdict / 1000, both: (performance.now() - began) / 1000, line: explanation?.line };
}

export async function explanations() {
  const folder = bench.problem("explained", {
    input: "5\n",
    answer: "-1\n",
    files: { "problem.toml": "time_limit = 1" },
  });
  for (const [name, source] of Object.entries(FAILURES)) {
    const judged = (...flags) =>
      bench.fastest(() => judgeNatively(bench.write(name, edited(source)), folder, ...flags));
    bench.show(`Explanation / verdict, ${name}, wasmtime`, await judged("--explain"), await judged());
  }
  for (const browser of bench.BROWSERS) {
    await bench.inBrowser(browser, folder, async (_, page) => {
      for (const [name, source] of Object.entries(FAILURES)) {
        const rounds = [];
        while (rounds.length <= bench.REPEATS) {
          const request = { problem: "explained", language: LANGUAGES[extname(name)], source: edited(source) };
          rounds.push(await page.evaluate(verdictAndExplanation, request));
        }
        assert.ok(
          rounds.every(({ line }) => line),
          name,
        );
        const least = (part) => Math.min(...rounds.map((round) => round[part]));
        bench.show(`Explanation / verdict, ${name}, ${browser}`, least("both"), least("verdict"));
      }
    });
  }
}

/** Seconds to open, to jump to the end, and for the slowest of 100 steps back from there, at ten a second. */
async function stepBackFromTheEnd(request) {
  const timed = async (work) => {
    const began = performance.now();
    return [await work(), (performance.now() - began) / 1000];
  };
  const [stepper, opening] = await timed(() => globalThis.judge.stepper(request));
  const [, jump] = await timed(() => stepper.go({ kind: "to", step: stepper.first.last - 1 }));
  let step = 0;
  for (let count = 0; count < 100; count++) {
    await new Promise((resolve) => setTimeout(resolve, 100));
    step = Math.max(step, (await timed(() => stepper.go({ kind: "into", backward: true })))[1]);
  }
  stepper.close();
  return { opening, jump, step };
}

export async function stepper() {
  const folder = bench.problem("stepped");
  for (const browser of bench.BROWSERS) {
    await bench.inBrowser(browser, folder, async (judge, page) => {
      for (const [name, source] of Object.entries(LONG_RUNS)) {
        await judge(bench.write(name, source));
        const request = { problem: "stepped", language: LANGUAGES[extname(name)], source, case: 0 };
        for (const [what, seconds] of Object.entries(await page.evaluate(stepBackFromTheEnd, request)))
          bench.show(`In 10^7 steps: ${what} / 100 ms, ${name}, ${browser}`, seconds, 0.1);
      }
    });
  }
}
