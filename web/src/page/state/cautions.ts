// What a student must know before a submission goes.

import { now } from "./clock.ts";
import type { Attempt, Draft } from "./records.ts";
import { isSameProgram } from "./source.ts";
import { hasCounted, phaseAt, submissionsLeft, termsOf } from "./terms.ts";

export type Caution = "closed" | "noneLeft" | "late" | "last" | "repeated";

export function cautionsFor(
  problem: string,
  program: Pick<Draft, "language" | "source">,
  history: Attempt[],
): Caution[] {
  const terms = termsOf(problem);
  if (!terms) return [];
  const [phase, left] = [phaseAt(terms, now.value), submissionsLeft(problem, history)];
  if (phase === "closed") return ["closed"];
  if (left === 0) return ["noneLeft"];
  const cautions: Caution[] = [];
  if (phase === "late") cautions.push("late");
  if (left === 1) cautions.push("last");
  const isRepeated = history.some((one) => hasCounted(one) && isSameProgram(one, program));
  if (isRepeated && terms.max_submissions !== null) cautions.push("repeated");
  return cautions;
}
