// Keyboard shortcuts.

const MOD = /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘" : "Ctrl";

export const SHORTCUTS = {
  run: `${MOD} + Enter`,
  judge: `${MOD} + Shift + Enter`,
  submit: `${MOD} + Alt + Enter`,
  stop: `${MOD} + .`,
  comment: `${MOD} + /`,
  find: `${MOD} + F`,
  breakpoint: "F9",
  leave: "Esc, Tab",
};

/** What a key asks of the problem's page. The rest are the editor's. */
export function actionOf(event: KeyboardEvent): "run" | "judge" | "submit" | "stop" | "save" | undefined {
  if (!(event.ctrlKey || event.metaKey) || event.isComposing) return undefined;
  if (event.key === "Enter") return event.altKey ? "submit" : event.shiftKey ? "judge" : "run";
  // AltGr, which types letters on many layouts, is reported as Ctrl with Alt.
  return event.altKey ? undefined : ({ ".": "stop", s: "save" } as const)[event.key as "." | "s"];
}
