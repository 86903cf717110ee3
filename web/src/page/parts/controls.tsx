// Buttons, tabs and the like, each usable by keyboard and screen reader.

// biome-ignore-all lint/a11y/noNoninteractiveTabindex: what scrolls must be within reach of the keyboard

import type { Signal } from "@preact/signals";
import { type LucideIcon, X } from "lucide-preact";
import type { ComponentChildren, JSX, TargetedPointerEvent } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../words/index.ts";

interface ButtonProps {
  icon?: LucideIcon;
  label: string;
  onClick(): void;
  /** `icon` shows no text. */
  look?: "plain" | "primary" | "quiet" | "icon" | "danger";
  title?: string;
  /** As `aria-keyshortcuts` writes it. */
  shortcut?: string;
  /** It keeps the focus while it is unusable, which a disabled button would lose. */
  isOff?: boolean;
  /** It ignores the second half of a double click, which was meant for the button that was in its place. */
  isOnce?: boolean;
}

export function Button(props: ButtonProps): JSX.Element {
  const { icon: Icon, label, onClick, look = "plain", title, shortcut, isOff, isOnce } = props;
  const isBare = look === "icon";
  return (
    <button
      type="button"
      class={`button ${look}`}
      aria-label={isBare ? label : undefined}
      aria-disabled={isOff || undefined}
      aria-keyshortcuts={shortcut}
      title={title ?? (isBare ? label : undefined)}
      onClick={({ detail }) => isOff || (isOnce && detail > 1) || onClick()}
    >
      {Icon && <Icon size={16} aria-hidden />}
      {!isBare && <span>{label}</span>}
    </button>
  );
}

export interface Choice<T extends string> {
  id: T;
  label: string;
  icon?: LucideIcon;
  count?: number;
}

interface ChoicesProps<T extends string> {
  label: string;
  choices: Choice<T>[];
  chosen: Signal<T>;
}

/** The tab with id `x` controls the element with id `panel-x`. */
export function Tabs<T extends string>({ label, choices, chosen }: ChoicesProps<T>): JSX.Element {
  const move = (event: KeyboardEvent): void => {
    const at = choices.findIndex(({ id }) => id === chosen.value);
    const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % choices.length, Home: 0, End: -1 }[event.key];
    const next = to === undefined ? undefined : choices.at(to);
    if (!next) return;
    event.preventDefault();
    chosen.value = next.id;
    document.getElementById(`tab-${next.id}`)?.focus();
  };
  return (
    <div class="tabs" role="tablist" aria-label={label} onKeyDown={move}>
      {choices.map(({ id, label, icon: Icon, count }) => (
        <button
          key={id}
          type="button"
          role="tab"
          id={`tab-${id}`}
          aria-controls={`panel-${id}`}
          aria-selected={id === chosen.value}
          tabIndex={id === chosen.value ? 0 : -1}
          onClick={() => (chosen.value = id)}
        >
          {Icon && <Icon size={15} aria-hidden />}
          {label}
          {count ? <span class="count">{count}</span> : null}
        </button>
      ))}
    </div>
  );
}

export function TabPanel(props: { id: string; chosen: Signal<string>; children: ComponentChildren }): JSX.Element {
  const { id, chosen, children } = props;
  return (
    <div
      class="scroll"
      role="tabpanel"
      id={`panel-${id}`}
      aria-labelledby={`tab-${id}`}
      hidden={chosen.value !== id}
      tabIndex={0}
    >
      {children}
    </div>
  );
}

export function Segments<T extends string>({ label, choices, chosen }: ChoicesProps<T>): JSX.Element {
  return (
    <fieldset class="segments" aria-label={label}>
      {choices.map(({ id, label }) => (
        <button
          key={id}
          type="button"
          data-choice={id}
          aria-pressed={id === chosen.value}
          onClick={() => (chosen.value = id)}
        >
          {label}
        </button>
      ))}
    </fieldset>
  );
}

interface DialogProps {
  title: string;
  onClose(): void;
  /** The second half of a double click on the button that opened it would be such a click. */
  ignoresClickOutside?: boolean;
  children: ComponentChildren;
}

export function Dialog(props: DialogProps): JSX.Element {
  const [dialog, heading] = [useRef<HTMLDialogElement>(null), useId()];
  // Any later, and the first keys that are typed would go to the page behind it.
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      aria-labelledby={heading}
      onClose={props.onClose}
      closedby={props.ignoresClickOutside ? "closerequest" : "any"}
    >
      <div class="dialog-head">
        <h2 id={heading}>{props.title}</h2>
        <Button look="icon" icon={X} label={t("close")} onClick={() => dialog.current?.close()} />
      </div>
      {props.children}
    </dialog>
  );
}

/** A picture of a figure that is given in words beside it. */
export function Bar({ share, tone = "" }: { share: number; tone?: string }): JSX.Element {
  return (
    <span class={`bar ${tone}`} aria-hidden>
      <span style={{ width: `${100 * Math.min(Math.max(share || 0, 0), 1)}%` }} />
    </span>
  );
}

export function Empty(props: { icon: LucideIcon; text: string; children?: ComponentChildren }): JSX.Element {
  return (
    <div class="empty">
      <props.icon size={28} strokeWidth={1.5} aria-hidden />
      <p>{props.text}</p>
      {props.children}
    </div>
  );
}

const [LEAST_SHARE, MOST_SHARE, SHARE_STEP] = [20, 80, 2];

/** A handle between two children of a grid, which sets the first one's share in per cent. */
export function Splitter(props: { share: Signal<number>; isUpright: boolean; label: string }): JSX.Element {
  const { share, isUpright, label } = props;
  const set = (value: number): void => {
    share.value = Math.round(10 * Math.min(Math.max(value, LEAST_SHARE), MOST_SHARE)) / 10;
  };
  const drag = ({ currentTarget, pointerId, x, y }: TargetedPointerEvent<HTMLElement>): void => {
    const box = currentTarget.parentElement?.getBoundingClientRect();
    if (!box || !currentTarget.hasPointerCapture(pointerId)) return;
    set(100 * (isUpright ? (x - box.left) / box.width : (y - box.top) / box.height));
  };
  const nudge = (event: KeyboardEvent): void => {
    const direction = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    if (direction) set(share.value + direction * SHARE_STEP);
  };
  return (
    <hr
      class="splitter"
      tabIndex={0}
      aria-label={label}
      aria-orientation={isUpright ? "vertical" : "horizontal"}
      aria-valuenow={Math.round(share.value)}
      aria-valuemin={LEAST_SHARE}
      aria-valuemax={MOST_SHARE}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={drag}
      onKeyDown={nudge}
    />
  );
}
