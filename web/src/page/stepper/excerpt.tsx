// The code around the stepper's line, for screens that have no room for the editor beside it.

import type { JSX } from "preact";
import type { Line } from "../../../generated/types.ts";
import { Visible } from "../parts/text.tsx";
import type { Workspace } from "../state/workspace.ts";
import { t } from "../words/index.ts";

const LINES_EACH_SIDE = 2;

export function Excerpt({ workspace, at: { file, line } }: { workspace: Workspace; at: Line }): JSX.Element {
  const all = (workspace.files.value[file] ?? "").trimEnd().split("\n");
  // It keeps its height at either end of the file, so that nothing moves under a finger.
  const first = Math.max(Math.min(line - LINES_EACH_SIDE, all.length - 2 * LINES_EACH_SIDE), 1);
  const breakpoints = workspace.breakpoints.in(file);
  return (
    <ul class="excerpt" aria-label={t("pane.code")}>
      {all.slice(first - 1, first + 2 * LINES_EACH_SIDE).map((text, index) => (
        <li key={first + index} aria-current={first + index === line ? "step" : undefined}>
          <button
            type="button"
            aria-label={t("stepper.breakpointAt", { line: first + index })}
            aria-pressed={breakpoints.includes(first + index)}
            onClick={() => workspace.breakpoints.toggle({ file, line: first + index })}
          >
            {first + index}
          </button>
          <code>
            <Visible text={text} />
          </code>
        </li>
      ))}
    </ul>
  );
}
