// A row on a server that holds a whole course: the teacher's pages, a rush before a deadline, and a rejudge.
// `STUDENTS` and `SUBMISSIONS` make it smaller. It reads processor time from /proc, so it needs Linux.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { temporaryFolder } from "../support/files.mjs";
import { serveProblems, TOKEN } from "../support/server.mjs";
import { write } from "../support/student.mjs";
import * as bench from "./support.mjs";

const STUDENTS = Number(process.env.STUDENTS ?? 1000);
const SUBMISSIONS = Number(process.env.SUBMISSIONS ?? 100_000);
const [ASSIGNMENTS, PROBLEMS, ROSTER_SECTIONS, CLIENTS] = [10, 50, 10, 16];
const SHARE_ON_TIME = 0.85;
const [RUSH, RUSH_SECONDS] = [300, 3];
const PAGE_TARGET_SECONDS = 0.3;
/** The unit of the times in /proc. */
const TICKS_A_SECOND = 100;

/** Modules that print 1, print nothing, trap, and are no module. */
const SOURCES = {
  AC: "AGFzbQEAAAABDAJgAABgBH9/f38BfwIjARZ3YXNpX3NuYXBzaG90X3ByZXZpZXcxCGZkX3dyaXRlAAEDAgEABQMBAAEHEwIGbWVtb3J5AgAGX3N0YXJ0AAEKDwENAEEBQQBBAUEMEAAaCwsPAQBBAAsJCAAAAAEAAAAx",
  WA: "AGFzbQEAAAABBAFgAAADAgEABwoBBl9zdGFydAAACgQBAgAL",
  RE: "AGFzbQEAAAABBAFgAAADAgEABwoBBl9zdGFydAAACgUBAwAACw==",
  CE: "anVuaw==",
};
/** Its length is prime, so that each student and each problem gets all of it. */
const MIX = ["AC", "WA", "WA", "AC", "RE", "WA", "AC", "CE", "WA", "AC", "RE"];

const range = (length) => Array.from({ length }, (_, index) => index);
const inFull = (count) => count.toLocaleString("en");
const sleepUntil = (milliseconds) => sleep(Math.max(0, milliseconds - Date.now()));

function setProblems(folder, seconds) {
  const cases = Object.fromEntries(
    range(3).flatMap((name) => [
      [`${name}.in`, ""],
      [`${name}.out`, "1"],
    ]),
  );
  for (const id of range(PROBLEMS))
    write(join(folder, `p${id}`), { "problem.toml": `time_limit = ${seconds}`, ...cases });
}

/** `due` is in seconds since 1970, and holds for every assignment. */
function setAssignments(folder, due) {
  const each = PROBLEMS / ASSIGNMENTS;
  const section = (week) => `[[sections]]
title = "Week ${week}"
problems = ${JSON.stringify(range(each).map((index) => `p${week * each + index}`))}
due = ${new Date(due * 1000).toISOString().replace(".000", "")}
points = 10
late_penalty = 20`;
  write(folder, { "site.toml": ['languages = ["wasm", "python"]', ...range(ASSIGNMENTS).map(section)].join("\n") });
}

/** A running server, with what the measurements do to it. */
class Course {
  sent = 0;

  static async start() {
    const problems = temporaryFolder();
    setProblems(problems, 1);
    setAssignments(problems, Math.ceil(Date.now() / 1000) + 24 * 3600);
    const server = await serveProblems(problems, "--no-site", "--rate", "100000");
    return Object.assign(new Course(), { problems, server });
  }

  /** Gets one of the teacher's pages, or sends these fields to it. */
  async teacher(page, fields) {
    const form = fields && { method: "POST", body: new URLSearchParams(fields) };
    const init = { ...form, headers: { authorization: `Bearer ${TOKEN}` }, redirect: "manual" };
    const response = await fetch(new URL(page, `${this.server.address}teacher/`), init);
    const text = await response.text();
    assert.ok(response.status < 400, `${page}: ${text}`);
    return text;
  }

  async enrol() {
    const row = (index) => `s${index},Student ${index},s${index}@example.org,G${index % ROSTER_SECTIONS}`;
    const body = ["id,name,email,section", ...range(STUDENTS).map(row)].join("\n");
    this.students = (await this.server.ask("roster", { method: "POST", body })).students;
  }

  /** Each student goes through all the problems in turn, so that the gradebook has no empty cell. */
  async submit() {
    const number = this.sent++;
    const [student, round] = [number % STUDENTS, Math.floor(number / STUDENTS)];
    const [problem, verdict] = [`p${(student + round) % PROBLEMS}`, MIX[number % MIX.length]];
    const { code } = this.students[student];
    const answer = await this.server.submit({ problem, language: "wasm", source: SOURCES[verdict] }, { code });
    assert.equal(answer.report?.verdict, verdict, JSON.stringify(answer));
    return answer;
  }

  async submitUntil(count) {
    const client = async () => {
      while (this.sent < count) await this.submit();
    };
    await Promise.all(range(CLIENTS).map(client));
  }

  async moveDeadline(due) {
    setAssignments(this.problems, due);
    await this.teacher("rejudge", {});
  }

  /** Seconds that all of the server's threads have used. */
  processorTime() {
    const fields = readFileSync(`/proc/${this.server.pid}/stat`, "utf8").split(") ").at(-1).split(" ");
    const [user, system] = fields.slice(11, 13).map(Number);
    return (user + system) / TICKS_A_SECOND;
  }
}

/** Gives the id of a submission that has a comment. */
async function fill(course) {
  await course.enrol();
  // No page should be measured while a language is being prepared.
  const python = { problem: "p0", language: "python", source: "print(1)" };
  await course.server.submit(python, { code: course.students[0].code });
  await course.submitUntil(SUBMISSIONS * SHARE_ON_TIME);
  await course.moveDeadline(Math.floor(Date.now() / 1000));
  await sleep(1000);
  await course.submitUntil(SUBMISSIONS - STUDENTS);

  let id;
  for (const index of range(STUDENTS)) {
    const [student, reason] = [course.students[index].id, "Agreed in the office hour"];
    const answer = await course.submit();
    assert.equal(answer.late, true);
    id = answer.id;
    await course.teacher("comment", { id, text: "What happens if the input is empty?" });
    if (index % 2 === 0)
      await course.teacher("override", { student, problem: `p${index % PROBLEMS}`, mark: 7, reason });
    if (index % 10 === 0) await course.teacher("extension", { student, assignment: "Week 1", days: 2, reason });
  }
  await course.teacher("staff", { name: "Assistant", role: "assistant", nonce: crypto.randomUUID() });
  return id;
}

async function measurePages(course, submission) {
  const navigation = (await course.teacher("./")).match(/<nav>.*?<\/nav>/s)[0];
  const tabs = [...navigation.matchAll(/href="([^"]*)"/g)].map(([, address]) => address);
  const member = (await course.teacher("staff")).match(/member\?id=[\w-]+/)[0];
  const pages = [
    ...tabs,
    "./?assignment=Week+1",
    "./?assignment=Week+1&section=G1",
    `./?skip=${STUDENTS - 1}`,
    "./?rejudging=0&since=0",
    "marks?student=s0",
    "history?before=200",
    "progress?section=G1",
    "progress?problem=p0",
    "progress?problem=p0&section=G1",
    "submissions?student=s0",
    "submissions?problem=p0",
    "submissions?student=s0&problem=p0",
    `submissions?skip=${SUBMISSIONS - 100}`,
    `submissions?problem=p0&skip=${Math.floor((0.9 * SUBMISSIONS) / PROBLEMS)}`,
    ...["submission", "source", "receipt"].map((page) => `${page}?id=${submission}`),
    "changes",
    "slips",
    "student?id=s0&action=remove",
    `${member}&action=revoke`,
    ...["codes", "grades", "moodle", "canvas", "submissions"].map((name) => `${name}.csv`),
    "submissions.csv?problem=p0",
    "submissions.csv?student=s0",
    "/api/v1/grades",
  ];
  console.log(`Processor time with ${inFull(STUDENTS)} students and ${inFull(SUBMISSIONS)} submissions / the target`);
  for (const page of pages) {
    const used = await bench.least(async () => {
      const before = course.processorTime();
      await course.teacher(page);
      return course.processorTime() - before;
    });
    const title = `    ${page.replace(/[\w-]{36}/, "ID")}`;
    bench.show(title, used, PAGE_TARGET_SECONDS, (seconds) => `${seconds.toFixed(2)} s`);
  }
}

/** Python programs arrive evenly over the last seconds before the deadline. */
async function measureRush(course) {
  const due = Math.ceil(Date.now() / 1000) + RUSH_SECONDS + 5;
  await course.moveDeadline(due);
  const send = async (index) => {
    const { code } = course.students[index % STUDENTS];
    const source = `total = sum(range(${index + 1000}))\nprint(min(total, 1))`;
    const began = performance.now();
    const { id } = await course.server.submit({ problem: "p0", language: "python", source }, { code, wait: false });
    return { id, wait: (performance.now() - began) / 1000 };
  };
  const sendInTurn = (index) => sleepUntil(1000 * (due - RUSH_SECONDS * (1 - index / RUSH))).then(() => send(index));
  const judged = ({ id }) => course.server.ask(`submissions/${id}?wait=true`);

  const sent = await Promise.all(range(RUSH).map(sendInTurn));
  const answers = await Promise.all(sent.map(judged));
  const judgedAfter = Date.now() / 1000 - due;
  const onTime = answers.filter(({ late, report }) => late === false && report.verdict === "AC").length;
  const longestWait = Math.max(...sent.map(({ wait }) => wait));
  console.log(`Of ${RUSH} submissions in the last ${RUSH_SECONDS} s before a deadline, ${onTime} count as on time`);
  console.log(
    `    each was stored within ${longestWait.toFixed(2)} s, and all judged ${judgedAfter.toFixed(1)} s after it`,
  );
  assert.equal(onTime, RUSH);

  await sleepUntil(1000 * (due + 1));
  assert.equal((await judged(await send(1))).late, true, "the deadline was in force");
}

async function measureRejudge(course) {
  const longestWait = async (isOver) => {
    const waits = [];
    while (!isOver(waits.length)) waits.push(await bench.time(() => course.submit()));
    return Math.max(...waits);
  };
  const before = await longestWait((count) => count === 500);
  setProblems(course.problems, 2);
  let queueing;
  const rejudged = bench.time(() => course.teacher("rejudge", {})).then((time) => (queueing = time));
  const during = await longestWait((count) => count >= 500 && queueing !== undefined);
  bench.show(`Longest wait while all ${inFull(SUBMISSIONS)} are rejudged / before`, during, before);
  console.log(`Queueing them took ${(await rejudged).toFixed(1)} s`);
}

export async function course() {
  const course = await Course.start();
  try {
    let submission;
    const filling = await bench.time(async () => (submission = await fill(course)));
    console.log(`Filling the course took ${filling.toFixed(0)} s`);
    await measurePages(course, submission);
    await measureRush(course);
    await measureRejudge(course);
  } finally {
    course.server.stop();
  }
}
