// Takes submissions to the server. Each is stored before it is sent and always goes with the same
// key, so it survives any break in the network and the server counts it once.

import { type Signal, signal } from "@preact/signals";
import type { Submission } from "../../../generated/types.ts";
import { ROOT } from "../../site/root.ts";
import { site } from "./context.ts";
import { student } from "./preferences.ts";
import { type Attempt, abridge, type Delivery } from "./records.ts";
import { asFields } from "./source.ts";
import { attempts, undelivered } from "./work.ts";

const FIRST_PAUSE_SECONDS = 2;
const LONGEST_PAUSE_SECONDS = 60;
/** The server holds back its answer until there is news, but one that is stopping may not. */
const LEAST_POLL_MILLISECONDS = 200;
const TIMEOUT_MILLISECONDS = 120_000;
/** The server's own names for refusals that sending again cannot cure. */
const FINAL = ["bad_request", "no_problem", "not_found", "key_reused", "too_large", "invalid"];

/** Why the outbox stands still, if it does. */
export const holdup: Signal<"unreachable" | "code" | undefined> = signal(undefined);

let pauseSeconds = FIRST_PAUSE_SECONDS;
let timer: number | undefined;
let isBusy = false;
let isWanted = false;

class Later extends Error {
  constructor(
    readonly why: "unreachable" | "code",
    readonly seconds: number = 0,
  ) {
    super(why);
  }
}

function request(path: string, code: string | undefined, init: RequestInit = {}): Promise<Response> {
  const headers = { ...init.headers, ...(code && { Authorization: `Bearer ${code}` }) };
  const address = new URL(`${site.catalog.server?.replace(/\/+$/, "")}/api/v1/${path}`, ROOT);
  return fetch(address, { ...init, headers, cache: "no-store", signal: AbortSignal.timeout(TIMEOUT_MILLISECONDS) });
}

export function submissionOf({ problem, language, source, report }: Omit<Attempt, "id" | "at">): Submission {
  const claimed = report && report.verdict !== "SE" ? abridge(report, 0) : undefined;
  // A server that is a release behind the site can still read a program in one file.
  return { format: typeof source === "string" ? 1 : 2, problem, language, ...asFields(source), claimed };
}

/** Asks the server whose code this is, and goes on as that student. */
export async function signIn(typed: string): Promise<"done" | "wrong" | "unreachable"> {
  // Input methods give full-width letters, which a header cannot carry.
  const code = typed.normalize("NFKC").replace(/[^0-9a-z]/gi, "");
  try {
    const response = await request("session", code);
    const known = response.ok ? (await response.json()).student : undefined;
    if (!known) return response.ok || response.status === 401 ? "wrong" : "unreachable";
    student.value = { code, id: String(known.id), name: known.name };
  } catch {
    return "unreachable";
  }
  void deliver();
  return "done";
}

/** Sends a submission, or asks after one that was sent. */
async function advance(attempt: Attempt, delivery: Delivery): Promise<Delivery> {
  const code = student.peek()?.code;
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
  if (!response.ok || !answer.id) throw new Later("unreachable", Number(response.headers.get("Retry-After")) || 0);
  const { id, state, progress, agreement, receipt } = answer;
  const report = answer.report ? abridge(answer.report) : undefined;
  return { student: student.peek()?.id, id, state, progress, report, agreement, receipt };
}

async function drain(): Promise<void> {
  for (;;) {
    const all = await undelivered();
    // On a shared computer, one student's work must not go out under another's code.
    const due = all.filter(({ delivery }) => !delivery?.student || delivery.student === student.peek()?.id);
    if (due.length === 0 && all.length > 0) throw new Later("code");
    if (due.length === 0) return;
    for (const attempt of due) {
      if (!attempt.delivery) continue;
      const delivery = await advance(attempt, attempt.delivery);
      const standing =
        delivery.report && delivery.report.verdict !== "SE" ? delivery.report.standing : attempt.standing;
      [holdup.value, pauseSeconds] = [undefined, FIRST_PAUSE_SECONDS];
      const isNews = JSON.stringify(delivery) !== JSON.stringify(attempt.delivery);
      if (isNews) await attempts.put({ ...attempt, delivery, standing });
      else await new Promise((resolve) => setTimeout(resolve, LEAST_POLL_MILLISECONDS));
    }
  }
}

/** Empties the outbox, now or as soon as that can be done. */
export async function deliver(): Promise<void> {
  isWanted = true;
  if (isBusy || !site.catalog.server) return;
  [isBusy, isWanted] = [true, false];
  clearTimeout(timer);
  try {
    // Locks need a secure context. Without one, two tabs may both send, and the key makes that harmless.
    await (navigator.locks?.request(`wasmjudge outbox ${ROOT.pathname}`, drain) ?? drain());
    holdup.value = undefined;
  } catch (error) {
    const later = error instanceof Later ? error : new Later("unreachable");
    holdup.value = later.why;
    if (later.why === "unreachable") {
      // The spread keeps a class that lost its network together from coming back all at once.
      timer = setTimeout(deliver, 1000 * Math.max(later.seconds, pauseSeconds) * (1 + Math.random() / 2));
      pauseSeconds = Math.min(2 * pauseSeconds, LONGEST_PAUSE_SECONDS);
    }
  }
  isBusy = false;
  if (isWanted) await deliver();
}
