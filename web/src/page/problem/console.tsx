// Runs the program with the student at its input and output.

// biome-ignore-all lint/a11y/noNoninteractiveTabindex: what scrolls must be within reach of the keyboard

import { type Signal, signal } from "@preact/signals";
import { Play, Square } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Report } from "../../../generated/types.ts";
import type { ConsoleSession, Progress } from "../../library/public.ts";
import { Button } from "../parts/controls.tsx";
import { Visible } from "../parts/text.tsx";
import { describeStage, explainReport } from "../results/explain.ts";
import { judge } from "../state/context.ts";
import { asFields } from "../state/source.ts";
import type { Workspace } from "../state/workspace.ts";
import { t } from "../words/index.ts";

/** Older text scrolls away for good, so that a flood costs no more than a trickle. */
const MOST_KEPT_CHARACTERS = 8000;

interface Passage {
  kind: "output" | "typed" | "note";
  text: string;
}

class Terminal {
  readonly passages: Signal<Passage[]> = signal([]);
  readonly session: Signal<ConsoleSession | undefined> = signal(undefined);
  readonly status: Signal<string> = signal("");
  private running?: AbortController;

  async start(workspace: Workspace): Promise<void> {
    this.running = new AbortController();
    const [{ signal }, decoder, language] = [this.running, new TextDecoder(), workspace.language.peek()];
    const names = Object.keys(workspace.files.peek());
    const onProgress = (progress: Progress): void => {
      this.status.value = ["preparing", "downloading"].includes(progress.kind)
        ? describeStage(progress)
        : t("console.running");
    };
    const onOutput = (bytes: Uint8Array): void =>
      void (signal.aborted || this.show("output", decoder.decode(bytes, { stream: true })));
    const session = judge.console({
      problem: workspace.listing.id,
      language: language.id,
      ...asFields(workspace.source.peek()),
      signal,
      onProgress,
      onOutput,
    });
    [this.passages.value, this.session.value, this.status.value] = [[], session, describeStage(undefined)];
    const end = (report: Report): string => {
      const said = report.verdict === "CE" ? report.diagnostics : report.cases[0]?.stderr?.text;
      if (said) this.show("note", said);
      return report.verdict === "AC" ? t("console.ended") : explainReport(report, names).text;
    };
    this.status.value = await session.report.then(end, (error: Error) =>
      signal.aborted ? t("result.stopped") : error.message,
    );
    this.session.value = undefined;
  }

  stop(): void {
    this.running?.abort();
  }

  type(line: string): void {
    this.session.peek()?.write(`${line}\n`);
    this.show("typed", `${line}\n`);
  }

  private show(kind: Passage["kind"], text: string): void {
    const all = [...this.passages.peek()];
    const joined = all.at(-1)?.kind === kind ? all.pop()?.text + text : text;
    all.push({ kind, text: joined.slice(-MOST_KEPT_CHARACTERS) });
    let length = 0;
    const lastDropped = all.findLastIndex((passage) => {
      length += passage.text.length;
      return length > MOST_KEPT_CHARACTERS;
    });
    this.passages.value = all.slice(lastDropped + 1);
  }
}

export function Console({ workspace }: { workspace: Workspace }): JSX.Element {
  const terminal = useMemo(() => new Terminal(), []);
  const [log, line, session] = [useRef<HTMLPreElement>(null), useRef<HTMLInputElement>(null), terminal.session.value];
  useEffect(() => () => terminal.stop(), []);
  useLayoutEffect(() => log.current?.scrollTo(0, log.current.scrollHeight), [terminal.passages.value]);
  useLayoutEffect(() => session && line.current?.focus(), [session]);
  const send = (event: Event): void => {
    event.preventDefault();
    if (!line.current || !session) return;
    terminal.type(line.current.value);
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
          icon={session ? Square : Play}
          look={session ? "danger" : "plain"}
          label={t(session ? "action.stop" : "console.start")}
          onClick={() => (session ? terminal.stop() : terminal.start(workspace))}
        />
        <p class="aside" role="status">
          {terminal.status.value || t("console.lead")}
        </p>
      </div>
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
        <Button label={t("console.end")} isOff={!session} onClick={() => session?.end()} />
      </form>
    </div>
  );
}
