// Adds entries to someone's work, and loses nothing of what is there.

import { type Attempt, type Draft, newId, type StoredCase } from "./records.ts";
import { isSame } from "./source.ts";
import { draftId, type Entries, type Work } from "./work.ts";

/** Gives how many entries were new. Of two drafts, the one that `prefers` picks stays, and the other goes to History. */
export async function merge(
  work: Work,
  theirs: Entries,
  prefers: (theirs: Draft, own: Draft) => boolean = (one, other) => one.at >= other.at,
): Promise<number> {
  const own = await work.entries();
  const attempts = theirs.attempts.filter(isNewAttempt(own.attempts));
  for (const attempt of attempts) await work.attempts.put(attempt);

  const cases = theirs.cases.filter((one) => !own.cases.some((known) => isSameCase(known, one)));
  for (const one of cases) await work.cases.put({ ...one, id: newId() });

  let drafts = 0;
  for (const draft of theirs.drafts.map((one) => ({ ...one, id: draftId(one.problem, one.language) }))) {
    const known = own.drafts.find(({ id }) => id === draft.id);
    if (isSame(known?.source, draft.source)) continue;
    const [kept, archived] = !known || prefers(draft, known) ? [draft, known] : [known, draft];
    if (archived) await work.archiveDraft(archived);
    await work.drafts.put(kept);
    drafts++;
  }
  for (const table of work.tables) table.noteForeignChange();
  return attempts.length + cases.length + drafts;
}

/** A submission that came from the server has another id than on the device that sent it. */
function isNewAttempt(own: Attempt[]): (attempt: Attempt) => boolean {
  const idsOf = ({ id, delivery }: Attempt): string[] => (delivery?.id ? [id, delivery.id] : [id]);
  const known = new Set(own.flatMap(idsOf));
  return (attempt) => !idsOf(attempt).some((id) => known.has(id));
}

function isSameCase(one: StoredCase, other: StoredCase): boolean {
  return one.problem === other.problem && one.input === other.input && one.answer === other.answer;
}
