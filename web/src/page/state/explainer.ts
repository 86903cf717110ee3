// Asks the judge where and why the result that is shown failed. Its answers are never stored or sent.

import { batch, type Signal, signal } from "@preact/signals";
import type { Explanation, Report } from "../../../generated/types.ts";
import { judge, site } from "./context.ts";
import type { Run } from "./run.ts";
import { asFields, isSameProgram } from "./source.ts";

interface Subject {
  run: Run;
  report: Report;
}

/** A server's report mostly repeats the browser's, and the explanation then stays as it is. */
function isSameFailure(one: Subject, other: Subject): boolean {
  const failure = ({ run, report }: Subject): string => {
    const failed = report.cases.find(({ verdict }) => verdict !== "AC");
    return JSON.stringify([run.selection, report.verdict === "CE", failed?.name, failed?.verdict]);
  };
  return isSameProgram(one.run, other.run) && failure(one) === failure(other);
}

export class Explainer {
  readonly found: Signal<Explanation | undefined> = signal(undefined);
  readonly isBusy: Signal<boolean> = signal(false);
  private subject?: Subject;
  private asking?: AbortController;

  constructor(private readonly problem: string) {}

  /** Explains this result in place of any other. */
  follow(subject?: Subject): void {
    if (subject && this.subject && isSameFailure(subject, this.subject)) return;
    this.asking?.abort();
    [this.subject, this.asking] = [subject, new AbortController()];
    this.show(undefined, subject !== undefined);
    if (subject) void this.ask(subject, this.asking.signal);
  }

  private async ask({ run, report }: Subject, signal: AbortSignal): Promise<void> {
    const { language, source, selection, isRestored } = run;
    // Merely opening a problem must not download a language.
    const isWanted = !isRestored || (await site.usedItems()).includes(`language:${language}`);
    const request = { ...selection, ...asFields(source), problem: this.problem, language, report, signal };
    const explanation = isWanted ? await judge.explain(request).catch(() => null) : null;
    if (signal.aborted) return;
    if (!isWanted) this.subject = undefined;
    this.show(explanation ?? undefined, false);
  }

  private show(explanation: Explanation | undefined, isBusy: boolean): void {
    batch(() => {
      [this.found.value, this.isBusy.value] = [explanation, isBusy];
    });
  }
}
