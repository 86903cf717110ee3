// The stepper: a run of the program, one line at a time, in both directions.

import { CircleDot, PencilLine, RotateCw, X } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { RunStep } from "../../../generated/types.ts";
import { Calls, nameOfLine } from "../parts/calls.tsx";
import { Bar, Button, Empty } from "../parts/controls.tsx";
import { Sentence } from "../parts/sentence.tsx";
import { Block, whole } from "../parts/text.tsx";
import { Variables } from "../parts/variables.tsx";
import { describeStage } from "../results/explain.ts";
import { lineOf } from "../state/source.ts";
import type { Stepping, Trouble } from "../state/stepping.ts";
import type { Workspace } from "../state/workspace.ts";
import { number, t } from "../words/index.ts";
import { ControlBar, describeProgress } from "./controls.tsx";
import { Excerpt } from "./excerpt.tsx";
import { allOf, type Controls, controlsAt, keyOf, nameOfKey } from "./moves.ts";
import { Streams } from "./streams.tsx";

const BREAKPOINT_KEY = "B";
/** A screen reader is told of no more changes than this at each step. */
const MOST_SPOKEN_CHANGES = 4;

export interface Props {
  workspace: Workspace;
  stepping: Stepping;
}

interface StepProps extends Props {
  step: RunStep;
  controls: Controls;
}

function Opening({ stepping }: Props): JSX.Element {
  const stage = stepping.stage.value;
  const isFetching = stage?.kind === "downloading" && stage.loaded < stage.total;
  return (
    <div class="progress" role="status">
      <p>
        <span class="spinner" />{" "}
        {isFetching || stage?.kind === "preparing" ? describeStage(stage) : t("stepper.opening")}
      </p>
      <Bar share={isFetching ? stage.loaded / stage.total : 1} tone={isFetching ? "" : "waiting"} />
    </div>
  );
}

function Refusal({ workspace, stepping, trouble }: Props & { trouble: Trouble }): JSX.Element {
  const { message, diagnostics } = trouble;
  return (
    <>
      <div class={diagnostics ? "callout bad" : "callout info"} role="alert">
        <p class="spacer">{diagnostics ? t("cause.compile") : t("stepper.failed", { error: message })}</p>
        {!diagnostics && (
          <Button icon={RotateCw} label={t("stepper.again")} onClick={() => workspace.stepThrough(stepping.target)} />
        )}
      </div>
      {diagnostics && <Block label={t("result.compiler")} preview={whole(diagnostics)} />}
    </>
  );
}

/** Where the run is. A screen reader also hears the line, and what has changed. */
function Position({ workspace, step }: StepProps): JSX.Element {
  const { last, is_cut, crash, state } = step;
  const [frame, files] = [state.frames[0], workspace.files.value];
  const changed = [...(frame?.variables ?? []), ...state.globals].filter(({ is_changed }) => is_changed);
  const changes = changed.slice(0, MOST_SPOKEN_CHANGES).map(({ name, text }) => `${name} = ${text}`);
  const isEnd = step.number === last;
  return (
    <div role="status" class="position">
      <p>
        <span class="progress-text">{describeProgress(step)}</span>{" "}
        {!isEnd && frame && (
          <>
            <strong>{t("stepper.next", { line: nameOfLine(frame, files) })}</strong>
            <span class="unshown">
              {` ${lineOf(files, frame)} `}
              {changes.length > 0 && `${t("variables.changed")}: ${changes.join(", ")}`}
            </span>
          </>
        )}
        {isEnd && !crash && !is_cut && <strong>{t("console.ended")}</strong>}
      </p>
      {step.number === step.wrong_step && <p class="callout bad">{t("stepper.wrong")}</p>}
      {isEnd && crash && (
        <p class="callout bad">
          <Sentence of={crash} />
        </p>
      )}
      {is_cut && <p class={isEnd ? "callout warn" : "aside"}>{t("stepper.cut")}</p>}
    </div>
  );
}

function Memory({ workspace, stepping, step: { state } }: StepProps): JSX.Element {
  const frame = stepping.frame.value;
  const isInCall = Boolean(frame?.function);
  return (
    <>
      {frame && (
        <div key="calls" class="row">
          <h3 class="label">{t("calls.title")}</h3>
          {state.depth > 1 && <span class="count">{number(state.depth)}</span>}
          <Calls frames={state.frames} depth={state.depth} files={workspace.files.value} chosen={stepping.chosenCall} />
        </div>
      )}
      {frame && isInCall && (
        <div key="locals">
          <h3 class="label">{t("variables.of", { call: frame.function })}</h3>
          <Variables key={frame.function} variables={frame.variables} opensLists />
          {frame.variables.length === 0 && <p class="aside">{t("text.empty")}</p>}
        </div>
      )}
      {(state.globals.length > 0 || (frame && !isInCall)) && (
        <div key="globals">
          <h3 class="label">{t(isInCall ? "variables.globals" : "variables.title")}</h3>
          <Variables variables={state.globals} opensLists />
          {state.globals.length === 0 && <p class="aside">{t("text.empty")}</p>}
        </div>
      )}
    </>
  );
}

function Keys({ controls }: StepProps): JSX.Element {
  const breakpoint = { label: t("action.breakpoint"), key: BREAKPOINT_KEY, icon: CircleDot };
  return (
    <details class="help">
      <summary>{t("stepper.help")}</summary>
      <p class="aside">{t("stepper.breakpoints")}</p>
      <dl class="keys">
        {[...allOf(controls), breakpoint].map(({ label, key, icon: Icon }) => (
          <div key={label}>
            <dt class="row">
              <Icon size={15} aria-hidden /> {label}
            </dt>
            <dd>
              <kbd>{nameOfKey(key)}</kbd>
            </dd>
          </div>
        ))}
      </dl>
    </details>
  );
}

function Steps(props: StepProps): JSX.Element {
  const { workspace, stepping, step } = props;
  const frame = stepping.frame.value;
  return (
    <>
      <ControlBar {...props} />
      <div class="moment stack">
        {frame && <Excerpt workspace={workspace} at={frame} />}
        <Position {...props} />
        <Memory {...props} />
        <Streams step={step} />
        <Keys {...props} />
      </div>
    </>
  );
}

/** The focus goes to the tab or the view that takes the stepper's place, of which a screen shows one. */
function close(workspace: Workspace): void {
  workspace.closeStepper();
  for (const choice of document.querySelectorAll<HTMLElement>("#tab-statement, [data-choice=code]")) choice.focus();
}

export function Stepper(props: Props): JSX.Element {
  const { workspace, stepping } = props;
  const [root, trouble, isStale] = [
    useRef<HTMLDivElement>(null),
    stepping.trouble.value,
    workspace.isStepperStale.value,
  ];
  const step = isStale ? undefined : stepping.step.value;
  const controls = step && controlsAt(step, workspace.breakpoints.all.value);
  useLayoutEffect(() => root.current?.focus(), []);
  // A move can take away the call or the variable that had the focus, and the keys must go on working.
  useLayoutEffect(() => {
    if (step && document.activeElement === document.body) root.current?.focus();
  }, [step]);
  const onKey = (event: KeyboardEvent): void => {
    const [key, frame, { scrollWidth, clientWidth }] = [keyOf(event), stepping.frame.peek(), event.target as Element];
    const isScrolling =
      key?.startsWith("Arrow") && (event.target as Element).matches("pre, .grid") && scrollWidth > clientWidth;
    if (!controls || isScrolling) return;
    const control = allOf(controls).find((one) => one.key === key);
    if (!control && key !== BREAKPOINT_KEY) return;
    event.preventDefault();
    // What is off at this step may not be at the one that is on its way.
    if (control && (!control.isOff || stepping.isMoving.peek())) stepping.go(control.move, event.repeat);
    if (!control && frame && !event.repeat) workspace.breakpoints.toggle(frame);
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: each of these keys has a button too
    <div
      class="stepper"
      ref={root}
      tabIndex={-1}
      data-step={step?.number}
      data-moving={stepping.isMoving.value || undefined}
      onKeyDown={onKey}
    >
      <div class="row">
        <h2 class="spacer">{stepping.target.title}</h2>
        <span class="spinner waiting" />
        <Button look="icon" icon={X} label={t("stepper.close")} onClick={() => close(workspace)} />
      </div>
      {isStale && (
        <Empty icon={PencilLine} text={t("stepper.stale")}>
          <Button icon={RotateCw} label={t("stepper.again")} onClick={() => workspace.stepThrough(stepping.target)} />
        </Empty>
      )}
      {!isStale && trouble && <Refusal {...props} trouble={trouble} />}
      {!isStale && !trouble && !step && <Opening {...props} />}
      {step && controls && <Steps {...props} step={step} controls={controls} />}
    </div>
  );
}
