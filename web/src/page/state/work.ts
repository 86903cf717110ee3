// Keeps a student's work in IndexedDB, and tells every tab of each change. What storage refuses
// stays in memory, where it can still be exported, and the student is told.

import { type Signal, signal } from "@preact/signals";
import { type IDBPDatabase, openDB } from "idb";
import type { Standing } from "../../../generated/types.ts";
import { ROOT } from "../../site/root.ts";
import { dismiss, raise } from "./notices.ts";
import { type Attempt, type Draft, type Entry, newId, STANDINGS, type StoredCase } from "./records.ts";
import { isBlank, isSame } from "./source.ts";

const NAME = `wasmjudge work ${ROOT.pathname}`;
const channel = new BroadcastChannel(NAME);
const tables = new Map<string, Table<Entry>>();

async function openDatabase(): Promise<IDBPDatabase> {
  return openDB(NAME, 1, {
    upgrade(database) {
      const create = (name: string) => {
        const store = database.createObjectStore(name, { keyPath: "id" });
        store.createIndex("problem", "problem");
        return store;
      };
      create("drafts");
      create("cases");
      const attempts = create("attempts");
      attempts.createIndex("standing", ["problem", "standing"]);
      attempts.createIndex("delivery", "delivery.state");
    },
    // A later release wants to upgrade it.
    blocking: () => void database.then((open) => open.close()),
  });
}

const database = openDatabase();
database.catch(() => raise("unsaved"));

class Table<T extends Entry> {
  /** Rises with every change, here or in another tab. */
  readonly changes: Signal<number> = signal(0);
  /** Rises with those in another tab or from a file. */
  readonly foreignChanges: Signal<number> = signal(0);
  readonly unsaved = new Map<string, T>();

  constructor(readonly name: string) {
    tables.set(name, this as Table<Entry>);
  }

  async all(): Promise<T[]> {
    return this.read(
      (open) => open.getAll(this.name),
      () => true,
    );
  }

  async of(problem: string): Promise<T[]> {
    return this.read(
      (open) => open.getAllFromIndex(this.name, "problem", problem),
      (one) => one.problem === problem,
    );
  }

  async read(query: (open: IDBPDatabase) => Promise<T[]>, matches: (one: T) => boolean): Promise<T[]> {
    const stored = await database.then(query).catch((): T[] => []);
    const all = [...stored.filter((one) => !this.unsaved.has(one.id)), ...[...this.unsaved.values()].filter(matches)];
    return all.sort((one, other) => one.at - other.at);
  }

  /** Stores an entry, and gives the one that it replaced. */
  async put(entry: T): Promise<T | undefined> {
    let old: T | undefined;
    try {
      const transaction = (await database).transaction(this.name, "readwrite");
      const requests = [transaction.store.get(entry.id), transaction.store.put(entry), transaction.done] as const;
      // Otherwise it would wait for this page, which may be closing, to see the results.
      transaction.commit();
      // For the same reason, other tabs are told now. What they then read waits for this write.
      channel.postMessage(this.name);
      [old] = await Promise.all(requests);
      if (this.unsaved.delete(entry.id) && !hasUnsaved()) dismiss("unsaved");
    } catch {
      this.unsaved.set(entry.id, entry);
      raise("unsaved");
    }
    this.changes.value++;
    return old;
  }

  async delete(id: string): Promise<void> {
    this.unsaved.delete(id);
    await database.then((open) => open.delete(this.name, id)).catch(() => raise("unsaved"));
    this.changes.value++;
    channel.postMessage(this.name);
  }
}

export const drafts = new Table<Draft>("drafts");
export const cases = new Table<StoredCase>("cases");
export const attempts = new Table<Attempt>("attempts");

function hasUnsaved(): boolean {
  return [...tables.values()].some((table) => table.unsaved.size > 0);
}

export function noteForeignChange(name: string): void {
  const table = tables.get(name);
  if (!table) return;
  table.changes.value++;
  table.foreignChanges.value++;
}

channel.onmessage = ({ data }: MessageEvent<string>): void => noteForeignChange(data);
// A tab that was frozen in the background has heard nothing.
document.addEventListener("visibilitychange", () => document.hidden || [...tables.keys()].forEach(noteForeignChange));
addEventListener("beforeunload", (event) => {
  if (hasUnsaved()) event.preventDefault();
});

export function draftId(problem: string, language: string): string {
  return `${problem}/${language}`;
}

/** Puts a draft that is about to be lost into the history, unless it is there. */
export async function archiveDraft({ problem, language, source, at }: Omit<Draft, "id">): Promise<void> {
  const isKept = (await attempts.of(problem)).some((one) => one.language === language && isSame(one.source, source));
  if (!isKept && !isBlank(source)) await attempts.put({ id: newId(), problem, language, source, at });
}

export function undelivered(): Promise<Attempt[]> {
  const states = ["waiting", "queued", "running"];
  const query = async (open: IDBPDatabase): Promise<Attempt[]> =>
    (await Promise.all(states.map((state) => open.getAllFromIndex("attempts", "delivery", state)))).flat();
  return attempts.read(query, (one) => states.includes(one.delivery?.state ?? ""));
}

/** The best standing on each problem, read from an index and not from the reports. */
export async function standings(): Promise<Map<string, Standing>> {
  const best = new Map<string, Standing>();
  const note = (problem: string, standing?: Standing): void => {
    const known = best.get(problem);
    if (standing && (!known || STANDINGS.indexOf(standing) > STANDINGS.indexOf(known))) best.set(problem, standing);
  };
  const scan = async (open: IDBPDatabase): Promise<void> => {
    let cursor = await open.transaction("attempts").store.index("standing").openKeyCursor(null, "nextunique");
    for (; cursor; cursor = await cursor.continue()) note(...(cursor.key as [string, Standing]));
  };
  await database.then(scan).catch(() => {});
  for (const { problem, standing } of attempts.unsaved.values()) note(problem, standing);
  return best;
}
