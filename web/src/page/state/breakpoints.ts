// The lines at which the stepper stops.

import { type Signal, signal } from "@preact/signals";
import type { Line } from "../../../generated/types.ts";

export class Breakpoints {
  readonly all: Signal<Line[]> = signal([]);

  in(file: string): number[] {
    return this.all.value.filter((one) => one.file === file).map(({ line }) => line);
  }

  set(file: string, lines: number[]): void {
    const others = this.all.peek().filter((one) => one.file !== file);
    this.all.value = [...others, ...[...new Set(lines)].map((line) => ({ file, line }))];
  }

  toggle({ file, line }: Line): void {
    const lines = this.in(file);
    this.set(file, lines.includes(line) ? lines.filter((other) => other !== line) : [...lines, line]);
  }
}
