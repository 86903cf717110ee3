// Submissions that cannot go out stay in sight on every page, with what their deadlines mean for them.

import type { ComponentChildren, JSX } from "preact";
import { EnterCode, howToLaunchAgain } from "../dialogs/code.tsx";
import { Button } from "../parts/controls.tsx";
import { useWork } from "../parts/use-work.ts";
import { now } from "../state/clock.ts";
import { site } from "../state/context.ts";
import { beingJudged, holdup } from "../state/outbox.ts";
import { askAgain, ownerlessSubmissions } from "../state/ownerless.ts";
import { needsCode } from "../state/preferences.ts";
import type { Attempt } from "../state/records.ts";
import { problemAddress } from "../state/route.ts";
import { launch, student } from "../state/student.ts";
import { phaseAt, termsOf } from "../state/terms.ts";
import { t, timeInOwnZone } from "../words/index.ts";

/** A connection that has gone silent gives no error for minutes. */
const SLOW_MILLISECONDS = 10_000;

/** It has no countdown, which a screen reader would read out at every step. */
function warningFor(problem: string): string | undefined {
  const terms = termsOf(problem);
  const deadline = terms?.due ?? terms?.closes ?? null;
  if (!terms || deadline === null) return undefined;
  const phase = phaseAt(terms, now.value);
  if (phase === "onTime") return t("unsent.onTime", { time: timeInOwnZone(deadline) });
  if (terms.closes === null) return t("unsent.late");
  return t(phase === "late" ? "unsent.lateUntil" : "unsent.closed", { time: timeInOwnZone(terms.closes) });
}

function isSlow({ id, problem, at }: Attempt): boolean {
  return warningFor(problem) !== undefined && !beingJudged.has(id) && Date.now() - at > SLOW_MILLISECONDS;
}

/** What the student can do to get it there. */
function cures(isPressing: boolean): string[] {
  const needsSignIn = holdup.value === "code" || (needsCode.value && !student.value);
  const meanwhile = holdup.value !== "code" && isPressing && t(`unsent.${holdup.value ?? "unreachable"}`);
  return [needsSignIn && (launch.value ? howToLaunchAgain() : t("unsent.code")), meanwhile].filter(
    (cure) => cure !== false,
  );
}

interface WaitingProps {
  lead: string;
  attempts: Attempt[];
  advice?(isPressing: boolean): string[];
  children: ComponentChildren;
}

function Waiting({ lead, attempts, advice, children }: WaitingProps): JSX.Element {
  const problems = [...new Set(attempts.map(({ problem }) => site.currentId(problem)))];
  const byWarning = Map.groupBy(problems, warningFor);
  const isPressing = [...byWarning.keys()].some(Boolean);
  return (
    <div class={isPressing ? "notice unsent pressing" : "notice unsent"}>
      <p>
        {lead}
        {[...byWarning].map(([warning, ids]) => (
          <span key={warning}>
            {ids.map((id) => (
              <a key={id} href={problemAddress(id)}>
                {site.titleOf(id)}
              </a>
            ))}
            {warning && <strong class="unsent-warning">{warning}</strong>}
          </span>
        ))}
        {advice?.(isPressing).map((cure) => (
          <strong key={cure} class="unsent-warning">
            {cure}
          </strong>
        ))}
      </p>
      {children}
    </div>
  );
}

export function Unsent(): JSX.Element | null {
  const unsent = useWork((work) => work.undelivered())?.filter(({ delivery }) => !delivery?.id) ?? [];
  if (unsent.length === 0 || !(holdup.value || unsent.some(isSlow))) return null;
  return (
    <Waiting lead={t("notice.unsent", { count: unsent.length })} attempts={unsent} advice={cures}>
      {holdup.value === "code" && <EnterCode />}
    </Waiting>
  );
}

/** Those from before signing in, of which the student has not yet said whether they are theirs. */
export function Unclaimed(): JSX.Element | null {
  const unsent = useWork(ownerlessSubmissions) ?? [];
  if (unsent.length === 0 || !student.value?.wasAsked || student.value.hasDisowned) return null;
  return (
    <Waiting lead={t("ownerless.waiting", { count: unsent.length })} attempts={unsent}>
      <Button label={t("ownerless.review")} onClick={askAgain} />
    </Waiting>
  );
}
