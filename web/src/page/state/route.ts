// Addresses live in the fragment, so any static host serves every one of them.

import { type Signal, signal } from "@preact/signals";

export const LIST_ADDRESS = "#/";

function named(kind: "problem" | "section"): string | undefined {
  const prefix = `#/${kind}/`;
  const name = location.hash.startsWith(prefix) ? location.hash.slice(prefix.length) : undefined;
  try {
    return name && decodeURIComponent(name);
  } catch {
    return name;
  }
}

/** The id of the problem that is open, unless the list is. */
export const openProblem: Signal<string | undefined> = signal(named("problem"));
/** The title of the section at which the list is to be shown. */
export const openSection: Signal<string | undefined> = signal(named("section"));

addEventListener("hashchange", () => {
  openProblem.value = named("problem");
  openSection.value = named("section");
});

export function problemAddress(id: string): string {
  return `#/problem/${encodeURIComponent(id)}`;
}

export function sectionAddress(title: string): string {
  return `#/section/${encodeURIComponent(title)}`;
}

/** Goes there at once, and leaves the present address out of the browser's history. */
export function replaceAddress(address: string): void {
  history.replaceState(history.state, "", address);
  dispatchEvent(new HashChangeEvent("hashchange"));
}
