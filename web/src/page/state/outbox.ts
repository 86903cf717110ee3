// Takes submissions to the server. Each is stored before it is sent and always goes with the same
// key, so it survives any break in the network and the server counts it once. It goes only with its
// owner's code, and one that has no owner only with none.

import { type Signal, signal } from "@preact/signals";
import type { Submission } from "../../../generated/types.ts";
import { ROOT } from "../../site/root.ts";
import { site } from "./context.ts";
import { notices, raise } from "./notices.ts";
import { needsCode } from "./preferences.ts";
import { type Attempt, abridge, type Delivery, graded } from "./records.ts";
import { deliveryOf, request } from "./server.ts";
import { asFields } from "./source.ts";
import { launch, student } from "./student.ts";
import { currentWork } from "./work.ts";

const FIRST_PAUSE_SECONDS = 2;
const LONGEST_PAUSE_SECONDS = 60;
/** The server holds back its answer until there is news, but one that is stopping may not. */
const LEAST_POLL_MILLISECONDS = 200;
/** The server's own names for refusals that sending again cannot cure. */
const FINAL = ["bad_request", "no_problem", "not_found", "key_reused", "too_large", "invalid"];

export type Holdup = "unreachable" | "busy" | "code";

/** Why the outbox stands still, if it does. */
export const holdup: Signal<Holdup | undefined> = signal(undefined);
/** The ids of the submissions that this page is still judging, so as to send its report with them. */
export const beingJudged = new Set<string>();

let pauseSeconds = FIRST_PAUSE_SECONDS;
let timer: number | undefined;
let isBusy = false;
let isWanted = false;

class Later extends Error {
  constructor(
    readonly why: Holdup,
    readonly seconds: number = 0,
  ) {
    super(why);
  }
}

export function submissionOf({ problem, language, source, report }: Omit<Attempt, "id" | "at">): Submission {
  const claimed = report && report.verdict !== "SE" ? abridge(report, 0) : undefined;
  // A server that is a release behind the site can still read a program in one file.
  return { format: typeof source === "string" ? 1 : 2, problem, language, ...asFields(source), claimed };
}

/** Sends a submission, or asks after one that was sent. */
async function advance(attempt: Attempt, delivery: Delivery, code: string | undefined): Promise<Delivery> {
  const response = await (delivery.id
    ? request(`submissions/${encodeURIComponent(delivery.id)}?wait=true&timeout=1`, code)
    : request("submissions", code, {
        method: "POST",
        headers: { "Content-Type": "application/json", "Idempotency-Key": attempt.id },
        body: JSON.stringify(submissionOf(attempt)),
      }));
  if (response.status === 401) throw new Later("code");
  const answer = await response.json().catch(() => ({}));
  if (FINAL.includes(answer.code) || response.status === 413)
    return { ...delivery, state: "refused", error: answer.error };
  if (!response.ok || !answer.id) throw new Later("busy", Number(response.headers.get("Retry-After")) || 0);
  return deliveryOf(answer, delivery.student);
}

/** The student may be on another page by now. */
function announceRefusal({ problem }: Attempt, { error }: Delivery): void {
  const lines = [notices.peek().get("rejected"), `${site.titleOf(site.currentId(problem))}: ${error ?? "413"}`];
  raise("rejected", [...new Set(lines)].filter(Boolean).join("; "));
}

async function drain(): Promise<void> {
  for (;;) {
    // Read together, so that signing in meanwhile cannot pair one's work with another's code.
    const [work, code] = [currentWork.peek(), student.peek()?.code];
    const due = (await work.undelivered()).filter(({ id }) => !beingJudged.has(id));
    if (due.length === 0) return;
    if (!code && launch.peek()) throw new Later("code");
    for (const attempt of due) {
      if (!attempt.delivery) continue;
      const delivery = await advance(attempt, attempt.delivery, code);
      [holdup.value, pauseSeconds] = [undefined, FIRST_PAUSE_SECONDS];
      if (delivery.state === "refused") announceRefusal(attempt, delivery);
      const isNews = JSON.stringify(delivery) !== JSON.stringify(attempt.delivery);
      if (isNews) await work.attempts.update(attempt.id, (stored) => graded({ ...stored, delivery }));
      else await new Promise((resolve) => setTimeout(resolve, LEAST_POLL_MILLISECONDS));
    }
  }
}

/** Locks need a secure context and leave to store. Without them two tabs may both send, which the key makes harmless. */
async function inOneTab(action: () => Promise<void>): Promise<void> {
  const mayLock = await navigator.locks?.query().then(Boolean, () => false);
  if (!mayLock) return action();
  await navigator.locks.request(`wasmjudge outbox ${ROOT.pathname} ${currentWork.peek().owner}`, action);
}

/** Empties the outbox, now or as soon as that can be done. */
export async function deliver(): Promise<void> {
  isWanted = true;
  if (isBusy || !site.catalog.server) return;
  [isBusy, isWanted] = [true, false];
  clearTimeout(timer);
  try {
    await inOneTab(drain);
    holdup.value = undefined;
  } catch (error) {
    const later = error instanceof Later ? error : new Later("unreachable");
    holdup.value = later.why;
    if (later.why === "code") needsCode.value = true;
    else retryLater(later.seconds);
  }
  isBusy = false;
  if (isWanted) await deliver();
}

function retryLater(leastSeconds: number): void {
  // The spread keeps a class that lost its network together from coming back all at once.
  timer = setTimeout(deliver, 1000 * Math.max(leastSeconds, pauseSeconds) * (1 + Math.random() / 2));
  pauseSeconds = Math.min(2 * pauseSeconds, LONGEST_PAUSE_SECONDS);
}
