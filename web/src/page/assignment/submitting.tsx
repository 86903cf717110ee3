// What a submission will cost: a line beside the button, and a question before one that is late or the last.

import { Send } from "lucide-preact";
import type { JSX } from "preact";
import type { Report } from "../../../generated/types.ts";
import { Button, Dialog } from "../parts/controls.tsx";
import { cautionsFor } from "../state/cautions.ts";
import { now } from "../state/clock.ts";
import type { Run } from "../state/run.ts";
import { isSameProgram } from "../state/source.ts";
import { awaitsSubmission, phaseAt, SECONDS_A_DAY, submissionsLeft, termsOf } from "../state/terms.ts";
import type { Workspace } from "../state/workspace.ts";
import { t, timeLeft } from "../words/index.ts";
import { describePenalty } from "./dates.tsx";

export function SubmitNote({ workspace }: { workspace: Workspace }): JSX.Element | null {
  const terms = termsOf(workspace.listing.id);
  if (!terms) return null;
  const [phase, deadline] = [phaseAt(terms, now.value), terms.due ?? terms.closes];
  const left = phase === "closed" ? undefined : submissionsLeft(workspace.listing.id, workspace.history.value);
  const facts = [
    deadline !== null &&
      left !== 0 &&
      (phase === "onTime" ? t("note.due", { left: timeLeft(deadline - now.value) }) : t(`note.${phase}`)),
    left !== undefined && t("marks.left", { count: left }),
  ].filter(Boolean);
  const isPressing = (deadline ?? Infinity) - now.value < SECONDS_A_DAY || (left ?? Infinity) <= 1;
  return facts.length > 0 ? <p class={`aside submit-note ${isPressing ? "warn" : ""}`}>{facts.join(" · ")}</p> : null;
}

/** Beside a result that would earn points, but that the server has not been sent. */
export function SubmitReminder({
  workspace,
  run,
  report,
}: {
  workspace: Workspace;
  run: Run;
  report: Report;
}): JSX.Element | null {
  const [{ id }, history] = [workspace.listing, workspace.history.value];
  const terms = termsOf(id);
  const wouldEarn = run.scope === "all" && (report.verdict === "AC" || (report.score ?? 0) > 0);
  const isSent = history.some((one) => one.delivery && one.delivery.state !== "refused" && isSameProgram(one, run));
  const canSubmit = terms && phaseAt(terms, now.value) !== "closed" && submissionsLeft(id, history) !== 0;
  if (!wouldEarn || isSent || !canSubmit || !awaitsSubmission(id) || report.provenance === "confirmed") return null;
  return <p class="callout warn">{t("marks.submitToEarn")}</p>;
}

export function SubmitQuestion({ workspace }: { workspace: Workspace }): JSX.Element | null {
  const [program, { id }] = [workspace.unconfirmed.value, workspace.listing];
  if (!program) return null;
  const [cautions, terms] = [cautionsFor(id, program, workspace.history.value), termsOf(id)];
  const cancel = (): void => {
    workspace.unconfirmed.value = undefined;
  };
  return (
    <Dialog title={t("caution.title")} onClose={cancel} ignoresClickOutside>
      <div class="stack" aria-live="polite">
        {cautions.map((caution) => (
          <p key={caution} class="callout warn">
            {t(`caution.${caution}`)} {caution === "late" && terms && describePenalty(terms)}
          </p>
        ))}
        {cautions.length === 0 && <p class="callout good">{t("caution.none")}</p>}
      </div>
      <div class="row choices">
        <Button
          look="primary"
          icon={Send}
          label={t("caution.submit")}
          isOnce
          onClick={() => workspace.confirmSubmission()}
        />
        <Button label={t("caution.cancel")} isOnce onClick={cancel} />
      </div>
    </Dialog>
  );
}
