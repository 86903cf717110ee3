// The row on memory: more cases, more data and more submissions, each against a few.

import { binary, succeed } from "../support/command.mjs";
import * as bench from "./support.mjs";

const ECHO = "#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) != EOF; ) putchar(c); }\n";
const PEAK_OF_CHILD = `import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)`;

const mebibytes = (kibibytes) => `${Math.round(kibibytes / 1024)} MiB`;
const show = (title, ours, baseline) => bench.show(title, ours, baseline, mebibytes);

async function peak(file, cases, bytes) {
  const input = "1234567\n".repeat(bytes / 8);
  const folder = bench.problem(`echo-${cases}-${bytes}`, { input, answer: input, cases });
  return Number(await succeed("python3", ["-c", PEAK_OF_CHILD, binary, "test", file, "--problem", folder]));
}

/** The KiB that a process and all its descendants hold. */
async function resident(root) {
  const table = String(await succeed("ps", ["-A", "-o", "pid=,ppid=,rss="]))
    .trim()
    .split("\n");
  const rows = table.map((line) => line.trim().split(/\s+/).map(Number));
  const under = (id) => rows.reduce((sum, [pid, parent, size]) => sum + (parent === id ? size + under(pid) : 0), 0);
  return rows.find(([pid]) => pid === root)[2] + under(root);
}

export async function memory() {
  const file = bench.write("echo.c", ECHO);
  await peak(file, 1, 8);
  show("Peak memory, 1,000 cases of 1 MB / 10 cases", await peak(file, 1000, 1e6), await peak(file, 10, 1e6));
  show("Peak memory, 100 cases of 10 MB / 10 cases", await peak(file, 100, 1e7), await peak(file, 10, 1e7));
  for (const name of bench.BROWSERS) {
    const folder = bench.problem("tab", { input: "1\n".repeat(5e4), cases: 5 });
    await bench.inBrowser(name, folder, async (judge, _, browser) => {
      // Engines collect garbage when they please, so the least over a stretch shows what is kept.
      const held = [];
      for (let number = 0; number < 500; number++) {
        await judge(bench.write("edit.c", ECHO.replace("putchar(c)", `putchar(c + ${number})`)));
        if (number % 10 === 9) held.push(await resident(browser.process().pid));
      }
      const [late, early] = [held.slice(-10), held.slice(5, 15)].map((stretch) => Math.min(...stretch));
      show(`Memory near the 500th submission / the 100th, ${name}`, late, early);
    });
  }
}
