// A server and a course platform that know each other, and people who come from that platform in a browser.

import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import { launch } from "./browsers.mjs";
import { temporaryFolder } from "./files.mjs";
import { startPlatform } from "./platform.mjs";
import { serveProblems, TOKEN } from "./server.mjs";
import { course, Student, write } from "./student.mjs";

const TIMEOUT = Number(process.env.TIMEOUT ?? 600_000);
export const LTI = "https://purl.imsglobal.org/spec/lti/claim/";
export const role = (name) => `http://purl.imsglobal.org/vocab/lis/v2/${name}`;
export const TEACHER = { user: "t1", name: "Teacher One", roles: [role("membership#Instructor")] };
export const learner = (user, more) => ({
  user,
  name: `Student ${user}`,
  roles: [role("membership#Learner")],
  ...more,
});

export const siteFile = (points = 10) => `languages = ["javascript"]
  [[sections]]
  title = "Week 1"
  problems = ["one", "two"]
  points = { one = ${points}, two = 20 }
  [[sections]]
  title = "Surprise week"
  problems = ["surprise"]
  opens = 2100-01-01T09:00:00Z`;

/** Chromium with third-party cookies blocked, as its settings page does it. */
export function launchWithoutCookies(exceptions = {}, args = []) {
  const profile = { cookie_controls_mode: 1, content_settings: { exceptions: { cookies: exceptions } } };
  const userDataDir = write(temporaryFolder(), { "Default/Preferences": JSON.stringify({ profile }) });
  return launch("chromium", { userDataDir, args });
}

/** Gives the first value of `read` that is truthy. */
export async function eventually(what, read) {
  for (const start = Date.now(); Date.now() - start < TIMEOUT; await setTimeout(100)) {
    const value = await read();
    if (value) return value;
  }
  assert.fail(`gave up waiting until ${what}`);
}

/** Waits for a page that takes no further step by itself. */
export async function settled(page) {
  const isFinal = () =>
    document.querySelector("main h1") && !document.querySelector("#step:not([hidden], [data-kind=close])");
  await eventually("a page stays", () => page.evaluate(`Boolean((${isFinal})())`).catch(() => false));
  return Object.assign(new Student(), { page });
}

export async function follow(visitor, selector) {
  await Promise.all([visitor.page.waitForNavigation(), visitor.page.click(selector)]);
  await settled(visitor.page);
}

export async function shows(visitor, pattern) {
  assert.match((await visitor.texts("main"))[0], pattern);
}

export class School {
  /** Each problem's answer is 1. Nothing is registered yet. */
  static async start(t, browser, ...flags) {
    const files = { "site.toml": siteFile() };
    for (const id of ["one", "two", "surprise"]) Object.assign(files, { [`${id}/1.in`]: "", [`${id}/1.out`]: "1" });
    const problems = course([], files);
    const [server, platform] = await Promise.all([serveProblems(problems, ...flags), startPlatform()]);
    const school = Object.assign(new School(), {
      problems,
      server,
      platform,
      context: await browser.createBrowserContext(),
    });
    t.after(() => school.context.close().finally(() => [school.server.stop(), platform.stop()]));
    return school;
  }

  /** The platform is registered, and its course "Algorithms" is connected. */
  static async connected(t, browser, ...flags) {
    const school = await School.start(t, browser, ...flags);
    assert.equal((await school.register(school.platform)).status, 200);
    await school.connect(TEACHER);
    return school;
  }

  async invite(platform) {
    const page = await (await this.server.asTeacher("invite", { origins: platform.address })).text();
    return [...page.matchAll(/class="invitation">([^<]+)/g)].at(-1)[1];
  }

  async register(platform) {
    return fetch(platform.registrationPage(await this.invite(platform)));
  }

  async connect(launch, platform = this.platform) {
    const teacher = await this.open(launch, platform);
    const id = await teacher.page.$eval("a.button", (link) => new URL(link.href).searchParams.get("id"));
    assert.equal((await this.server.asTeacher("course", { id })).status, 200);
    await teacher.page.page().close();
    return id;
  }

  async newTab(context = this.context) {
    const page = await context.newPage();
    page.setDefaultTimeout(TIMEOUT);
    await page.setViewport({ width: 1280, height: 800 });
    return page;
  }

  /** The tab that an action opens. */
  async opened(action, context = this.context) {
    const known = new Set(context.targets());
    const isNew = (target) => target.type() === "page" && !known.has(target);
    const [target] = await Promise.all([context.waitForTarget(isNew, { timeout: TIMEOUT }), action()]);
    const page = await target.page();
    page.setDefaultTimeout(TIMEOUT);
    await page.setViewport({ width: 1280, height: 800 });
    return settled(page);
  }

  /** Begins a launch in a frame of the platform's page. */
  async frame(launch, platform = this.platform, context = this.context) {
    const outer = await this.newTab(context);
    await outer.goto(platform.coursePage({ course: "Algorithms", ...launch }));
    return Object.assign(outer.mainFrame().childFrames()[0], { keyboard: outer.keyboard });
  }

  /** Launches, and gives whoever is on the page where that ends. */
  async open(launch, platform = this.platform) {
    if (!launch.isInTab) return settled(await this.frame(launch, platform));
    const outer = await this.newTab();
    await outer.goto(platform.coursePage({ course: "Algorithms", ...launch }));
    return this.opened(() => outer.click("a"));
  }

  /** The text of the page that refuses a launch. */
  async refusal(launch, platform = this.platform) {
    const visitor = await this.open(launch, platform);
    const [text] = await visitor.texts("[role=alert]");
    await visitor.page.page().close();
    return text;
  }

  /** Launches a student, and gives what the site's page got for its ticket. */
  async admit(launch, platform = this.platform) {
    const outer = await this.newTab();
    const [response] = await Promise.all([
      outer.waitForResponse((response) => response.url().endsWith("/api/v1/launch")),
      outer
        .goto(platform.coursePage({ course: "Algorithms", isInTab: true, ...launch }))
        .then(() => outer.$eval("a", (link) => location.assign(link.href))),
    ]);
    const admission = await response.json();
    await outer.close();
    return admission;
  }

  /** Adds a link by deep linking, and gives the item that the platform got. */
  async link(choice) {
    const teacher = await this.open({ ...TEACHER, isDeepLinking: true });
    await follow(teacher, `button[value="${choice}"]`);
    await shows(teacher, /Linked/);
    await teacher.page.page().close();
    return (await this.platform.state()).links.at(-1).items[0];
  }

  async teachersPage(page = "platforms") {
    return (
      await fetch(`${this.server.address}teacher/${page}`, { headers: { authorization: `Bearer ${TOKEN}` } })
    ).text();
  }

  /** Waits until the latest score in a column is this one, such as "10/30". */
  hasScore(column, user, expected) {
    return eventually(`${user} has ${expected} in ${column}`, async () => {
      const score = (await this.platform.state()).scores.findLast(
        (one) => one.column === column && one.userId === user,
      );
      return score && `${score.scoreGiven ?? "none"}/${score.scoreMaximum}` === expected;
    });
  }

  submit(code, problem, output = 1) {
    return this.server.submit({ problem, language: "javascript", source: `console.log(${output})` }, { code });
  }

  /** An empty mark takes the override back. */
  async override(student, problem, mark) {
    const action = mark === "" ? "remove" : "set";
    const response = await this.server.asTeacher("override", { student, problem, action, mark, reason: "Checked" });
    assert.equal(response.status, 200, await response.text());
  }
}
