// Marks as the server gave them: a problem's, an assignment's and the total.

import { MessageSquareText } from "lucide-preact";
import type { JSX } from "preact";
import type { ProblemMark as OwnMark, Section } from "../../../generated/types.ts";
import { Bar } from "../parts/controls.tsx";
import { catalog } from "../state/context.ts";
import { commentsOn, markOf, marks, sectionMarksOf } from "../state/marks.ts";
import type { Attempt } from "../state/records.ts";
import { hasCounted, submissionsLeft, termsOf } from "../state/terms.ts";
import { number, points, t, timeInOwnZone } from "../words/index.ts";

function describeMark(mark: number | null, outOf: number): string {
  return mark === null ? t("marks.worth", { count: outOf }) : t("result.score", { points: points(mark, outOf) });
}

function describeLateness({ penalty, after_close, override }: OwnMark): string {
  if (override || penalty === 0) return t("marks.late");
  return after_close ? t("marks.afterClose") : t("marks.penalty", { penalty: number(penalty) });
}

/** The server's name for whoever has its token would mean nothing to a student. */
export function nameOfStaff(name: string): string {
  return name === "Operator" ? t("marks.teacher") : name;
}

/** Nothing, for a problem outside every assignment of which staff have said nothing. */
export function ProblemMark({ problem, history }: { problem: string; history?: Attempt[] }): JSX.Element | null {
  const [terms, own, comments] = [termsOf(problem), markOf(problem), commentsOn(problem).length];
  const [override, left] = [own?.override, submissionsLeft(problem, history)];
  const outOf = terms || override ? (own?.out_of ?? terms?.points[problem]) : undefined;
  // A problem that was solved only in the browser has a tick too, but earns nothing.
  const isUnsubmitted = terms && own?.submissions === 0 && own.mark === null && !history?.some(hasCounted);
  if (outOf === undefined && comments === 0) return null;
  return (
    <span class="mark">
      {outOf !== undefined && <strong>{describeMark(own?.mark ?? null, outOf)}</strong>}{" "}
      {isUnsubmitted && <span>{t("marks.unsubmitted")}</span>}{" "}
      {own?.late && <span class="tag late">{describeLateness(own)}</span>}{" "}
      {left !== undefined && <span>{t("marks.left", { count: left })}</span>}{" "}
      {comments > 0 && (
        <span class="tag commented">
          <MessageSquareText size={13} aria-hidden /> {t("comments.count", { count: comments })}
        </span>
      )}{" "}
      {override && (
        <span class="override">
          {t("marks.override", { name: nameOfStaff(override.by), time: timeInOwnZone(override.at) })}{" "}
          <bdi>{override.reason}</bdi>
        </span>
      )}
    </span>
  );
}

/** An assignment's mark, or until there is one, what it is worth. */
export function describeSectionMark({ assignment, problems }: Section): string | undefined {
  if (!assignment) return undefined;
  const own = problems[0] && sectionMarksOf(problems[0].id);
  const worth = problems.reduce((sum, { id }) => sum + (assignment.points[id] ?? 0), 0);
  return describeMark(own?.mark ?? null, own?.out_of ?? worth);
}

export function Total(): JSX.Element | null {
  const hasAssignments = catalog.value.sections.some(({ assignment }) => assignment);
  if (!hasAssignments || !marks.value?.sections.length) return null;
  const { total, out_of } = marks.value;
  return (
    <>
      <span>{t("marks.total", { points: points(total, out_of) })}</span>
      <Bar share={total / out_of} />
    </>
  );
}
