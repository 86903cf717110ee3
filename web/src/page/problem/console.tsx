// Runs the program with the student at its input and output.

// biome-ignore-all lint/a11y/noNoninteractiveTabindex: what scrolls must be within reach of the keyboard

import { Play, Square } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../parts/controls.tsx";
import { SHORTCUTS } from "../parts/keys.ts";
import { Visible } from "../parts/text.tsx";
import type { Workspace } from "../state/workspace.ts";
import { t } from "../words/index.ts";
import type { Terminal } from "./terminal.ts";

export function Console({ workspace, terminal }: { workspace: Workspace; terminal: Terminal }): JSX.Element {
  const [log, line, session] = [useRef<HTMLPreElement>(null), useRef<HTMLInputElement>(null), terminal.session.value];
  useLayoutEffect(() => log.current?.scrollTo(0, log.current.scrollHeight), [terminal.passages.value]);
  useLayoutEffect(() => session && line.current?.focus(), [session]);
  const send = (event: Event): void => {
    event.preventDefault();
    if (!line.current || !session) return;
    terminal.type(line.current.value);
    line.current.value = "";
  };
  const endInput = (): void => {
    if (!line.current) return;
    terminal.endInput(line.current.value);
    line.current.value = "";
  };
  const paste = (event: ClipboardEvent): void => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (!text.includes("\n") || !line.current || !session) return;
    event.preventDefault();
    const lines = (line.current.value + text).split(/\r?\n/);
    line.current.value = lines.pop() ?? "";
    terminal.type(lines.join("\n"));
  };
  return (
    <div class="console">
      <div class="row">
        <Button
          icon={Play}
          label={t("console.start")}
          isOff={Boolean(session)}
          onClick={() => terminal.start(workspace)}
        />
        <Button
          look="danger"
          icon={Square}
          label={t("action.stop")}
          title={SHORTCUTS.stop}
          isOff={!session}
          onClick={() => terminal.stop()}
        />
        <p class="aside" role="status">
          {terminal.status.value || t("console.lead")}
        </p>
      </div>
      {terminal.isCut.value && <p class="aside">{t("console.cut")}</p>}
      <pre ref={log} role="log" aria-label={t("console.title")} tabIndex={0}>
        {terminal.passages.value.map(({ kind, text }, index) => (
          <span key={index} class={kind}>
            <Visible text={text} />
          </span>
        ))}
      </pre>
      <form class="row" onSubmit={send}>
        <input
          ref={line}
          class="field mono"
          aria-label={t("console.type")}
          placeholder={t("console.type")}
          readOnly={!session}
          onPaste={paste}
          autocomplete="off"
          autocapitalize="none"
          spellcheck={false}
          enterkeyhint="send"
        />
        <Button label={t("console.end")} isOff={!session} onClick={endInput} />
      </form>
    </div>
  );
}
