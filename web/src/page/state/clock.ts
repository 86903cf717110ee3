// The time by the server's clock, which decides what is late. A student's own may be hours off.

import { type Signal, signal } from "@preact/signals";
import { IN_BROWSER, remembered } from "./remembered.ts";

/** How many seconds the server's clock was last ahead of this device's. */
const lead = remembered(IN_BROWSER, "clock", 0);

/** In whole seconds since 1970, as deadlines are. */
export function serverTime(): number {
  return Math.floor(Date.now() / 1000 + lead.peek());
}

/** The same, for what is drawn. */
export const now: Signal<number> = signal(serverTime());

setInterval(() => (now.value = serverTime()), 1000);

/** The server has just answered with its time, to a request that was sent at `askedAt` by this device's clock. */
export function setClock(seconds: number, askedAt: number): void {
  const halfway = (askedAt + Date.now()) / 2 / 1000;
  lead.value = seconds - halfway;
  now.value = serverTime();
}
