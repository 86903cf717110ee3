// A result as plain text, for asking someone for help.

import type { Explanation, Preview, Report, Variable } from "../../../generated/types.ts";
import { nameOfCall, nameOfLine } from "../parts/calls.tsx";
import type { Run } from "../state/run.ts";
import { lineOf } from "../state/source.ts";
import type { Workspace } from "../state/workspace.ts";
import { percent, sentenceOf, t } from "../words/index.ts";
import { hottestLines } from "./evidence.tsx";
import { explainReport, headline, tally } from "./explain.ts";

function section(label: string, text: string | undefined): string | undefined {
  return text === undefined ? undefined : `\n--- ${label} ---\n${text.replace(/\n$/, "")}`;
}

function marked(preview?: Preview): string | undefined {
  return preview && `${preview.cut_before ? "…" : ""}${preview.text}${preview.cut_after ? "…" : ""}`;
}

function values(variables: Variable[]): string[] {
  return variables.map(({ name, text }) => `${name} = ${text}`);
}

function evidence(explanation: Explanation, files: Record<string, string>): (string | undefined)[] {
  const { variables, stack, depth } = explanation;
  const calls = stack.flatMap((frame) => [
    `${nameOfCall(frame)} (${nameOfLine(frame, files)})`,
    ...values(frame.variables).map((value) => `    ${value}`),
  ]);
  if (depth > stack.length) calls.push(t("calls.more", { count: depth - stack.length }));
  const hottest = hottestLines(explanation).map(
    (one) =>
      `${nameOfLine(one, files)}: ${t("profile.line", { count: one.count, share: percent(one.share) })}: ${lineOf(files, one)}`,
  );
  return [
    section(t("variables.onLine"), values(variables).join("\n") || undefined),
    section(t("calls.title"), calls.join("\n") || undefined),
    section(t("profile.title"), hottest.join("\n") || undefined),
  ];
}

export function summaryForTutor(workspace: Workspace, run: Run, report: Report): string {
  const language = workspace.languages.find(({ id }) => id === run.language);
  const files = workspace.filesIn(run);
  const explanation = workspace.explainer.found.peek();
  const [cause, warning] = explanation?.is_warning ? [undefined, explanation] : [explanation, undefined];
  const { text, place, failed } = explainReport(report, Object.keys(files), cause);
  const label = (name: string): string => (Object.keys(files).length === 1 ? t("pane.code") : name);
  const spoken = failed?.transcript && [...failed.transcript.head, ...failed.transcript.tail];
  const lines = [
    `${workspace.listing.title} (${workspace.listing.id}), ${language?.name ?? run.language}: ${headline(report, run.scope)}`,
    tally(report),
    t(report.provenance === "confirmed" ? "tutor.confirmed" : "tutor.browser"),
    run.scope === "all" ? undefined : t(`tutor.${run.scope}`),
    report.unchecked > 0 ? t("result.unchecked", { count: report.unchecked }) : undefined,
    failed && t("tutor.case", { name: failed.name }),
    ...new Set([cause && sentenceOf(cause), text, failed?.message]),
    place && t("tutor.line", { line: Object.keys(files).length > 1 ? `${place.file}:${place.line}` : place.line }),
    ...report.hints,
    warning && t("tutor.warning", { name: warning.case ?? "", sentence: sentenceOf(warning) }),
    ...(explanation ? evidence(explanation, files) : []),
    section(t("result.compiler"), report.diagnostics),
    section(t("case.code"), marked(failed?.code)),
    section(t("case.input"), marked(failed?.input)),
    section(t("case.expected"), marked(failed?.expected)),
    section(t("case.returned"), marked(failed?.returned)),
    section(t("case.actual"), marked(failed?.stdout)),
    section(t("case.stderr"), marked(failed?.stderr)),
    section(
      t("case.transcript"),
      spoken
        ?.slice(-40)
        .map((said) => `${t(`transcript.${said.from}`)}: ${said.text}`)
        .join("\n"),
    ),
    ...Object.entries(language?.binary ? {} : files).map(([name, code]) => section(label(name), code)),
  ];
  return `${lines.filter(Boolean).join("\n")}\n`;
}
