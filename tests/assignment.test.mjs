// A teacher and two students go through one assignment, from before it opens to the exported grades.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { assertFits, DAY, device, fromNow, HOUR, justPassed, PHONE, startClass } from "./support/assignment.mjs";
import { launch } from "./support/browsers.mjs";
import { temporaryFolder } from "./support/files.mjs";
import { TOKEN } from "./support/server.mjs";

const MARKUP = '<img src=x onerror="alert(1)"> & <b>name it</b>';
const TWO_FILES = {
  "main.js": 'const { two } = require("./two.js");\nconsole.log(two);\n',
  "two.js": `${"// a line\n".repeat(20)}const x = 2;\nexports.two = x;\n`,
};
let browser;

before(async () => (browser = await launch("chromium")));
after(() => browser.close());

async function signInAsTeacher(t, { address }) {
  const downloadPath = temporaryFolder();
  const context = await browser.createBrowserContext({ downloadBehavior: { policy: "allow", downloadPath } });
  t.after(() => context.close());
  const page = await context.newPage();
  page.setDefaultTimeout(0);
  const follow = (selector) => Promise.all([page.waitForNavigation(), page.click(selector)]);
  const teacher = {
    page,
    follow,
    home: () => page.goto(`${address}teacher/`),
    async fill(form, fields) {
      for (const [name, value] of Object.entries(fields)) await page.locator(`${form} [name=${name}]`).fill(value);
      await follow(`${form} button`);
    },
    async openMarksOf({ name }) {
      await teacher.home();
      await follow(`a::-p-text(${name})`);
    },
    /** The file that a link on the first page gives, as rows by their titles. No cell here has a comma. */
    async export(name) {
      await teacher.home();
      await page.click(`a[href="${name}"]`);
      // The browser gives the file its name once it is whole.
      while (!existsSync(join(downloadPath, name))) await sleep(100, undefined, { signal: t.signal });
      const text = readFileSync(join(downloadPath, name), "utf8");
      const [titles, ...rows] = text
        .trim()
        .split(/\r?\n/)
        .map((line) => line.split(","));
      return rows.map((row) => Object.fromEntries(titles.map((title, index) => [title, row[index]])));
    },
  };
  await teacher.home();
  await page.type("#token", TOKEN);
  await follow("button.primary");
  return teacher;
}

/** Runs in the page. Without the look for news each minute, only the time of the opening can bring the problems. */
function withoutRegularLooks() {
  const repeat = setInterval;
  globalThis.setInterval = (action, milliseconds) => (milliseconds < 60_000 ? repeat(action, milliseconds) : 0);
}

test("an assignment, from before it opens to the exported grades", async (t) => {
  const terms = { opens: fromNow(DAY), due: fromNow(2 * DAY), closes: fromNow(3 * DAY), late_penalty: 20 };
  const { server, first, second, rewrite, received } = await startClass(t, terms);
  const teacher = await signInAsTeacher(t, server);
  const phone = await device(t, browser, server.address, { viewport: PHONE, prepare: withoutRegularLooks });
  const laptop = await device(t, browser, server.address, { prepare: withoutRegularLooks });
  const lookForNews = () => Promise.all([phone.comeBack(), laptop.comeBack()]);
  const change = async (changed) => {
    rewrite(changed);
    await teacher.home();
    await teacher.follow("form[action=rejudge] button");
    await lookForNews();
  };
  const step = async (name, action) => {
    const done = action();
    await t.test(name, () => done);
    // After a failure, the later steps would each wait in vain.
    await done;
  };

  await step("nothing of it shows before it opens, and then it appears with no reload", async () => {
    await phone.page.emulateTimezone("Asia/Kathmandu");
    await phone.reload();
    await phone.signIn(first);
    await laptop.signIn(second);
    await phone.sees("GMT+5:45 (in 23 hours)", ".opening");
    assert.doesNotMatch(await phone.page.content(), /Week 1|Print one|Print two/);
    await phone.audit("before-opening-phone");
    await laptop.open("practice");
    await laptop.write("javascript", "console.log(0) // a draft");
    assert.equal(await laptop.result(), "Accepted");
    for (const student of [phone, laptop]) await student.page.evaluate(() => (globalThis.isSamePage = true));

    const opens = fromNow(8);
    await change({ opens, due: fromNow(5.5 * HOUR) });
    await phone.sees("Week 1", "main");
    assert.ok(fromNow(0) >= opens);
    await phone.sees("GMT+5:45 (in 5 hours)", ".dates");
    await laptop.page.waitForSelector('header a[href="#/problem/two"]');
    assert.equal(await laptop.source(), "console.log(0) // a draft");
    for (const student of [phone, laptop]) assert.ok(await student.page.evaluate(() => globalThis.isSamePage));
  });

  await step("a submission on time earns its points", async () => {
    await phone.open("one");
    await phone.press("Code");
    await phone.write("javascript", "console.log(1)");
    await phone.press("Submit");
    await phone.sees("Confirmed by the server", ".verdict");
    await phone.sees("10 / 10 points", ".assignment");
  });

  await step("one that waits for the network warns, and is late when it arrives", async () => {
    await laptop.open("one");
    await laptop.write("javascript", "console.log(1)");
    assert.equal(await laptop.result(), "Accepted");
    await laptop.sees("10 points", ".assignment");
    await laptop.sees("Not submitted", ".assignment");
    await laptop.page.setOfflineMode(true);
    await laptop.press("Submit");
    await laptop.sees("Only its arrival at the server counts", ".notices");
    await laptop.audit("unsent");
    await change({ due: await justPassed() });
    await laptop.page.setOfflineMode(false);
    await laptop.sees("This submission arrived after the deadline", ".results");
    await laptop.sees("8 / 10 points", ".assignment");
    await laptop.sees("Late: −20%", ".assignment");
    await laptop.audit("late");
    await laptop.history();
    assert.deepEqual(await laptop.texts(".history .late"), ["Late"]);
  });

  await step("a student is told before a late submission", async () => {
    await phone.open("two");
    await phone.sees("Submitting now counts as late", ".actions");
    await phone.press("Code");
    await phone.write("javascript", "console.log(2)");
    await phone.press("Submit");
    await phone.sees("Late work loses 20%", "dialog");
    await phone.audit("late-question-phone");
    await assertFits(phone);
    assert.equal((await received()).length, 2);
    await phone.press("Submit now");
    await phone.sees("16 / 20 points", ".assignment");
  });

  await step("more time for one student lifts their penalty, and nobody else's", async () => {
    await teacher.openMarksOf(second);
    await teacher.page.click("summary::-p-text(Give more time)");
    await teacher.fill("form[action=extension]", { days: "1" });
    await lookForNews();
    await laptop.sees("10 / 10 points", ".assignment");
    await laptop.sees("the extra time or submissions that your teacher gave you", ".assignment");
    await laptop.until(() => !document.querySelector(".late"));
    await phone.reload();
    await phone.sees("16 / 20 points", ".assignment");
    await phone.sees("Late: −20%", ".assignment");
  });

  await step("after the close a submission is refused and kept", async () => {
    await change({ closes: await justPassed() });
    await phone.sees("This assignment has closed", ".actions");
    await phone.press("Code");
    await phone.write("javascript", "console.log(1 + 1)");
    await phone.press("Submit");
    await phone.sees("The server will refuse this", "dialog");
    await phone.press("Submit now");
    await phone.sees("The assignment had closed. Your code is kept.", ".results");
    await phone.sees("Print two: The assignment had closed.", ".notices");
    await phone.audit("refused-phone");
    await assertFits(phone);
    assert.equal((await received()).length, 3);
    await phone.press("Close", ".notices");
  });

  await step("an override shows its reason, as text", async () => {
    await teacher.openMarksOf(first);
    await teacher.page.click("[data-problem=two] summary");
    await teacher.fill("[data-problem=two] form.fields", { mark: "18.5", reason: MARKUP });
    await phone.press("Problems");
    await phone.sees("Total: 28.5 / 30 points");
    await phone.sees("18.5 / 20 points", 'a[href="#/problem/two"]');
    assert.match((await phone.texts(".override")).join(), /^Your teacher set this mark on /);
    assert.deepEqual(await phone.texts(".override bdi"), [MARKUP]);
    await phone.audit("marks-phone");
    await assertFits(phone);
    await phone.open("two");
    await phone.sees(MARKUP, ".assignment");
    await phone.audit("override-phone");
  });

  await step("a comment shows at its line, in a submission from another device", async () => {
    const { late } = await server.submit({ problem: "two", language: "javascript", files: TWO_FILES }, second);
    assert.equal(late, false);
    await teacher.openMarksOf(second);
    await teacher.page.click("[data-problem=two] summary");
    await teacher.follow("[data-problem=two] a::-p-text(Submissions)");
    await teacher.follow("td.when a");
    await teacher.follow('a[data-line="21"]');
    await teacher.fill("form[action=comment]:has(#writing)", { text: MARKUP });
    await teacher.fill('form[action=comment]:has([value="main.js"])', { text: "Well done." });

    await laptop.press("Problems");
    await laptop.sees("2 comments", 'a[href="#/problem/two"]');
    await laptop.audit("marks");
    await laptop.open("two");
    await laptop.press("Comments");
    await laptop.sees("const x = 2;", ".listing .commented");
    assert.deepEqual(await laptop.texts(".listing .commented .comment p:last-child"), [MARKUP]);
    await laptop.sees("Line 21 of two.js · Your teacher", ".comments");
    await laptop.sees("Well done.", ".comments");
    await laptop.audit("comments");
    await laptop.page.setViewport(PHONE);
    await laptop.audit("comments-phone");
    await assertFits(laptop);
    assert.doesNotMatch(await phone.page.content(), /Well done|Comments/);
  });

  await step("the exports have the marks that the students see", async () => {
    await laptop.press("Problems");
    await laptop.sees("Total: 30 / 30 points");
    const columns = async (file, ...titles) =>
      (await teacher.export(file)).map((row) => titles.map((title) => row[title]));
    assert.deepEqual(await columns("grades.csv", "name", "total"), [
      [first.name, "28.5"],
      [second.name, "30"],
    ]);
    assert.deepEqual(await columns("moodle.csv", "ID number", "Week 1"), [
      [first.id, "95"],
      [second.id, "100"],
    ]);
    assert.deepEqual(await columns("canvas.csv", "Student", "Week 1"), [
      ["Points Possible", "30"],
      [first.name, "28.5"],
      [second.name, "30"],
    ]);
  });
  await Promise.all([phone.leave(), laptop.leave()]);
});
