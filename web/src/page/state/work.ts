// One owner's work. Whatever reads or makes work holds on to its `Work`, so a run that ends after
// another student has signed in is still filed under the one who began it.

import { computed, type ReadonlySignal } from "@preact/signals";
import type { Standing } from "../../../generated/types.ts";
import { site } from "./context.ts";
import { NOBODY } from "./database.ts";
import {
  type Attempt,
  bestOf,
  type Draft,
  isUndelivered,
  type Mark,
  newId,
  type StoredCase,
  UNDELIVERED,
} from "./records.ts";
import { isBlank, isSame } from "./source.ts";
import { student } from "./student.ts";
import { Table } from "./table.ts";

export interface Entries {
  drafts: Draft[];
  cases: StoredCase[];
  attempts: Attempt[];
}

export class Work {
  readonly drafts: Table<Draft>;
  readonly cases: Table<StoredCase>;
  readonly attempts: Table<Attempt>;
  readonly tables: readonly [Table<Draft>, Table<StoredCase>, Table<Attempt>];

  constructor(readonly owner: string) {
    this.tables = [new Table("drafts", owner), new Table("cases", owner), new Table("attempts", owner)];
    [this.drafts, this.cases, this.attempts] = this.tables;
  }

  /** The student's id, unless it is nobody's. */
  get student(): string | undefined {
    return this.owner === NOBODY ? undefined : this.owner;
  }

  async entries(): Promise<Entries> {
    return { drafts: await this.drafts.all(), cases: await this.cases.all(), attempts: await this.attempts.all() };
  }

  /** Puts a draft that is about to be lost into the history, unless it is there. */
  async archiveDraft({ problem, language, source, at }: Omit<Draft, "id">): Promise<void> {
    const isKept = (await this.attempts.of(problem)).some(
      (one) => one.language === language && isSame(one.source, source),
    );
    if (!isKept && !isBlank(source)) await this.attempts.put({ id: newId(), problem, language, source, at });
  }

  undelivered(): Promise<Attempt[]> {
    return this.attempts.where("delivery", UNDELIVERED, isUndelivered);
  }

  /** The ids of the problems that there is work on, whether or not the site still has them. */
  async problems(): Promise<string[]> {
    const stored = await Promise.all(this.tables.map((table) => table.keys<[string]>("problem")));
    const unsaved = this.tables.flatMap((table) => [...table.unsaved.values()].map(({ problem }) => problem));
    return [...new Set([...stored.flat().map(([, problem]) => problem), ...unsaved].map(site.currentId, site))];
  }

  /** The best standing on each problem. */
  async marks(): Promise<Map<string, Mark | undefined>> {
    const keys = await this.attempts.keys<[string, Standing, string]>("standing");
    const stored = keys.map(([, problem, standing, version]) => ({ problem, standing, version }));
    const byProblem = Map.groupBy([...stored, ...this.attempts.unsaved.values()], (one) => site.currentId(one.problem));
    return new Map(site.problems.map(({ id, version }) => [id, bestOf(byProblem.get(id) ?? [], version)]));
  }
}

const works = new Map<string, Work>();

export function workOf(owner: string): Work {
  const found = works.get(owner) ?? new Work(owner);
  works.set(owner, found);
  return found;
}

/** That of whoever is signed in. */
export const currentWork: ReadonlySignal<Work> = computed(() => workOf(student.value?.id ?? NOBODY));

export function draftId(problem: string, language: string): string {
  return `${problem}/${language}`;
}
