// A problem as it is in one programming language.

import type { Language, Sample, Sheet } from "../../../generated/types.ts";
import type { Source } from "./source.ts";

export interface Exercise {
  /** What a new editor holds. */
  starter: Source;
  /** The name of a source that is one file. */
  main: string;
  readOnly: Record<string, string>;
  samples: Sample[];
  cases: number;
  withheldCases: number;
}

export function exerciseOf(sheet: Sheet, language: Language): Exercise {
  const own = sheet.exercises[language.id];
  const { samples, cases, withheld_cases: withheldCases } = own ?? sheet;
  const usual = (sheet.referee === "interactor" && language.interactive_starter) || language.starter;
  const files = Object.entries(own?.starter ?? {}) as [string, string][];
  const [main, lone] = (files.length === 1 && files[0]) || [language.main, usual];
  const starter = files.length > 1 ? Object.fromEntries(files) : lone;
  return { starter, main, readOnly: (own?.read_only ?? {}) as Record<string, string>, samples, cases, withheldCases };
}
