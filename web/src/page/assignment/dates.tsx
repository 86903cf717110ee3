// An assignment's dates and rules, and when the next one opens.

import { CalendarClock } from "lucide-preact";
import type { JSX } from "preact";
import type { Terms } from "../../../generated/types.ts";
import { now } from "../state/clock.ts";
import { catalog, site } from "../state/context.ts";
import { linkOpens } from "../state/launch.ts";
import { sectionMarksOf } from "../state/marks.ts";
import { phaseAt, SECONDS_A_DAY, termsOf } from "../state/terms.ts";
import { number, t, timeInOwnZone, timeLeft } from "../words/index.ts";

export function describePenalty({ due, late_penalty, late_penalty_per_day }: Terms): string | undefined {
  const values = { once: number(late_penalty), daily: number(late_penalty_per_day) };
  if (due === null) return undefined;
  if (late_penalty_per_day > 0) return t(late_penalty > 0 ? "terms.penaltyBoth" : "terms.penaltyDaily", values);
  return late_penalty > 0 ? t("terms.penaltyOnce", values) : undefined;
}

function Deadline({ kind, at, isNext }: { kind: "due" | "closes"; at: number; isNext: boolean }): JSX.Element {
  const [time, left] = [timeInOwnZone(at), at - now.value];
  if (left < 0) return <li>{t(`terms.${kind}Past`, { time })}</li>;
  if (!isNext) return <li>{t(`terms.${kind}`, { time })}</li>;
  return (
    <li>
      <strong class={left < SECONDS_A_DAY ? "warn" : undefined}>
        {t(`terms.${kind}`, { time })} ({timeLeft(left)})
      </strong>
    </li>
  );
}

/** Those of the assignment that has this problem. Without a server, nothing would enforce the rules. */
export function Dates({ problem }: { problem: string }): JSX.Element | null {
  const terms = termsOf(problem);
  if (!terms) return null;
  const { due, closes, max_submissions: most } = terms;
  const phase = phaseAt(terms, now.value);
  const rules = [
    phase !== "closed" && describePenalty(terms),
    phase !== "closed" && most !== null && t("terms.limit", { count: most }),
    sectionMarksOf(problem)?.is_extended && t("terms.extended"),
  ].filter((rule) => rule && site.catalog.server);
  if ((due ?? closes) === null && rules.length === 0) return null;
  return (
    <ul class="dates">
      {due !== null && <Deadline kind="due" at={due} isNext />}
      {closes !== null && <Deadline kind="closes" at={closes} isNext={due === null || phase === "late"} />}
      {rules.map((rule) => (
        <li key={rule}>{rule}</li>
      ))}
    </ul>
  );
}

export function NextOpening(): JSX.Element | null {
  const [next, linked] = [catalog.value.next_opening, linkOpens.value];
  if (next === null) return null;
  const isForLink = linked !== null && linked >= next;
  const at = isForLink ? linked : next;
  const [time, left] = [timeInOwnZone(at), at - now.value];
  return (
    <p class="callout info opening">
      <CalendarClock size={18} class="info" aria-hidden />
      <span class="spacer">
        {left > 0
          ? t(isForLink ? "opening.linked" : "opening.next", { time, left: timeLeft(left) })
          : t("opening.overdue", { time })}
      </span>
    </p>
  );
}
