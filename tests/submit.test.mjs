// Submitting from the page to `wasmjudge serve`.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { launch } from "./support/browsers.mjs";
import { binary, buildSite, run } from "./support/command.mjs";
import { serveFiles, temporaryFolder } from "./support/files.mjs";
import { serveProblems } from "./support/server.mjs";
import { course, example, Student, write } from "./support/student.mjs";

const SETTINGS = { "site.toml": 'languages = ["javascript"]' };
const SWEEP = example("meetings/solutions/accepted/sweep.js");
let browser;

before(async () => (browser = await launch("chromium")));
after(() => browser.close());

async function serve(t, problems, ...flags) {
  const server = await serveProblems(problems, ...flags);
  t.after(server.stop);
  return server;
}

test("a submission is confirmed, and the server's verdict outranks the browser's", async (t) => {
  const { address, data } = await serve(t, course(["meetings"], SETTINGS));
  const student = await Student.visit(browser, `${address}#/problem/meetings`);
  const [first, second] = [1, 2].map((number) => example(`meetings/cases/sample-${number}.out`).trim());
  const firstInput = JSON.stringify(example("meetings/cases/sample-1.in"));
  await student.write(
    "javascript",
    `console.log(require("fs").readFileSync(0, "utf8") === ${firstInput} ? ${first} : ${second})`,
  );
  assert.equal(await student.result(), "Public cases passed");
  await student.sees("2 of 2 passed in your browser", ".verdict");
  await student.press("Submit");
  await student.sees("Confirmed by the server", ".verdict");
  assert.deepEqual(await student.texts(".verdict h2"), ["Wrong answer"]);
  await student.sees("2 of 2 public cases passed on the server");
  await student.sees("A secret case failed");
  assert.deepEqual(await student.texts(".cases .name"), ["sample-1", "sample-2"]);
  await student.audit("confirmed-wrong");

  await student.write("javascript", SWEEP);
  await student.result("Submit");
  await student.sees("6 of 6 passed on the server");
  await student.sees("The server agrees with your browser");
  await student.sees("Confirmed", ".title-row");
  await student.audit("confirmed");
  const receipt = join(write(temporaryFolder(), { "receipt.json": await student.download("Receipt") }), "receipt.json");
  const checked = await run(binary, ["confirm", receipt, "--key", join(data, "receipt.pub")]);
  assert.equal(checked.status, 0, `${checked.stdout}${checked.stderr}`);
  await student.leave();
});

test("from another host, a submission waits for the network and a code, and counts once", async (t) => {
  const [problems, site] = [course(["meetings"], SETTINGS), temporaryFolder()];
  const host = await serveFiles(site);
  t.after(host.close);
  const { address, ask } = await serve(t, problems, "--no-site", "--allow-origin", new URL(host.address).origin);
  const { students } = await ask("roster", { method: "POST", body: "id,name\ns1,Student One\n" });
  await buildSite(problems, site, "--server", address);

  // The first answer that the server gives to a submission is lost on the way back.
  const prepare = () => {
    const send = fetch;
    globalThis.fetch = async (address, init) => {
      const response = await send(address, init);
      if (init?.method !== "POST" || !response.ok || globalThis.hasLostAnswer) return response;
      globalThis.hasLostAnswer = true;
      throw new TypeError("the connection broke");
    };
  };
  const student = await Student.visit(browser, `${host.address}#/problem/meetings`, { prepare });
  await student.write("javascript", SWEEP);
  await student.result();
  await student.isKept();
  await student.page.setOfflineMode(true);
  await student.press("Submit");
  await student.sees("Not sent yet");
  await student.press("Submit");
  await student.audit("waiting");
  await student.reload();
  await student.sees("1 submission has not been sent yet", ".notices");
  await student.sees("Not sent yet", ".results");
  await student.press("Submit");
  assert.deepEqual(await student.history(), ["Public cases passed"]);
  await student.page.setOfflineMode(false);

  await student.press("Enter code");
  await (await student.page.waitForSelector("[name=code]")).type("wrong\n");
  await student.sees("does not know this code");
  await student.audit("code");
  await student.keys("Control", "a");
  await student.page.keyboard.type(`${students[0].code.toUpperCase()}\n`);
  await student.sees("Is this your work, Student One?");
  await student.audit("ownerless");
  await student.press("All of it is mine");
  await student.sees("Confirmed by the server", ".verdict");
  assert.ok(await student.page.evaluate(() => globalThis.hasLostAnswer));
  assert.deepEqual(
    (await ask("submissions")).submissions.map(({ verdict }) => verdict),
    ["AC"],
  );
  await student.leave();
});

test("a submission outlives a reload while the browser judges it, and Stop withdraws one", async (t) => {
  const problems = course([], { ...SETTINGS, "p/problem.toml": "time_limit = 1", "p/1.in": "", "p/1.out": "1" });
  const { address, ask } = await serve(t, problems);
  const student = await Student.visit(browser, `${address}#/problem/p`);
  for (const [source, interrupt] of [
    ["while (1);", () => student.press("Stop").then(() => student.sees("Stopped"))],
    ["for (;;);", () => student.reload()],
  ]) {
    await student.write("javascript", source);
    await student.press("Submit");
    await student.sees("Running: 0 of 1");
    await interrupt();
  }
  await student.sees("Confirmed by the server", ".verdict");
  assert.deepEqual(await student.history(), ["Time limit exceeded"]);
  assert.equal((await ask("submissions")).submissions.length, 1);
  await student.leave();
});

test("a rejudge reaches the page of a visitor, who has no code", async (t) => {
  const problems = course([], { ...SETTINGS, "p/1.in": "", "p/1.out": "1" });
  const { address, ask, rejudge } = await serve(t, problems);
  const student = await Student.visit(browser, `${address}#/problem/p`);
  await student.write("javascript", "console.log(1)");
  await student.press("Submit");
  await student.sees("Confirmed by the server", ".verdict");
  write(problems, { "p/1.out": "2" });
  await rejudge("p");
  await ask(`submissions/${(await ask("submissions")).submissions[0].id}?wait=true`);
  await student.comeBack();
  await student.sees("Wrong answer", ".verdict");
  await student.sees("Your teacher had this judged again");
  assert.equal(JSON.parse(await student.download("Receipt")).verdict, "WA");
  await student.sees("Tried", ".title-row");
  await student.leave();
});

test("a program in several files is opened, edited, kept over a reload and confirmed", async (t) => {
  const { address } = await serve(t, course(["sum"], { "site.toml": 'languages = ["typescript"]' }));
  const student = await Student.visit(browser, `${address}#/problem/sum`);
  const files = {
    "add.ts": "export const add = (a: bigint, b: bigint): bigint => (a + ;",
    "main.ts": `import { add } from "./add.js";
      const [a, b] = require("fs").readFileSync(0, "utf8").trim().split(/\\s+/).map(BigInt);
      console.log(String(add(a, b)));`,
  };
  const folder = write(temporaryFolder(), files);
  await student.choose("Open a file", ...Object.keys(files).map((name) => join(folder, name)));
  await student.sees("import { add }", ".cm-content");
  assert.equal(await student.result(), "Compile error");
  await student.sees("line 1: add.ts: Unexpected token");
  await student.press("Line 1");
  await student.sees("export const add", ".cm-content");
  await student.audit("several-files");
  await student.write("typescript", "export const add = (a: bigint, b: bigint): bigint => a + b;");
  assert.equal(await student.result(), "Accepted");
  await student.reload();
  await student.press("add.ts");
  await student.sees("a + b", ".cm-content");
  write(folder, { "add.ts": "export const add = (a: bigint, b: bigint) => b + a;" });
  await student.choose("Open a file", join(folder, "add.ts"));
  await student.sees("b + a", ".cm-content");
  assert.equal(await student.result("Submit"), "Accepted");
  await student.sees("The server agrees with your browser");
  await student.leave();
});

test("with --watch, the page follows an edit and says when one is faulty", async (t) => {
  const problems = course(["sum"], SETTINGS);
  const { address } = await serve(t, problems, "--watch");
  const prepare = () => {
    globalThis.EventSource = class extends EventSource {
      constructor(address) {
        super(address);
        this.onopen = () => (globalThis.isListening = true);
      }
    };
  };
  const student = await Student.visit(browser, `${address}#/problem/sum`, { prepare });
  await student.until(() => globalThis.isListening);
  write(problems, { "sum/statement.md": "An edited statement." });
  await student.sees("An edited statement.");
  await student.until(() => globalThis.isListening);
  write(problems, { "site.toml": "titel = 1" });
  await student.sees("An edit was refused");
  await student.leave();
});
