// What passes between a page and the judge's worker. Each call comes with a port of its own, which
// carries lists of replies one way and a request to stop the other.

import type { Pieces, Preview, Report } from "../../generated/types.ts";
import type { DownloadFailure } from "../site/piece-cache.ts";
import type { Item } from "../site/site.ts";
import type { JudgeRequest, Progress } from "./public.ts";

export type Task = Omit<JudgeRequest, "signal" | "onProgress">;

export type Call =
  | { method: "judge" | "console" | "warm"; task: Task }
  | { method: "explain"; task: Task; report: Report }
  | { method: "stepper"; task: Task; case: string | number }
  | { method: "diff"; expected: Preview; actual: Preview }
  | { method: "download"; item: Item };

export interface Envelope {
  version: Pieces;
  call: Call;
}

/** A failure that a page can say in its own words, beside the report or the error that it causes. */
export type Failure = DownloadFailure | "storage";

export type Reply = { progress: Progress } | { trouble: Failure } | { result: unknown } | { error: string };

/** While a call is under way, the worker sends an empty list this often, to show that it is alive. */
export const PULSE_MS = 5000;
