// Work that was made while nobody was signed in. It becomes a student's only when they say that it is theirs.

import { site } from "./context.ts";
import { NOBODY } from "./database.ts";
import { merge } from "./merge.ts";
import type { Attempt, Entry } from "./records.ts";
import { setStudent, student } from "./student.ts";
import { hasUnsaved } from "./table.ts";
import { type Entries, type Work, workOf } from "./work.ts";

/** What is claimed in one piece: a submission that has not been sent, or all else on one problem. */
export interface Claimable {
  problem: string;
  /** When it was last changed. */
  at: number;
  isSubmission: boolean;
  entries: Entries;
}

function isUnsent({ delivery }: Attempt): boolean {
  return delivery?.state === "waiting";
}

/** An effect that calls this runs again when they change. */
export async function ownerlessSubmissions(): Promise<Attempt[]> {
  const work = workOf(NOBODY);
  work.attempts.changes.value;
  return (await work.undelivered()).filter(isUnsent);
}

/** Newest first. */
export async function claimables(): Promise<Claimable[]> {
  const { drafts, cases, attempts } = await workOf(NOBODY).entries();
  const unsent = attempts.filter(isUnsent).map((attempt) => ({
    problem: site.currentId(attempt.problem),
    at: attempt.at,
    isSubmission: true,
    entries: { drafts: [], cases: [], attempts: [attempt] },
  }));
  const history = attempts.filter((attempt) => !isUnsent(attempt));
  const byProblem = Map.groupBy([...drafts, ...cases, ...history], (entry) => site.currentId(entry.problem));
  const rest = [...byProblem].map(([problem, all]) => {
    const isPart = (entry: Entry): boolean => site.currentId(entry.problem) === problem;
    const entries = { drafts: drafts.filter(isPart), cases: cases.filter(isPart), attempts: history.filter(isPart) };
    return { problem, at: Math.max(...all.map(({ at }) => at)), isSubmission: false, entries };
  });
  return [...unsent, ...rest].sort((one, other) => other.at - one.at);
}

export async function claim(work: Work, { entries }: Claimable): Promise<void> {
  const asOwn = (attempt: Attempt): Attempt =>
    attempt.delivery && isUnsent(attempt)
      ? { ...attempt, delivery: { ...attempt.delivery, student: work.student } }
      : attempt;
  const wasStored = !hasUnsaved();
  await merge(work, { ...entries, attempts: entries.attempts.map(asOwn) });
  // What storage holds is not given up for a copy that it refused.
  if (wasStored && hasUnsaved()) return;
  for (const table of workOf(NOBODY).tables) for (const { id } of entries[table.name]) await table.delete(id);
}

export function stopAsking(): void {
  if (student.value) setStudent({ ...student.value, wasAsked: true });
}

export function disown(): void {
  if (student.value) setStudent({ ...student.value, wasAsked: true, hasDisowned: true });
}

export function askAgain(): void {
  if (student.value) setStudent({ ...student.value, wasAsked: false, hasDisowned: false });
}
