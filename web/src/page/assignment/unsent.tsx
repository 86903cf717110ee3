// Submissions that cannot go out stay in sight on every page, with what their deadlines mean for them.

import type { JSX } from "preact";
import { EnterCode, howToLaunchAgain } from "../dialogs/code.tsx";
import { useWork } from "../parts/use-work.ts";
import { now } from "../state/clock.ts";
import { site } from "../state/context.ts";
import { beingJudged, holdup } from "../state/outbox.ts";
import type { Attempt } from "../state/records.ts";
import { problemAddress } from "../state/route.ts";
import { launch } from "../state/student.ts";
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

export function Unsent(): JSX.Element | null {
  const unsent = useWork((work) => work.undelivered())?.filter(({ delivery }) => !delivery?.id) ?? [];
  if (unsent.length === 0 || !(holdup.value || unsent.some(isSlow))) return null;
  const problems = [...new Set(unsent.map(({ problem }) => site.currentId(problem)))];
  const byWarning = Map.groupBy(problems, warningFor);
  const isPressing = [...byWarning.keys()].some(Boolean);
  return (
    <div class={isPressing ? "notice unsent pressing" : "notice unsent"}>
      <p>
        {t("notice.unsent", { count: unsent.length })}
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
        {holdup.value === "code" && launch.value && <strong class="unsent-warning">{howToLaunchAgain()}</strong>}
      </p>
      {holdup.value === "code" && <EnterCode />}
    </div>
  );
}
