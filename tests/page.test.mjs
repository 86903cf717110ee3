// The page as a student uses it. Each state is also audited by axe-core, light and dark.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { judgeOn, launch, openJudge } from "./support/browsers.mjs";
import { binary, buildSite, root, run } from "./support/command.mjs";
import { serveFiles, temporaryFolder } from "./support/files.mjs";
import { course, example, Student, write } from "./support/student.mjs";

const SUM = example("sum/solutions/accepted/sum.js");
const PHONE = { width: 375, height: 720, isMobile: true, hasTouch: true };
const problems = course(["sum", "guess", "maze", "meetings", "picnic"], {
  "site.toml":
    'title = "Algorithms 1"\nlanguages = ["javascript", "python"]\n[[sections]]\ntitle = "Week 1"\nproblems = ["sum", "guess"]',
  "huge/problem.toml": "time_limit = 600.0\noutput_limit = 8",
  "huge/1.in": Buffer.alloc(50e6, "7\n"),
  "huge/1.out": "50000000\n",
  "stuck/problem.toml": "time_limit = 600.0",
  ...Object.fromEntries([1, 2, 3, 4].flatMap((n) => ["in", "out"].map((end) => [`stuck/${n}.${end}`, `${n}\n`]))),
  "points/problem.toml": `groups = [
    { name = "first", cases = ["1"], points = 40 },
    { name = "second", cases = ["1"], points = 60, requires = ["first"] },
  ]`,
  "points/sample.in": "",
  "points/sample.out": "1\n",
  "points/1.in": "",
  "points/1.out": "2\n",
  "script/problem.toml": '[checker]\nsource = "check.py"',
  "script/statement.md":
    '<script>document.title = "run"</script><img src="https://example.org/x.png" alt="x"> Say anything.',
  "script/check.py": "",
  "script/sample.in": "1\n",
  "script/sample.out": "1\n",
});
const site = temporaryFolder();
let browser;
let server;

before(async () => {
  await buildSite(problems, site);
  [browser, server] = await Promise.all([launch("chromium"), serveFiles(site)]);
});
after(() => {
  server?.close();
  return browser?.close();
});

/** In the browser's one profile, so that each pack is downloaded once. */
function visit(problem, options) {
  return Student.visit(browser, problem ? `${server.address}#/problem/${problem}` : server.address, options);
}

async function newcomer(t, options) {
  const context = await browser.createBrowserContext();
  t.after(() => context.close());
  return Student.visit(context, `${server.address}#/problem/sum`, options);
}

test("a wrong answer shows where it differs, with invisible characters, and can be copied for a tutor", async () => {
  const student = await visit("sum");
  await student.audit("problem");
  await student.write("javascript", 'console.log(" 5\\u200b <b>")');
  assert.equal(await student.result(["Control", "Enter"]), "Wrong answer");
  await student.page.waitForSelector(".lines mark");
  assert.deepEqual(await student.texts(".lines td.actual:not(.number)"), ["Differs:  5U+200B <b>"]);
  assert.ok(await student.page.$(".actual mark .space"));
  await student.sees("first differs from the expected one on line 1");
  await student.audit("wrong-answer");
  await student.press("Stacked");
  await student.until(() => document.querySelectorAll(".lines").length === 2);
  await student.press("Side by side");

  await browser.defaultBrowserContext().overridePermissions(server.address, ["clipboard-read"]);
  await student.press("Copy for a tutor");
  const copied = await student.page.evaluate(() => navigator.clipboard.readText());
  for (const part of ["Wrong answer", "No server has confirmed", "Only the samples", "--- Input ---", "console.log"]) {
    assert.ok(copied.includes(part), `${part} is not in ${copied}`);
  }
  await student.leave();
});

test("compile errors and crashes are marked at their lines", async () => {
  const student = await visit("sum");
  const marked = () => student.texts(".cm-line:has(.cm-lintRange-error)");
  for (const [language, source, line] of [
    ["javascript", "let a;\nlet b = );\n", "let b = );"],
    ["python", "a = 1\nif a\n    pass\n", "if a"],
  ]) {
    await student.write(language, source);
    assert.equal(await student.result(), "Compile error");
    assert.deepEqual(await marked(), [line]);
    await student.sees("start at line 2");
  }
  await student.audit("compile-error");

  await student.write("python", "numbers = input().split()\nprint(numbers[2])\n");
  assert.equal(await student.result(), "Runtime error");
  await student.sees("Line 2 reads numbers[2], but numbers has 2 elements.", ".callout");
  assert.deepEqual(await marked(), ["print(numbers[2])"]);
  await student.press("Line 2");
  await student.until(() => document.activeElement.matches(".cm-content"));
  await student.audit("runtime-error");
  for (const [source, advice] of [
    ["print(input() + 1)", "Line 1 uses + on a text and a number"],
    ["a = [1]\na.push(2)", "Line 2 uses a.push, but a value of the type list has no push."],
    ["raise IndexError()", "An index was outside its list"],
  ]) {
    await student.write("python", source);
    await student.result();
    await student.until(() => !document.querySelector("[data-explaining]"));
    await student.sees(advice, ".callout");
  }
  await student.leave();
});

test("passing the samples is not solving, and the list shows progress, searches and filters", async () => {
  const student = await visit("sum");
  await student.write("javascript", SUM);
  assert.equal(await student.result("Run samples"), "Samples passed");
  assert.equal(await student.result(["Control", "Shift", "Enter"]), "Accepted");
  await student.audit("accepted");
  await student.open("meetings");
  await student.write("javascript", example("meetings/solutions/accepted/sweep.js"));
  assert.equal(await student.result(), "Public cases passed");
  await student.sees("4 secret cases were not checked");
  await student.audit("unchecked");

  await student.press("Problems");
  await student.sees("1 of 9 solved");
  await student.audit("list");
  await student.press("Solved");
  assert.deepEqual(await student.texts(".title"), ["1. Sum"]);
  await student.press("All");
  await student.press("interactive");
  assert.deepEqual(await student.texts(".title"), ["2. Guess the Number"]);
  await student.press("interactive");
  await student.page.type("input[type=search]", "ROOMS");
  assert.deepEqual(await student.texts(".title"), ["5. Meeting Rooms"]);
  await student.leave();
});

test("groups, checkers and interactors are judged, and a withheld checker gives no verdict", async () => {
  const student = await visit("picnic");
  const forLightBaskets = "print(max(lightest) if capacity <= 10000 else -1)";
  await student.write("python", example("picnic/solutions/accepted/by_joy.py").replace(/^print.*/m, forLightBaskets));
  assert.equal(await student.result(), "Wrong answer");
  assert.deepEqual(await student.texts(".score, .groups strong"), ["40 / 100 points", "0 / 20", "40 / 40", "0 / 40"]);
  await student.audit("groups");
  assert.match((await student.history()) && (await student.texts(".attempt"))[0], /40 \/ 100 points/);

  await student.open("points");
  await student.write("python", "print(2)");
  assert.equal(await student.result(), "All points, but not solved");
  await student.write("python", "print(1)");
  await student.result();
  await student.sees("No points, because an earlier case failed", ".groups");

  await student.open("maze");
  await student.write("javascript", example("maze/solutions/wrong_answer/depth_first.js"));
  assert.equal(await student.result(), "Wrong answer");
  await student.sees("The judge did not accept");
  assert.ok(await student.page.$eval(".prose img", (image) => image.naturalWidth));
  await student.audit("checker");

  await student.open("guess");
  await student.write("python", example("guess/solutions/wrong_answer/counting_up.py"));
  assert.equal(await student.result(), "Wrong answer");
  assert.deepEqual(await student.texts(".transcript tbody tr:nth-child(3) td"), ["2", "2", "higher"]);
  await student.audit("transcript");

  await student.open("script");
  await student.write("javascript", "console.log(1)");
  assert.equal(await student.result("Run samples"), "Finished");
  assert.deepEqual(await student.texts(".actions button"), ["Run samples"]);
  assert.equal(await student.page.title(), "script · Algorithms 1");
  await student.leave();
});

test("an own case that a checker cannot use spoils no other, and one with no answer is still run", async (t) => {
  const student = await newcomer(t);
  await student.open("maze");
  await student.write("python", example("maze/solutions/accepted/breadth_first.py"));
  await student.press("My cases");
  for (const answer of ["", "impossible"]) {
    await student.press("Add a case");
    await student.page.type(".own-case:last-of-type [name=input]", "1 2\nSG\n");
    await student.page.type(".own-case:last-of-type [name=answer]", answer);
  }
  assert.equal(await student.result("Run samples"), "Samples passed");
  assert.deepEqual(await student.texts(".outcome"), ["Passed", "Passed", "Not compared", "Check your case"]);
  await student.audit("bad-own-case");

  await student.open("guess");
  for (const language of ["python", "javascript"]) {
    await student.page.select("select[name=language]", language);
    assert.equal(await student.result("Run samples"), "Wrong answer", "the starter does not wait for all input");
  }
  const halving = `for (let low = 1, high = +readLine(), reply; reply !== "correct"; ) {
    const guess = (low + high) >> 1;
    console.log(guess);
    reply = readLine();
    [low, high] = reply === "higher" ? [guess + 1, high] : [low, guess - 1];
  }`;
  await student.write("javascript", (await student.source()) + halving);
  assert.equal(await student.result(), "Accepted");
  await student.leave();
});

test("the keyboard skips to the editor, choices are remembered, and small screens have room", async (t) => {
  const student = await newcomer(t, { viewport: { width: 900, height: 500 } });
  const focused = () => student.page.evaluate(() => document.activeElement.textContent);
  await student.write("javascript", "// a draft");
  await student.page.select("select[name=language]", "python");
  await student.press("Problems");
  await student.page.waitForSelector(".list section a");
  await student.reload();
  await student.page.waitForSelector(".list section a");
  await student.keys("Tab");
  await student.keys("Enter");
  await student.until(() => document.activeElement.matches(".list section a"));
  assert.match(await focused(), /Sum/);
  await student.page.$eval(".list", (list) => {
    list.scrollBy(0, 90);
    return new Promise((resolve) => list.addEventListener("scroll", resolve));
  });
  const scrolled = await student.page.$eval(".list", (list) => list.scrollTop);
  await student.keys("Enter");
  await student.source();
  assert.equal(await focused(), "Skip to the editor");
  await student.keys("Enter");
  await student.until(() => document.activeElement.matches(".cm-content"));
  assert.equal(await student.page.$eval("select[name=language]", (select) => select.value), "python");
  await student.page.goBack();
  await student.until((scrolled) => document.querySelector(".list")?.scrollTop === scrolled, scrolled);

  await student.open("sum");
  await student.page.setViewport({ width: 844, height: 340 });
  await student.press("Code");
  assert.ok((await student.page.$eval(".editor", (editor) => editor.clientHeight)) > 200);
  await student.audit("landscape");
  await student.leave();
});

test("the console talks to a running program, and survives a flood", async () => {
  const student = await visit("guess");
  await student.write(
    "python",
    'import sys\nprint("Ready", file=sys.stderr)\nprint("Hello,", input("Name? "))\nprint(sys.stdin.read().split())\n',
  );
  await student.press("Console");
  await student.press("Start");
  await student.sees("Ready\nName? ", ".console pre");
  await student.page.keyboard.type("世界\n");
  await student.sees("Hello, 世界", ".console pre");
  await student.audit("console");
  await student.page.keyboard.type("unsent");
  await student.press("End input");
  await student.sees("The program has ended");
  assert.deepEqual(await student.texts(".console pre"), ["Ready\nName? 世界\nHello, 世界\nunsent\n['unsent']"]);
  await student.press("Start");
  await student.sees("Name?", ".console pre");
  await student.keys("Control", ".");
  await student.sees("Stopped", ".console");

  await student.write("python", 'while True: print("a line of a flood", flush=True)');
  await student.press("Start");
  await student.sees("wrote far too much");
  assert.ok((await student.texts(".console pre"))[0].length <= 8000);
  await student.sees("The start of the output is no longer shown");
  await student.leave();
});

test("a huge case and a flood stay out of the page, and an endless run can be stopped", async () => {
  const student = await visit("huge");
  await student.write("python", "import sys\nprint(len(sys.stdin.buffer.read()))");
  assert.equal(await student.result(), "Accepted");
  await student.write("python", 'while True: print("x" * 9999)');
  assert.equal(await student.result(), "Output limit exceeded");
  await student.sees("part of 50 MB");
  assert.ok((await student.texts(".results"))[0].length < 20_000);

  await student.write("python", "while True: pass");
  await student.press("Judge all");
  await student.sees("Running: 0 of 1");
  await student.press("Stop");
  await student.sees("Stopped");
  assert.equal(await student.page.evaluate(() => document.activeElement.id), "panel-results");
  await student.audit("stopped");
  await student.write("python", "print(50000000)");
  assert.equal(await student.result(), "Accepted");
  await student.leave();
});

test("the cases that have ended are listed while a later one runs on", async () => {
  const student = await visit("stuck");
  await student.write("python", "n = int(input())\nfor _ in range(n * 10**7): pass\nwhile n == 4: pass\nprint(n)");
  await student.press("Judge all");
  await student.sees("Running: 3 of 4");
  assert.equal((await student.texts(".cases > li")).length, 3);
  await student.press("Stop");
  await student.sees("Stopped");
  await student.leave();
});

test("work survives a reload and a second tab, and moves to another browser as a file", async (t) => {
  const student = await newcomer(t);
  const other = await Student.visit(student.page.browserContext(), student.page.url());
  await student.page.bringToFront();
  await student.write("javascript", SUM);
  await student.press("My cases");
  await student.press("Add a case");
  await student.page.type("[name=input]", "20 22");
  await student.audit("own-cases");
  await student.page.click(".own-case .button.plain");
  await student.sees("Finished");
  assert.deepEqual(await student.texts(".contents pre"), ["20 22", "42"]);
  assert.equal(await student.result(), "Accepted");

  const file = join(
    write(temporaryFolder(), { "s.json": await student.download("Download as a submission") }),
    "s.json",
  );
  const confirmed = await run(binary, ["confirm", file, "--problem", join(problems, "sum")]);
  assert.equal(confirmed.status, 0, `${confirmed.stdout}${confirmed.stderr}`);

  await other.page.bringToFront();
  await other.sees("console.log", ".cm-content");
  await other.write("javascript", "// from the other tab");
  await other.leave();
  await student.sees("from the other tab", ".cm-content");
  await student.press("Reset");
  await student.sees("Your earlier code is in History");
  await student.reload();
  await student.press("History");
  assert.deepEqual(await student.texts(".attempt strong"), ["Earlier draft", "Accepted"]);
  await student.audit("history");
  await student.press("Put this code");
  await student.sees("from the other tab", ".cm-content");
  await student.press("Settings");
  await student.audit("settings");
  const folder = write(temporaryFolder(), {
    "work.json": `\ufeff${await student.download("Export")}`,
    "other.json": "[]",
  });
  await student.leave();

  const moved = await newcomer(t);
  await moved.press("Settings");
  await moved.choose("Import", join(folder, "other.json"));
  await moved.sees("Nothing was changed");
  await moved.choose("Import", join(folder, "work.json"));
  await moved.sees("from the other tab", ".cm-content");
  await moved.choose("Import", join(folder, "work.json"));
  await moved.sees("already here");
  await moved.choose("Import", join(root, "tests/fixtures/work-1.json"));
  await moved.sees("Imported 3 items");
  await moved.press("Close");
  assert.deepEqual(await moved.page.$$eval("[name=input]", (all) => all.map((one) => one.value)), ["1 1", "20 22"]);
  await moved.press("History");
  await moved.press("Wrong answer");
  await moved.sees("Confirmed by the server");
  await moved.leave();
});

test("refused storage is said aloud, and the page still judges and exports", async (t) => {
  const prepare = () => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  };
  const student = await newcomer(t, { prepare });
  await student.write("javascript", SUM);
  await student.sees("Your work is not being saved");
  assert.equal(await student.result(), "Accepted");
  await student.audit("unsaved");
  await student.keys("Control", "s");
  await student.sees("not being saved", ".remark");
  const { drafts, attempts } = JSON.parse(await student.download("Export"));
  assert.deepEqual([drafts[0].source, attempts[0].standing], [SUM, "solved"]);
  await student.press("Settings");
  await student.choose("Import", join(root, "tests/fixtures/work-1.json"));
  await student.sees("That file could not be saved");
  await student.leave();
});

test("a file opens as editors save it, and an input method types into the editor", async (t) => {
  const student = await newcomer(t);
  const text = "# é\r\nprint(1)\r\n";
  const folder = write(temporaryFolder(), {
    "A.PY": `\ufeff${text}`,
    "wide.py": Buffer.from(`\ufeff${text}#`, "utf16le"),
    "legacy.py": Buffer.from(text, "latin1"),
    "a.docx": "",
  });
  for (const [name, said, source] of [
    ["A.PY", "Opened A.PY", "# é\nprint(1)\n"],
    ["wide.py", "Opened wide.py", "# é\nprint(1)\n#"],
    ["legacy.py", "Save it as UTF-8", "# é\nprint(1)\n#"],
    ["a.docx", "not in a language of this problem", "# é\nprint(1)\n#"],
  ]) {
    await student.choose("Open a file", join(folder, name));
    await student.sees(said);
    assert.equal(await student.source(), source);
  }
  await student.write("javascript", "// ");
  const session = await student.page.createCDPSession();
  for (const text of ["に", "にほ", "にほん"])
    await session.send("Input.imeSetComposition", { text, selectionStart: 1, selectionEnd: 1 });
  await session.send("Input.insertText", { text: "日本" });
  await student.sees("// 日本", ".cm-content");
  await student.page.keyboard.type("\ncon");
  await student.page.waitForSelector(".cm-tooltip-autocomplete");
  await student.keys("Escape");
  await student.keys("Tab");
  assert.equal(await student.page.evaluate(() => document.activeElement.textContent), "Run samples");
  await student.reload();
  assert.equal(await student.source(), "// 日本\ncon");
  await student.leave();
});

test("on a phone, the page follows the browser's language, and says failures in each of its own", async (t) => {
  const prepare = () => Object.defineProperty(navigator, "languages", { value: ["fr", "zh-HK", "en"] });
  const student = await newcomer(t, { prepare, viewport: PHONE });
  await student.audit("phone-statement");
  await student.press("程式碼");
  await student.write("javascript", "console.log(0)");
  await student.audit("phone-code");
  assert.equal(await student.result("全部評測"), "答案錯誤");
  await student.page.waitForSelector(".lines mark");
  await student.audit("phone-results");
  assert.equal(await student.page.evaluate(() => document.documentElement.scrollWidth), PHONE.width);
  await student.press("設定");
  for (const [locale, sentence] of [
    ["zh-Hans", "从第 1 行起与期望不同"],
    ["ja", "1 行目から期待される出力と異なります"],
  ]) {
    await student.page.select("[name=locale]", locale);
    await student.sees(sentence);
    assert.equal(await student.page.evaluate(() => document.documentElement.lang), locale);
  }
  await student.press("閉じる");
  await student.press("問題一覧");
  await student.sees("9 問中");
  await student.audit("phone-list");
  await student.leave();
});

test("a worker that falls silent gives an error, and the next call starts another", async () => {
  const page = await openJudge(browser, server.address);
  const job = { problem: "sum", language: "javascript", source: SUM };
  assert.equal((await judgeOn(page, job)).verdict, "AC");
  const worker = page.workers().find((one) => one.url().endsWith("/worker.js"));
  await worker.evaluate(() => void Object.assign(self, { onmessage: null }));
  const error = await page.evaluate((job) => {
    const real = setInterval;
    globalThis.setInterval = (tick) => real(tick, 1);
    const lost = judge.judge(job).catch(String);
    return lost.finally(() => Object.assign(globalThis, { setInterval: real }));
  }, job);
  assert.match(error, /stopped answering/);
  assert.equal((await judgeOn(page, job)).verdict, "AC");
  await page.close();
});

test("a course page on another origin embeds a problem, and judges through wasmjudge.js", async (t) => {
  const library = await serveFiles(site, { "access-control-allow-origin": "*" });
  const html = `<!doctype html><script type="module" src="${library.address}wasmjudge.js"></script>
    <wasm-judge problem="sum" language="javascript"></wasm-judge>`;
  const host = await serveFiles(write(temporaryFolder(), { "index.html": html }));
  t.after(() => [library, host].map((one) => one.close()));
  const page = await browser.newPage();
  await page.goto(host.address, { timeout: 0 });
  const outcomes = await page.evaluate(
    async (address, source) => {
      const judge = await (await import(`${address}wasmjudge.js`)).open();
      const ask = (problem) =>
        judge.judge({ problem, language: "javascript", source }).then((report) => report.verdict, String);
      return [await ask("sum"), await ask("script"), await ask("nope")];
    },
    library.address,
    SUM,
  );
  assert.deepEqual(outcomes.slice(0, 2), ["AC", "SE"]);
  assert.match(outcomes[2], /there is no problem "nope"/);

  const frame = await page.waitForFrame((frame) => frame.url().includes("embed"));
  const reported = page.evaluate(
    () => new Promise((resolve) => addEventListener("report", ({ detail }) => resolve(detail.verdict))),
  );
  await frame.locator(".actions .primary").setTimeout(0).click();
  assert.equal(await reported, "WA");
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, "embedded.png") });
  await page.close();
});
