// Requests to the server that confirms results.

import type { Report } from "../../../generated/types.ts";
import { ROOT } from "../../site/root.ts";
import { site } from "./context.ts";
import { abridge, type Delivery } from "./records.ts";

const TIMEOUT_MILLISECONDS = 120_000;

export function request(path: string, code: string | undefined, init: RequestInit = {}): Promise<Response> {
  const headers = { ...init.headers, ...(code && { Authorization: `Bearer ${code}` }) };
  const address = new URL(`${site.catalog.server?.replace(/\/+$/, "")}/api/v1/${path}`, ROOT);
  const signal = init.signal ?? AbortSignal.timeout(TIMEOUT_MILLISECONDS);
  return fetch(address, { ...init, headers, cache: "no-store", signal });
}

/** What the server says of one submission. */
export interface Answer extends Pick<Delivery, "state" | "progress" | "agreement" | "receipt"> {
  id: string;
  problem: string;
  /** In seconds since 1970. */
  submitted_at: number;
  late?: boolean;
  times_judged?: number;
  report: Report | null;
}

export function deliveryOf(answer: Answer, student: string | undefined): Delivery {
  const { id, progress, agreement, receipt } = answer;
  const report = answer.report ? abridge(answer.report) : undefined;
  // While a submission is rejudged, its result stands.
  const state = report ? "done" : answer.state;
  return { student, id, timesJudged: answer.times_judged ?? 0, state, progress, report, agreement, receipt };
}
