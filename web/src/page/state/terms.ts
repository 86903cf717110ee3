// The dates and limits that hold for a problem, from which the page warns. Only the server enforces them.

import type { Terms } from "../../../generated/types.ts";
import { serverTime } from "./clock.ts";
import { catalog, site } from "./context.ts";
import { markOf, sectionMarksOf } from "./marks.ts";
import type { Attempt } from "./records.ts";

export const SECONDS_A_DAY = 24 * 3600;

/** The student's own, where the server has given them. A problem outside every assignment has none. */
export function termsOf(problem: string): Terms | undefined {
  const id = site.currentId(problem);
  const published = catalog.value.sections.find(({ problems }) => problems.some((one) => one.id === id))?.assignment;
  const own = sectionMarksOf(id)?.terms;
  // A deadline may be newer than this page's copy of the site.
  const isBinding = own && (own.due ?? own.closes ?? own.max_submissions) !== null;
  return published || isBinding ? (own ?? published ?? undefined) : undefined;
}

/** Whether the problem is graded work on which the server has not given the student all the points. */
export function awaitsSubmission(problem: string): boolean {
  const own = markOf(problem);
  const hasAll = own !== undefined && own.mark !== null && own.mark >= own.out_of;
  return site.catalog.server !== null && termsOf(problem) !== undefined && !hasAll;
}

/** What would become of a submission that arrived then. */
export function phaseAt({ due, closes }: Terms, time: number): "onTime" | "late" | "closed" {
  if (closes !== null && time > closes) return "closed";
  return due !== null && time > due ? "late" : "onTime";
}

/** The next time after which a submission is worth less. With a penalty for each day, there is one every day. */
export function nextDeadline({ due, closes, late_penalty_per_day }: Terms, time: number): number | undefined {
  const isDaily = due !== null && time > due && late_penalty_per_day > 0;
  const endOfDay = isDaily ? due + SECONDS_A_DAY * Math.ceil((time - due) / SECONDS_A_DAY) : null;
  const ahead = [due, endOfDay, closes].filter((one) => one !== null).filter((one) => one >= time);
  const isClosed = closes !== null && time > closes;
  return ahead.length > 0 && !isClosed ? Math.min(...ahead) : undefined;
}

export function hasDeadlineWithin(problem: string, seconds: number, time: number = serverTime()): boolean {
  const terms = termsOf(problem);
  const deadline = terms && nextDeadline(terms, time);
  return deadline !== undefined && deadline - time <= seconds;
}

/** Whether it has used one of the student's submissions. One that the server could not judge has not. */
export function hasCounted({ delivery }: Attempt): boolean {
  return delivery?.id !== undefined && delivery.report?.verdict !== "SE";
}

/** The `history` may know of submissions that the last marks do not. */
export function leftOf(most: number, problem: string, history: Attempt[]): number {
  const used = Math.max(markOf(problem)?.submissions ?? 0, history.filter(hasCounted).length);
  const waiting = history.filter(({ delivery }) => delivery?.state === "waiting").length;
  return Math.max(most - used - waiting, 0);
}

/** Nothing, where there is no limit or the server has not said how many are used. */
export function submissionsLeft(problem: string, history: Attempt[] = []): number | undefined {
  const most = termsOf(problem)?.max_submissions ?? null;
  return most !== null && markOf(problem) ? leftOf(most, problem, history) : undefined;
}
