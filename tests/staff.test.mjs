// Staff and the charts in a real browser: a teacher adds an assistant, who finds where the class is stuck.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import axe from "axe-core";
import { launch } from "./support/browsers.mjs";
import { temporaryFolder } from "./support/files.mjs";
import { serveProblems, TOKEN } from "./support/server.mjs";
import { write } from "./support/student.mjs";

const [DESKTOP, PHONE] = [
  { width: 1280, height: 800 },
  { width: 360, height: 700 },
];
const PROBLEMS = {
  "site.toml": 'languages = ["python"]\n[[sections]]\ntitle = "Week 1"\nproblems = ["half", "echo"]',
  "half/problem.toml": 'title = "Half of <b>it</b>"',
  "half/even.in": "4\n",
  "half/even.out": "2\n",
  "half/odd.in": "5\n",
  "half/odd.out": "2\n",
  "echo/1.in": "1\n",
  "echo/1.out": "1\n",
};
let browser;

before(async () => (browser = await launch("chromium")));
after(() => browser.close());

async function serve(t) {
  const server = await serveProblems(write(temporaryFolder(), PROBLEMS), "--no-site");
  t.after(server.stop);
  return server;
}

/** Signs in, in a browser of their own. */
async function signIn(t, server, code) {
  const context = await browser.createBrowserContext();
  t.after(() => context.close());
  const page = await context.newPage();
  page.setDefaultTimeout(0);
  const blocked = [];
  page.on("console", (message) => /Content Security Policy/.test(message.text()) && blocked.push(message.text()));

  const follow = (selector, how) => Promise.all([page.waitForNavigation(), page.click(selector, how)]);
  const texts = (selector) => page.$$eval(selector, (all) => all.map((element) => element.textContent.trim()));
  /** It also checks that the page is accessible and fits the window, on a light desktop and on a dark phone. */
  const shows = async (...phrases) => {
    const [text] = await texts("body");
    for (const phrase of phrases) assert.ok(text.includes(phrase), `${phrase} is not in: ${text}`);
    await page.evaluate(axe.source);
    for (const [viewport, value] of [
      [PHONE, "dark"],
      [DESKTOP, "light"],
    ]) {
      await page.setViewport(viewport);
      await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value }]);
      const { violations } = await page.evaluate(() => globalThis.axe.run({ preload: false }));
      assert.deepEqual([...blocked, ...violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)], []);
      assert.ok(await page.$eval("html", (html) => html.scrollWidth <= html.clientWidth), page.url());
    }
  };
  await page.goto(`${server.address}teacher/`);
  await page.type("#token", code);
  await follow("button.primary");
  return { page, follow, texts, shows };
}

test("a teacher adds an assistant, promotes them and revokes them", async (t) => {
  const server = await serve(t);
  const name = "Maximiliane <b>Featherstonehaugh</b>";
  const teacher = await signIn(t, server, TOKEN);
  await teacher.follow("nav a[href=staff]");
  await teacher.shows("Operator", "Nobody has been added");
  await teacher.page.type("#name", name);
  await teacher.follow("button.primary", { count: 2 });
  await teacher.shows(`Sign-in code for ${name}`);
  const [code] = await teacher.texts(".staff-code");
  await teacher.page.reload();
  assert.deepEqual(await teacher.texts(".staff-code"), [code]);
  await teacher.follow("a.primary");
  assert.deepEqual(await teacher.texts("tbody th"), [name]);

  const assistant = await signIn(t, server, code);
  await assistant.shows(name, "assistant");
  assert.equal(await assistant.page.$("a[href=roster], a[href=staff], form[action=rejudge]"), null);
  await assistant.page.goto(`${server.address}teacher/roster`);
  await assistant.shows("Only a teacher may do this");

  const confirm = async (button, question) => {
    await teacher.follow(`a[aria-label^="${button}"]`);
    await teacher.shows(question);
    await teacher.follow("button.primary");
    await assistant.page.reload();
  };
  await confirm("Make teacher", `Make ${name} a teacher?`);
  await assistant.shows("Import a class list");
  await confirm("Revoke", "They will be signed out at once");
  await assistant.shows("Sign in");
  await teacher.shows("revoked", "Restore…");
});

test("the charts show where the class is stuck, and lead to an example", async (t) => {
  const server = await serve(t);
  const roster = "id,name,section\ns1,Ada,A\ns2,Ben,A\ns3,Cy,B\ns4,Di,B\n";
  const [ada, ben, cy] = (await server.ask("roster", { method: "POST", body: roster })).students;
  for (const [{ code }, source] of [
    [ada, "print(input() // 2)"],
    [ada, "print(int(input()) // 2)"],
    [ben, "print(input() // 2)"],
    [ben, "print(input() / 2)  # Ben's latest"],
    [cy, "print(-(-int(input()) // 2))"],
  ])
    await server.submit({ problem: "half", language: "python", source }, { code });

  const { page, follow, texts, shows } = await signIn(t, server, TOKEN);
  /** The parts of each bar, in per cent of its length. */
  const lengths = (chart) =>
    page.$$eval(`${chart} .bar`, (bars) => {
      const width = (element) => element.getBoundingClientRect().width;
      return bars.map((bar) => [...bar.children].map((part) => Math.round((100 * width(part)) / width(bar))));
    });
  await follow("nav a[href=progress]");
  await shows("Week 1", "1 solved 2 stuck 1 not started");
  assert.deepEqual(await texts(".chart a"), ["Half of <b>it</b>", "echo"]);
  assert.deepEqual((await lengths(".chart"))[0], [75, 25]);

  await follow(".chart a");
  await shows(
    "RE TypeError1 stuck on it 2 had it at some point",
    "odd2 stuck on it 3 had it at some point",
    "Not started: 1",
  );
  assert.deepEqual(await texts(".stuck-students tbody th a"), ["Ben", "Cy"]);
  assert.deepEqual((await lengths("[aria-label='Most common errors']")).flat(), [100, 50, 50, 50]);
  await follow(".chart a");
  await shows("# Ben's latest");

  await page.goBack();
  await page.select("#section", "B");
  await follow(".section-filter button");
  await shows("0 solved 1 stuck 1 not started");
  assert.deepEqual(await texts(".chart a"), ["WA Wrong answer", "odd"]);
  await follow("h1 a");
  await shows("Students counted: 2");
});

test("a comment that is sent after the sign-in has ended is kept, and a second server ends no sign-in", async (t) => {
  const [server, preview] = [await serve(t), await serve(t)];
  const [student] = await server.enrol("Ada");
  const { id } = await server.submit({ problem: "echo", language: "python", source: "x = 1\nprint(x)" }, student);
  const { page, follow, texts, shows } = await signIn(t, server, TOKEN);
  await page.goto(`${preview.address}teacher/`);
  await page.type("#token", TOKEN);
  await follow("button.primary");
  await page.goto(`${server.address}teacher/submission?id=${id}`);
  await follow(".number[data-line='1']");
  await page.waitForFunction(() => document.activeElement.matches("textarea"), { timeout: 30_000 });
  await page.keyboard.type('Name it "é" & <b>\nbetter.');

  t.after((await server.restart()).stop);
  await follow("form:has(#writing) button");
  await follow("button[formaction]");
  await page.type("#token", "a slip");
  await follow("button.primary");
  await shows("has not been sent yet", "better.");
  await page.type("#token", TOKEN);
  await follow("button.primary");
  assert.deepEqual(await texts(".comment p"), ['Name it "é" & <b>\nbetter.']);
  await shows("On line 1");
});
