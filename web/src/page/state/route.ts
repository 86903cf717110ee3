// Addresses live in the fragment, so any static host serves every one of them.

import { type Signal, signal } from "@preact/signals";

function current(): string | undefined {
  const id = location.hash.match(/^#\/problem\/(.*)/)?.[1];
  try {
    return id && decodeURIComponent(id);
  } catch {
    return id;
  }
}

/** The id of the problem that is open, unless the list is. */
export const openProblem: Signal<string | undefined> = signal(current());

addEventListener("hashchange", () => {
  openProblem.value = current();
});

export function problemAddress(id: string): string {
  return `#/problem/${encodeURIComponent(id)}`;
}
