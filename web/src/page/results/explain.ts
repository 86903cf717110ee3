// Puts a report into the student's language. The verdicts and their causes are the core's.

import type { CaseReport, Cause, Explanation, Limits, Line, Report, Verdict } from "../../../generated/types.ts";
import type { Progress } from "../../library/public.ts";
import { marksIn } from "../editor/diagnostics.ts";
import { onlyRan } from "../state/records.ts";
import type { Scope } from "../state/run.ts";
import { fileSize, type Key, memory, seconds, sentenceOf, t } from "../words/index.ts";

export type Tone = "good" | "bad" | "warn" | "info";

/** The mistakes behind the errors that beginners meet most, by what the runtime says. */
const KNOWN_ERRORS: [RegExp, Key][] = [
  [/^IndexError|out_of_range|^java\.lang\.\w*IndexOutOfBounds/, "why.index"],
  [/^KeyError/, "why.key"],
  [/^(NameError|UnboundLocalError|ReferenceError)/, "why.name"],
  [/^EOFError|^java\.util\.NoSuchElementException: No line found/, "why.end"],
  [/^ValueError: (invalid literal|could not convert|(not enough|too many) values)/, "why.value"],
  [
    /^TypeError.*\b(str\b.*\b(int|float)|(int|float)\b.*\bstr)\b|^TypeError: (can't multiply sequence|not all arguments converted)/,
    "why.text",
  ],
  [/^(TypeError|AttributeError)/, "why.type"],
  [/^ZeroDivisionError|^java\.lang\.ArithmeticException: \/ by zero/, "why.zero"],
  [/^Assertion/, "why.assertion"],
];

export function toneOfVerdict(verdict: Verdict): Tone {
  if (verdict === "AC") return "good";
  return verdict === "SE" ? "info" : verdict.endsWith("LE") ? "warn" : "bad";
}

/** Green is kept for a problem that is solved. */
export function toneOf(report: Report, scope: Scope): Tone {
  if (report.verdict !== "AC") return toneOfVerdict(report.verdict);
  return scope === "all" && ["solved", "confirmed"].includes(report.standing) ? "good" : "info";
}

function isAllBadCases({ cases }: Report): boolean {
  return cases.length > 0 && cases.every((one) => one.cause?.kind === "bad_own_case");
}

/** As when only a sample fails, which is worth no points. */
export function hasAllPointsAndFails({ verdict, score, max_score }: Report): boolean {
  return verdict !== "AC" && Boolean(score) && score === max_score;
}

export function headline(report: Report, scope: Scope): string {
  if (isAllBadCases(report)) return t("result.badOwnCase");
  if (hasAllPointsAndFails(report)) return t("result.fullButFailed");
  if (report.verdict !== "AC") return t(`verdict.${report.verdict}`);
  if (onlyRan(report)) return t("result.ran");
  if (scope !== "all") return t(`result.${scope}Passed`);
  return t(
    ({ tried: "result.partly", passed: "result.publicPassed", solved: "verdict.AC", confirmed: "verdict.AC" } as const)[
      report.standing
    ],
  );
}

export function tally(report: Report): string | undefined {
  const compared = report.cases.filter(({ cause }) => cause?.kind !== "not_compared" && cause?.kind !== "bad_own_case");
  const secretPassed = report.secret?.verdict === "AC" ? report.secret.count : 0;
  if (compared.length + secretPassed === 0) return undefined;
  const counts = {
    passed: compared.filter((one) => one.verdict === "AC").length + secretPassed,
    total: compared.length + report.skipped.length + secretPassed,
  };
  if (report.secret && secretPassed === 0) return t("result.tallyPublic", counts);
  return t(report.provenance === "confirmed" ? "result.tallyServer" : "result.tally", counts);
}

export function describeStage(stage: Progress | undefined, done: number = 0): string {
  if (stage?.kind === "preparing") return t("stage.preparing");
  if (stage?.kind === "running") return t("stage.running", { done, total: stage.cases });
  if (stage?.kind !== "downloading" || stage.loaded === stage.total) return t("stage.compiling");
  return t("stage.downloading", { loaded: fileSize(stage.loaded), total: fileSize(stage.total) });
}

function explainCause(cause: Cause): string {
  if (cause.kind === "checked") return sentenceOf(cause);
  if (cause.kind !== "uncaught") return t(`cause.${cause.kind}`, cause);
  const why = KNOWN_ERRORS.find(([pattern]) => pattern.test(cause.error))?.[1];
  return why ? t(why, cause) : cause.error ? t("cause.uncaught", cause) : t("cause.exception");
}

/** One sentence on what a failed case means and where to look. */
export function explainCase({ verdict, cause, secret, message, time }: CaseReport, limits?: Limits): string {
  if (cause) return explainCause(cause);
  if (verdict === "TLE" && limits) return t("cause.time", { limit: seconds(time ?? limits.seconds) });
  if (verdict === "MLE" && limits) return t("cause.memory", { limit: memory(limits.memory) });
  if (verdict === "OLE") return t("cause.output");
  if (verdict === "SE") return t("cause.system", { error: message });
  return secret ? t("cause.secret") : message;
}

function explainSecretFailure({ verdict, secret, limits }: Report): string {
  const cause = secret?.by_clock ? ({ kind: "clock" } as const) : undefined;
  const advice = explainCase({ name: "", verdict, cause, secret: true, message: "" }, limits);
  return verdict.endsWith("LE") ? `${t("cause.inSecret")} ${advice}` : advice;
}

export interface Advice {
  text: string;
  /** The line to look at. */
  place?: Line;
  /** The case that it is about. */
  failed?: CaseReport;
}

export function placeOf({ file, line }: Explanation): Line | undefined {
  return file === undefined || line === undefined ? undefined : { file, line };
}

/** `files` names those of the source. The text is the report's alone, but an explanation knows the place better. */
export function explainReport(report: Report, files: string[], explanation?: Explanation): Advice {
  const failed = report.cases.find(({ name }) => name === explanation?.case);
  const advice = failed ? explainFailure(failed, report, files) : explainVerdict(report, files);
  return { ...advice, place: (explanation && placeOf(explanation)) ?? advice.place };
}

function explainFailure(failed: CaseReport, report: Report, [file, ...others]: string[]): Advice {
  const line = failed.source_line;
  // A report does not say in which file a program crashed.
  const place = line && file && others.length === 0 ? { file, line } : undefined;
  return { text: explainCase(failed, report.limits), failed, place };
}

function explainVerdict(report: Report, files: string[]): Advice {
  if (report.verdict === "SE" && !isAllBadCases(report))
    return { text: t("cause.system", { error: report.error ?? "" }) };
  if (report.verdict === "CE" && report.cases.length === 0 && !report.secret) {
    const marks = files.flatMap((file) => marksIn(report.diagnostics ?? "", file).map((mark) => ({ ...mark, file })));
    const first = marks.find(({ severity }) => severity === "error");
    if (!first) return { text: t("cause.compile") };
    return {
      text: t("cause.compileAt", {
        line: first.line,
        error: files.length > 1 ? `${first.file}: ${first.message}` : first.message,
      }),
      place: { file: first.file, line: first.line },
    };
  }
  const failures = report.cases.filter((one) => one.verdict !== "AC");
  const failed = failures.find((one) => one.verdict === report.verdict);
  if (!failed && report.verdict !== "AC" && report.secret) return { text: explainSecretFailure(report) };
  if (!failed) return failures[0] ? { text: explainCase(failures[0]), failed: failures[0] } : { text: "" };
  return explainFailure(failed, report, files);
}
