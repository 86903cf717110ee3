// How CodeMirror behaves. Its looks are in styles/editor.css.

import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  completeAnyWord,
  completionKeymap,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import type { Diagnostic } from "@codemirror/lint";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, type Text } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { tagHighlighter, tags } from "@lezer/highlight";
import { VERSION } from "../state/context.ts";
import { t } from "../words/index.ts";
import type { Mark } from "./diagnostics.ts";

const anyWord = EditorState.languageData.of(() => [{ autocomplete: completeAnyWord }]);
const clike = async (): Promise<Extension> => [(await import("@codemirror/lang-cpp")).cpp(), anyWord];

/** By the extension of a language's main file, which its variants share. */
export const SYNTAXES: Record<string, () => Promise<Extension>> = {
  c: clike,
  cpp: clike,
  java: async () => [(await import("@codemirror/lang-java")).java(), anyWord],
  py: async () => (await import("@codemirror/lang-python")).python(),
  js: async () => (await import("@codemirror/lang-javascript")).javascript(),
  ts: async () => (await import("@codemirror/lang-javascript")).javascript({ typescript: true }),
};

const highlighter = tagHighlighter([
  { tag: [tags.keyword, tags.meta], class: "code-keyword" },
  { tag: [tags.typeName, tags.className, tags.namespace], class: "code-type" },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], class: "code-function" },
  { tag: [tags.string, tags.regexp], class: "code-string" },
  { tag: [tags.number, tags.bool, tags.null, tags.escape], class: "code-number" },
  { tag: tags.comment, class: "code-comment" },
]);

const LEAVING_MILLISECONDS = 2000;

/** The editor does this itself only for an Escape that has nothing to close. */
function letTabLeave(view: EditorView): boolean {
  view.setTabFocusMode(LEAVING_MILLISECONDS);
  return false;
}

export const behaviour: Extension = [
  EditorView.cspNonce.of(VERSION),
  EditorState.allowMultipleSelections.of(true),
  indentUnit.of("    "),
  lineNumbers(),
  highlightActiveLine(),
  highlightActiveLineGutter(),
  highlightSelectionMatches({ minSelectionLength: 2 }),
  // An input method's full-width space looks like indentation, and is a syntax error.
  highlightSpecialChars({ addSpecialChars: /[\u00a0\u3000]/ }),
  drawSelection(),
  history(),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  // Enter stays a line break; Tab takes a completion.
  autocompletion({ icons: false, defaultKeymap: false }),
  search({ top: true }),
  syntaxHighlighting(highlighter),
  keymap.of([
    { key: "Escape", run: letTabLeave },
    ...completionKeymap.filter(({ key }) => key !== "Enter"),
    { key: "Tab", run: acceptCompletion },
    ...closeBracketsKeymap,
    ...defaultKeymap,
    ...searchKeymap,
    ...historyKeymap,
    indentWithTab,
  ]),
];

const PHRASES = [
  "Find",
  "Replace",
  "next",
  "previous",
  "all",
  "match case",
  "regexp",
  "by word",
  "replace",
  "replace all",
  "close",
  "Completions",
];

export function wording(): Extension {
  const translated = t("editor.phrases").split("|");
  return [
    EditorView.contentAttributes.of({ "aria-label": t("editor.label"), tabindex: "0" }),
    EditorState.phrases.of(Object.fromEntries(PHRASES.map((phrase, index) => [phrase, translated[index] ?? phrase]))),
  ];
}

export function toDiagnostic(doc: Text, { line, column, severity, message }: Mark): Diagnostic {
  const { from, to, text } = doc.line(Math.min(Math.max(line, 1), doc.lines));
  if (!column) return { from: to - text.trimStart().length, to, severity, message };
  const before = new TextDecoder().decode(new TextEncoder().encode(text).subarray(0, column - 1));
  const start = from + Math.max(Math.min(before.length, text.length - 1), 0);
  return { from: start, to: start + (text.slice(start - from).match(/^(\w+|.)/u)?.[0].length ?? 0), severity, message };
}
