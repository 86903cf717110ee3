// What a student must know before a submission goes.

import { now } from "./clock.ts";
import { needsCode } from "./preferences.ts";
import type { Attempt, Draft } from "./records.ts";
import { isSameProgram } from "./source.ts";
import { student } from "./student.ts";
import { hasCounted, leftOf, phaseAt, termsOf } from "./terms.ts";

export type Caution = "closed" | "noneLeft" | "late" | "last" | "repeated";

export function cautionsFor(
  problem: string,
  program: Pick<Draft, "language" | "source">,
  history: Attempt[],
): Caution[] {
  const terms = termsOf(problem);
  if (!terms) return [];
  // A server with no roster cannot tell one visitor from another, and so keeps no limit.
  const most = student.value || needsCode.value ? terms.max_submissions : null;
  const [phase, left] = [phaseAt(terms, now.value), most === null ? Infinity : leftOf(most, problem, history)];
  if (phase === "closed") return ["closed"];
  if (left === 0) return ["noneLeft"];
  const cautions: Caution[] = [];
  if (phase === "late") cautions.push("late");
  if (left === 1) cautions.push("last");
  const isRepeated = history.some((one) => hasCounted(one) && isSameProgram(one, program));
  if (isRepeated && most !== null) cautions.push("repeated");
  return cautions;
}
