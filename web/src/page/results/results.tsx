// The result of a run or a submission, as it arrives and when it is whole.

import { ListChecks, Lock, PencilLine, ShieldCheck, Square } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { GroupReport, Report } from "../../../generated/types.ts";
import { SubmitReminder } from "../assignment/submitting.tsx";
import { Bar, Button, Empty } from "../parts/controls.tsx";
import { SHORTCUTS } from "../parts/keys.ts";
import { Block, whole } from "../parts/text.tsx";
import { site } from "../state/context.ts";
import { isLate } from "../state/marks.ts";
import { isOtherVersion, versionOf } from "../state/records.ts";
import type { Run } from "../state/run.ts";
import { isSame } from "../state/source.ts";
import type { Workspace } from "../state/workspace.ts";
import { points, t } from "../words/index.ts";
import { Advice } from "./advice.tsx";
import { CaseList, SecretSummary } from "./cases.tsx";
import { DeliveryStatus } from "./delivery.tsx";
import { describeStage, hasAllPointsAndFails, headline, tally, toneOf, toneOfVerdict } from "./explain.ts";

interface Props {
  workspace: Workspace;
  run: Run;
  report: Report;
}

/** Stop is here, so that a tap that is early or late cannot land on it in place of Submit, or the other way round. */
function Working({ run: { stage, cases }, onStop }: { run: Run; onStop(): void }): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const [inside, panel] = [box.current, box.current?.closest<HTMLElement>("[role=tabpanel]")];
    return () => void (inside?.contains(document.activeElement) && panel?.focus());
  }, []);
  const share =
    stage?.kind === "downloading"
      ? stage.loaded / stage.total
      : stage?.kind === "running"
        ? cases.length / stage.cases
        : 1;
  return (
    <div class="progress" ref={box}>
      <div class="row">
        <p class="spacer">
          <span class="spinner" /> {describeStage(stage, cases.length)}
        </p>
        <Button look="danger" icon={Square} label={t("action.stop")} title={SHORTCUTS.stop} isOnce onClick={onStop} />
      </div>
      <Bar share={share} tone={share === 1 && stage?.kind !== "running" ? "waiting" : ""} />
    </div>
  );
}

function Heading({ run, report }: Props): JSX.Element {
  const isConfirmed = report.provenance === "confirmed" && report.verdict !== "SE";
  return (
    <div class="verdict">
      <h2 class={toneOf(report, run.scope)}>{headline(report, run.scope)}</h2>
      {report.score !== undefined && (
        <strong class="score">{t("result.score", { points: points(report.score, report.max_score) })}</strong>
      )}
      <span class="aside spacer">{report.verdict !== "SE" && tally(report)}</span>
      {isConfirmed && (
        <span class={report.verdict === "AC" ? "tag confirmed" : "tag"}>
          <ShieldCheck size={14} aria-hidden /> {t("provenance.confirmed")}
        </span>
      )}
    </div>
  );
}

/** Apart from the rest, which need not be drawn again at every key. */
function Staleness({ workspace, run }: Props): JSX.Element | null {
  const isCurrent = isSame(run.source, workspace.source.value) && run.language === workspace.language.value.id;
  return isCurrent ? null : (
    <p class="footnote">
      <PencilLine size={14} aria-hidden /> {t("result.stale")}
    </p>
  );
}

function Groups({ groups }: { groups: GroupReport[] }): JSX.Element {
  return (
    <ul class="groups" aria-label={t("result.groups")}>
      {groups.map(({ name, verdict, score, max_score }) => (
        <li key={name}>
          <span class="row">
            <span class="spacer">{name}</span>
            <strong>{points(score, max_score)}</strong>
          </span>
          <Bar share={score / (max_score ?? score)} tone={verdict === "AC" ? "good" : "warn"} />
          <span class={`aside ${verdict ? toneOfVerdict(verdict) : ""}`}>
            {t(verdict ? `verdict.${verdict}` : "result.notRun")}
          </span>
        </li>
      ))}
    </ul>
  );
}

function Details(props: Props & { isSubmitted: boolean }): JSX.Element {
  const { workspace, run, report } = props;
  const isPassed = report.verdict === "AC";
  const diagnostics = report.diagnostics && <Block label={t("result.compiler")} preview={whole(report.diagnostics)} />;
  return (
    <>
      <Staleness {...props} />
      {isOtherVersion(versionOf(report), workspace.version) && <p class="callout info">{t("result.otherVersion")}</p>}
      <Advice {...props} />
      {hasAllPointsAndFails(report) && <p class="footnote">{t("result.worthNothing")}</p>}
      {report.unchecked > 0 && report.cases.length > 0 && (
        <p class="footnote">
          <Lock size={14} aria-hidden /> {t("result.unchecked", { count: report.unchecked })}{" "}
          {isPassed && !props.isSubmitted && t(site.catalog.server ? "result.submitToCheck" : "result.notSolved")}
        </p>
      )}
      {isPassed && run.scope !== "all" && (
        <p class="footnote">{t(workspace.isJudgeable ? "result.judgeNext" : "rule.refereeWithheld")}</p>
      )}
      {report.secret && <SecretSummary secret={report.secret} />}
      {report.groups.length > 0 && <Groups groups={report.groups} />}
      {report.verdict === "CE" && report.cases.length === 0
        ? diagnostics
        : diagnostics && (
            <details class="warnings">
              <summary>{t("result.warnings")}</summary>
              {diagnostics}
            </details>
          )}
    </>
  );
}

export function Results({ workspace }: { workspace: Workspace }): JSX.Element {
  const [run, delivery, report] = [workspace.run.value, workspace.delivery.value, workspace.report.value];
  const top = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => top.current?.parentElement?.scrollTo(0, 0), [run?.state, run?.attempt]);
  return (
    <div
      class="stack results"
      ref={top}
      data-state={run?.state}
      data-verdict={report?.verdict}
      data-explaining={workspace.explainer.isBusy.value || undefined}
    >
      <div role="status" class="stack">
        {run?.state === "working" && <span class="unshown">{t("stage.started")}</span>}
        {run?.state === "stopped" && (
          <div class="verdict">
            <h2>{t("result.stopped")}</h2>
          </div>
        )}
        {run?.error !== undefined && <p class="callout info">{t("cause.system", { error: run.error })}</p>}
        {run && report && <Heading workspace={workspace} run={run} report={report} />}
        {run && report && !delivery && <SubmitReminder workspace={workspace} run={run} report={report} />}
        {delivery && run?.state !== "working" && (
          <DeliveryStatus
            delivery={delivery}
            problem={workspace.listing.id}
            onSubmitAgain={() => workspace.submit(run)}
          />
        )}
        {isLate(delivery?.id) && <p class="callout warn">{t("delivery.late")}</p>}
      </div>
      {!run && (
        <Empty icon={ListChecks} text={t("result.none")}>
          <kbd>{SHORTCUTS.run}</kbd>
        </Empty>
      )}
      {run?.state === "working" && <Working run={run} onStop={() => workspace.stop()} />}
      {run && report && (
        <Details workspace={workspace} run={run} report={report} isSubmitted={delivery !== undefined} />
      )}
      {run && (
        <CaseList
          workspace={workspace}
          cases={report?.cases ?? run.cases}
          skipped={report?.skipped.length ?? 0}
          limits={report?.limits ?? workspace.sheet.limits[run.language]}
        />
      )}
    </div>
  );
}
