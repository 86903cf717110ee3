// Puts a report into the student's language. The verdicts and their causes are the core's.

import type { CaseReport, Cause, Limits, Report, Verdict } from "../../../generated/types.ts";
import type { Progress } from "../../library/public.ts";
import { marksIn } from "../editor/diagnostics.ts";
import { onlyRan } from "../state/records.ts";
import type { Scope } from "../state/workspace.ts";
import { fileSize, type Key, memory, seconds, t } from "../words/index.ts";

export type Tone = "good" | "bad" | "warn" | "info";

/** The mistakes behind the errors that beginners meet most, by what the runtime says. */
const KNOWN_ERRORS: [RegExp, Key][] = [
  [/^IndexError|out_of_range/, "why.index"],
  [/^KeyError/, "why.key"],
  [/^(NameError|UnboundLocalError|ReferenceError)/, "why.name"],
  [/^EOFError/, "why.end"],
  [/^ValueError: (invalid literal|could not convert|(not enough|too many) values)/, "why.value"],
  [/^(TypeError|AttributeError)/, "why.type"],
  [/^ZeroDivisionError/, "why.zero"],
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

export function headline(report: Report, scope: Scope): string {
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
  const compared = report.cases.filter((one) => one.cause?.kind !== "not_compared");
  if (compared.length === 0) return undefined;
  const counts = {
    passed: compared.filter((one) => one.verdict === "AC").length,
    total: compared.length + report.skipped.length,
  };
  return t(report.provenance === "confirmed" ? "result.tallyServer" : "result.tally", counts);
}

export function describeStage(stage: Progress | undefined, done: number = 0): string {
  if (stage?.kind === "preparing") return t("stage.preparing");
  if (stage?.kind === "running") return t("stage.running", { done, total: stage.cases });
  if (stage?.kind !== "downloading" || stage.loaded === stage.total) return t("stage.compiling");
  return t("stage.downloading", { loaded: fileSize(stage.loaded), total: fileSize(stage.total) });
}

function explainCause(cause: Cause): string {
  if (cause.kind !== "uncaught") return t(`cause.${cause.kind}`, cause);
  const why = KNOWN_ERRORS.find(([pattern]) => pattern.test(cause.error))?.[1];
  return why ? t(why, cause) : cause.error ? t("cause.uncaught", cause) : t("cause.exception");
}

/** One sentence on what a failed case means and where to look. */
export function explainCase({ verdict, cause, secret, message }: CaseReport, limits?: Limits): string {
  if (cause) return explainCause(cause);
  if (verdict === "TLE" && limits) return t("cause.time", { limit: seconds(limits.seconds) });
  if (verdict === "MLE" && limits) return t("cause.memory", { limit: memory(limits.memory) });
  if (verdict === "OLE") return t("cause.output");
  if (verdict === "SE") return t("cause.system", { error: message });
  return secret ? t("cause.secret") : message;
}

export interface Explanation {
  text: string;
  line?: number;
  /** The file that the line is in. */
  file?: string;
  /** The case that it is about. */
  failed?: CaseReport;
}

/** `files` names those of the source. */
export function explainReport(report: Report, files: string[]): Explanation {
  if (report.verdict === "SE") return { text: t("cause.system", { error: report.error ?? "" }) };
  if (report.verdict === "CE") {
    const marks = files.flatMap((file) => marksIn(report.diagnostics ?? "", file).map((mark) => ({ ...mark, file })));
    const first = marks.find(({ severity }) => severity === "error");
    if (!first) return { text: t("cause.compile") };
    return {
      text: t("cause.compileAt", {
        line: first.line,
        error: files.length > 1 ? `${first.file}: ${first.message}` : first.message,
      }),
      line: first.line,
      file: first.file,
    };
  }
  const failed = report.cases.find((one) => one.verdict !== "AC");
  if (!failed) return { text: "" };
  // A report does not say in which file a program crashed.
  const place = files.length === 1 && { line: failed.source_line, file: files[0] };
  return { text: explainCase(failed, report.limits), failed, ...place };
}
