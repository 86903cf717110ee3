// Where a submission is on its way to being confirmed.

import { CloudOff, Download, Send } from "lucide-preact";
import type { JSX } from "preact";
import { EnterCode } from "../dialogs/code.tsx";
import { Bar, Button } from "../parts/controls.tsx";
import { saveReceipt } from "../parts/files.ts";
import { holdup, termThatRefused } from "../state/outbox.ts";
import type { Delivery } from "../state/records.ts";
import { isInFrameWithoutStorage, launch } from "../state/student.ts";
import { t } from "../words/index.ts";

interface Props {
  delivery: Delivery;
  problem: string;
  onSubmitAgain(): void;
}

function Refusal({ delivery, onSubmitAgain }: Props): JSX.Element {
  const term = termThatRefused(delivery);
  if (!term) return <p class="callout bad">{t("delivery.refusedBecause", { error: delivery.error ?? "413" })}</p>;
  return (
    <div class="callout bad">
      <p class="spacer">
        {t("delivery.refusedBecause", { error: t(`refusal.${term}`) })}{" "}
        {t(term === "no_problem" ? "refusal.keptOpen" : "refusal.kept")}
      </p>
      <Button icon={Send} label={t("refusal.again")} isOnce onClick={onSubmitAgain} />
    </div>
  );
}

export function DeliveryStatus(props: Props): JSX.Element | null {
  const { delivery, problem } = props;
  const { state, progress, agreement, receipt } = delivery;
  if (state === "refused") return <Refusal {...props} />;
  if (state === "done") {
    if (!receipt) return null;
    return (
      <div class="footnote">
        <p class="spacer">
          {(delivery.timesJudged ?? 0) > 1 && `${t("delivery.rejudged")} `}
          {t(`agreement.${agreement?.kind ?? "none"}`)}{" "}
          {agreement && "difference" in agreement && <span lang="en">({agreement.difference})</span>}
        </p>
        <Button
          look="quiet"
          icon={Download}
          label={t("delivery.receipt")}
          onClick={() => saveReceipt(problem, receipt)}
        />
      </div>
    );
  }
  if (holdup.value === "code") {
    const cure = isInFrameWithoutStorage() ? "launch.copyFirst" : "delivery.needsLaunch";
    return (
      <div class="callout warn">
        <p class="spacer">{t(launch.value ? cure : "delivery.needsCode")}</p>
        <EnterCode />
      </div>
    );
  }
  if (holdup.value) {
    const whenSent = holdup.value === "busy" ? "delivery.busy" : "delivery.outOfTouch";
    return (
      <p class="callout warn">
        <CloudOff size={16} aria-hidden />{" "}
        <span class="spacer">{t(state === "waiting" ? "delivery.offline" : whenSent)}</span>
      </p>
    );
  }
  return (
    <div class="progress callout info">
      <p>
        <span class="spinner" /> {progress ? t("delivery.progress", progress) : t(`delivery.${state}`)}
      </p>
      <Bar share={progress ? progress.done / progress.total : 1} tone={progress ? "" : "waiting"} />
    </div>
  );
}
