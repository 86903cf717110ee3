// The student's own cases on one problem.

import { computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type { OwnCase } from "../../library/public.ts";
import { t } from "../words/index.ts";
import { newId, type StoredCase } from "./records.ts";
import type { Table } from "./table.ts";

export function isEmpty({ input, answer }: StoredCase): boolean {
  return input === "" && answer === "";
}

export class OwnCases {
  private readonly all: Signal<StoredCase[]> = signal([]);
  readonly shown: ReadonlySignal<StoredCase[]> = computed(() => this.all.value.filter((one) => !one.deletedAt));
  readonly deleted: ReadonlySignal<StoredCase[]> = computed(() => this.all.value.filter((one) => one.deletedAt));

  constructor(
    private readonly table: Table<StoredCase>,
    private readonly problem: string,
  ) {}

  async load(): Promise<void> {
    this.all.value = await this.table.of(this.problem);
  }

  save(changed: StoredCase): void {
    const all = this.all.peek();
    const isNew = !all.some((one) => one.id === changed.id);
    this.all.value = isNew ? [...all, changed] : all.map((one) => (one.id === changed.id ? changed : one));
    void this.table.put(changed);
  }

  saveAll(): void {
    for (const one of this.all.peek()) void this.table.put(one);
  }

  add(input: string, answer: string): void {
    this.save({ id: newId(), problem: this.problem, at: Date.now(), input, answer });
  }

  delete(gone: StoredCase): void {
    if (isEmpty(gone)) {
      this.all.value = this.all.peek().filter((one) => one.id !== gone.id);
      void this.table.delete(gone.id);
    } else this.save({ ...gone, deletedAt: Date.now() });
  }

  restoreLatest(): void {
    const [latest] = this.deleted.peek().toSorted((one, other) => (other.deletedAt ?? 0) - (one.deletedAt ?? 0));
    if (latest) this.save({ ...latest, deletedAt: undefined });
  }

  named(name: string): OwnCase | undefined {
    return this.shown.value.map(this.toRun, this).find((one) => one.name === name);
  }

  /** As the judge takes it. */
  toRun(one: StoredCase): OwnCase {
    return {
      name: t("cases.name", { number: this.shown.peek().findIndex(({ id }) => id === one.id) + 1 }),
      input: one.input === "" || one.input.endsWith("\n") ? one.input : `${one.input}\n`,
      answer: one.answer === "" ? undefined : one.answer,
    };
  }
}
