// The drafts on one problem, one for each language. No clock decides between two tabs: what is stored
// is the draft, and one that is overwritten unseen goes to the history.

import { type Signal, signal } from "@preact/signals";
import type { Draft } from "./records.ts";
import { isSame, type Source } from "./source.ts";
import { draftId, type Work } from "./work.ts";

export class Drafts {
  /** As last read from storage, the oldest first. */
  readonly loaded: Signal<Draft[]> = signal([]);
  private readonly latest = new Map<string, Draft>();
  private edits = 0;

  constructor(
    private readonly work: Work,
    private readonly problem: string,
  ) {}

  get(language: string): Draft | undefined {
    return this.latest.get(language);
  }

  async load(): Promise<void> {
    const edits = this.edits;
    const stored = await this.work.drafts.of(this.problem);
    // A key that was pressed meanwhile is newer than what was read.
    if (edits !== this.edits) return this.load();
    const isUnderOldId = (draft: Draft): boolean => draft.problem !== this.problem;
    const oldIdsFirst = [...stored.filter(isUnderOldId), ...stored.filter((draft) => !isUnderOldId(draft))];
    for (const draft of oldIdsFirst) this.latest.set(draft.language, draft);
    this.loaded.value = [...this.latest.values()].sort((one, other) => one.at - other.at);
  }

  async save(language: string, source: Source): Promise<void> {
    const draft = { id: draftId(this.problem, language), problem: this.problem, language, source, at: Date.now() };
    const base = this.latest.get(language);
    this.latest.set(language, draft);
    this.edits++;
    const replaced = await this.work.drafts.put(draft);
    if (replaced && !isSame(replaced.source, base?.source)) await this.work.archiveDraft(replaced);
  }

  saveAll(): void {
    for (const draft of this.latest.values()) void this.work.drafts.put(draft);
  }
}
