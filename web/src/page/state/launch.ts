// Arriving from a course platform, with a ticket that the server exchanges for a token.

import { type Signal, signal } from "@preact/signals";
import { forgetMarks } from "./marks.ts";
import { dismiss, raise } from "./notices.ts";
import { LIST_ADDRESS, problemAddress, replaceAddress, sectionAddress } from "./route.ts";
import { request } from "./server.ts";
import { launch } from "./student.ts";

const PAUSES_BEFORE_RETRY = [500, 2000];
const PROOF_PREFIX = "wasmjudge:launch:";

interface Admission {
  token: string;
  student: { id: string; name: string };
  problem: string | null;
  section: string | null;
  opens: number | null;
}

/** When the linked problem or section opens, if it was not open at the launch. */
export const linkOpens: Signal<number | null> = signal(null);

/** Moves a ticket out of the address. Whoever was signed in is gone from then on, even if the ticket is refused. */
export function takeTicket(): boolean {
  const ticket = location.hash.match(/^#\/launch\/(.*)/)?.[1];
  if (ticket === undefined) return false;
  replaceAddress(LIST_ADDRESS);
  launch.value = { student: null, ticket };
  forgetMarks();
  dismiss("launchLeft");
  return true;
}

function endLaunch(): void {
  const { student, ticket } = launch.peek() ?? {};
  if (!student && ticket === undefined) return;
  launch.value = { student: null };
  forgetMarks();
  raise("launchLeft");
}

/**
 * A launch outlasts only a reload. The platform does not say when its user logs out, so whoever comes back to this page
 * in another way may be the next person at the machine. The student's work stays, for their next launch.
 */
export function endLaunchOnReturn(): void {
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (arrival?.type !== "reload") endLaunch();
  addEventListener("pageshow", ({ persisted }) => persisted && endLaunch());
}

/** The launch's own pages leave this in the browser, so that an address that is passed on signs nobody in. */
function proofOf(ticket: string): string | null {
  try {
    return JSON.parse(localStorage.getItem(PROOF_PREFIX + ticket) ?? "").secret;
  } catch {
    return null;
  }
}

async function present(ticket: string): Promise<Admission | "refused" | "unreachable"> {
  const body = JSON.stringify({ ticket, proof: proofOf(ticket) });
  const init = { method: "POST", headers: { "Content-Type": "application/json" }, body };
  for (const pause of [0, ...PAUSES_BEFORE_RETRY]) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    const response = await request("launch", undefined, init).catch(() => undefined);
    const answer = await response?.json().catch(() => undefined);
    if (answer?.token) return answer;
    if (response && response.status < 500 && response.status !== 429) return "refused";
  }
  return "unreachable";
}

function addressOf({ problem, section }: Admission): string {
  if (problem !== null) return problemAddress(problem);
  return section === null ? LIST_ADDRESS : sectionAddress(section);
}

/** Signs in the student whose ticket this tab holds, if it holds one, and goes to what was linked. */
export async function redeemTicket(): Promise<void> {
  const ticket = launch.peek()?.ticket;
  if (ticket === undefined) return;
  const answer = await present(ticket);
  if (launch.peek()?.ticket !== ticket) return;
  dismiss("code", "rejected", "launchExpired", "launchUnreachable");
  if (answer === "unreachable") return raise("launchUnreachable");
  if (proofOf(ticket) !== null) localStorage.removeItem(PROOF_PREFIX + ticket);
  if (answer === "refused") {
    launch.value = { student: null };
    return raise("launchExpired");
  }
  launch.value = { student: { code: answer.token, id: String(answer.student.id), name: answer.student.name } };
  linkOpens.value = answer.opens;
  replaceAddress(addressOf(answer));
}
