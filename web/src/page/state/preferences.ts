// Small choices that are remembered, and shared by the tabs of one site.

import { type Signal, signal } from "@preact/signals";
import { ROOT } from "../../site/root.ts";

function preference<T>(name: string, initial: T): Signal<T> {
  const key = `wasmjudge 1 ${ROOT.pathname} ${name}`;
  const read = (): T => {
    try {
      return JSON.parse(localStorage.getItem(key) ?? "");
    } catch {
      return initial;
    }
  };
  const chosen = signal(read());
  chosen.subscribe((value) => {
    try {
      if (JSON.stringify(value) !== JSON.stringify(read())) localStorage.setItem(key, JSON.stringify(value));
    } catch {
      // The choice then lasts as long as the page. Refused storage is announced where work is saved.
    }
  });
  addEventListener("storage", (event) => {
    if (event.key === key) chosen.value = read();
  });
  return chosen;
}

export type Theme = "auto" | "light" | "dark";

export interface Student {
  code: string;
  id: string;
  name: string;
  /** They have said which of the work with no owner is theirs. */
  wasAsked?: boolean;
}

export const theme = preference<Theme>("theme", "auto");
export const chosenLocale = preference<string | null>("locale", null);
export const lastLanguage = preference<string | null>("language", null);
export const languageByProblem = preference<Record<string, string>>("language by problem", {});
export const fontSize = preference<number>("font size", 14);
export const student = preference<Student | null>("student", null);
/** The server has a roster. */
export const needsCode = preference<boolean>("needs code", false);
/** Per cent of the width for the statement, and of the height for the editor. */
export const statementShare = preference<number>("statement share", 42);
export const editorShare = preference<number>("editor share", 52);
export const diffLayout = preference<"beside" | "stacked">("diff layout", "beside");
export const diffUnit = preference<"words" | "lines">("diff unit", "words");
export const showsBlanks = preference<boolean>("blanks", false);
