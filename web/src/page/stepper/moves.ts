// The stepper's moves, each with its button and its key.

import {
  ChevronFirst,
  ChevronLast,
  CornerLeftUp,
  CornerRightUp,
  Crosshair,
  FastForward,
  type LucideIcon,
  RedoDot,
  Rewind,
  StepBack,
  StepForward,
  UndoDot,
  Zap,
} from "lucide-preact";
import type { Line, Move, RunStep } from "../../../generated/types.ts";
import { t } from "../words/index.ts";

export interface Control {
  label: string;
  icon: LucideIcon;
  /** As `aria-keyshortcuts` writes it. */
  key: string;
  move: Move;
  /** It leads nowhere from this step. */
  isOff: boolean;
}

export interface Controls {
  /** One line back, and one forward. */
  single: Control[];
  /** Longer moves, back and forward, under a caption for both. */
  longer: { caption: string; pair: Control[] }[];
  /** To where the run goes wrong, if it does. */
  faults: Control[];
}

export function controlsAt({ number, last, wrong_step, crash }: RunStep, lines: Line[]): Controls {
  const control = (label: string, icon: LucideIcon, key: string, move: Move): Control => {
    const isThere = number === (move.kind === "to" ? move.step : move.backward ? 0 : last);
    return { label, icon, key, move, isOff: isThere || (move.kind === "breakpoint" && lines.length === 0) };
  };
  const to = (step: number): Move => ({ kind: "to", step });
  return {
    single: [
      control(t("move.back"), StepBack, "ArrowLeft", { kind: "into", backward: true }),
      control(t("move.forward"), StepForward, "ArrowRight", { kind: "into", backward: false }),
    ],
    longer: [
      {
        caption: t("moves.over"),
        pair: [
          control(t("move.overBack"), UndoDot, "Shift+ArrowLeft", { kind: "over", backward: true }),
          control(t("move.over"), RedoDot, "Shift+ArrowRight", { kind: "over", backward: false }),
        ],
      },
      {
        caption: t("moves.out"),
        pair: [
          control(t("move.outBack"), CornerLeftUp, "Shift+O", { kind: "out", backward: true }),
          control(t("move.out"), CornerRightUp, "O", { kind: "out", backward: false }),
        ],
      },
      {
        caption: t("moves.breakpoint"),
        pair: [
          control(t("move.breakpointBack"), Rewind, "Shift+N", { kind: "breakpoint", backward: true, lines }),
          control(t("move.breakpoint"), FastForward, "N", { kind: "breakpoint", backward: false, lines }),
        ],
      },
      {
        caption: t("moves.ends"),
        pair: [
          control(t("move.start"), ChevronFirst, "Home", to(0)),
          control(t("move.end"), ChevronLast, "End", to(last)),
        ],
      },
    ],
    faults: [
      ...(wrong_step === undefined ? [] : [control(t("move.wrong"), Crosshair, "W", to(wrong_step))]),
      ...(crash ? [control(t("move.crash"), Zap, "End", to(last))] : []),
    ],
  };
}

export function allOf({ single, longer, faults }: Controls): Control[] {
  return [...single, ...longer.flatMap(({ pair }) => pair), ...faults];
}

export function keyOf(event: KeyboardEvent): string | undefined {
  if (event.ctrlKey || event.metaKey || event.altKey) return undefined;
  return `${event.shiftKey ? "Shift+" : ""}${event.key.length === 1 ? event.key.toUpperCase() : event.key}`;
}

export function nameOfKey(key: string): string {
  return key.replace("ArrowLeft", "←").replace("ArrowRight", "→").replace("+", " + ");
}
