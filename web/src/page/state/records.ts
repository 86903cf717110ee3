// What a student's work consists of. These shapes are stored and exported: only add to them.

import type { Agreement, CaseReport, Report, Standing } from "../../../generated/types.ts";
import type { Source } from "./source.ts";

/** Cases after this many failures are stored without their input and output. */
const FAILURES_KEPT_WHOLE = 3;

export interface Entry {
  id: string;
  problem: string;
  /** When it was made, or for a draft last changed, in milliseconds since 1970. */
  at: number;
}

export interface Draft extends Entry {
  language: string;
  source: Source;
}

export interface StoredCase extends Entry {
  input: string;
  answer: string;
  /** When it was deleted. It is kept so that this can be undone. */
  deletedAt?: number;
}

/** From least to most. */
export const STANDINGS = ["tried", "passed", "solved", "confirmed"] as const satisfies Standing[];

/** A source that was judged or submitted, or with neither, a draft that was replaced. */
export interface Attempt extends Draft {
  standing?: Standing;
  /** The fingerprint of the problem that the standing was earned on; empty if that is unknown. */
  version?: string;
  /** The browser's report. */
  report?: Report;
  delivery?: Delivery;
}

/** A submission's way to the server. The attempt's id is its idempotency key. */
export interface Delivery {
  state: "waiting" | "queued" | "running" | "done" | "refused";
  /** Whose it is, if a code had been given. */
  student?: string;
  id?: string;
  /** How often the server had judged it when it last said. */
  timesJudged?: number;
  progress?: { done: number; total: number } | null;
  report?: Report;
  agreement?: Agreement | null;
  receipt?: object | null;
  error?: string;
  /** The server's name for its refusal. */
  refusal?: string;
}

export const UNDELIVERED: Delivery["state"][] = ["waiting", "queued", "running"];

export function isUndelivered({ delivery }: Attempt): boolean {
  return delivery !== undefined && UNDELIVERED.includes(delivery.state);
}

/** The first release worked out fingerprints in another way, so its own tell nothing. */
export function versionOf(report: Report | undefined): string {
  return (report && report.format > 1 && report.basis.problem_sha256) || "";
}

export function isOtherVersion(earned: string | undefined, current: string | null): boolean {
  return Boolean(earned && current && earned !== current);
}

/** An attempt with the standing that its reports give it. The server's word outranks the browser's. */
export function graded(attempt: Attempt): Attempt {
  const report = [attempt.delivery?.report, attempt.report].find((one) => one && one.verdict !== "SE");
  return { ...attempt, standing: report?.standing, version: versionOf(report) };
}

/** How far a student has come with a problem. */
export interface Mark {
  standing: Standing;
  /** It was earned on another version of the problem. */
  isOutdated: boolean;
}

export function bestOf(all: Pick<Attempt, "standing" | "version">[], current: string | null): Mark | undefined {
  // What the browser said of an old version counts only until there is a result that still holds.
  const holding = all.filter(
    ({ standing, version }) => standing === "confirmed" || (standing && !isOtherVersion(version, current)),
  );
  const attempts = holding.length > 0 ? holding : all;
  const standing = STANDINGS.findLast((one) => attempts.some((attempt) => attempt.standing === one));
  const best = attempts.filter((attempt) => attempt.standing === standing);
  const isOutdated = standing !== "tried" && best.every(({ version }) => isOtherVersion(version, current));
  return standing && { standing, isOutdated };
}

export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(16).padStart(8, "0")).join("");
}

export function onlyRan(report: Report): boolean {
  return report.verdict === "AC" && report.cases.every((one) => one.cause?.kind === "not_compared");
}

/** Fills in what the first release left out. Its reports do not give their standing, but their attempt does. */
export function upgraded(attempt: Attempt): Attempt {
  const whole = (report?: Report): Report | undefined =>
    report && { ...report, standing: report.standing ?? attempt.standing ?? "tried" };
  const delivery = attempt.delivery && { timesJudged: 0, ...attempt.delivery, report: whole(attempt.delivery.report) };
  return { version: "", ...attempt, report: whole(attempt.report), delivery };
}

/** A report that is small enough to keep and to send, with every figure in it. */
export function abridge(report: Report, failuresKept: number = FAILURES_KEPT_WHOLE): Report {
  const whole = report.cases.filter((one) => one.verdict !== "AC").slice(0, failuresKept);
  const figures = ({ code, input, expected, returned, stdout, stderr, transcript, ...rest }: CaseReport): CaseReport =>
    rest;
  const { explanation, ...judged } = report;
  return { ...judged, cases: report.cases.map((one) => (whole.includes(one) ? one : figures(one))) };
}
