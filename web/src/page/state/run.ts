// One run of a program in the browser, from its start to its report.

import type { CaseReport, Report } from "../../../generated/types.ts";
import type { JudgeRequest, Progress } from "../../library/public.ts";
import { dismissDownloadTrouble, judge } from "./context.ts";
import { asFields, type Source } from "./source.ts";

/** Samples and own cases, own cases alone, or all that the site has. */
export type Scope = "samples" | "own" | "all";

export type CaseSelection = Pick<JudgeRequest, "cases" | "ownCases">;

export interface Run {
  scope: Scope;
  /** Its cases, as the judge was told them. */
  selection: CaseSelection;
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
  /** It is shown because the problem was opened, and nobody has asked for it. */
  isRestored?: boolean;
}

/** Gives the run as it ended. Meanwhile `show` gets it as it stands, at most once a frame. */
export async function perform(
  begun: Run,
  request: { problem: string; signal: AbortSignal },
  show: (run: Run) => void,
): Promise<Run> {
  const run = { ...begun, cases: [...begun.cases] };
  let frame = 0;
  let running: Progress | undefined;
  const onProgress = (progress: Progress): void => {
    if (progress.kind === "running") running = progress;
    // A download can end after the cases have begun.
    const hasDownloaded = progress.kind === "downloading" && progress.loaded === progress.total;
    if (progress.kind === "case") run.cases.push(progress.report);
    else run.stage = hasDownloaded ? (running ?? progress) : progress;
    frame ||= requestAnimationFrame(() => {
      frame = 0;
      if (!request.signal.aborted) show({ ...run, cases: [...run.cases] });
    });
  };
  dismissDownloadTrouble();
  try {
    const report = await judge.judge({
      ...request,
      ...run.selection,
      language: run.language,
      ...asFields(run.source),
      onProgress,
    });
    return { ...run, state: "done", report, cases: report.cases };
  } catch (error) {
    if (request.signal.aborted) return { ...run, state: "stopped", cases: [...run.cases] };
    return { ...run, state: "done", error: (error as Error).message };
  } finally {
    cancelAnimationFrame(frame);
  }
}
