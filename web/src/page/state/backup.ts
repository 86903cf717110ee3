// A student's work as one file. Importing adds to what is here, and loses none of it.

import * as z from "zod/mini";
import { ROOT } from "../../site/root.ts";
import { site } from "./context.ts";
import { NOBODY } from "./database.ts";
import { merge } from "./merge.ts";
import { askAgain } from "./ownerless.ts";
import { type Attempt, type Entry, STANDINGS, upgraded } from "./records.ts";
import { hasUnsaved } from "./table.ts";
import { type Entries, type Work, workOf } from "./work.ts";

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
  site: z.optional(z.string()),
  drafts: z.array(z.looseObject(draft)),
  cases: z.array(z.looseObject({ ...entry, input: z.string(), answer: z.string() })),
  attempts: z.array(
    z.looseObject({
      ...draft,
      standing: z.optional(z.enum(STANDINGS)),
      report: z.optional(report),
      delivery: z.optional(z.looseObject({ state, student: z.optional(z.string()), report: z.optional(report) })),
    }),
  ),
});

interface Backup extends Entries {
  /** The address of the site that it was made on. The first release left it out. */
  site?: string;
}

/** Nothing, if there is no work. */
export async function exportWork(work: Work): Promise<string | undefined> {
  const entries = await work.entries();
  if (Object.values(entries).flat().length === 0) return undefined;
  return JSON.stringify({ kind: KIND, format: FORMAT, site: ROOT.href, ...entries });
}

export interface Imported {
  /** How many entries were new. */
  added: number;
  /** How many submissions are another student's, and were filed under that student. */
  ofOthers: number;
}

export async function importWork(work: Work, file: File): Promise<Imported | "invalid" | "newer" | "unsaved"> {
  if (file.size > MOST_BYTES) return "invalid";
  const json: unknown = await new Response(file).json().catch(() => undefined);
  if ((heading.safeParse(json).data?.format ?? 0) > FORMAT) return "newer";
  if (!heading.safeParse(json).success || !backup.safeParse(json).success) return "invalid";
  const imported = await add(work, json as Backup);
  return hasUnsaved() ? "unsaved" : imported;
}

async function add(work: Work, theirs: Backup): Promise<Imported> {
  const isFromElsewhere = theirs.site !== undefined && theirs.site !== ROOT.href;
  const attempts = theirs.attempts.map(notFromTheFuture).map(upgraded);
  const admitted = isFromElsewhere ? attempts.map(fromAnotherSite) : attempts;
  const byOwner = Map.groupBy(admitted, (attempt) => ownerOf(attempt) ?? work.owner);

  const own = {
    drafts: theirs.drafts.map(notFromTheFuture),
    cases: theirs.cases,
    attempts: byOwner.get(work.owner) ?? [],
  };
  let added = await merge(work, own, isFromElsewhere ? () => false : undefined);
  byOwner.delete(work.owner);
  let ofOthers = 0;
  for (const [owner, attempts] of byOwner) {
    const count = await merge(workOf(owner), { drafts: [], cases: [], attempts });
    if (owner === NOBODY) added += count;
    else ofOthers += attempts.length;
  }
  if (byOwner.has(NOBODY)) askAgain();
  return { added, ofOthers };
}

/** The other device's clock may be ahead. */
function notFromTheFuture<T extends Entry>(entry: T): T {
  return { ...entry, at: Math.min(entry.at, Date.now()) };
}

/** A file does not change whose a submission is. One that is nobody's must be claimed before it is sent. */
function ownerOf({ delivery }: Attempt): string | undefined {
  if (!site.catalog.server) return undefined;
  return delivery?.student ?? (delivery?.state === "waiting" ? NOBODY : undefined);
}

/**
 * The site may have moved, or be another course's, in which the same id means another problem or another student.
 * So nothing from it is sent, or counts as confirmed. This site's server tells of what it has itself.
 */
function fromAnotherSite({ delivery, standing, ...attempt }: Attempt): Attempt {
  const listing = site.problems.find(({ id }) => id === site.currentId(attempt.problem));
  const earnedHere = standing === "confirmed" ? "solved" : standing;
  return {
    ...attempt,
    standing: attempt.version === listing?.version ? earnedHere : undefined,
    report: attempt.report ?? delivery?.report,
  };
}
