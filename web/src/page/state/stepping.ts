// One visit to the stepper: a program on a case, and the step that is shown.

import { batch, computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type { Frame, Move, RunStep } from "../../../generated/types.ts";
import type { OwnCase, Progress, Stepper } from "../../library/public.ts";
import { judge } from "./context.ts";
import type { CaseSelection } from "./run.ts";
import { asFields, type Source } from "./source.ts";

/** A case to step through, and what the page calls it. */
export interface Target extends CaseSelection {
  case: string | number;
  title: string;
}

/** That case, if it is one of the student's own. */
export function ownCaseOf({ cases, ownCases, case: wanted }: Target): OwnCase | undefined {
  return ownCases?.find(({ name }, index) => name === wanted || (cases === "none" && index === wanted));
}

export interface Trouble {
  message: string;
  /** The compiler's messages, if the source is at fault. */
  diagnostics?: string;
}

export class Stepping {
  readonly stage: Signal<Progress | undefined> = signal(undefined);
  readonly step: Signal<RunStep | undefined> = signal(undefined);
  readonly trouble: Signal<Trouble | undefined> = signal(undefined);
  readonly isMoving: Signal<boolean> = signal(false);
  /** The call whose variables are shown, counted from the innermost. */
  readonly chosenCall: Signal<number> = signal(0);
  readonly frame: ReadonlySignal<Frame | undefined> = computed(
    () => this.step.value?.state.frames[this.chosenCall.value],
  );
  private readonly closing = new AbortController();
  private stepper?: Stepper;
  private waiting: Move[] = [];

  constructor(
    problem: string,
    language: string,
    readonly source: Source,
    readonly target: Target,
  ) {
    const onProgress = (progress: Progress): void => {
      this.stage.value = progress;
    };
    const request = { ...target, ...asFields(source), problem, language, onProgress, signal: this.closing.signal };
    void this.show(async () => {
      this.stepper = await judge.stepper(request);
      return this.stepper.first;
    });
  }

  /** A key that is held moves only as fast as the steps come, so that letting go stops at once. */
  go(move: Move, isRepeat: boolean = false): void {
    if (!this.stepper || (isRepeat && this.isMoving.peek())) return;
    // Where a numbered step is does not depend on the moves before it, of which a slider makes many.
    this.waiting = move.kind === "to" ? [move] : [...this.waiting, move];
    if (!this.isMoving.peek()) void this.makeMoves(this.stepper);
  }

  close(): void {
    this.waiting = [];
    this.closing.abort();
  }

  private async makeMoves(stepper: Stepper): Promise<void> {
    this.isMoving.value = true;
    for (let move = this.waiting.shift(); move; move = this.waiting.shift()) {
      await this.show(stepper.go.bind(stepper, move));
    }
    this.isMoving.value = false;
  }

  private async show(fetch: () => Promise<RunStep>): Promise<void> {
    try {
      const step = await fetch();
      batch(() => {
        [this.step.value, this.chosenCall.value, this.trouble.value] = [step, 0, undefined];
      });
    } catch (error) {
      this.waiting = [];
      if (!this.closing.signal.aborted) this.trouble.value = error as Trouble;
    }
  }
}
