// The stepper's buttons and slider.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { RunStep } from "../../../generated/types.ts";
import { Button } from "../parts/controls.tsx";
import type { Stepping } from "../state/stepping.ts";
import { t } from "../words/index.ts";
import { type Control, type Controls, nameOfKey } from "./moves.ts";

interface Props {
  stepping: Stepping;
  step: RunStep;
  controls: Controls;
}

export function describeProgress({ number, last }: RunStep): string {
  return t("stepper.progress", { number: number + 1, total: last + 1 });
}

function Slider({ stepping, step }: Props): JSX.Element {
  // The thumb stays under the finger while the steps catch up.
  const dragged = useSignal<number | undefined>(undefined);
  const isMoving = stepping.isMoving.value;
  useLayoutEffect(() => {
    if (!isMoving) dragged.value = undefined;
  }, [isMoving, step]);
  return (
    <input
      type="range"
      min={0}
      max={step.last}
      value={dragged.value ?? step.number}
      aria-label={t("stepper.slider")}
      aria-valuetext={describeProgress(step)}
      onInput={({ currentTarget }) => {
        dragged.value = currentTarget.valueAsNumber;
        stepping.go({ kind: "to", step: currentTarget.valueAsNumber });
      }}
    />
  );
}

export function ControlBar(props: Props): JSX.Element {
  const { stepping, controls } = props;
  const single = useRef<HTMLDivElement>(null);
  // The keys work at once, unless the student has gone on to something else while the run was being listed.
  useLayoutEffect(() => {
    const isWaitedFor = single.current?.closest(".stepper")?.contains(document.activeElement);
    if (isWaitedFor) single.current?.querySelector<HTMLElement>(".primary")?.focus();
  }, []);
  const button = ({ label, icon, key, move, isOff }: Control, look: "plain" | "primary" | "icon"): JSX.Element => (
    <Button
      key={label}
      look={look}
      icon={icon}
      label={label}
      title={`${label} (${nameOfKey(key)})`}
      shortcut={key}
      isOff={isOff}
      onClick={() => stepping.go(move)}
    />
  );
  return (
    <>
      <div class="moves">
        <div class="row single" ref={single}>
          {controls.single.map((control, index) => button(control, index === 0 ? "plain" : "primary"))}
        </div>
        <div class="longer">
          {controls.longer.map(({ caption, pair }) => (
            <div key={caption}>
              {pair.map((control) => button(control, "icon"))}
              <span class="caption" aria-hidden>
                {caption}
              </span>
            </div>
          ))}
        </div>
      </div>
      <div class="row timeline">
        <Slider {...props} />
        {controls.faults.map((control) => button(control, "plain"))}
      </div>
    </>
  );
}
