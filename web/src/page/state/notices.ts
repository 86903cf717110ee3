// What the page tells the student apart from results: lasting notices, and passing remarks.

import { type Signal, signal } from "@preact/signals";
import type { Failure } from "../../library/protocol.ts";

export type Notice =
  | Failure
  | "unsaved"
  | "cleared"
  | "updated"
  | "stuck"
  | "rebuild"
  | "code"
  | "rejected"
  | "launchExpired"
  | "launchLeft"
  | "launchUnreachable";

/** Each notice that stands, with any detail. */
export const notices: Signal<Map<Notice, string | undefined>> = signal(new Map());
export const remark: Signal<string> = signal("");

const REMARK_MILLISECONDS = 4000;
let remarkTimer: number | undefined;

export function raise(notice: Notice, detail?: string): void {
  notices.value = new Map(notices.peek()).set(notice, detail);
}

export function dismiss(...dismissed: Notice[]): void {
  const rest = [...notices.peek()].filter(([notice]) => !dismissed.includes(notice));
  if (rest.length < notices.peek().size) notices.value = new Map(rest);
}

export function say(text: string): void {
  remark.value = text;
  clearTimeout(remarkTimer);
  remarkTimer = setTimeout(() => {
    remark.value = "";
  }, REMARK_MILLISECONDS);
}
