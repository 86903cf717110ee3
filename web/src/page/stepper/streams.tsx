// The input that a program has read and has yet to read, and what it has written.

// biome-ignore-all lint/a11y/noNoninteractiveTabindex: what scrolls must be within reach of the keyboard

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { RunStep } from "../../../generated/types.ts";
import { Visible } from "../parts/text.tsx";
import { t } from "../words/index.ts";

function Input({ step: { read, unread } }: { step: RunStep }): JSX.Element {
  const [box, caret] = [useRef<HTMLPreElement>(null), useRef<HTMLSpanElement>(null)];
  useLayoutEffect(() => {
    if (!box.current || !caret.current) return;
    const { clientWidth, clientHeight } = box.current;
    box.current.scrollTo(caret.current.offsetLeft - (clientWidth * 3) / 4, caret.current.offsetTop - clientHeight / 2);
  }, [read.bytes]);
  return (
    <div class="block">
      <div class="block-head">
        <span class="label">{t("case.input")}</span>
        <span class="aside read">{t("stepper.read")}</span>
      </div>
      <pre tabIndex={0} ref={box} class="input">
        <span class="read">
          {read.cut_before && "…"}
          <Visible text={read.text} />
        </span>
        <span class="caret" ref={caret} role="img" aria-label={t("stepper.readUpTo")} />
        <span class="unread">
          <Visible text={unread.text} />
          {unread.cut_after && "…"}
        </span>
      </pre>
    </div>
  );
}

function Output({ step: { output } }: { step: RunStep }): JSX.Element {
  const box = useRef<HTMLPreElement>(null);
  useLayoutEffect(() => box.current?.scrollTo(0, box.current.scrollHeight), [output.bytes]);
  return (
    <div class="block">
      <div class="block-head">
        <span class="label">{t("stepper.output")}</span>
      </div>
      <pre tabIndex={0} ref={box} class="output">
        {output.cut_before && "…"}
        {output.text ? <Visible text={output.text} /> : <span class="aside">{t("text.empty")}</span>}
      </pre>
    </div>
  );
}

export function Streams({ step }: { step: RunStep }): JSX.Element {
  return (
    <div class="pair streams">
      {step.read.bytes + step.unread.bytes > 0 && <Input step={step} />}
      <Output step={step} />
    </div>
  );
}
