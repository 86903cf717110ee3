// Takes submissions to the server. Each is stored before it is sent and always goes with the same
// key, so it survives any break in the network and the server counts it once. It goes only with its
// owner's code, and one that has no owner only with none.

import { computed, type ReadonlySignal } from "@preact/signals";
import type { Submission } from "../../../generated/types.ts";
import { ROOT } from "../../site/root.ts";
import { t } from "../words/index.ts";
import { site } from "./context.ts";
import { Errand, type Holdup, Later } from "./errand.ts";
import { loadMarks, noteLateness } from "./marks.ts";
import { notices, raise } from "./notices.ts";
import { needsCode } from "./preferences.ts";
import { type Attempt, abridge, type Delivery, graded } from "./records.ts";
import { deliveryOf, request } from "./server.ts";
import { asFields } from "./source.ts";
import { launch, student } from "./student.ts";
import { hasDeadlineWithin } from "./terms.ts";
import { currentWork, type Work } from "./work.ts";

/** The server holds back its answer until there is news, but one that is stopping may not. */
const LEAST_POLL_MILLISECONDS = 200;
/** This close to a deadline, a submission is tried every few seconds. */
const URGENT_SECONDS = 15 * 60;
/** A small one is then also given less time on a connection that has gone silent. */
const URGENT_TIMEOUT_MILLISECONDS = 15_000;
const SMALL_LENGTH = 50_000;
/** The server's own names for refusals that only the teacher can cure. */
const BY_TERMS = ["closed", "no_submissions_left", "no_problem"] as const;
/** And for all that sending again cannot cure. */
const FINAL = ["bad_request", "not_found", "key_reused", "too_large", "invalid", ...BY_TERMS];

// These are apart, so that a submission never waits behind a request for an earlier one's result.
const sending = new Errand(() => inOneTab("outbox", sendAll));
const following = new Errand(() => inOneTab("results", followAll));

/** Why the outbox stands still, if it does. */
export const holdup: ReadonlySignal<Holdup | undefined> = computed(
  () => sending.holdup.value ?? following.holdup.value,
);
/** The ids of the submissions that this page is still judging, so as to send its report with them. */
export const beingJudged = new Set<string>();

export function submissionOf({ problem, language, source, report }: Omit<Attempt, "id" | "at">): Submission {
  const claimed = report && report.verdict !== "SE" ? abridge(report, 0) : undefined;
  // A server that is a release behind the site can still read a program in one file.
  return { format: typeof source === "string" ? 1 : 2, problem, language, ...asFields(source), claimed };
}

export function termThatRefused({ refusal }: Delivery): (typeof BY_TERMS)[number] | undefined {
  return BY_TERMS.find((name) => name === refusal);
}

/** The student may be on another page by now. */
function announceRefusal({ problem }: Attempt, delivery: Delivery): void {
  const term = termThatRefused(delivery);
  const reason = term ? t(`refusal.${term}`) : (delivery.error ?? "413");
  const lines = [notices.peek().get("rejected"), `${site.titleOf(site.currentId(problem))}: ${reason}`];
  raise("rejected", [...new Set(lines)].filter(Boolean).join("; "));
}

/** Stores what the server has answered about a submission, and says whether any of it was new. */
async function takeAnswer(work: Work, attempt: Attempt, response: Response): Promise<boolean> {
  if (response.status === 401) {
    needsCode.value = true;
    throw new Later("code");
  }
  const answer = await response.json().catch(() => ({}));
  const isRefused = FINAL.includes(answer.code) || response.status === 413;
  if (!isRefused && !(response.ok && answer.id))
    throw new Later("busy", Number(response.headers.get("Retry-After")) || 0);
  const delivery: Delivery = isRefused
    ? { ...attempt.delivery, state: "refused", error: answer.error, refusal: answer.code }
    : deliveryOf(answer, attempt.delivery?.student);
  if (JSON.stringify(delivery) === JSON.stringify(attempt.delivery)) return false;
  if (!isRefused) noteLateness(work.owner, [answer]);
  else if (work === currentWork.peek()) announceRefusal(attempt, delivery);
  await work.attempts.update(attempt.id, (stored) => graded({ ...stored, delivery }));
  if (isRefused || delivery.state === "done") void loadMarks();
  return true;
}

/** Read together, so that signing in meanwhile cannot pair one's work with another's code. */
function workAndCode(): [Work, string | undefined] {
  return [currentWork.peek(), student.peek()?.code];
}

function post(attempt: Attempt, code: string | undefined): Promise<Response> {
  const body = JSON.stringify(submissionOf(attempt));
  const isHurried = sending.isUrgent && body.length < SMALL_LENGTH;
  return request("submissions", code, {
    method: "POST",
    headers: { "Content-Type": "application/json", "Idempotency-Key": attempt.id },
    body,
    signal: isHurried ? AbortSignal.timeout(URGENT_TIMEOUT_MILLISECONDS) : undefined,
  });
}

async function sendAll(): Promise<void> {
  for (;;) {
    const [work, code] = workAndCode();
    const unsent = (await work.undelivered()).filter(({ id, delivery }) => !delivery?.id && !beingJudged.has(id));
    const [first] = unsent;
    if (!first) return;
    // With no code, a server that has no roster would take it as a visitor's.
    if (!code && launch.peek()) throw new Later("code");
    sending.isUrgent = unsent.some(({ problem }) => hasDeadlineWithin(problem, URGENT_SECONDS));
    await takeAnswer(work, first, await post(first, code));
    sending.noteProgress();
    void following.run();
  }
}

async function followAll(): Promise<void> {
  for (;;) {
    const [work, code] = workAndCode();
    const sent = (await work.undelivered()).filter(({ delivery }) => delivery?.id);
    if (sent.length === 0) return;
    for (const attempt of sent) {
      const path = `submissions/${encodeURIComponent(attempt.delivery?.id ?? "")}?wait=true&timeout=1`;
      const isNews = await takeAnswer(work, attempt, await request(path, code));
      following.noteProgress();
      if (!isNews) await new Promise((resolve) => setTimeout(resolve, LEAST_POLL_MILLISECONDS));
    }
  }
}

/** Locks need a secure context and access to storage. Without them two tabs may both send, which the key makes harmless. */
async function inOneTab(name: string, action: () => Promise<void>): Promise<void> {
  const mayLock = await navigator.locks?.query().then(Boolean, () => false);
  if (!mayLock) return action();
  await navigator.locks.request(`wasmjudge ${name} ${ROOT.pathname} ${currentWork.peek().owner}`, action);
}

/** Empties the outbox, now or as soon as that can be done. */
export async function deliver(): Promise<void> {
  if (!site.catalog.server) return;
  await sending.run();
  await following.run();
}
