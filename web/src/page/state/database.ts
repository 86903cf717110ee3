// The IndexedDB database of students' work. Each entry is filed under its owner.

import { type Signal, signal } from "@preact/signals";
import { type IDBPDatabase, type IDBPTransaction, openDB } from "idb";
import { ROOT } from "../../site/root.ts";
import { raise } from "./notices.ts";
import { type Attempt, type Entry, upgraded } from "./records.ts";

export const DATABASE_NAME = `wasmjudge work ${ROOT.pathname}`;
/** The second gave each entry an owner. */
const VERSION = 2;
export const STORES = ["drafts", "cases", "attempts"] as const;
export type StoreName = (typeof STORES)[number];

/** The owner of what is made while no student is signed in. */
export const NOBODY = "";

/** Rises when the site's data is cleared under an open page. */
export const clearings: Signal<number> = signal(0);

let opened: Promise<IDBPDatabase> | undefined;

/** The first release knew whose a submission was, and nothing more. */
function withOwner(name: StoreName, entry: Entry): object {
  if (name !== "attempts") return { ...entry, owner: NOBODY };
  const attempt = upgraded(entry as Attempt);
  return { ...attempt, owner: attempt.delivery?.student ?? NOBODY };
}

async function upgrade(transaction: IDBPTransaction<unknown, string[], "versionchange">): Promise<void> {
  for (const name of STORES) {
    const exists = transaction.db.objectStoreNames.contains(name);
    const released: Entry[] = exists ? await transaction.objectStore(name).getAll() : [];
    if (exists) transaction.db.deleteObjectStore(name);
    const store = transaction.db.createObjectStore(name, { keyPath: ["owner", "id"] });
    store.createIndex("problem", ["owner", "problem"]);
    if (name === "attempts") {
      store.createIndex("standing", ["owner", "problem", "standing", "version"]);
      store.createIndex("delivery", ["owner", "delivery.state"]);
      store.createIndex("judged", ["owner", "delivery.id", "delivery.timesJudged"]);
    }
    await Promise.all(released.map((entry) => store.put(withOwner(name, entry))));
  }
}

async function open(): Promise<IDBPDatabase> {
  return openDB(DATABASE_NAME, VERSION, {
    upgrade: (_database, _old, _new, transaction) => void upgrade(transaction).catch(() => transaction.abort()),
    // A later release wants to upgrade it.
    blocking: () => void opened?.then((connection) => connection.close()),
    terminated() {
      opened = undefined;
      clearings.value++;
    },
  });
}

export function database(): Promise<IDBPDatabase> {
  if (!opened) {
    opened = open();
    opened.catch(() => raise("unsaved"));
  }
  return opened;
}

/** The keys that begin with this owner. An array sorts after every text. */
export function keysOf(owner: string): IDBKeyRange {
  return IDBKeyRange.bound([owner], [owner, []]);
}
