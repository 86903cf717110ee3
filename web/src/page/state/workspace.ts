// One open problem: its drafts, own cases and history, and the run that is shown.

import { batch, computed, effect, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type { Language, Listing, Report, Sheet } from "../../../generated/types.ts";
import { t } from "../words/index.ts";
import { Breakpoints } from "./breakpoints.ts";
import { cautionsFor } from "./cautions.ts";
import { now as clock } from "./clock.ts";
import { dismissDownloadTrouble, IS_EMBEDDED, judge, QUERY, site } from "./context.ts";
import { clearings } from "./database.ts";
import { openDialog } from "./dialogs.ts";
import { Drafts } from "./drafts.ts";
import { type Exercise, exerciseOf } from "./exercise.ts";
import { Explainer } from "./explainer.ts";
import { loadMarks } from "./marks.ts";
import { dismiss } from "./notices.ts";
import { beingJudged, deliver, holdup } from "./outbox.ts";
import { isEmpty, OwnCases } from "./own-cases.ts";
import { languageByProblem, lastLanguage } from "./preferences.ts";
import { needs, preparation } from "./preparation.ts";
import {
  type Attempt,
  abridge,
  type Delivery,
  graded,
  isOtherVersion,
  isUndelivered,
  newId,
  type StoredCase,
  versionOf,
} from "./records.ts";
import { type CaseSelection, perform, type Run, type Scope } from "./run.ts";
import { asFields, filesOf, isBlank, isSame, isSameProgram, type Source } from "./source.ts";
import { ownCaseOf, Stepping, type Target } from "./stepping.ts";
import { hasDeadlineWithin, SECONDS_A_DAY } from "./terms.ts";
import type { Work } from "./work.ts";

/** How long typing must pause before the source is compiled ahead. */
const WARM_AFTER_MILLISECONDS = 1200;

export type Tab = "results" | "cases" | "console";
/** What a narrow screen shows. */
export type Pane = "statement" | "code" | "panel" | "stepper";

/** Those that were left while they were judging. They go on, and show their result when the student returns. */
const leftJudging = new Set<Workspace>();

export class Workspace {
  readonly languages: Language[];
  readonly language: Signal<Language>;
  readonly source: Signal<Source> = signal("");
  /** The tab that the student chose. The source may no longer have that file. */
  readonly chosenFile: Signal<string> = signal("");
  readonly exercise: ReadonlySignal<Exercise> = computed(() => exerciseOf(this.sheet, this.language.value));
  /** The student's own, and after them those that can only be read. */
  readonly files: ReadonlySignal<Record<string, string>> = computed(() =>
    allFiles(this.source.value, this.exercise.value),
  );
  /** The name of the file in the editor. */
  readonly openFile: ReadonlySignal<string> = computed(() => {
    const names = Object.keys(this.files.value);
    const { main, readOnly } = this.exercise.value;
    const wishes = [this.chosenFile.value, ...(Object.hasOwn(readOnly, main) ? [] : [main])];
    return wishes.find((name) => names.includes(name)) ?? names[0] ?? "";
  });
  readonly drafts: Drafts;
  readonly ownCases: OwnCases;
  readonly history: Signal<Attempt[]> = signal([]);
  readonly run: Signal<Run | undefined> = signal(undefined);
  readonly isBusy: ReadonlySignal<boolean> = computed(() => this.run.value?.state === "working");
  /** In the last day before a deadline, a submission waits for nothing in the browser. */
  readonly isUrgent: ReadonlySignal<boolean> = computed(() =>
    hasDeadlineWithin(this.listing.id, SECONDS_A_DAY, clock.value),
  );
  readonly canSubmit: ReadonlySignal<boolean> = computed(
    () => !this.isBusy.value || (this.isUrgent.value && !this.run.value?.attempt),
  );
  /** A submission that waits until the student has read what it will cost. */
  readonly unconfirmed: Signal<Run | undefined> = signal(undefined);
  /** The submission that the run is, if it is one. */
  readonly delivery: ReadonlySignal<Delivery | undefined> = computed(
    () => this.history.value.find(({ id }) => id === this.run.value?.attempt)?.delivery,
  );
  /** The run's result. A submission's is the server's, and does not depend on whether the browser could judge it. */
  readonly report: ReadonlySignal<Report | undefined> = computed(() => {
    const [delivery, own] = [this.delivery.value, this.run.value?.report];
    return delivery?.report ?? (delivery && own?.verdict === "SE" ? undefined : own);
  });
  readonly explainer: Explainer;
  readonly stepping: Signal<Stepping | undefined> = signal(undefined);
  /** The stepper's run is of another source than the editor's, or of an own case that has changed since. */
  readonly isStepperStale: ReadonlySignal<boolean> = computed(() => {
    const stepping = this.stepping.value;
    const own = stepping && ownCaseOf(stepping.target);
    const now = own && this.ownCases.named(own.name);
    return !isSame(stepping?.source, this.source.value) || own?.input !== now?.input || own?.answer !== now?.answer;
  });
  readonly breakpoints: Breakpoints = new Breakpoints();
  readonly tab: Signal<Tab> = signal("results");
  /** The tab of the card beside the editor. */
  readonly reading: Signal<"statement" | "history" | "comments" | "stepper"> = signal("statement");
  readonly pane: Signal<Pane> = signal("statement");
  /** A line for the editor to go to; a new object each time. */
  readonly jump: Signal<{ line: number; file: string } | undefined> = signal(undefined);

  private readonly latestSheet: Signal<Sheet>;
  private readonly subscriptions: (() => void)[] = [];
  private running?: AbortController;
  private warmTimer?: number;
  private warming?: Promise<void>;

  private constructor(
    readonly work: Work,
    readonly listing: Listing,
    sheet: Sheet,
  ) {
    this.drafts = new Drafts(work, listing.id);
    this.ownCases = new OwnCases(work.cases, listing.id);
    this.explainer = new Explainer(listing.id);
    this.latestSheet = signal(sheet);
    this.languages = site.languages.filter((language) => language.id in sheet.limits);
    if (!this.languages[0]) throw new Error(t("problem.noLanguage"));
    this.language = signal(this.languages[0]);
  }

  get sheet(): Sheet {
    return this.latestSheet.value;
  }

  /** The problem's fingerprint, once it is ready. */
  get version(): string | null {
    return site.listing(this.listing.id).version;
  }

  /** Whether this browser has what it takes to give a verdict. A suite has no cases until it is ready. */
  get isJudgeable(): boolean {
    const mayHaveCases = this.exercise.value.cases > 0 || !site.listing(this.listing.id).is_ready;
    return mayHaveCases && !this.sheet.referee_withheld;
  }

  get starter(): Source {
    return this.exercise.peek().starter;
  }

  isReadOnly(file: string): boolean {
    return Object.hasOwn(this.exercise.value.readOnly, file);
  }

  static async open(work: Work, listing: Listing): Promise<Workspace> {
    const left = [...leftJudging].find((one) => one.work === work && one.listing.id === listing.id);
    if (left && leftJudging.delete(left)) return left;
    const workspace = new Workspace(work, listing, await site.sheet(listing.id));
    await Promise.all([workspace.drafts.load(), workspace.ownCases.load(), workspace.loadHistory()]);
    const latest = workspace.drafts.loaded.peek().at(-1)?.language;
    const wishes = [languageByProblem.peek()[listing.id], latest, QUERY.get("language"), lastLanguage.peek()];
    const wished = wishes.flatMap((id) => workspace.languages.filter((language) => language.id === id));
    workspace.show(wished[0] ?? workspace.language.peek());
    return workspace;
  }

  /** Follows other tabs, and gets ready to judge while the student reads. */
  start(): void {
    const clearedBefore = clearings.peek();
    this.subscriptions.push(
      this.work.drafts.foreignChanges.subscribe(
        () => void this.drafts.load().then(() => this.show(this.language.peek())),
      ),
      this.work.cases.foreignChanges.subscribe(() => void this.ownCases.load()),
      this.work.attempts.changes.subscribe(() => void this.loadHistory()),
      clearings.subscribe((count) => count > clearedBefore && this.saveAll()),
      effect(() => {
        needs.value = { problem: this.listing.id, language: this.language.value.id };
      }),
      effect(() => this.explain(this.run.value, this.report.value)),
      effect(() => {
        const file = this.stepping.value?.frame.value?.file;
        if (file !== undefined && !this.isStepperStale.peek()) this.chosenFile.value = file;
      }),
    );
    if (!this.listing.is_ready) this.awaitSheet();
    site.downloadSamples(this.listing.id).catch(() => {});
    // A pack is not downloaded until the student has shown, by typing, that it is wanted.
    void site.usedItems().then((used) => used.includes(`language:${this.language.peek().id}`) && this.warmSoon(0));
  }

  close(): void {
    for (const unsubscribe of this.subscriptions.splice(0)) unsubscribe();
    if (needs.peek().problem === this.listing.id) needs.value = {};
    clearTimeout(this.warmTimer);
    this.explainer.follow(undefined);
    this.closeStepper();
    if (this.isJudgingAll()) leftJudging.add(this);
    else this.stop();
  }

  choose(id: string): void {
    const language = this.languages.find((one) => one.id === id);
    if (!language) return;
    lastLanguage.value = id;
    languageByProblem.value = { ...languageByProblem.peek(), [this.listing.id]: id };
    this.show(language);
  }

  async edit(source: Source): Promise<void> {
    this.source.value = source;
    this.warmSoon(WARM_AFTER_MILLISECONDS);
    await this.drafts.save(this.language.peek().id, source);
  }

  /** Puts another source in the editor. The one that was there goes to the history. */
  async replace(language: string, source: Source): Promise<void> {
    this.choose(language);
    const old = this.drafts.get(language);
    await this.edit(source);
    if (old && !isSame(old.source, source) && !isSame(old.source, this.starter)) await this.work.archiveDraft(old);
  }

  addCase(input: string = "", answer: string = ""): void {
    this.ownCases.add(input, answer);
    this.reveal("cases");
  }

  reveal(tab: Tab): void {
    [this.tab.value, this.pane.value] = [tab, "panel"];
  }

  goToLine(line: number, file: string = this.openFile.peek()): void {
    [this.pane.value, this.chosenFile.value, this.jump.value] = ["code", file, { line, file }];
  }

  /** Opens the stepper on the source that is in the editor, and on an own case as it is now. */
  stepThrough(asked: Target): void {
    const own = ownCaseOf(asked);
    const now = own && this.ownCases.named(own.name);
    if (own && !now) {
      this.closeStepper();
      return;
    }
    const target: Target = now ? { cases: "none", ownCases: [now], case: 0, title: asked.title } : asked;
    this.stepping.peek()?.close();
    batch(() => {
      this.stepping.value = new Stepping(this.listing.id, this.language.peek().id, this.source.peek(), target);
      [this.reading.value, this.pane.value] = ["stepper", "stepper"];
    });
  }

  closeStepper(): void {
    this.stepping.peek()?.close();
    batch(() => {
      this.stepping.value = undefined;
      if (this.reading.peek() === "stepper") this.reading.value = "statement";
      if (this.pane.peek() === "stepper") this.pane.value = "code";
    });
  }

  async runSamples(): Promise<void> {
    const own = this.ownCases.shown.peek().filter((one) => !isEmpty(one));
    await this.perform("samples", { cases: "samples", ownCases: own.map(this.ownCases.toRun, this.ownCases) });
  }

  async runOwn(one: StoredCase): Promise<void> {
    await this.perform("own", { cases: "none", ownCases: [this.ownCases.toRun(one)] });
  }

  async judgeAll(): Promise<void> {
    const run = this.isJudgeable ? await this.perform("all", {}) : undefined;
    if (!run?.report) return;
    await this.record(run, newId());
    if (IS_EMBEDDED) parent.postMessage({ type: "wasmjudge:report", report: run.report }, "*");
  }

  /** Submits what is in the editor, or else the program of a run that was refused. */
  async submit(again?: Run): Promise<void> {
    if (!this.canSubmit.peek() || !site.catalog.server) return;
    const now = { ...this.snapshot("all"), ...(again && { language: again.language, source: again.source }) };
    const isFree = this.onItsWay(now) || cautionsFor(this.listing.id, now, this.history.peek()).length === 0;
    if (isFree) return this.send(now);
    this.unconfirmed.value = now;
    // The teacher may just have given more.
    await loadMarks();
  }

  async confirmSubmission(): Promise<void> {
    const confirmed = this.unconfirmed.peek();
    this.unconfirmed.value = undefined;
    if (confirmed) await this.send(confirmed);
  }

  stop(): void {
    this.running?.abort();
  }

  /** Shows the result of an entry in the history. */
  review(attempt: Attempt): void {
    if (!this.isJudgingAll()) {
      this.stop();
      this.run.value = runOf(attempt);
    }
    this.reveal("results");
  }

  /** The files that a run was given. */
  filesIn({ language, source }: Run): Record<string, string> {
    const own = this.languages.find(({ id }) => id === language);
    return own ? allFiles(source, exerciseOf(this.sheet, own)) : filesOf(source, "");
  }

  private isJudgingAll(): boolean {
    return this.isBusy.peek() && this.run.peek()?.scope === "all";
  }

  private explain(run?: Run, report?: Report): void {
    const isJudged = run?.state === "done" && report && report.verdict !== "SE";
    const hasSource = this.languages.some(({ id, binary }) => id === run?.language && !binary);
    const canBeRunAgain = isJudged && hasSource && !isOtherVersion(versionOf(report), this.version);
    this.explainer.follow(canBeRunAgain ? { run, report } : undefined);
  }

  private onItsWay(program: Run): Attempt | undefined {
    return this.history.peek().find((one) => isUndelivered(one) && isSameProgram(one, program));
  }

  private async send(now: Run): Promise<void> {
    if (this.history.peek().at(-1)?.delivery?.state === "refused") dismiss("rejected");
    // A second press while the first is on its way means no more than the first.
    const onItsWay = this.onItsWay(now);
    if (onItsWay) this.review(onItsWay);
    else await this.addSubmission(now);
    await deliver();
    const isOpen = this.subscriptions.length > 0;
    if (isOpen && holdup.peek() === "code") openDialog.value ??= "code";
  }

  /** Stores a submission, with the browser's report where that can be had. */
  private async addSubmission(now: Run): Promise<void> {
    const delivery: Delivery = { state: "waiting", student: this.work.student };
    const last = this.run.peek();
    this.stop();
    this.reveal("results");
    if (last?.scope === "all" && isSameProgram(last, now) && versionOf(last.report) === this.version) {
      const unsent = this.history.peek().find((one) => one.id === last.attempt && !one.delivery);
      return this.record({ ...now, report: last.report }, unsent?.id ?? newId(), delivery);
    }
    // A submission that waited here for minutes would be late, so it waits on the server.
    const isInEditor = isSameProgram(now, this.snapshot("all"));
    const isJudgedFirst = this.isJudgeable && isInEditor && !this.isBeingPrepared() && !this.isUrgent.peek();
    if (!isJudgedFirst) return this.record(now, newId(), delivery);

    // It is stored first, so that a reload loses only the browser's report.
    const id = newId();
    beingJudged.add(id);
    const [, run] = await Promise.all([this.record(now, id, delivery), this.perform("all", {}, id)]);
    // The server will judge it, whatever this browser could not download.
    dismissDownloadTrouble();
    const { attempts } = this.work;
    const isWithdrawn = run?.state === "stopped" && !(await attempts.get(id))?.delivery?.id;
    if (isWithdrawn) await attempts.delete(id);
    else await attempts.update(id, (stored) => graded({ ...stored, report: run?.report && abridge(run.report) }));
    beingJudged.delete(id);
  }

  private isBeingPrepared(): boolean {
    const isLanguageReady = preparation.peek()?.languages.includes(this.language.peek().id) === false;
    return site.catalog.is_preparing && !(isLanguageReady && site.listing(this.listing.id).is_ready);
  }

  private snapshot(scope: Scope, selection: CaseSelection = {}): Run {
    return {
      scope,
      selection,
      language: this.language.peek().id,
      source: this.source.peek(),
      state: "done",
      cases: [],
    };
  }

  private async perform(scope: Scope, selection: CaseSelection, attempt?: string): Promise<Run | undefined> {
    if (this.isBusy.peek()) return undefined;
    const begun: Run = { ...this.snapshot(scope, selection), state: "working", attempt };
    this.running = new AbortController();
    clearTimeout(this.warmTimer);
    this.run.value = begun;
    this.reveal("results");
    const request = { problem: this.listing.id, signal: this.running.signal };
    const ended = await perform(begun, request, (run) => (this.run.value = run));
    if (this.isBusy.peek()) this.run.value = ended;
    return ended;
  }

  private async record(run: Run, id: string, delivery?: Delivery): Promise<void> {
    const { language, source, report } = run;
    const entry = { id, problem: this.listing.id, at: Date.now() };
    const attempt = graded({ ...entry, language, source, delivery, report: report && abridge(report) });
    batch(() => {
      this.history.value = [...this.history.peek().filter((one) => one.id !== id), attempt];
      this.run.value = { ...run, cases: report?.cases ?? [], attempt: id };
    });
    await this.work.attempts.put(attempt);
  }

  /** When the site's data has been cleared, what is on the screen can still be saved. */
  private saveAll(): void {
    this.drafts.saveAll();
    this.ownCases.saveAll();
    for (const attempt of this.history.peek()) void this.work.attempts.put(attempt);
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
      if (language !== this.language.peek()) {
        this.closeStepper();
        this.breakpoints.all.value = [];
      }
      this.language.value = language;
      this.source.value = this.drafts.get(language.id)?.source ?? this.starter;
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

  private async loadHistory(): Promise<void> {
    const history = await this.work.attempts.of(this.listing.id);
    this.history.value = history;
    // The latest submission stays in sight over a reload, so that nobody sends it twice.
    const latest = history.findLast(isUndelivered) ?? history.at(-1);
    if (latest?.delivery) this.run.value ??= { ...runOf(latest), isRestored: true };
  }
}

function allFiles(source: Source, { main, readOnly }: Exercise): Record<string, string> {
  return { ...filesOf(source, main), ...readOnly };
}

function runOf({ id, language, source, report }: Attempt): Run {
  return {
    scope: "all",
    selection: {},
    language,
    source,
    state: "done",
    cases: report?.cases ?? [],
    report,
    attempt: id,
  };
}
