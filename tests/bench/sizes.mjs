// The row on what a teacher and a student wait for, with a small input and with a large one.
// A ratio near 1 or below means that the time grows no faster than the input.

import assert from "node:assert/strict";
import { randomInt } from "node:crypto";
import { basename, join } from "node:path";
import { binary, buildSite, run, succeed } from "../support/command.mjs";
import { serveFiles, temporaryFolder } from "../support/files.mjs";
import { LANGUAGES } from "../support/reports.mjs";
import { serveProblems } from "../support/server.mjs";
import { Student, write } from "../support/student.mjs";
import * as bench from "./support.mjs";

const each = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const filesFor = (count, make) => Object.assign({}, ...each(count, make));
const folderOf = (files) => write(temporaryFolder(), files);
const command = (...args) => succeed(binary, args);
/** A number for a source, so that no cache has seen it. */
const fresh = () => randomInt(1e9);

const FUNCTION = '[function]\nname = "twice"\nparameters = ["n: int"]\nreturns = "int"';
const TWICE = {
  py: () => `SALT = ${fresh()}\ndef twice(n):\n    return 2 * n\n`,
  js: () => `const SALT = ${fresh()};\nexports.twice = (n) => 2 * n;\n`,
  c: () => `int salt = ${fresh()};\nint twice(int n) { return 2 * n; }\n`,
  java: () => `public class Twice { static int salt = ${fresh()}; static int of(int n) { return 2 * n; } }\n`,
};

const calls = (count) => filesFor(count, (n) => ({ [`p/${n}.in`]: `${n}\n`, [`p/${n}.out`]: `${2 * n}\n` }));

/** For each form of exercise: the extension of a solution, the sizes, and the files of a problem `p`. */
const EXERCISES = {
  "pytest tests": [
    "py",
    [10, 1000],
    (count) => ({
      "p/problem.toml": 'time_limit = 1\n[suite]\npython = "suite.py"',
      "p/suite.py": `from main import twice\n${each(count, (n) => `def test_${n}():\n    assert twice(${n}) == ${2 * n}\n`).join("")}`,
    }),
  ],
  "JavaScript tests": [
    "js",
    [10, 1000],
    (count) => ({
      "p/problem.toml": 'time_limit = 1\n[suite]\njavascript = "suite.js"',
      "p/suite.js": [
        'const test = require("node:test");',
        'const assert = require("node:assert");',
        'const { twice } = require("./main");',
        ...each(count, (n) => `test("t${n}", () => {\n  assert.equal(twice(${n}), ${2 * n});\n});`),
      ].join("\n"),
    }),
  ],
  "JUnit tests": [
    "java",
    [10, 300],
    (count) => ({
      "p/problem.toml": 'time_limit = 1\n[suite]\njava = "TwiceTest.java"',
      "p/starter/Twice.java": "public class Twice {}",
      "p/TwiceTest.java": `import org.junit.jupiter.api.*;\nclass TwiceTest {\n${each(count, (n) => `@Test void t${n}() { Assertions.assertEquals(${2 * n}, Twice.of(${n})); }\n`).join("")}}\n`,
    }),
  ],
  "C snippets": [
    "c",
    [3, 30],
    (count) =>
      filesFor(count, (n) => ({ [`p/cases/${n}.c`]: `printf("%d", twice(${n}));`, [`p/cases/${n}.out`]: `${2 * n}` })),
  ],
};

/** For each language, a program that fails with this many numbers in a variable. */
const CRASHES = {
  py: (count) => `a = list(range(${count}))\nprint(a[${count} + ${fresh()}])\n`,
  c: (count) =>
    `int a[${count}];\nint main() {\nfor (int i = 0; i <= ${count}; i++) a[i] = ${fresh()};\nreturn a[1] != 0;\n}\n`,
};

const exerciseFolders = (count) =>
  folderOf({
    "site.toml": 'languages = ["python"]',
    ...filesFor(count, (n) => ({
      [`p${n}/problem.toml`]: FUNCTION,
      [`p${n}/statement.md`]: `# Twice ${n}\n\nGiven $n$, return $2n$.`,
      [`p${n}/solutions/accepted/twice.py`]: TWICE.py(),
      ...filesFor(10, (name) => ({ [`p${n}/${name}.in`]: `${name}`, [`p${n}/${name}.out`]: `${2 * name}` })),
    })),
  });

function question(n) {
  const text = (tag, value) => `<${tag}><text>${value}</text></${tag}>`;
  const test = (m) => `<testcase>${text("testcode", `print(twice(${m}))`)}${text("expected", 2 * m)}</testcase>`;
  const parts = `<coderunnertype>python3</coderunnertype><answer>${TWICE.py()}</answer>`;
  return `<question type="coderunner">${text("name", `Twice ${n}`)}${parts}<testcases>${each(10, test).join("")}</testcases></question>`;
}

/** `prepare` makes a new input of a size, and gives the work on it that is timed. */
async function compareSizes(title, [small, large], prepare) {
  const measure = (count) => bench.least(async () => bench.time(await prepare(count)));
  await (await prepare(small))();
  const [few, many] = [await measure(small), await measure(large)];
  const times = `${small}: ${few.toFixed(3)} s, ${large}: ${many.toFixed(3)} s`;
  console.log(`${title.padEnd(58)} ${(many / large / (few / small)).toFixed(2).padStart(6)}  (${times})`);
}

async function onTheCommandLine() {
  for (const [title, [extension, counts, problemWith]] of Object.entries(EXERCISES)) {
    await compareSizes(`\`test\` on ${title}`, counts, (count) => {
      const name = extension === "java" ? "Twice.java" : `main.${extension}`;
      const folder = folderOf({ ...problemWith(count), [name]: TWICE[extension]() });
      return () => command("test", join(folder, name), "--problem", join(folder, "p"));
    });
  }
  for (const [extension, sourceWith] of Object.entries(CRASHES)) {
    await compareSizes(`\`test --explain\`, numbers in a variable, .${extension}`, [10, 1e6], (count) => {
      const folder = folderOf({ "p/1.in": "", "p/1.out": "1", [`main.${extension}`]: sourceWith(count) });
      const args = ["test", join(folder, `main.${extension}`), "--problem", join(folder, "p"), "--explain"];
      return async () => assert.match(String((await run(binary, args)).stdout), /Line \d/);
    });
  }
  await compareSizes("`answers`, cases", [10, 1000], (count) => {
    const inputs = filesFor(count, (n) => ({ [`${n}.in`]: `${n}` }));
    const folder = folderOf({ "problem.toml": FUNCTION, "solutions/accepted/twice.py": TWICE.py(), ...inputs });
    return () => command("answers", folder);
  });
  await compareSizes("`confirm`, students' files", [10, 500], (count) => {
    const handedIn = filesFor(count, (n) => ({ [`in/student ${n}/main.py`]: TWICE.py() }));
    const folder = folderOf({ "p/problem.toml": FUNCTION, ...calls(10), ...handedIn });
    return () => command("confirm", join(folder, "in"), "--problem", join(folder, "p"), "-o", join(folder, "g.csv"));
  });
  await compareSizes("`import`, CodeRunner's questions", [10, 1000], (count) => {
    const folder = folderOf({ "quiz.xml": `<quiz>${each(count, question).join("\n")}</quiz>` });
    return () => command("import", join(folder, "quiz.xml"), join(folder, "course"));
  });
  await compareSizes("`build`, exercises", [5, 200], (count) => {
    const folder = exerciseFolders(count);
    return () => buildSite(folder, temporaryFolder());
  });
}

async function overHttp() {
  const servers = [];
  const serve = async (problems) => servers[servers.push(await serveProblems(problems, "--no-site")) - 1];
  try {
    await compareSizes("A roster over HTTP, students", [30, 5000], async (count) => {
      const server = await serve(exerciseFolders(1));
      return async () => assert.equal((await server.enrol(...each(count, (n) => `Student ${n}`))).length, count);
    });
    for (const [title, [extension, counts, problemWith]] of Object.entries(EXERCISES)) {
      await compareSizes(`A submission over HTTP, ${title}`, counts, async (count) => {
        const language = LANGUAGES[`.${extension}`];
        const server = await serve(folderOf({ "site.toml": `languages = ["${language}"]`, ...problemWith(count) }));
        const submit = async () => {
          const { report } = await server.submit({ problem: "p", language, source: TWICE[extension]() });
          assert.equal(report.verdict, "AC");
        };
        return submit().then(() => submit);
      });
    }
  } finally {
    for (const server of servers) server.stop();
  }
}

async function inBrowser(name) {
  const problems = {};
  for (const [title, [, counts, problemWith]] of Object.entries(EXERCISES)) {
    for (const count of counts) {
      const id = `${title.split(" ")[0].toLowerCase()}-${count}`;
      const files = Object.entries(problemWith(count)).map(([path, text]) => [path.slice("p/".length), text]);
      problems[`${title} ${count}`] = bench.problem(id, { cases: 0, files: Object.fromEntries(files), set: "sizes" });
    }
  }
  await bench.inBrowser(name, Object.values(problems)[0], async (judge, _, browser) => {
    for (const [title, [extension, counts]] of Object.entries(EXERCISES)) {
      await compareSizes(`wasmjudge.js on ${title}, ${name}`, counts, async (count) => {
        const id = basename(problems[`${title} ${count}`]);
        const judgeAnEdit = () => judge(bench.write(`twice.${extension}`, TWICE[extension]()), ["AC"], id);
        return judgeAnEdit().then(() => judgeAnEdit);
      });
    }
    const hosts = [];
    await compareSizes(`A first visit to a site, exercises, ${name}`, [5, 200], async (count) => {
      const site = temporaryFolder();
      await buildSite(exerciseFolders(count), site);
      const host = hosts[hosts.push(await serveFiles(site)) - 1];
      return async () => (await Student.visit(browser, host.address)).page.close();
    });
    for (const host of hosts) host.close();
  });
}

export async function sizes() {
  await onTheCommandLine();
  await overHttp();
  for (const name of bench.BROWSERS) await inBrowser(name);
}
