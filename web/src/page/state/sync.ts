// Keeps confirmed results as the server has them: after a rejudge, and from the student's other devices.

import type { Submission } from "../../../generated/types.ts";
import { learnIfCodeIsNeeded } from "./account.ts";
import { site } from "./context.ts";
import { loadMarks, noteLateness } from "./marks.ts";
import { raise } from "./notices.ts";
import { deliver } from "./outbox.ts";
import { needsCode } from "./preferences.ts";
import { graded } from "./records.ts";
import { whileInUse } from "./schedule.ts";
import { type Answer, deliveryOf, request } from "./server.ts";
import { student } from "./student.ts";
import { currentWork, type Work } from "./work.ts";

/** The server's limit for one request. */
const MOST_IDS = 100;

interface Listed {
  id: string;
  verdict: string | null;
  times_judged: number;
  late?: boolean;
}

/** For each of the server's ids, the attempt that holds it and how often it had been judged. */
type Known = Map<string, { attempt: string; timesJudged: number }>;

const syncing = new Set<Work>();

async function ask<T>(path: string, code: string | undefined): Promise<T> {
  const response = await request(path, code);
  if (response.status === 401 && code && code === student.peek()?.code) raise("code");
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.json();
}

async function knownTo({ attempts }: Work): Promise<Known> {
  const known: Known = new Map();
  for (const [attempt, id, timesJudged] of await attempts.keys<[string, number]>("judged"))
    known.set(id, { attempt, timesJudged });
  for (const { id: attempt, delivery } of attempts.unsaved.values())
    if (delivery?.id) known.set(delivery.id, { attempt, timesJudged: delivery.timesJudged ?? 0 });
  return known;
}

/** A student has a list. Without a code, the server tells only of submissions whose ids one has. */
async function list(known: Known, code: string | undefined): Promise<Listed[]> {
  const listAt = async (path: string): Promise<Listed[]> =>
    (await ask<{ submissions: Listed[] }>(path, code)).submissions;
  if (code) return listAt("submissions");
  const [ids, listed] = [needsCode.peek() ? [] : [...known.keys()], [] as Listed[]];
  while (ids.length > 0)
    listed.push(...(await listAt(`submissions?${new URLSearchParams({ ids: ids.splice(0, MOST_IDS).join() })}`)));
  return listed;
}

async function fetchResult(
  work: Work,
  id: string,
  attempt: string | undefined,
  code: string | undefined,
): Promise<void> {
  const path = `submissions/${encodeURIComponent(id)}`;
  const answer = await ask<Answer>(path, code);
  const delivery = deliveryOf(answer, work.student);
  if (attempt) return work.attempts.update(attempt, (stored) => graded({ ...stored, delivery }));
  const { language, source, files } = await ask<Submission>(`${path}/source`, code);
  const made = { id, problem: answer.problem, at: 1000 * answer.submitted_at };
  await work.attempts.put(graded({ ...made, language, source: source ?? files ?? "", delivery }));
}

async function catchUp(work: Work, code: string | undefined): Promise<void> {
  const listed = await list(await knownTo(work), code);
  noteLateness(work.owner, listed);
  // One whose id has not come back yet would be taken for another device's.
  const isSending = (await work.undelivered()).some(({ delivery }) => !delivery?.id);
  const known = await knownTo(work);
  const isNews = ({ id, times_judged }: Listed): boolean =>
    known.has(id) ? known.get(id)?.timesJudged !== times_judged : !isSending;
  const acceptedFirst = listed
    .filter(isNews)
    .sort((one, other) => Number(other.verdict === "AC") - Number(one.verdict === "AC"));
  for (const { id } of acceptedFirst) await fetchResult(work, id, known.get(id)?.attempt, code);
}

async function sync(): Promise<void> {
  const [work, code] = [currentWork.peek(), student.peek()?.code];
  void loadMarks();
  // The network may be back, or the student new, while an earlier call still waits for a result.
  if (syncing.has(work)) return deliver();
  syncing.add(work);
  // What fails is tried again at the next occasion.
  await Promise.allSettled([learnIfCodeIsNeeded(), deliver().then(() => catchUp(work, code))]);
  syncing.delete(work);
  // Another device's submission may still be in the queue.
  await deliver();
}

export function followServer(): void {
  if (!site.catalog.server) return;
  student.subscribe(() => void sync());
  whileInUse(sync);
}
