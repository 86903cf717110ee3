// A program's input and output, shown as text whatever is in it.

// biome-ignore-all lint/a11y/noNoninteractiveTabindex: what scrolls must be within reach of the keyboard

import { Copy } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import type { Preview } from "../../../generated/types.ts";
import { fileSize, t } from "../words/index.ts";
import { Button } from "./controls.tsx";
import { copy } from "./files.ts";

/** Spaces, tabs, and everything that shows as nothing or as a plain space. */
const UNSEEN = /( +|\t|(?!\n)[\p{Cc}\p{Cf}\p{Z}])/u;

function nameOf(character: string): string {
  const code = character.codePointAt(0) ?? 0;
  return character === "\r" ? "CR" : `U+${code.toString(16).toUpperCase().padStart(4, "0")}`;
}

/** Text with every invisible character named, and if asked, its spaces and tabs marked. */
export function Visible({ text, marksBlanks }: { text: string; marksBlanks?: boolean }): JSX.Element {
  const parts = text.split(UNSEEN).map((part, index) => {
    if (index % 2 === 0) return part;
    if (part[0] !== " " && part !== "\t") return <span class="unseen">{nameOf(part)}</span>;
    return marksBlanks ? <span class={part === "\t" ? "tab" : "space"}>{part}</span> : part;
  });
  return <>{parts}</>;
}

export function Cut({ preview }: { preview: Preview }): JSX.Element | null {
  if (!preview.cut_before && !preview.cut_after) return null;
  return <span class="aside">{t("text.cut", { line: preview.first_line, size: fileSize(preview.bytes) })}</span>;
}

interface BlockProps {
  label: string;
  preview: Preview;
  marksBlanks?: boolean;
  children?: ComponentChildren;
}

export function Block({ label, preview, marksBlanks, children }: BlockProps): JSX.Element {
  const isWhole = !preview.cut_before && !preview.cut_after;
  return (
    <div class="block">
      <div class="block-head">
        <span class="label">{label}</span>
        <Cut preview={preview} />
        {children}
        {isWhole && preview.text && (
          <Button look="icon" icon={Copy} label={t("copy", { what: label })} onClick={() => copy(preview.text)} />
        )}
      </div>
      <pre tabIndex={0}>
        {preview.text ? (
          <Visible text={preview.text} marksBlanks={marksBlanks} />
        ) : (
          <span class="aside">{t("text.empty")}</span>
        )}
      </pre>
    </div>
  );
}

export function whole(text: string): Preview {
  return { text, first_line: 1, bytes: text.length, cut_before: false, cut_after: false };
}
