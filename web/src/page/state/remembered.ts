// A small value that outlasts a reload: in the browser, where all tabs share it, or in this tab only.

import { type Signal, signal } from "@preact/signals";
import { ROOT } from "../../site/root.ts";

interface Place {
  read(key: string): string | null | undefined;
  write(key: string, text: string): void;
}

export const IN_BROWSER: Place = {
  read: (key) => localStorage.getItem(key),
  write: (key, text) => localStorage.setItem(key, text),
};

export const IN_TAB: Place = {
  read: (key) => sessionStorage.getItem(key),
  write: (key, text) => sessionStorage.setItem(key, text),
};

/** For a frame that is refused all storage. It holds only for the current address. */
export const IN_HISTORY: Place = {
  read: (key) => history.state?.[key],
  write: (key, text) => history.replaceState({ ...history.state, [key]: text }, ""),
};

export function isRefused(place: Place): boolean {
  try {
    place.read("");
    return false;
  } catch {
    return true;
  }
}

export function remembered<T>(place: Place, name: string, initial: T): Signal<T> {
  const key = `wasmjudge 1 ${ROOT.pathname} ${name}`;
  const read = (): T => {
    try {
      return JSON.parse(place.read(key) ?? "");
    } catch {
      return initial;
    }
  };
  const write = (value: T): void => {
    try {
      if (JSON.stringify(value) !== JSON.stringify(read())) place.write(key, JSON.stringify(value));
    } catch {
      // The value then lasts as long as the page. Refused storage is announced where work is saved.
    }
  };
  const kept = signal(read());
  kept.subscribe(write);
  addEventListener("storage", (event) => {
    if (event.key === key) kept.value = read();
  });
  if (place === IN_HISTORY) addEventListener("hashchange", () => write(kept.peek()));
  return kept;
}
