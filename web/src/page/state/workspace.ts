// One open problem: its drafts, own cases and history, and the run that is shown.

import { batch, computed, effect, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type { CaseReport, Language, Listing, Report, Sheet } from "../../../generated/types.ts";
import type { JudgeRequest, OwnCase, Progress } from "../../library/public.ts";
import { t } from "../words/index.ts";
import { IS_EMBEDDED, judge, QUERY, site } from "./context.ts";
import { dismiss } from "./notices.ts";
import { deliver } from "./outbox.ts";
import { lastLanguage, student } from "./preferences.ts";
import { needs, preparation } from "./preparation.ts";
import { type Attempt, abridge, type Draft, newId, type StoredCase, upgraded } from "./records.ts";
import { asFields, filesOf, isBlank, isSame, type Source } from "./source.ts";
import { archiveDraft, attempts, cases, draftId, drafts } from "./work.ts";

/** How long typing must pause before the source is compiled ahead. */
const WARM_AFTER_MILLISECONDS = 1200;

/** Samples and own cases, own cases alone, or all that the site has. */
export type Scope = "samples" | "own" | "all";
export type Tab = "results" | "cases" | "console";
/** What a narrow screen shows. */
export type Pane = "statement" | "code" | "panel";

export interface Run {
  scope: Scope;
  language: string;
  source: Source;
  state: "working" | "done" | "stopped";
  /** The last news other than a case's result. */
  stage?: Progress;
  cases: CaseReport[];
  report?: Report;
  /** Why there is no report. */
  error?: string;
  /** Its entry in the history. */
  attempt?: string;
}

export class Workspace {
  readonly languages: Language[];
  readonly language: Signal<Language>;
  readonly source: Signal<Source> = signal("");
  /** The tab that the student chose. The source may no longer have that file. */
  readonly chosenFile: Signal<string> = signal("");
  readonly files: ReadonlySignal<Record<string, string>> = computed(() =>
    filesOf(this.source.value, this.language.value.main),
  );
  /** The name of the file in the editor. */
  readonly openFile: ReadonlySignal<string> = computed(() => {
    const names = Object.keys(this.files.value);
    return [this.chosenFile.value, this.language.value.main].find((name) => names.includes(name)) ?? names[0] ?? "";
  });
  readonly ownCases: Signal<StoredCase[]> = signal([]);
  readonly history: Signal<Attempt[]> = signal([]);
  readonly run: Signal<Run | undefined> = signal(undefined);
  readonly isBusy: ReadonlySignal<boolean> = computed(() => this.run.value?.state === "working");
  readonly tab: Signal<Tab> = signal("results");
  readonly pane: Signal<Pane> = signal("statement");
  /** A line for the editor to go to; a new object each time. */
  readonly jump: Signal<{ line: number; file: string } | undefined> = signal(undefined);
  /** Whether this browser has what it takes to give a verdict. */
  readonly isJudgeable: boolean;

  private readonly latestSheet: Signal<Sheet>;
  private readonly drafts = new Map<string, Draft>();
  private readonly subscriptions: (() => void)[] = [];
  private running?: AbortController;
  private warmTimer?: number;
  private warming?: Promise<void>;

  private constructor(
    readonly listing: Listing,
    sheet: Sheet,
  ) {
    this.latestSheet = signal(sheet);
    this.languages = site.languages.filter((language) => language.id in sheet.limits);
    if (!this.languages[0]) throw new Error(t("problem.noLanguage"));
    this.language = signal(this.languages[0]);
    this.isJudgeable = sheet.cases > 0 && !sheet.referee_withheld;
  }

  get sheet(): Sheet {
    return this.latestSheet.value;
  }

  static async open(listing: Listing): Promise<Workspace> {
    const workspace = new Workspace(listing, await site.sheet(listing.id));
    await Promise.all([workspace.loadDrafts(), workspace.loadCases(), workspace.loadHistory()]);
    const latest = [...workspace.drafts.values()].at(-1)?.language;
    const wishes = [latest, QUERY.get("language"), lastLanguage.peek()];
    const wished = wishes.flatMap((id) => workspace.languages.filter((language) => language.id === id));
    workspace.show(wished[0] ?? workspace.language.peek());
    return workspace;
  }

  /** Follows other tabs, and gets ready to judge while the student reads. */
  start(): void {
    this.subscriptions.push(
      drafts.foreignChanges.subscribe(() => void this.loadDrafts()),
      cases.foreignChanges.subscribe(() => void this.loadCases()),
      attempts.changes.subscribe(() => void this.loadHistory()),
      effect(() => {
        needs.value = { problem: this.listing.id, language: this.language.value.id };
      }),
    );
    if (!this.listing.is_ready) this.awaitSheet();
    site.downloadSamples(this.listing.id).catch(() => {});
    // A pack is not downloaded until the student has shown, by typing, that it is wanted.
    void site.usedItems().then((used) => used.includes(`language:${this.language.peek().id}`) && this.warmSoon(0));
  }

  close(): void {
    for (const unsubscribe of this.subscriptions) unsubscribe();
    if (needs.peek().problem === this.listing.id) needs.value = {};
    clearTimeout(this.warmTimer);
    // A submission goes on, since the student has asked for it to be sent.
    if (!this.run.peek()?.attempt) this.stop();
  }

  choose(id: string): void {
    const language = this.languages.find((one) => one.id === id);
    if (!language) return;
    lastLanguage.value = id;
    this.show(language);
  }

  async edit(source: Source): Promise<void> {
    const [problem, language] = [this.listing.id, this.language.peek().id];
    const [draft, base] = [
      { id: draftId(problem, language), problem, language, source, at: Date.now() },
      this.drafts.get(language),
    ];
    this.source.value = source;
    this.drafts.set(language, draft);
    this.warmSoon(WARM_AFTER_MILLISECONDS);
    const replaced = await drafts.put(draft);
    // Another tab wrote this one, and its news has not arrived.
    if (replaced && replaced.at > (base?.at ?? 0) && !isSame(replaced.source, base?.source))
      await archiveDraft(replaced);
  }

  /** Puts another source in the editor. The one that was there goes to the history. */
  async replace(language: string, source: Source): Promise<void> {
    this.choose(language);
    const old = this.drafts.get(language);
    await this.edit(source);
    if (old && !isSame(old.source, source) && old.source !== this.language.peek().starter) await archiveDraft(old);
  }

  saveCase(changed: StoredCase): void {
    const all = this.ownCases.peek();
    const isNew = !all.some((one) => one.id === changed.id);
    this.ownCases.value = isNew ? [...all, changed] : all.map((one) => (one.id === changed.id ? changed : one));
    void cases.put(changed);
  }

  addCase(input: string = "", answer: string = ""): void {
    this.saveCase({ id: newId(), problem: this.listing.id, at: Date.now(), input, answer });
    this.reveal("cases");
  }

  deleteCase(id: string): void {
    this.ownCases.value = this.ownCases.peek().filter((one) => one.id !== id);
    void cases.delete(id);
  }

  reveal(tab: Tab): void {
    [this.tab.value, this.pane.value] = [tab, "panel"];
  }

  goToLine(line: number, file: string = this.openFile.peek()): void {
    [this.pane.value, this.chosenFile.value, this.jump.value] = ["code", file, { line, file }];
  }

  async runSamples(): Promise<void> {
    // A checker cannot be asked about a case that lacks its answer.
    const isFit = (one: StoredCase): boolean =>
      one.answer !== "" || (one.input !== "" && this.sheet.referee !== "checker");
    await this.perform("samples", {
      cases: "samples",
      ownCases: this.ownCases.peek().filter(isFit).map(this.toOwnCase),
    });
  }

  async runOwn(one: StoredCase): Promise<void> {
    await this.perform("own", { cases: "none", ownCases: [this.toOwnCase(one)] });
  }

  async judgeAll(): Promise<void> {
    const run = this.isJudgeable ? await this.perform("all", {}) : undefined;
    if (!run?.report) return;
    await this.record(run, newId());
    if (IS_EMBEDDED) parent.postMessage({ type: "wasmjudge:report", report: run.report }, "*");
  }

  async submit(): Promise<void> {
    if (this.isBusy.peek() || !site.catalog.server) return;
    const [last, now, id] = [this.run.peek(), this.snapshot("all"), newId()];
    const isRepeat = last?.scope === "all" && last.language === now.language && isSame(last.source, now.source);
    const earlier = isRepeat ? this.history.peek().find((one) => one.id === last.attempt) : undefined;
    this.reveal("results");
    // A second press while the first is on its way means no more than the first.
    if (earlier?.delivery && !["done", "refused"].includes(earlier.delivery.state)) return deliver();
    // A submission that waited here for minutes would be lost with the page, so it waits on the server.
    const needsJudging = this.isJudgeable && !this.isBeingPrepared() && !(isRepeat && last.report);
    const run = needsJudging
      ? await this.perform("all", {}, id)
      : { ...now, report: isRepeat ? last.report : undefined };
    if (!run || run.state === "stopped") return;
    await this.record(run, earlier && !earlier.delivery ? earlier.id : id, {
      state: "waiting",
      student: student.peek()?.id,
    });
    await deliver();
  }

  stop(): void {
    this.running?.abort();
  }

  /** Shows the result of an entry in the history. */
  review({ id, language, source, report }: Attempt): void {
    this.stop();
    this.run.value = { scope: "all", language, source, state: "done", cases: report?.cases ?? [], report, attempt: id };
    this.reveal("results");
  }

  /** The files that a run was given. */
  filesIn({ language, source }: Run): Record<string, string> {
    return filesOf(source, this.languages.find(({ id }) => id === language)?.main ?? "");
  }

  private readonly toOwnCase = (one: StoredCase): OwnCase => ({
    name: t("cases.name", { number: this.ownCases.peek().findIndex(({ id }) => id === one.id) + 1 }),
    input: one.input === "" || one.input.endsWith("\n") ? one.input : `${one.input}\n`,
    answer: one.answer === "" ? undefined : one.answer,
  });

  private isBeingPrepared(): boolean {
    const isLanguageReady = preparation.peek()?.languages.includes(this.language.peek().id) === false;
    return site.catalog.is_preparing && !(isLanguageReady && site.listing(this.listing.id).is_ready);
  }

  private snapshot(scope: Scope): Run {
    return { scope, language: this.language.peek().id, source: this.source.peek(), state: "done", cases: [] };
  }

  private async perform(scope: Scope, which: Partial<JudgeRequest>, attempt?: string): Promise<Run | undefined> {
    if (this.isBusy.peek()) return undefined;
    let run: Run = { ...this.snapshot(scope), state: "working", attempt };
    const running = new AbortController();
    let frame = 0;
    const onProgress = (progress: Progress): void => {
      if (progress.kind === "case") run.cases.push(progress.report);
      else run.stage = progress;
      frame ||= requestAnimationFrame(() => {
        frame = 0;
        if (!running.signal.aborted) this.run.value = { ...run };
      });
    };
    this.running = running;
    clearTimeout(this.warmTimer);
    dismiss("offline", "damaged");
    const shown = { ...run };
    this.run.value = shown;
    this.reveal("results");
    try {
      const { language, source } = run;
      const report = await judge.judge({
        ...which,
        problem: this.listing.id,
        language,
        ...asFields(source),
        signal: running.signal,
        onProgress,
      });
      run = { ...run, state: "done", report, cases: report.cases };
    } catch (error) {
      run = running.signal.aborted
        ? { ...run, state: "stopped" }
        : { ...run, state: "done", error: (error as Error).message };
    }
    cancelAnimationFrame(frame);
    if (this.isBusy.peek()) this.run.value = run;
    return run;
  }

  private async record(run: Run, id: string, delivery?: Attempt["delivery"]): Promise<void> {
    const { language, source, report } = run;
    const standing = report && report.verdict !== "SE" ? report.standing : undefined;
    const attempt = {
      id,
      problem: this.listing.id,
      at: Date.now(),
      language,
      source,
      standing,
      delivery,
      report: report && abridge(report),
    };
    batch(() => {
      this.history.value = [...this.history.peek().filter((one) => one.id !== id), attempt];
      this.run.value = { ...run, cases: report?.cases ?? [], attempt: id };
    });
    await attempts.put(attempt);
  }

  /** A problem that was opened before it was ready may yet gain its time limits and samples. */
  private awaitSheet(): void {
    const { id } = this.listing;
    const isReady = computed(() => !preparation.value || site.problems.some((one) => one.id === id && one.is_ready));
    const load = async (): Promise<void> => {
      this.latestSheet.value = await site.sheet(id);
    };
    this.subscriptions.push(isReady.subscribe(() => void load().catch(() => {})));
  }

  private show(language: Language): void {
    batch(() => {
      this.language.value = language;
      this.source.value = this.drafts.get(language.id)?.source ?? language.starter;
    });
  }

  /** One at a time and never stopped, because stopping would throw away a warm compiler. */
  private warmSoon(delay: number): void {
    clearTimeout(this.warmTimer);
    this.warmTimer = setTimeout(() => {
      if (this.isBusy.peek() || isBlank(this.source.peek())) return;
      if (this.warming) return this.warmSoon(WARM_AFTER_MILLISECONDS);
      const request = { problem: this.listing.id, language: this.language.peek().id, ...asFields(this.source.peek()) };
      const forget = (): void => {
        this.warming = undefined;
      };
      this.warming = judge.warm(request).then(forget, forget);
    }, delay);
  }

  private async loadDrafts(): Promise<void> {
    for (const draft of await drafts.of(this.listing.id)) {
      if (draft.at >= (this.drafts.get(draft.language)?.at ?? 0)) this.drafts.set(draft.language, draft);
    }
    this.show(this.language.peek());
  }

  private async loadCases(): Promise<void> {
    this.ownCases.value = await cases.of(this.listing.id);
  }

  private async loadHistory(): Promise<void> {
    this.history.value = (await attempts.of(this.listing.id)).map(upgraded);
  }
}
