// What a student has written in one language: one file, or several by name.

import type { Line } from "../../../generated/types.ts";

/** A text is the file's own, or base64 for a module. */
export type Source = string | Record<string, string>;

export function isSame(one: Source | undefined, other: Source | undefined): boolean {
  return one === other || (typeof one === "object" && JSON.stringify(one) === JSON.stringify(other));
}

interface Program {
  language: string;
  source: Source;
}

export function isSameProgram(one: Program, other: Program): boolean {
  return one.language === other.language && isSame(one.source, other.source);
}

export function isBlank(source: Source): boolean {
  return typeof source === "string" && !source.trim();
}

/** Its files, of which a lone one is called `main`. */
export function filesOf(source: Source, main: string): Record<string, string> {
  return typeof source === "string" ? { [main]: source } : source;
}

/** The text of a line, without its indentation. */
export function lineOf(files: Record<string, string>, { file, line }: Line): string {
  return files[file]?.split("\n")[line - 1]?.trim() ?? "";
}

export function withFile(source: Source, name: string, text: string): Source {
  return typeof source === "string" ? text : { ...source, [name]: text };
}

/** As a submission and the judge take it. */
export function asFields(source: Source): { source: string } | { files: Record<string, string> } {
  return typeof source === "string" ? { source } : { files: source };
}
