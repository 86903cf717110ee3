// The site on a plain file server: what it downloads, and how it fares when the server goes or changes.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { gzipSync } from "node:zlib";
import loadWabt from "wabt";
import { launch } from "./support/browsers.mjs";
import { buildSite } from "./support/command.mjs";
import { serveFiles, temporaryFolder } from "./support/files.mjs";
import { course, example, Student, write } from "./support/student.mjs";

const SOURCES = { c: "sum.c", cpp: "sum.cpp", python: "sum.py", javascript: "sum.js" };
const HELLO = `(module
  (import "wasi_snapshot_preview1" "fd_write" (func $write (param i32 i32 i32 i32) (result i32)))
  (memory (export "memory") 1)
  (data (i32.const 0) "\\08\\00\\00\\00\\03\\00\\00\\00hi\\n")
  (func (export "_start") (drop (call $write (i32.const 1) (i32.const 0) (i32.const 1) (i32.const 16)))))`;
const hello = Buffer.from((await loadWabt()).parseWat("hello", HELLO).toBinary({}).buffer);
const files = write(temporaryFolder(), { "hello.wasm": hello });

async function publish(t, problems) {
  const site = temporaryFolder();
  await buildSite(problems, site);
  const server = await serveFiles(site);
  t.after(server.close);
  return { site, server };
}

async function solve(student, languages) {
  for (const language of languages) {
    await student.write(language, example(`sum/solutions/accepted/${SOURCES[language]}`));
    assert.equal(await student.result(), "Accepted", `${language}: ${await student.texts(".results")}`);
  }
}

describe("in Chromium", () => {
  let browser;
  before(async () => (browser = await launch("chromium")));
  after(() => browser.close());

  test("a problem is solved in each language, and again with the server gone", async (t) => {
    const { site, server } = await publish(
      t,
      course(["sum"], {
        "site.toml": `languages = ${JSON.stringify([...Object.keys(SOURCES), "wasm"])}`,
        "hello/1.in": "",
        "hello/1.out": "hi\n",
      }),
    );
    const student = await Student.visit(browser, server.address);
    const asked = [];
    student.page.on("request", (request) => asked.push(request.url()));
    await student.press("Not tried2. Sum");
    await student.source();
    await student.isKept();
    const fetched = server.requests.filter((path) => path.startsWith("data/"));
    assert.ok(
      fetched.every((path) => statSync(join(site, path)).size < 3e4),
      "no pack is fetched before it is needed",
    );

    await solve(student, Object.keys(SOURCES));
    await student.write("c", 'int main(void) {\n    "é"; return oops;\n}\n');
    assert.equal(await student.result(), "Compile error");
    assert.deepEqual(await student.texts(".cm-lintRange-error"), ["oops"]);
    await student.write("cpp", "#include <set>\nstruct P {};\nint main() {\n    std::set<P>().insert(P());\n}\n");
    assert.equal(await student.result(), "Compile error");
    await student.sees("start at line 4: ", ".callout");
    assert.doesNotMatch((await student.texts(".callout"))[0], /instantiation/);
    await student.open("hello");
    await student.choose("Open a file", join(files, "hello.wasm"));
    await student.sees("is ready to run");
    assert.equal(await student.result(), "Accepted");

    server.close();
    await student.reload();
    assert.equal(await student.result(), "Accepted");
    await student.open("sum");
    await solve(student, Object.keys(SOURCES));
    await student.press("Problems");
    await student.sees("2 of 2 solved");
    assert.deepEqual(
      asked.filter((url) => !url.startsWith(server.address) && !/^(blob|data):/.test(url)),
      [],
    );
    assert.ok(readdirSync(join(site, "data")).every((name) => statSync(join(site, "data", name)).size < 20e6));
    await student.leave();
  });

  test("the first page takes under 400 kB compressed, however large the test data", async (t) => {
    const noise = Array.from({ length: 2 ** 17 }, (_, index) => Math.imul(index, index * 2654435761)).join("\n");
    const weigh = async (input) => {
      const problems = course([], { "site.toml": 'languages = ["javascript"]', "p/statement.md": "Add." });
      write(problems, { "p/sample.in": "1\n", "p/sample.out": "1\n", "p/large.in": input, "p/large.out": "1\n" });
      const { site, server } = await publish(t, problems);
      // What is fetched for use offline comes after the page is usable.
      const prepare = () => delete Navigator.prototype.serviceWorker;
      const student = await Student.visit(browser, `${server.address}#/problem/p`, { prepare });
      await student.page.waitForSelector(".code-keyword");
      await student.page.waitForNetworkIdle();
      await student.leave();
      return server.requests.reduce((sum, path) => sum + gzipSync(readFileSync(join(site, path))).length, 0);
    };
    const [small, large] = [await weigh("1\n"), await weigh(noise)];
    t.diagnostic(`a problem's page, with its editor: ${small} bytes; with ${noise.length} bytes of data: ${large}`);
    assert.ok(small < 400_000 && Math.abs(large - small) < 200);
  });

  test("a damaged or broken download is refused, and goes on from the piece where it broke", async (t) => {
    const { site, server } = await publish(t, course(["sum", "guess"], { "site.toml": 'languages = ["javascript"]' }));
    const bySize = readdirSync(join(site, "data")).map((name) => join(site, "data", name));
    const pack = bySize.sort((one, other) => statSync(one).size - statSync(other).size).at(-1);
    const whole = readFileSync(pack);
    writeFileSync(pack, Buffer.from(whole).fill(0, 1000, 1001));
    const student = await Student.visit(browser, `${server.address}#/problem/sum`);
    assert.equal(await student.result(), "Could not judge");
    await student.sees("arrived damaged");
    await student.audit("damaged");

    writeFileSync(pack, whole.subarray(0, 1000));
    await student.press("Offline");
    await student.press("Download the rest");
    await student.sees("The download broke off");
    await student.audit("offline-broken");
    writeFileSync(pack, whole);
    await student.isKept();
    const before = server.requests.splice(0).filter((path) => path.startsWith("data/"));
    await student.press("Download the rest");
    await student.sees("Everything is available offline");
    const again = server.requests.filter((path) => before.includes(path)).map((path) => join(site, path));
    assert.deepEqual(again, [pack]);

    server.close();
    await student.reload();
    await solve(student, ["javascript"]);
    await student.open("guess");
    await student.write("javascript", "console.log(0)");
    assert.equal(await student.result(), "Wrong answer");
    await student.leave();
  });

  test("a new version arrives whole or not at all, and keeps the student's work", async (t) => {
    const problems = course([], { "site.toml": 'languages = ["javascript"]', "p/1.in": "", "p/1.out": "old\n" });
    const { site, server } = await publish(t, problems);
    const student = await Student.visit(browser, `${server.address}#/problem/p`);
    await student.write("javascript", 'console.log("old")');
    assert.equal(await student.result(), "Accepted");
    await student.isKept();

    await buildSite(write(problems, { "p/1.out": "new\n", "p/statement.md": "Print new." }), site);
    renameSync(join(site, "data"), join(site, "late"));
    await student.page.evaluate(async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      while (installing.state !== "redundant") await new Promise((resolve) => (installing.onstatechange = resolve));
    });
    await student.reload();
    await student.sees("you are judging the old cases");
    assert.equal(await student.result(), "Accepted");

    renameSync(join(site, "late"), join(site, "data"));
    await student.until(
      async () => (await (await navigator.serviceWorker.ready).update()) && document.querySelector(".updated"),
    );
    await student.audit("updated");
    server.close();
    await student.reload();
    await student.sees("Print new.");
    assert.equal(await student.source(), 'console.log("old")');
    assert.equal(await student.result(), "Wrong answer");
    await student.leave();
  });
});

test("in Firefox, a problem is solved, and again with the server gone", async (t) => {
  const { server } = await publish(t, course(["sum"], { "site.toml": 'languages = ["python", "javascript"]' }));
  const browser = await launch("firefox");
  t.after(() => browser.close());
  const student = await Student.visit(browser, `${server.address}#/problem/sum`);
  await student.write("python", "print(0)");
  assert.equal(await student.result("Run samples"), "Wrong answer");
  await student.page.waitForSelector(".lines mark");
  await solve(student, ["python", "javascript"]);
  await student.isKept();
  server.close();
  await student.reload();
  await solve(student, ["python", "javascript"]);
  await student.leave();
});
