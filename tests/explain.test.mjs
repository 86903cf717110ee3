// Explanations and the stepper, through the page and through `wasmjudge.js`.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { launch, openJudge } from "./support/browsers.mjs";
import { buildSite, root } from "./support/command.mjs";
import { serveFiles, temporaryFolder } from "./support/files.mjs";
import { serveProblems } from "./support/server.mjs";
import { course, Student, write } from "./support/student.mjs";

const PHONE = { width: 390, height: 760, isMobile: true, hasTouch: true };
const SQUARES = {
  "statement.md": "Read n and then n numbers. Print the sum of their squares.",
  "sample.in": "3\n4 5 6\n",
  "sample.out": "77\n",
  "single.in": "1\n2\n",
  "single.out": "4\n",
};
const problem = (id, settings) =>
  Object.fromEntries(
    Object.entries({ ...SQUARES, "problem.toml": settings }).map(([name, text]) => [`${id}/${name}`, text]),
  );
const problems = course([], {
  "site.toml": 'languages = ["c", "cpp", "python", "javascript"]',
  ...problem("squares", "time_limit = 0.2"),
  ...problem("strict", "time_limit = 0.2\nchecked = true"),
});

/** Each prints one more than it should. */
const STEPPED = {
  python: `def square(x):
    y = x * x
    return y

n = int(input())
a = [int(word) for word in input().split()]
grid = [[0, 0, 0], [0, 0, 0]]
total = 1
for i in range(n):
    total += square(a[i])
    grid[1][i] = total
print(total)
`,
  c: `#include <stdio.h>
int square(int x) {
    int y = x * x;
    return y;
}
int main(void) {
    int n, a[3], grid[2][3] = {0}, total = 1;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    for (int i = 0; i < n; i++) {
        total += square(a[i]);
        grid[1][i] = total;
    }
    printf("%d\\n", total);
}
`,
  cpp: `#include <bits/stdc++.h>
using namespace std;
int square(int x) {
    int y = x * x;
    return y;
}
int main() {
    int n, total = 1;
    cin >> n;
    vector<int> a(n);
    vector<vector<int>> grid(2, vector<int>(3));
    for (int &x : a) cin >> x;
    for (int i = 0; i < n; i++) {
        total += square(a[i]);
        grid[1][i] = total;
    }
    cout << total << endl;
}
`,
};
const PAST_THE_END = `def pick(a, i):
    return a[i]

n = int(input())
a = input().split()
print(pick(a, n))
`;
const OVERFLOWS = `#include <stdio.h>
int main(void) {
    int n, x, total = 0;
    scanf("%d", &n);
    volatile int large = 2147483647;
    large = large + n;
    while (n-- && scanf("%d", &x)) total += x * x;
    printf("%d\\n", total);
}
`;

const site = temporaryFolder();
let browser;
let server;

before(async () => {
  await buildSite(problems, site);
  [browser, server] = await Promise.all([launch("chromium"), serveFiles(site)]);
  await browser.defaultBrowserContext().overridePermissions(server.address, ["clipboard-read"]);
});
after(() => {
  server?.close();
  return browser?.close();
});

function visit(problem, options) {
  return Student.visit(browser, `${server.address}#/problem/${problem}`, options);
}

function marked(student, severity = "error") {
  return student.texts(`.cm-line:has(.cm-lintRange-${severity})`);
}

async function copyForTutor(student) {
  await student.press("Copy for a tutor");
  await student.sees("Copied");
  return student.page.evaluate(() => navigator.clipboard.readText());
}

async function openStepper(student, within) {
  await student.press("Step through", within);
  await student.until(() => document.querySelector(".stepper[data-step='0'], .stepper [role=alert]"));
  assert.deepEqual(await student.texts(".stepper [role=alert]"), []);
}

async function clickLineNumber(student, line) {
  const find = (line) =>
    [...document.querySelectorAll(".cm-lineNumbers > *")].findLast((one) => one.textContent === line);
  const number = await student.until(find, `${line}`);
  await number.click();
}

function lineWith(source, text) {
  return source.split("\n").findIndex((line) => line.includes(text)) + 1;
}

test("a crash gets a sentence, a marked line and its variables, in C, C++ and Python", async () => {
  const student = await visit("squares");
  const c = `#include <stdio.h>
int main(void) {
    int n, a[3];
    scanf("%d", &n);
    for (int i = 1; i <= n; i++)
        a[i] = i;
    printf("%d\\n", a[1]);
}`;
  const cpp = `#include <bits/stdc++.h>
int main() {
    int n;
    std::cin >> n;
    std::vector<int> a(n);
    std::cout << a.at(0) + a[n];
}`;
  for (const [language, source, sentence, line, variable] of [
    ["c", c, "Line 6 writes a[3], but a has 3 elements.", "a[i] = i;", "i = 3"],
    ["cpp", cpp, "Line 6 reads a[3], but a has 3 elements.", "std::cout << a.at(0) + a[n];", "n = 3"],
    ["python", PAST_THE_END, "Line 2 reads a[3], but a has 3 elements.", "return a[i]", "i = 3"],
  ]) {
    await student.write(language, source);
    await student.result("Run samples");
    assert.equal(await student.explanation(), sentence);
    assert.deepEqual(await marked(student), [line]);
    assert.ok((await student.texts(".evidence > .variables .variable")).includes(variable), language);
    await student.audit(`explained-${language}`);
  }
  await student.press("Call stack");
  assert.deepEqual(await student.texts(".calls button"), ["pick Line 2", "(top level) Line 6"]);
  await student.audit("explained-stack");
  const copied = await copyForTutor(student);
  for (const part of ["Line 2 reads a[3]", "--- Variables on that line ---", "i = 3", "pick (Line 2)"]) {
    assert.ok(copied.includes(part), `${part} is not in ${copied}`);
  }

  await student.press("Line 2");
  await student.until(() => document.activeElement.matches(".cm-content"));
  await student.keys("Control", "Home");
  await student.page.keyboard.type("# one more line\n");
  assert.deepEqual(await marked(student), ["return a[i]"]);

  await student.press("Settings");
  await student.page.select("[name=locale]", "ja");
  await student.sees("2 行目は a[3] を読みますが、a の要素は 3 個です。", ".advice");
  await student.page.select("[name=locale]", "en");
  await student.leave();
});

test("a common compile error is put in plain words, above the compiler's own", async () => {
  const student = await visit("squares");
  await student.write("c", "int main(void) {\n    int n = 0\n    return n;\n}\n");
  assert.equal(await student.result(), "Compile error");
  assert.equal(await student.explanation(), "Line 2 needs a semicolon at its end.");
  assert.match((await student.texts(".results"))[0], /needs a semicolon.*Compiler messages.*expected ';'/s);
  await student.audit("explained-compile-error");
  await student.press("Step through", ".description");
  await student.sees("expected ';'", ".stepper");
  await student.leave();
});

test("a run that is too slow shows heat in the margin, and the next run does not wait for it", async () => {
  const student = await visit("squares");
  const heat = () => student.texts(".cm-heat .heat");
  await student.write("python", "n = int(input())\nwhile n > 0:\n    n += 1\nprint(n)\n");
  assert.equal(await student.result("Run samples"), "Time limit exceeded");
  assert.match(await student.explanation(), /^Line [23] had run [\d.,]+( million)? times when the time ran out/);
  const counts = await heat();
  assert.match(counts.join(" "), /^1× [\d.]+[KM]× [\d.]+[KM]×$/);
  await student.press("Where the time went");
  assert.deepEqual((await student.texts(".profile code")).slice(0, 2).sort(), ["n += 1", "while n > 0:"]);
  await student.audit("explained-time");
  assert.match(await copyForTutor(student), /Where the time went ---\nLine [23]: ran [\d,]+ times, \d+% of the time/);

  await student.page.click(".cm-content");
  await student.keys("Control", "Home");
  await student.page.keyboard.type("#");
  assert.deepEqual(await heat(), counts.slice(1), "only the line that was edited loses its count");

  await student.write("c", "int main(void) {\n    for (volatile int i = 0; ; i ^= 1) {}\n}\n");
  assert.equal(await student.result("Run samples"), "Time limit exceeded");
  await student.write("javascript", "console.log(77)");
  assert.equal(await student.result("Run samples"), "Samples passed");
  assert.equal(await student.explanation(), undefined);
  assert.deepEqual(await heat(), []);
  await student.leave();
});

test("a fault that a sample survives is a warning, or the verdict where the problem says so", async () => {
  const student = await visit("squares");
  const sentence = /^Line 6 computes 2147483647 \+ 3, which does not fit in the type int/;
  await student.write("c", OVERFLOWS);
  assert.equal(await student.result(), "Accepted");
  assert.match(await student.explanation(), sentence);
  await student.sees("This case passed", ".advice.warn");
  assert.deepEqual(await marked(student, "warning"), ["large = large + n;"]);
  await student.audit("explained-warning");
  assert.doesNotMatch(await student.download("Download as a submission"), /explanation|does not fit/);

  await student.open("strict");
  await student.write("c", OVERFLOWS);
  await student.sees("is a runtime error, even if the output is right", ".rules");
  assert.equal(await student.result(), "Runtime error");
  assert.match(await student.explanation(), sentence);
  assert.equal((await student.texts(".advice"))[0].match(/does not fit/g).length, 1);
  await student.leave();
});

test("a confirmed result is explained, in the file that is at fault, and again from History", async (t) => {
  const taught = course([], { "site.toml": 'languages = ["python"]', ...problem("squares", "time_limit = 1.0") });
  const { address, stop } = await serveProblems(taught);
  t.after(stop);
  const student = await Student.visit(browser, `${address}#/problem/squares`);
  const files = {
    "main.py": "from tools import share\nprint(share(int(input())))\n",
    "tools.py": "def share(n):\n    return n // 0\n",
  };
  const folder = write(temporaryFolder(), files);
  await student.choose("Open a file", ...Object.keys(files).map((name) => join(folder, name)));
  await student.sees("from tools", ".cm-content");
  await student.press("Submit");
  await student.sees("Confirmed by the server", ".verdict");
  assert.equal(await student.explanation(), "Line 2 divides by zero.");
  assert.deepEqual(await marked(student), []);
  await student.press("Line 2 of tools.py");
  await student.sees("def share", ".cm-content");
  assert.deepEqual(await marked(student), ["return n // 0"]);

  await student.write("python", "def share(n):\n    return 77\n");
  assert.equal(await student.result("Run samples"), "Samples passed");
  await student.press("History");
  await student.press("Runtime error");
  await student.sees("Line 2 divides by zero.", ".advice");
  assert.deepEqual(await marked(student), [], "the editor has other code by now");
  await student.leave();
});

for (const [language, source] of Object.entries(STEPPED)) {
  test(`${language} is stepped through in both directions`, async () => {
    const student = await visit("squares");
    const variables = () => student.texts(".stepper .variables > li > .variable");
    await student.write(language, source);
    await openStepper(student, ".description");
    const [first] = await student.texts(".cm-stepLine");
    assert.deepEqual(await student.texts(".stepper pre .read, .stepper pre .unread"), ["", "3\n4 5 6"]);
    const second = await student.step(["ArrowRight"]);
    assert.notEqual(second, first);
    assert.equal(await student.step(["ArrowLeft"]), first);

    await clickLineNumber(student, lineWith(source, "total +="));
    assert.match(await student.step("Next breakpoint"), /^total \+=/);
    assert.deepEqual(await student.texts(".cells dd"), ["4", "5", "6"]);
    assert.deepEqual(await student.texts(".stepper pre .read, .stepper pre .unread"), ["3\n4 5 6", ""]);
    assert.match(await student.step("Forward"), /y = x \* x/);
    assert.match(await student.step("Forward"), /^return y/);
    assert.deepEqual(await student.texts(".stepper .variable:has(mark)"), ["y = 16"]);
    assert.equal((await student.texts(".calls button")).length, 2);
    await student.audit(`stepper-${language}`);
    await student.page.click(".calls li:last-child button");
    await student.sees("total +=", ".cm-stepLine");
    assert.ok((await variables()).includes("total = 1"));

    assert.match(await student.step("Step back to the caller"), /^total \+=/);
    assert.match(await student.step("Step over calls"), /^grid\[1\]/);
    assert.deepEqual(await student.texts(".stepper .variable:has(mark)"), ["total = 17"]);
    assert.match(await student.step(["Shift", "ArrowLeft"]), /^total \+=/);
    await student.step(["ArrowRight"]);
    assert.match(await student.step(["o"]), /^grid\[1\]/);
    await student.step(["n"]);
    assert.deepEqual(await student.texts(".grid .cell"), ["0", "0", "0", "17", "0", "0"]);
    assert.deepEqual(await student.texts(".grid mark"), ["17"]);
    await student.audit(`stepper-grid-${language}`);

    assert.match(await student.step("To the wrong output"), /^(print|cout).*total/);
    await student.sees("prints the first character that differs", ".position");
    assert.deepEqual(await student.texts(".stepper .output"), ["(nothing)"]);
    await student.step(["End"]);
    await student.sees("The program has ended", ".position");
    assert.deepEqual(await student.texts(".stepper .output"), ["78"]);
    await student.step(["Shift", "N"]);
    assert.ok((await variables()).includes("total = 42"));
    assert.equal(await student.step(["Home"]), first);
    await student.leave();
  });
}

test("the stepper goes to a crash on an own case, keeps up with a held key, and knows when it is stale", async () => {
  const student = await visit("squares");
  const number = () => student.page.$eval(".stepper", (stepper) => Number(stepper.dataset.step));
  await student.write("python", "text = input()\nfor i in range(500):\n    pass\nprint(text[9])\n");
  await student.press("My cases");
  await student.press("Add a case");
  await student.page.type("[name=input]", "<b>x</b>");
  await openStepper(student, ".own-case");
  assert.equal(await student.step("To the crash"), "print(text[9])");
  await student.sees("Line 4 reads text[9], but text has 8", ".position");
  await student.sees("<b>x</b>", ".stepper .variables");
  await student.audit("stepper-crash");

  await student.page.$eval(".stepper input", (slider) => {
    for (const value of [100, 200, 300]) Object.assign(slider, { value }).dispatchEvent(new Event("input"));
  });
  await student.page.waitForSelector(".stepper[data-step='300']:not([data-moving])");
  await student.page.$eval(".stepper", (stepper) => {
    for (let times = 0; times < 50; times++)
      stepper.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", repeat: times > 2 }));
  });
  await student.until(() => document.querySelector(".stepper:not([data-moving], [data-step='300'])"));
  assert.equal(await number(), 303, "each press counts, and no repeat that came while a move was being made");

  await student.page.click(".cm-line:nth-child(3)");
  await student.keys("F9");
  await student.keys("Control", "Home");
  await student.page.keyboard.type("# first\n");
  await student.sees("Your code or your case has changed", ".stepper");
  assert.deepEqual(await student.texts(".cm-stepLine, .cm-lineNumbers .cm-breakpoint"), ["4"]);
  await student.press("Start again");
  await student.page.waitForSelector(".stepper[data-step='0']");
  assert.equal(await student.step(["n"]), "pass");

  await student.page.type("[name=input]", "yz");
  await student.press("Start again");
  await student.page.waitForSelector(".stepper[data-step='0']");
  await student.step(["End"]);
  await student.sees("The program has ended", ".position");
  await student.press("Close the stepper");
  await student.until(() => !document.querySelector(".stepper, .cm-stepLine, .cm-breakpoint"));
  assert.equal(await student.page.evaluate(() => document.activeElement.id), "tab-statement");

  await student.page.select("select[name=language]", "javascript");
  await student.until(() => !document.body.textContent.includes("Step through"));
  await student.leave();
});

test("on a phone with no network, a failure is explained and stepped through beside its code", async (t) => {
  const [context, host] = await Promise.all([browser.createBrowserContext(), serveFiles(site)]);
  t.after(() => Promise.all([context.close(), host.close()]));
  const student = await Student.visit(context, `${host.address}#/problem/squares`, { viewport: PHONE });
  const current = async () => (await student.texts(".excerpt [aria-current] code"))[0];
  await student.press("Offline");
  await student.press("Download the rest");
  await student.sees("Everything is available offline");
  await student.isKept();
  host.close();
  await student.reload();

  await student.press("Code");
  await student.write("c", OVERFLOWS);
  await student.result("Run samples");
  assert.match(await student.explanation(), /^Line 6 computes/);
  await student.press("Code");
  await student.write("python", PAST_THE_END);
  await student.result("Run samples");
  assert.match(await student.explanation(), /^Line 2 reads/);
  await student.audit("phone-explained");

  await openStepper(student, ".advice");
  assert.ok(await student.page.$eval(".excerpt", (excerpt) => excerpt.checkVisibility()));
  await student.step("To the crash");
  assert.equal(await current(), "return a[i]");
  await student.audit("phone-stepper");
  await student.press("Breakpoint on line 4");
  await student.step("Previous breakpoint");
  assert.equal(await current(), "n = int(input())");
  assert.equal(await student.page.evaluate(() => document.documentElement.scrollWidth), PHONE.width);
  await student.press("Problem", "main");
  await student.until(() => document.querySelector(".description").checkVisibility());
  await student.press("Stepper");
  await student.step("Forward");
  assert.equal(await current(), "a = input().split()");
  await student.leave();
});

test("wasmjudge.js explains and steps, and both can be stopped", async () => {
  const page = await openJudge(browser, server.address);
  const seen = await page.evaluate(async (source) => {
    const request = { problem: "squares", language: "python", source };
    const failure = (promise) => promise.then(JSON.stringify, (error) => error.diagnostics ?? error.message);
    const stopped = (start) => {
      const controller = new AbortController();
      const started = start(controller.signal);
      controller.abort(new Error("enough"));
      return failure(started);
    };
    const report = await judge.judge(request);
    const stepper = await judge.stepper({ ...request, case: "single" });
    const steps = await Promise.all([false, false, true].map((backward) => stepper.go({ kind: "into", backward })));
    const badMove = await failure(stepper.go({ kind: "sideways" }));
    const unfinished = failure(stepper.go({ kind: "to", step: 3 }));
    stepper.close();
    return {
      explanation: await judge.explain({ ...request, report }),
      lines: [stepper.first, ...steps].map(({ state }) => state.frames[0].line),
      input: stepper.first.unread.text,
      badMove,
      closed: [await unfinished, await failure(stepper.go({ kind: "to", step: 0 }))],
      stopped: [
        await stopped((signal) => judge.explain({ ...request, report, signal })),
        await stopped((signal) => judge.stepper({ ...request, case: 0, signal })),
      ],
      noCase: await failure(judge.stepper({ ...request, case: 2 })),
      rejected: await failure(judge.stepper({ ...request, source: "if", case: 0 })),
    };
  }, PAST_THE_END);
  assert.deepEqual([seen.explanation.finding.kind, seen.explanation.line], ["read_index", 2]);
  assert.deepEqual([seen.lines, seen.input], [[1, 4, 5, 4], "1\n2\n"]);
  assert.match(seen.badMove, /sideways/);
  assert.deepEqual(seen.closed, ["the stepper was closed", "the stepper was closed"]);
  assert.deepEqual(seen.stopped, ["enough", "enough"]);
  assert.match(seen.noCase, /no such case/);
  assert.match(seen.rejected, /SyntaxError/);
  await page.close();
});

test("every kind of finding has its sentence in each of the page's languages, with the same blanks", () => {
  const read = (path) => readFileSync(join(root, path), "utf8");
  const blanksByKind = (text, entry) => {
    const blanks = (sentence) => [...new Set(sentence.match(/(?<=\{)\w+(?=[:}])/g))].sort();
    return Object.fromEntries([...text.matchAll(entry)].map(([, kind, sentence]) => [kind, blanks(sentence)]));
  };
  const mistakes = readdirSync(join(root, "crates/packs/languages"), { recursive: true })
    .filter((name) => name.endsWith(".toml"))
    .map((name) => read(`crates/packs/languages/${name}`));
  const english = {
    ...blanksByKind(read("crates/core/src/explain/sentences.rs"), /^ {4}\(\s*"(\w+)",\s*"(.*)",?\s*\),$/gm),
    ...blanksByKind(mistakes.join("\n"), /^\[\[mistakes\]\]\nkind = "(\w+)"[\s\S]*?^say = (.*)/gm),
  };
  assert.deepEqual([english.read_index, english.missing_colon], [["index", "length", "line", "name"], ["line"]]);
  for (const locale of ["ja", "zh-hans", "zh-hant"]) {
    const translated = blanksByKind(read(`web/src/page/words/sentences/${locale}.ts`), /^ {2}(\w+):\s+(.*)/gm);
    assert.deepEqual(translated, english, locale);
  }
});
