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
    `^${file}:(?<line>\\d+):(?<column>\\d+): (?:${severity}|(?<instantiation>note)(?=: in instantiation of)): (?<message>.*)`,
    `^${file}:(?<line>\\d+): ${severity}: (?<message>.*)(?:\\n(?<code>.*)\\n(?<indent> *)\\^(?:\\n +symbol: +(?<symbol>.*))?)?`,
    `^ *File "${file}", line (?<line>\\d+).*\\n(?: .*\\n)*(?<message>\\w+Error.*)`,
    `^${file}:(?<line>\\d+)\\n(?:.*\\n){0,2}(?<message>\\w+Error.*)`,
  ];
  const found = styles.flatMap((style) => [...diagnostics.matchAll(new RegExp(style, "gm"))]);
  return found.map(({ groups = {}, index }) => {
    // A note gives the student's line, and the message before it says what is wrong inside the template.
    const said = (groups.instantiation && lastMessage(diagnostics.slice(0, index))) || groups;
    return {
      line: Number(groups.line),
      column: Number(groups.column) || columnOfCaret(groups),
      severity: said.severity === "warning" ? "warning" : "error",
      message: [said.message, groups.symbol].filter(Boolean).join(": "),
    };
  });
}

/** javac repeats the line, with a caret below it. For a member, that points at the dot before its name. */
function columnOfCaret({ code, indent }: Record<string, string>): number | undefined {
  if (code === undefined || indent === undefined) return undefined;
  const before = code.slice(0, indent.length + (code[indent.length] === "." ? 1 : 0));
  return new TextEncoder().encode(before).length + 1;
}

function lastMessage(diagnostics: string): Record<string, string> | undefined {
  return [...diagnostics.matchAll(/:\d+:\d+: (?:fatal )?(?<severity>error|warning): (?<message>.*)/g)].at(-1)?.groups;
}
