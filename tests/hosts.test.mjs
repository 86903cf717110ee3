// The site on hosts that hang, fail, redirect or cache, and in a browser whose storage is full.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { judgeOn, launch, openJudge } from "./support/browsers.mjs";
import { buildSite } from "./support/command.mjs";
import { serveFiles, temporaryFolder } from "./support/files.mjs";
import { course, Student, write } from "./support/student.mjs";

let browser;

before(async () => (browser = await launch("chromium")));
after(() => browser.close());

async function publish(t, files = {}) {
  const problems = course([], { "site.toml": 'languages = ["javascript"]', "p/1.in": "", "p/1.out": "1", ...files });
  const site = temporaryFolder();
  const rebuild = (changes = {}) => buildSite(write(problems, changes), site);
  await rebuild();
  const host = await serveFiles(site, { "access-control-allow-origin": "*" });
  t.after(host.close);
  return { site, host, rebuild, address: `${host.address}#/problem/p` };
}

test("a host that hangs, and a page that is opened as a file, say so", async (t) => {
  const { site, host } = await publish(t);
  host.quirk = (path) => path.startsWith("app/");
  for (const address of [host.address, pathToFileURL(join(site, "index.html")).href]) {
    const page = await browser.newPage();
    // The first never finishes loading.
    page.goto(address).catch(() => {});
    await page.waitForSelector(".loading::-p-text(opened as a file)", { visible: true });
    await page.close();
  }
});

test("a missing piece, an error and a lost network are told apart", async (t) => {
  const { host, address } = await publish(t);
  const student = await Student.visit(browser, address);
  await student.isKept();
  for (const [status, said] of [
    [200, "The site has changed"],
    [503, "answered a download with an error"],
    [undefined, "cannot be reached"],
  ]) {
    const answer = (response) =>
      status ? response.writeHead(status, { "content-type": "text/html" }).end("<html>") : response.destroy();
    host.quirk = (path, response) => path.startsWith("data/") && Boolean(answer(response));
    assert.equal(await student.result(), "Could not judge");
    await student.sees(said, ".notices");
  }
  await student.press("Problems");
  await student.until(() => !document.querySelector(".notice.offline"));
  await student.leave();
});

test("what is promised offline is there, after a failed request, a compile error and a new problem", async (t) => {
  const { host, rebuild, address } = await publish(t, {
    "site.toml": 'languages = ["javascript"]\npublish_scripts = true',
    "talk/problem.toml": '[interactor]\nsource = "judge.py"',
    "talk/judge.py": "input()",
    "talk/sample.in": "",
  });
  host.quirk = (path, response) => path === "manifest.json" && Boolean(response.writeHead(500).end());
  const student = await Student.visit(browser, address);
  await student.write("javascript", "(");
  assert.equal(await student.result(), "Compile error");
  await student.open("talk");
  await student.press("Offline");
  await student.page.waitForSelector("[aria-label='Download This page']:not([aria-disabled])");
  await student.audit("offline-without-page");
  host.quirk = undefined;
  await student.press("Download This page");
  await student.isKept();
  await student.press("Close");
  await student.page.waitForNetworkIdle();

  const solveOffline = async (...ids) => {
    host.quirk = (_, response) => Boolean(response.destroy());
    await student.reload();
    for (const id of ids) {
      await student.open(id);
      await student.write("javascript", "console.log(1)");
      assert.equal(await student.result("Run samples"), "Samples passed", id);
    }
    host.quirk = undefined;
  };
  await solveOffline("p", "talk");
  await student.press("Offline");
  await student.sees("Everything is available offline");
  await student.press("Close");
  await rebuild({ "new/1.in": "", "new/1.out": "1" });
  await student.comeBack();
  await student.sees("A new version of this site is ready");
  await solveOffline("new");
  await student.leave();
});

test("an update that full storage refuses is announced, and can be loaded all the same", async (t) => {
  const { rebuild, address } = await publish(t);
  const student = await Student.visit(browser, address);
  await student.isKept();
  const origin = new URL(address).origin;
  await (await student.page.createCDPSession()).send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1000 });
  await rebuild({ "p/statement.md": "A new statement." });
  await student.comeBack();
  await student.sees("Storage may be full");
  await student.audit("stuck");
  await Promise.all([student.page.waitForNavigation(), student.press("Load it from the network")]);
  await student.sees("A new statement.");
  await student.leave();
});

test("a Kattis package's attachment downloads under its own name, with the host gone", async (t) => {
  const { host } = await publish(t, {
    "kattis/problem.yaml": "name: Kattis",
    "kattis/problem_statement/problem.en.md": "See the tool.",
    "kattis/attachments/tool.py": "print(1)",
    "kattis/data/sample/1.in": "",
    "kattis/data/sample/1.ans": "",
  });
  const student = await Student.visit(browser, `${host.address}#/problem/kattis`);
  const link = await student.page.waitForSelector(".prose a[download='tool.py'][href^='blob:']");
  host.close();
  const [folder, session] = [temporaryFolder(), await browser.target().createCDPSession()];
  await session.send("Browser.setDownloadBehavior", { behavior: "allow", downloadPath: folder, eventsEnabled: true });
  const saved = new Promise((resolve) =>
    session.on("Browser.downloadProgress", ({ state }) => state === "completed" && resolve()),
  );
  await Promise.all([saved, link.click()]);
  assert.equal(readFileSync(join(folder, "tool.py"), "utf8"), "print(1)");
  await student.leave();
});

test("a cached wasmjudge.js judges the new cases, and its element works where index.html is redirected", async (t) => {
  const { site, host, rebuild } = await publish(t);
  const cached = readFileSync(join(site, "wasmjudge.js"));
  await rebuild({ "p/1.out": "2" });
  writeFileSync(join(site, "wasmjudge.js"), cached);
  const page = await openJudge(browser, host.address);
  assert.equal((await judgeOn(page, { problem: "p", language: "javascript", source: "console.log(2)" })).verdict, "AC");

  host.quirk = (path, response) =>
    path === "index.html" && Boolean(response.writeHead(301, { location: "index" }).end());
  await page.evaluate(() => (document.body.innerHTML = '<wasm-judge problem="p"></wasm-judge>'));
  await (await page.waitForFrame((frame) => frame.url().includes("embed"))).waitForSelector(".cm-content");
  await page.close();
});
