// Small choices that are remembered, and shared by the tabs of one site.

import type { Signal } from "@preact/signals";
import { IN_BROWSER, remembered } from "./remembered.ts";

function preference<T>(name: string, initial: T): Signal<T> {
  return remembered(IN_BROWSER, name, initial);
}

export type Theme = "auto" | "light" | "dark";

export const theme = preference<Theme>("theme", "auto");
export const chosenLocale = preference<string | null>("locale", null);
export const lastLanguage = preference<string | null>("language", null);
export const languageByProblem = preference<Record<string, string>>("language by problem", {});
export const fontSize = preference<number>("font size", 14);
/** The server has a roster. */
export const needsCode = preference<boolean>("needs code", false);
/** Per cent of the width for the statement, and of the height for the editor. */
export const statementShare = preference<number>("statement share", 42);
export const editorShare = preference<number>("editor share", 52);
export const diffLayout = preference<"beside" | "stacked">("diff layout", "beside");
export const diffUnit = preference<"words" | "lines">("diff unit", "words");
export const showsBlanks = preference<boolean>("blanks", false);
