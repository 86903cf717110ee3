// Files and the clipboard.

import { say } from "../state/notices.ts";
import { submissionOf } from "../state/outbox.ts";
import type { Attempt } from "../state/records.ts";
import { t } from "../words/index.ts";

export function saveFile(name: string, contents: string): void {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function saveSubmission(attempt: Omit<Attempt, "id" | "at">): void {
  saveFile(`${attempt.problem}.submission.json`, `${JSON.stringify(submissionOf(attempt), null, 2)}\n`);
}

export function saveReceipt(problem: string, receipt: object): void {
  saveFile(`${problem}.receipt.json`, JSON.stringify(receipt));
}

export function pickFile(onPicked: (file: File, ...more: File[]) => void, multiple: boolean = false): void {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple });
  input.onchange = (): void => {
    const [first, ...more] = input.files ?? [];
    if (first) onPicked(first, ...more);
  };
  input.click();
}

export async function copy(text: string): Promise<void> {
  // Unlike `navigator.clipboard`, this also works on a classroom's plain HTTP.
  const fill = (event: ClipboardEvent): void => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("copy", fill, true);
  const isCopied = document.execCommand("copy");
  removeEventListener("copy", fill, true);
  try {
    if (!isCopied) await navigator.clipboard.writeText(text);
    say(t("copied"));
  } catch {
    say(t("copyRefused"));
  }
}
