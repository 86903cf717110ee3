// What the server last said of the student's marks, and of which submissions are late. It is kept for
// use offline, for as long as the student is signed in.

import { computed, type ReadonlySignal, type Signal } from "@preact/signals";
import type { Comment, Marks, ProblemMark, SectionMarks } from "../../../generated/types.ts";
import { setClock } from "./clock.ts";
import { NOBODY } from "./database.ts";
import { IN_BROWSER, IN_TAB, remembered } from "./remembered.ts";
import { request } from "./server.ts";
import { launch, student } from "./student.ts";

interface Kept {
  owner: string;
  marks?: Marks;
  /** The server's ids. */
  late?: string[];
}

const ofCode = remembered<Kept | null>(IN_BROWSER, "marks", null);
const ofLaunch = remembered<Kept | null>(IN_TAB, "marks", null);
let [lastAsked, lastAnswered] = [0, 0];

function place(): Signal<Kept | null> {
  return launch.value ? ofLaunch : ofCode;
}

const kept: ReadonlySignal<Kept> = computed(() => {
  const [owner, found] = [student.value?.id ?? NOBODY, place().value];
  return found?.owner === owner ? found : { owner };
});

/** News may come for a student who has signed out meanwhile. */
function keep(owner: string, news: Omit<Kept, "owner">): void {
  if (kept.peek().owner === owner) place().value = { ...kept.peek(), ...news };
}

export function forgetMarks(): void {
  place().value = null;
}

export const marks: ReadonlySignal<Marks | undefined> = computed(() => kept.value.marks);

export function sectionMarksOf(problem: string): SectionMarks | undefined {
  return marks.value?.sections.find(({ problems }) => problems.some(({ id }) => id === problem));
}

export function markOf(problem: string): ProblemMark | undefined {
  return sectionMarksOf(problem)?.problems.find(({ id }) => id === problem);
}

export function commentsOn(problem: string): Comment[] {
  return marks.value?.comments.filter((comment) => comment.problem === problem) ?? [];
}

export function isLate(submission: string | undefined): boolean {
  return submission !== undefined && (kept.value.late?.includes(submission) ?? false);
}

export function noteLateness(owner: string, submissions: { id: string; late?: boolean }[]): void {
  const ids = new Set(kept.peek().late);
  for (const { id, late } of submissions) {
    if (late) ids.add(id);
    else ids.delete(id);
  }
  keep(owner, { late: [...ids] });
}

/** What fails is tried again at the next occasion. */
export async function loadMarks(): Promise<void> {
  const [asker, askedAt, turn] = [student.peek(), Date.now(), ++lastAsked];
  const response = await request("marks", asker?.code).catch(() => undefined);
  const answer: Marks | undefined = response?.ok ? await response.json().catch(() => undefined) : undefined;
  if (!response || turn < lastAnswered) return;
  lastAnswered = turn;
  // Someone who has not signed in is refused, but the refusal has a date.
  const seconds = answer?.now ?? Date.parse(response.headers.get("Date") ?? "") / 1000;
  if (seconds) setClock(seconds, askedAt);
  if (asker && answer) keep(asker.id, { marks: answer });
}
