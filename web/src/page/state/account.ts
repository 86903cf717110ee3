// Signing in with a personal code.

import { site } from "./context.ts";
import { forgetMarks } from "./marks.ts";
import { dismiss } from "./notices.ts";
import { needsCode } from "./preferences.ts";
import { request } from "./server.ts";
import { setStudent, student } from "./student.ts";

/** Asks the server whose code this is, and goes on as that student. */
export async function signIn(typed: string): Promise<"done" | "wrong" | "unreachable" | "failed"> {
  // Input methods give full-width letters, which a header cannot carry.
  const code = typed.normalize("NFKC").replace(/[^0-9a-z]/gi, "");
  const response = await request("session", code).catch(() => undefined);
  if (!response) return "unreachable";
  if (response.status === 401) return "wrong";
  const session = response.ok ? await response.json().catch(() => undefined) : undefined;
  if (!session?.student) return session ? "wrong" : "failed";
  needsCode.value = true;
  dismiss("code");
  setStudent({ code, id: String(session.student.id), name: session.student.name });
  return "done";
}

/** The student's work stays in storage, out of the page's sight until they sign in again. */
export function signOut(): void {
  setStudent(null);
  forgetMarks();
  dismiss("code", "rejected");
}

/** Learns whether the server has a roster, so that the page can offer to sign in before any work is made. */
export async function learnIfCodeIsNeeded(): Promise<void> {
  if (!site.catalog.server || student.peek()) return;
  const response = await request("session", undefined);
  if (response.ok) needsCode.value = Boolean((await response.json()).needs_code);
}
