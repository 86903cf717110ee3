// Who is signed in. A personal code holds for every tab. A launch from a course platform holds for
// one tab, and there it hides whoever has given a code.

import { computed, type ReadonlySignal, type Signal } from "@preact/signals";
import { IN_BROWSER, IN_HISTORY, IN_TAB, isRefused, remembered } from "./remembered.ts";

export interface Student {
  /** A personal code, or a launch's token. */
  code: string;
  id: string;
  name: string;
  /** They were asked which of the work with no owner is theirs, and have answered or closed the question. */
  wasAsked?: boolean;
  /** They have said that what is left of it is not. */
  hasDisowned?: boolean;
}

export interface Launch {
  /** Nobody, if the launch has failed or the student has signed out. */
  student: Student | null;
  /** It is kept until the server has answered for it. */
  ticket?: string;
}

const withCode = remembered<Student | null>(IN_BROWSER, "student", null);

export const launch: Signal<Launch | null> = remembered<Launch | null>(
  isRefused(IN_TAB) ? IN_HISTORY : IN_TAB,
  "launch",
  null,
);

export const student: ReadonlySignal<Student | null> = computed(() =>
  launch.value ? launch.value.student : withCode.value,
);

/** A browser that blocks third-party cookies may refuse all storage to a frame, and still give it to a tab. */
export function isInFrameWithoutStorage(): boolean {
  return launch.value !== null && parent !== window && isRefused(IN_TAB);
}

export function setStudent(next: Student | null): void {
  if (launch.peek()) launch.value = { student: next };
  else withCode.value = next;
}
