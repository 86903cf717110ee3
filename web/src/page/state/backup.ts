// A student's work as one file. Importing adds to what is here, and loses none of it.

import * as z from "zod/mini";
import { type Attempt, type Draft, newId, STANDINGS, type StoredCase } from "./records.ts";
import { isSame } from "./source.ts";
import { archiveDraft, attempts, cases, draftId, drafts, noteForeignChange } from "./work.ts";

const KIND = "wasmjudge work";
/** The second lets a source be several files. */
const FORMAT = 2;
/** Far above years of work, and below what would bring a tab down. */
const MOST_BYTES = 256 * 2 ** 20;
const LATEST_DATE = 8.64e15;

// Only what the page relies on is checked; the rest is carried along.
const verdict = z.enum(["AC", "WA", "PE", "RE", "TLE", "MLE", "OLE", "CE", "SE"]);
const report = z.looseObject({
  verdict,
  cases: z.array(z.looseObject({ name: z.string(), verdict })),
  groups: z.array(z.looseObject({ name: z.string(), score: z.number() })),
  hints: z.array(z.string()),
  skipped: z.array(z.string()),
});
const entry = { id: z.string(), problem: z.string(), at: z.number().check(z.gte(0), z.lte(LATEST_DATE)) };
const draft = { ...entry, language: z.string(), source: z.union([z.string(), z.record(z.string(), z.string())]) };
const state = z.enum(["waiting", "queued", "running", "done", "refused"]);
const heading = z.object({ kind: z.literal(KIND), format: z.number() });
const backup = z.object({
  drafts: z.array(z.looseObject(draft)),
  cases: z.array(z.looseObject({ ...entry, input: z.string(), answer: z.string() })),
  attempts: z.array(
    z.looseObject({
      ...draft,
      standing: z.optional(z.enum(STANDINGS)),
      report: z.optional(report),
      delivery: z.optional(z.looseObject({ state, report: z.optional(report) })),
    }),
  ),
});

interface Backup {
  drafts: Draft[];
  cases: StoredCase[];
  attempts: Attempt[];
}

export async function exportWork(): Promise<string> {
  const work: Backup = { drafts: await drafts.all(), cases: await cases.all(), attempts: await attempts.all() };
  return JSON.stringify({ kind: KIND, format: FORMAT, ...work });
}

/** How many entries were new, or why nothing was imported. */
export async function importWork(file: File): Promise<number | "invalid" | "newer"> {
  if (file.size > MOST_BYTES) return "invalid";
  const json: unknown = await new Response(file).json().catch(() => undefined);
  if ((heading.safeParse(json).data?.format ?? 0) > FORMAT) return "newer";
  if (!heading.safeParse(json).success || !backup.safeParse(json).success) return "invalid";
  const added = await merge(json as Backup);
  for (const table of [drafts, cases, attempts]) noteForeignChange(table.name);
  return added;
}

async function merge(theirs: Backup): Promise<number> {
  let added = 0;
  const known = new Set((await attempts.all()).map((one) => one.id));
  for (const attempt of theirs.attempts.filter((one) => !known.has(one.id))) {
    await attempts.put(attempt);
    added++;
  }
  const ownCases = await cases.all();
  for (const one of theirs.cases) {
    if (ownCases.some((own) => own.problem === one.problem && own.input === one.input && own.answer === one.answer))
      continue;
    await cases.put(ownCases.some((own) => own.id === one.id) ? { ...one, id: newId() } : one);
    added++;
  }
  const ownDrafts = new Map((await drafts.all()).map((one) => [one.id, one]));
  for (const one of theirs.drafts) {
    const id = draftId(one.problem, one.language);
    const own = ownDrafts.get(id);
    if (isSame(own?.source, one.source)) continue;
    const [older, newer] = own && own.at > one.at ? [one, own] : [own, one];
    if (older) await archiveDraft(older);
    await drafts.put({ ...newer, id });
    added++;
  }
  return added;
}
