// A program that runs with the student at its input and output, and what the two have written.

import { type Signal, signal } from "@preact/signals";
import type { Report } from "../../../generated/types.ts";
import type { ConsoleSession, Progress } from "../../library/public.ts";
import { describeStage, explainReport } from "../results/explain.ts";
import { judge } from "../state/context.ts";
import { asFields } from "../state/source.ts";
import type { Workspace } from "../state/workspace.ts";
import { t } from "../words/index.ts";

/** Older text scrolls away for good, so that a flood costs no more than a trickle. */
const MOST_KEPT_CHARACTERS = 8000;

interface Passage {
  kind: "output" | "typed" | "note";
  text: string;
}

export class Terminal {
  readonly passages: Signal<Passage[]> = signal([]);
  /** Text has scrolled away. */
  readonly isCut: Signal<boolean> = signal(false);
  readonly session: Signal<ConsoleSession | undefined> = signal(undefined);
  readonly status: Signal<string> = signal("");
  private running?: AbortController;

  async start(workspace: Workspace): Promise<void> {
    this.running = new AbortController();
    const [{ signal }, decoder, language] = [this.running, new TextDecoder(), workspace.language.peek()];
    const names = Object.keys(workspace.files.peek());
    const onProgress = (progress: Progress): void => {
      this.status.value = ["preparing", "downloading"].includes(progress.kind)
        ? describeStage(progress)
        : t("console.running");
    };
    const onOutput = (bytes: Uint8Array): void =>
      void (signal.aborted || this.show("output", decoder.decode(bytes, { stream: true })));
    const session = judge.console({
      problem: workspace.listing.id,
      language: language.id,
      ...asFields(workspace.source.peek()),
      signal,
      onProgress,
      onOutput,
    });
    [this.passages.value, this.session.value, this.status.value] = [[], session, describeStage(undefined)];
    this.isCut.value = false;
    const end = (report: Report): string => {
      if (report.verdict === "CE") this.show("note", report.diagnostics ?? "");
      return report.verdict === "AC" ? t("console.ended") : explainReport(report, names).text;
    };
    this.status.value = await session.report.then(end, (error: Error) =>
      signal.aborted ? t("result.stopped") : error.message,
    );
    this.session.value = undefined;
  }

  stop(): void {
    this.running?.abort();
  }

  type(line: string): void {
    this.session.peek()?.write(`${line}\n`);
    this.show("typed", `${line}\n`);
  }

  /** What has been typed and not yet sent goes first. */
  endInput(rest: string): void {
    if (rest) this.type(rest);
    this.session.peek()?.end();
  }

  private show(kind: Passage["kind"], text: string): void {
    const all = [...this.passages.peek()];
    const joined = all.at(-1)?.kind === kind ? all.pop()?.text + text : text;
    all.push({ kind, text: joined.slice(-MOST_KEPT_CHARACTERS) });
    let length = 0;
    const lastDropped = all.findLastIndex((passage) => {
      length += passage.text.length;
      return length > MOST_KEPT_CHARACTERS;
    });
    if (lastDropped >= 0 || joined.length > MOST_KEPT_CHARACTERS) this.isCut.value = true;
    this.passages.value = all.slice(lastDropped + 1);
  }
}
