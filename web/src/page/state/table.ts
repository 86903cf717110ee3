// One owner's entries of one kind. What storage refuses stays in memory, where it can still be
// exported, and the student is told.

import { type Signal, signal } from "@preact/signals";
import type { IDBPDatabase } from "idb";
import { site } from "./context.ts";
import { DATABASE_NAME, database, keysOf, type StoreName } from "./database.ts";
import { dismiss, raise } from "./notices.ts";
import type { Entry } from "./records.ts";

const channel = new BroadcastChannel(DATABASE_NAME);
const tables: Table<Entry>[] = [];

export class Table<T extends Entry> {
  /** Rises with every change, here or in another tab. */
  readonly changes: Signal<number> = signal(0);
  /** Rises with those that the open problem did not make itself. */
  readonly foreignChanges: Signal<number> = signal(0);
  readonly unsaved = new Map<string, T>();

  constructor(
    readonly name: StoreName,
    private readonly owner: string,
  ) {
    tables.push(this as Table<Entry>);
  }

  all(): Promise<T[]> {
    return this.read(
      (open) => open.getAll(this.name, keysOf(this.owner)),
      () => true,
    );
  }

  /** Those of a problem, under any id that it has had. */
  of(problem: string): Promise<T[]> {
    const ids = site.idsOf(problem);
    return this.where("problem", ids, (one) => ids.includes(one.problem));
  }

  async get(id: string): Promise<T | undefined> {
    const found = await this.read(
      (open) => open.getAll(this.name, [this.owner, id]),
      (one) => one.id === id,
    );
    return found[0];
  }

  /** Those that have one of these values in an index. `matches` says the same of an unsaved entry. */
  where(index: string, values: string[], matches: (one: T) => boolean): Promise<T[]> {
    const query = async (open: IDBPDatabase): Promise<T[]> =>
      (await Promise.all(values.map((value) => open.getAllFromIndex(this.name, index, [this.owner, value])))).flat();
    return this.read(query, matches);
  }

  /** The distinct keys of an index, less the owner, each with an entry's id. No entry is read for them. */
  async keys<K extends unknown[]>(index: string): Promise<[id: string, ...key: K][]> {
    const found: [string, ...K][] = [];
    const scan = async (open: IDBPDatabase): Promise<void> => {
      const keys = open.transaction(this.name).store.index(index);
      let cursor = await keys.openKeyCursor(keysOf(this.owner), "nextunique");
      for (; cursor; cursor = await cursor.continue()) {
        const [[, id], [, ...key]] = [cursor.primaryKey as [string, string], cursor.key as [string, ...K]];
        found.push([id, ...key]);
      }
    };
    await database()
      .then(scan)
      .catch(() => {});
    return found;
  }

  /** Stores an entry, and gives the one that it replaced. */
  async put(entry: T): Promise<T | undefined> {
    let old: T | undefined;
    try {
      const { store, done } = (await database()).transaction(this.name, "readwrite");
      const requests = [store.get([this.owner, entry.id]), store.put({ ...entry, owner: this.owner }), done] as const;
      // Otherwise it would wait for this page, which may be closing, to see the results.
      store.transaction.commit();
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

  /** Changes an entry as it is stored now, if it still is. */
  async update(id: string, change: (entry: T) => T): Promise<void> {
    const entry = await this.get(id);
    if (entry) await this.put(change(entry));
  }

  async delete(id: string): Promise<void> {
    this.unsaved.delete(id);
    await database()
      .then((open) => open.delete(this.name, [this.owner, id]))
      .catch(() => raise("unsaved"));
    this.changes.value++;
    channel.postMessage(this.name);
  }

  noteForeignChange(): void {
    this.changes.value++;
    this.foreignChanges.value++;
  }

  private async read(query: (open: IDBPDatabase) => Promise<T[]>, matches: (one: T) => boolean): Promise<T[]> {
    const stored = await database()
      .then(query)
      .catch((): T[] => []);
    const all = [...stored.filter((one) => !this.unsaved.has(one.id)), ...[...this.unsaved.values()].filter(matches)];
    return all.sort((one, other) => one.at - other.at);
  }
}

export function hasUnsaved(): boolean {
  return tables.some((table) => table.unsaved.size > 0);
}

channel.onmessage = ({ data }: MessageEvent<string>): void => {
  for (const table of tables) if (table.name === data) table.noteForeignChange();
};
// A tab that was frozen in the background has heard nothing.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) for (const table of tables) table.noteForeignChange();
});
addEventListener("beforeunload", (event) => {
  if (hasUnsaved()) event.preventDefault();
});
