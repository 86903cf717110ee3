// A result as plain text, for asking someone for help.

import type { Preview, Report } from "../../../generated/types.ts";
import type { Run } from "../state/run.ts";
import type { Workspace } from "../state/workspace.ts";
import { t } from "../words/index.ts";
import { explainReport, headline, tally } from "./explain.ts";

function section(label: string, text: string | undefined): string | undefined {
  return text === undefined ? undefined : `\n--- ${label} ---\n${text.replace(/\n$/, "")}`;
}

function marked(preview?: Preview): string | undefined {
  return preview && `${preview.cut_before ? "…" : ""}${preview.text}${preview.cut_after ? "…" : ""}`;
}

export function summaryForTutor(workspace: Workspace, run: Run, report: Report): string {
  const language = workspace.languages.find(({ id }) => id === run.language);
  const files = workspace.filesIn(run);
  const { text, line, failed } = explainReport(report, Object.keys(files));
  const label = (name: string): string => (Object.keys(files).length === 1 ? t("pane.code") : name);
  const spoken = failed?.transcript && [...failed.transcript.head, ...failed.transcript.tail];
  const lines = [
    `${workspace.listing.title} (${workspace.listing.id}), ${language?.name ?? run.language}: ${headline(report, run.scope)}`,
    tally(report),
    t(report.provenance === "confirmed" ? "tutor.confirmed" : "tutor.browser"),
    run.scope === "all" ? undefined : t(`tutor.${run.scope}`),
    report.unchecked > 0 ? t("result.unchecked", { count: report.unchecked }) : undefined,
    failed && t("tutor.case", { name: failed.name }),
    text,
    failed?.message,
    line ? t("tutor.line", { line }) : undefined,
    ...report.hints,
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
