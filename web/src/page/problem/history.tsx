// Earlier attempts at a problem.

import { History as Clock, Download, Undo2 } from "lucide-preact";
import type { JSX } from "preact";
import { Button, Empty } from "../parts/controls.tsx";
import { headline, toneOf } from "../results/explain.ts";
import { say } from "../state/notices.ts";
import type { Attempt } from "../state/records.ts";
import type { Workspace } from "../state/workspace.ts";
import { locale, t } from "../words/index.ts";
import { saveSubmission } from "./code.tsx";

function Row({ attempt, workspace }: { attempt: Attempt; workspace: Workspace }): JSX.Element {
  const { delivery, at, source } = attempt;
  const report = delivery?.report ?? attempt.report;
  const language = workspace.languages.find(({ id }) => id === attempt.language);
  const where =
    delivery && !delivery.report
      ? t(`delivery.${delivery.state}`)
      : report && t(`provenance.${delivery ? "confirmed" : "browser"}`);
  const when = new Date(at).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" });
  const restore = async (): Promise<void> => {
    await workspace.replace(attempt.language, source);
    workspace.pane.value = "code";
    say(t("history.restored"));
  };
  return (
    <li>
      <button
        type="button"
        class="attempt"
        onClick={() => (report || delivery ? workspace.review(attempt) : language && restore())}
      >
        <strong class={report && toneOf(report, "all")}>
          {report ? headline(report, "all") : t(delivery ? "history.submission" : "history.draft")}
        </strong>
        <span class="aside">{[where, language?.name ?? attempt.language, when].filter(Boolean).join(" · ")}</span>
      </button>
      {language && <Button look="icon" icon={Undo2} label={t("history.restore")} onClick={restore} />}
      <Button look="icon" icon={Download} label={t("history.download")} onClick={() => saveSubmission(attempt)} />
    </li>
  );
}

export function History({ workspace }: { workspace: Workspace }): JSX.Element {
  const attempts = workspace.history.value.toReversed();
  if (attempts.length === 0) return <Empty icon={Clock} text={t("history.none")} />;
  return (
    <ul class="history">
      {attempts.map((attempt) => (
        <Row key={attempt.id} attempt={attempt} workspace={workspace} />
      ))}
    </ul>
  );
}
