// The teacher's pages in a real browser: signing in, the roster, a forged claim, rejudging, and a phone.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import axe from "axe-core";
import { launch } from "./support/browsers.mjs";
import { root } from "./support/command.mjs";
import { serveFiles, temporaryFolder } from "./support/files.mjs";
import { serveProblems, TOKEN } from "./support/server.mjs";
import { write } from "./support/student.mjs";

/** It echoes its input, and claims to be accepted. */
const SUBMISSION = JSON.parse(readFileSync(join(root, "crates/cli/tests/fixtures/server/submission.json"), "utf8"));
let browser;

before(async () => (browser = await launch("chromium")));
after(() => browser.close());

/** Serves these files of problems, and signs in on the way to one of the teacher's pages. */
async function signIn(t, files, firstPage) {
  const problems = write(temporaryFolder(), files);
  const [server, context] = await Promise.all([serveProblems(problems, "--no-site"), browser.createBrowserContext()]);
  t.after(() => context.close().finally(server.stop));
  const page = await context.newPage();
  page.setDefaultTimeout(0);
  const blocked = [];
  page.on("console", (message) => /Content Security Policy/.test(message.text()) && blocked.push(message.text()));

  const follow = (selector) => Promise.all([page.waitForNavigation(), page.click(selector)]);
  const shows = async (...phrases) => {
    const text = await page.$eval("body", (body) => body.textContent);
    for (const phrase of phrases) assert.ok(text.includes(phrase), `${phrase} is not in: ${text}`);
    assert.deepEqual(blocked, []);
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() => globalThis.axe.run({ preload: false }));
    assert.deepEqual(
      violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      [],
    );
  };
  const preview = async (contents) => {
    await (await page.$("#file")).uploadFile(join(write(temporaryFolder(), { "class.csv": contents }), "class.csv"));
    await follow("button.primary");
  };

  await page.goto(`${server.address}${firstPage}`);
  await shows("Operator's token");
  await page.type("#token", TOKEN);
  await follow("button.primary");
  return { problems, server, page, follow, shows, preview };
}

test("a teacher imports a roster, finds a false claim and rejudges", async (t) => {
  const files = { "echo/sample.in": "<img src=x>\n", "echo/sample.out": "another\n" };
  const { problems, server, page, follow, shows, preview } = await signIn(t, files, "teacher");
  await follow("nav a[href=roster]");
  await preview("\ufeffStudent ID;Name\r\ns1;<b>Chloé</b>\r\n");
  await shows("<b>Chloé</b>");
  await follow("button.primary");
  await shows("<b>Chloé</b>");

  const code = await page.$eval("td code", (code) => code.textContent);
  const { id, submitted_at } = await server.submit(SUBMISSION, { code });
  await follow("nav a[href='./']");
  await shows("WA ×1 ≠");
  await page.emulateTimezone("Asia/Kathmandu");
  await follow("nav a[href*=disputed]");
  const minutesInNepal = String((new Date(submitted_at * 1000).getUTCMinutes() + 45) % 60).padStart(2, "0");
  await shows("verdict: claimed AC, found WA", `:${minutesInNepal}:`, "GMT+5:45");
  await follow("tbody a");
  await shows("<img src=x>");

  write(problems, { "echo/sample.out": "<img src=x>\n" });
  await follow("button[name=id]");
  await server.ask(`submissions/${id}?wait=true`);
  await page.reload();
  await shows("Passed 1 case on the server");

  write(problems, { "echo/problem.toml": "time_limit = <b>" });
  await follow("nav a[href='./']");
  await follow("form[action=rejudge] button");
  await shows("The edit to echo was refused", "time_limit = <b>", "AC ×1");

  // Another port is the same site, so the browser sends the cookie with this form.
  const form = `<form method="post" action="${server.address}teacher/student"><input name="id" value="s1">
    <button name="action" value="remove">Go</button></form>`;
  const elsewhere = await serveFiles(write(temporaryFolder(), { "form.html": form }));
  t.after(elsewhere.close);
  await page.goto(`${elsewhere.address}form.html`);
  await follow("button");
  await shows("nothing was done");
  assert.equal((await server.ask("session", { code })).student.id, "s1");
});

test("a teacher corrects a preview, removes a student and undoes it", async (t) => {
  const files = { "echo/1.in": "", "echo/1.out": "" };
  const { server, page, follow, shows, preview } = await signIn(t, files, "teacher/roster");
  const students = async () => (await server.ask("roster")).students;
  const list = "Badge,Name,Section\nb1,Ada,A\nb2,Ben,B\nb3,Guest,\n";
  await preview(list);
  await shows("Names serve as ids", "3 new");
  await page.select("#id", "1");
  await follow("button.primary");
  await shows("Check this new preview");
  assert.deepEqual(await students(), []);
  await page.click("[name=line][value='4']");
  await follow("#update");
  await follow("button.primary");
  const imported = await students();
  assert.deepEqual(
    imported.map(({ id, name, section }) => `${id} ${name} ${section}`),
    ["b1 Ada A", "b2 Ben B"],
  );

  await follow("a[aria-label='Remove: Ben (b2)']");
  await shows("Remove Ben (b2)?");
  assert.deepEqual(await students(), imported);
  await follow("button.primary");
  await shows("Removed Ben (b2)");
  await preview("id,name,section\nb1,Ada Byron,A\nb2,Ben,B\n,Chloé,B\n");
  await shows("1 faulty, 1 removed, 1 changed", "Line 4 has no id", "name was Ada");
  await follow("button.primary");
  assert.deepEqual(await students(), [
    { ...imported[0], name: "Ada Byron" },
    { ...imported[1], code: null },
  ]);
  await follow("[role=status] button");
  await follow("a[href=changes]");
  await shows("Removed Ben (b2)");
  await follow("button[value='2']");
  assert.deepEqual(await students(), imported);
  await follow("a[href=slips]");
  await shows("Enter its address");
});

test("on a phone, results show beside a long name, and the titles stay in sight", async (t) => {
  const ids = ["warm-up", "echo", "a", "b", "c", "d"];
  const files = Object.fromEntries(ids.flatMap((id) => ["in", "out"].map((end) => [`${id}/1.${end}`, "1\n"])));
  files["site.toml"] = 'order = ["warm-up", "echo"]';
  const { server, page, shows } = await signIn(t, files, "teacher/");
  const others = Array.from({ length: 40 }, (_, index) => `s${index},Student\n`).join("");
  const body = `id,name\nlong,${"Averylongname".repeat(6)}\n${others}`;
  const { students } = await server.ask("roster", { method: "POST", body });
  await server.submit(SUBMISSION, { code: students[0].code });
  await page.setViewport({ width: 360, height: 640 });
  await page.reload();
  await shows(`Solved${ids.join("")}`, "Student s39");

  /** Whether the element is what a finger would touch at its middle. */
  const isInSight = (selector) =>
    page.$eval(selector, (element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    });
  await page.$eval(".scroll", (table) => table.scrollIntoView());
  assert.ok(await isInSight("td .badge"));
  await page.$eval(".scroll", (table) => table.scrollTo(table.scrollWidth, table.scrollHeight));
  assert.ok(await isInSight("thead th:last-child a"));
  assert.ok(await isInSight("tbody tr:last-child th a"));
  for (const name of ["", "submissions", "roster", "slips", "student?id=long&action=remove"]) {
    await page.goto(`${server.address}teacher/${name}`);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, name);
  }
});
