// A call stack, of which one call is chosen.

import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Frame, Line } from "../../../generated/types.ts";
import { t } from "../words/index.ts";

export function nameOfCall(frame: Frame): string {
  return frame.function || t("calls.topLevel");
}

/** The file is named only if there is a choice of them. */
export function nameOfLine({ file, line }: Line, files: Record<string, string>): string {
  return Object.keys(files).length > 1 ? t("result.lineIn", { file, line }) : t("result.goToLine", { line });
}

interface Props {
  frames: Frame[];
  depth: number;
  files: Record<string, string>;
  chosen: Signal<number>;
}

export function Calls({ frames, depth, files, chosen }: Props): JSX.Element {
  return (
    <ul class="calls" aria-label={t("calls.title")}>
      {frames.map((frame, index) => (
        <li key={index}>
          <button type="button" aria-pressed={index === chosen.value} onClick={() => (chosen.value = index)}>
            <code>{nameOfCall(frame)}</code> <span class="aside">{nameOfLine(frame, files)}</span>
          </button>
        </li>
      ))}
      {depth > frames.length && <li class="aside">{t("calls.more", { count: depth - frames.length })}</li>}
    </ul>
  );
}
