// The teacher's pages in a real browser: signing in, the roster, a forged claim, and rejudging.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import axe from "axe-core";
import { launch } from "./support/browsers.mjs";
import { binary, root } from "./support/command.mjs";
import { serveFiles, temporaryFolder } from "./support/files.mjs";

const TOKEN = "the-operators-token";

test("a teacher imports a roster, finds a false claim and rejudges", async (t) => {
  const folder = temporaryFolder();
  const write = (path, contents) => writeFileSync(join(folder, path), contents);
  mkdirSync(join(folder, "problems/echo"), { recursive: true });
  write("problems/echo/sample.in", "<img src=x>\n");
  write("problems/echo/sample.out", "another\n");
  write("roster.csv", "\ufeffStudent ID;Name\r\ns1;<b>Chloé</b>\r\n");

  const env = { ...process.env, WASMJUDGE_TOKEN: TOKEN };
  const server = spawn(binary, ["serve", "problems", "--port", "0", "--no-site"], { cwd: folder, env });
  t.after(() => server.kill());
  const ended = once(server, "exit").then(() => [server.stderr.read()]);
  const said = String(await Promise.race([once(server.stdout, "data"), ended]));
  const address = said.match(/http:\S+/)?.[0] ?? assert.fail(said);
  const browser = await launch("chromium");
  t.after(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(0);
  const blocked = [];
  page.on("console", (message) => /Content Security Policy/.test(message.text()) && blocked.push(message.text()));

  const follow = (selector) => Promise.all([page.waitForNavigation(), page.click(selector)]);
  const shows = async (words) => {
    const text = await page.$eval("body", (body) => body.textContent);
    assert.ok(text.includes(words), text);
    assert.deepEqual(blocked, []);
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() => globalThis.axe.run({ preload: false }));
    assert.deepEqual(
      violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      [],
    );
  };

  await page.goto(`${address}teacher`);
  await shows("Operator's token");
  await page.type("#token", TOKEN);
  await follow("button.primary");
  await follow("nav a[href=roster]");
  await (await page.$("#file")).uploadFile(join(folder, "roster.csv"));
  await follow("button.primary");
  await shows("<b>Chloé</b>");

  const headers = { authorization: `Bearer ${await page.$eval("td code", (code) => code.textContent)}` };
  const body = readFileSync(join(root, "crates/cli/tests/fixtures/server/submission.json"));
  const sent = await fetch(`${address}api/v1/submissions?wait=true`, { method: "POST", headers, body });
  const { id } = await sent.json();
  await follow("nav a[href='./']");
  await shows("WA ×1 ≠");
  await follow("nav a[href*=disputed]");
  await shows("verdict: claimed AC, found WA");
  await follow("tbody a");
  await shows("<img src=x>");

  write("problems/echo/sample.out", "<img src=x>\n");
  await follow("button[name=id]");
  await fetch(`${address}api/v1/submissions/${id}?wait=true`, { headers });
  await page.reload();
  await shows("Passed 1 case on the server");

  // Another port is the same site, so the browser sends the cookie with this form.
  write(
    "form.html",
    `<form method="post" action="${address}teacher/student"><input name="id" value="s1">
    <button name="action" value="remove">Go</button></form>`,
  );
  const elsewhere = await serveFiles(folder);
  t.after(elsewhere.close);
  await page.goto(`${elsewhere.address}form.html`);
  await follow("button");
  await shows("nothing was done");
  assert.equal((await fetch(`${address}api/v1/session`, { headers })).status, 200);
});
