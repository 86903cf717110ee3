// Finds the places that a compiler's messages speak of.

export interface Mark {
  line: number;
  /** From 1, in bytes of UTF-8, as clang counts. */
  column?: number;
  severity: "error" | "warning";
  message: string;
}

/** The marks in the file of this name. Messages about other files have none. */
export function marksIn(diagnostics: string, name: string): Mark[] {
  const file = `(?:\\./|/)?${name.replace(/[.*+?^${}()|[\]\\]/g, "\\$&")}`;
  const severity = "(?:fatal )?(?<severity>error|warning)";
  const styles = [
    `^${file}:(?<line>\\d+):(?<column>\\d+): (?:${severity}|note(?=: in instantiation of)): (?<message>.*)`,
    `^ *File "${file}", line (?<line>\\d+).*\\n(?: .*\\n)*(?<message>\\w+Error.*)`,
    `^${file}:(?<line>\\d+)\\n(?:.*\\n){0,2}(?<message>\\w+Error.*)`,
  ];
  const found = styles.flatMap((style) => [...diagnostics.matchAll(new RegExp(style, "gm"))]);
  return found.map(({ groups = {} }) => ({
    line: Number(groups.line),
    column: Number(groups.column) || undefined,
    severity: groups.severity === "warning" ? "warning" : "error",
    message: groups.message ?? "",
  }));
}
