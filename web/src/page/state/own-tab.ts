// Takes a launched student from a frame that may store nothing to a tab that may. The token and the
// work go in a message between the two windows, so they are never in an address.

import { ROOT } from "../../site/root.ts";
import { merge } from "./merge.ts";
import { raise } from "./notices.ts";
import { replaceAddress } from "./route.ts";
import { launch, type Student, student } from "./student.ts";
import { currentWork, type Entries } from "./work.ts";

const ARRIVAL = "#/from-frame";
const READY = "wasmjudge:ready";
const PATIENCE_MILLISECONDS = 20_000;

interface Belongings {
  student: Student | null;
  entries: Entries;
  address: string;
}

function messageFrom<T>(other: Window, signal?: AbortSignal): Promise<T | undefined> {
  return new Promise((resolve) => {
    const hear = (event: MessageEvent<T>): void => {
      if (event.source !== other || event.origin !== location.origin) return;
      removeEventListener("message", hear);
      resolve(event.data);
    };
    addEventListener("message", hear, { signal });
    signal?.addEventListener("abort", () => resolve(undefined));
  });
}

/** False if the browser, or the page around the frame, allows no new tab. */
export function openOwnTab(): boolean {
  const tab = open(new URL(location.search + ARRIVAL, ROOT));
  if (tab) void handOver(tab);
  return tab !== null;
}

async function handOver(tab: Window): Promise<void> {
  const [leaving, work] = [student.peek(), currentWork.peek()];
  await messageFrom(tab);
  const belongings: Belongings = { student: leaving, entries: await work.entries(), address: location.hash };
  tab.postMessage(belongings, location.origin);
}

async function askFrame(frame: Window): Promise<Belongings | undefined> {
  frame.postMessage(READY, location.origin);
  return messageFrom<Belongings>(frame, AbortSignal.timeout(PATIENCE_MILLISECONDS));
}

/** Does nothing, unless a frame has just opened this tab. */
export async function arriveFromFrame(): Promise<void> {
  if (location.hash !== ARRIVAL) return;
  const belongings = window.opener ? await askFrame(window.opener) : undefined;
  window.opener = null;
  replaceAddress(belongings?.address || "#/");
  launch.value = { student: belongings?.student ?? null };
  if (belongings) await merge(currentWork.peek(), belongings.entries);
  else raise("launchExpired");
}
