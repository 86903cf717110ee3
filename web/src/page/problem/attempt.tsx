// An entry of the history, in a line or with its code.

import { Download } from "lucide-preact";
import type { JSX } from "preact";
import { Button } from "../parts/controls.tsx";
import { saveReceipt, saveSubmission } from "../parts/files.ts";
import { Block, whole } from "../parts/text.tsx";
import { headline, toneOf } from "../results/explain.ts";
import { site } from "../state/context.ts";
import { isLate } from "../state/marks.ts";
import { type Attempt, isOtherVersion } from "../state/records.ts";
import { filesOf } from "../state/source.ts";
import { dateAndTime, points, t } from "../words/index.ts";

interface Props {
  attempt: Attempt;
  /** The problem's fingerprint now. */
  version: string | null;
  /** It is the latest text in its language, and no earlier one. */
  isDraft?: boolean;
}

export function AttemptSummary({ attempt, version, isDraft }: Props): JSX.Element {
  const { delivery, at } = attempt;
  const report = delivery?.report ?? attempt.report;
  const provenance = report && t(report.provenance === "confirmed" ? "provenance.confirmed" : "provenance.browser");
  const facts = [
    report?.score !== undefined && t("result.score", { points: points(report.score, report.max_score) }),
    delivery && !delivery.report ? t(`delivery.${delivery.state}`) : provenance,
    isOtherVersion(attempt.version, version) && t("history.otherVersion"),
    site.languages.find(({ id }) => id === attempt.language)?.name ?? attempt.language,
    dateAndTime(at),
  ];
  const kind = delivery ? "history.submission" : isDraft ? "history.latestDraft" : "history.draft";
  return (
    <>
      <strong class={report && toneOf(report, "all")}>{report ? headline(report, "all") : t(kind)}</strong>
      <span class="aside">
        {isLate(delivery?.id) && <span class="tag late">{t("marks.late")}</span>} {facts.filter(Boolean).join(" · ")}
      </span>
    </>
  );
}

/** For work that the editor cannot take, since the site no longer has its language or its problem. */
export function KeptAttempt(props: Props): JSX.Element {
  const { attempt } = props;
  const receipt = attempt.delivery?.receipt;
  return (
    <li>
      <details class="kept">
        <summary class="attempt">
          <AttemptSummary {...props} />
        </summary>
        {Object.entries(filesOf(attempt.source, t("pane.code"))).map(([name, text]) => (
          <Block key={name} label={name} preview={whole(text)} />
        ))}
        {receipt && (
          <Button
            look="quiet"
            icon={Download}
            label={t("delivery.receipt")}
            onClick={() => saveReceipt(attempt.problem, receipt)}
          />
        )}
      </details>
      <Button look="icon" icon={Download} label={t("history.download")} onClick={() => saveSubmission(attempt)} />
    </li>
  );
}
