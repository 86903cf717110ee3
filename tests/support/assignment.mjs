// A class with an assignment whose dates a test moves, so that no test races a deadline.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { serveProblems } from "./server.mjs";
import { course, Student, write } from "./student.mjs";

export const [MINUTE, HOUR, DAY] = [60, 3600, 24 * 3600];
export const PHONE = { width: 360, height: 720 };

const PROBLEMS = {
  "one/statement.md": "# Print one\n\nPrint the number 1.",
  "one/1.in": "",
  "one/1.out": "1",
  "two/statement.md": "# Print two\n\nPrint the number 2.",
  "two/1.in": "",
  "two/1.out": "2",
  "practice/1.in": "",
  "practice/1.out": "0",
};

/** In seconds since 1970. */
export function fromNow(seconds) {
  return Math.floor(Date.now() / 1000) + seconds;
}

/** A time that is after all that has happened so far, and has itself gone by. */
export async function justPassed() {
  const time = fromNow(0);
  while (fromNow(0) <= time) await sleep(100);
  return time;
}

function settings(terms) {
  const written = (key, value) =>
    ["opens", "due", "closes"].includes(key) ? new Date(1000 * value).toISOString().replace(".000", "") : value;
  const lines = Object.entries(terms).map(([key, value]) => `${key} = ${written(key, value)}`);
  const section = ['title = "Week 1"', 'problems = ["one", "two"]', "points = { one = 10, two = 20 }", ...lines];
  return { "site.toml": ['languages = ["javascript"]', "[[sections]]", ...section].join("\n") };
}

export function courseWith(terms) {
  return course([], { ...PROBLEMS, ...settings(terms) });
}

/** `change` rewrites some of the terms in site.toml, and has the server read it again. */
export async function startClass(t, terms) {
  const problems = courseWith(terms);
  const server = await serveProblems(problems);
  t.after(server.stop);
  const [first, second] = await server.enrol("Student One", "Student Two");
  const rewrite = (changed) => write(problems, settings(Object.assign(terms, changed)));
  const change = async (changed) => {
    rewrite(changed);
    const response = await server.asTeacher("rejudge", {});
    assert.ok(response.status < 500, await response.text());
  };
  const received = async () => (await server.ask("submissions")).submissions;
  return { server, first, second, rewrite, change, received };
}

export async function device(t, browser, address, options) {
  const context = await browser.createBrowserContext();
  t.after(() => context.close());
  return Student.visit(context, address, options);
}

export async function assertFits(student) {
  const overflowing = await student.page.$$eval("html, main, .scroll, .notice, dialog, .actions", (all) =>
    all.filter((one) => one.scrollWidth > one.clientWidth + 1).map((one) => one.className),
  );
  assert.deepEqual(overflowing, []);
}
