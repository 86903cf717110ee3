// The code editor, kept in step with the workspace's draft.

import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { Annotation, Compartment, EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { computed, effect } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Language, Report } from "../../../generated/types.ts";
import { explainCase } from "../results/explain.ts";
import { fontSize } from "../state/preferences.ts";
import { isSame, withFile } from "../state/source.ts";
import type { Workspace } from "../state/workspace.ts";
import { type Mark, marksIn } from "./diagnostics.ts";
import { behaviour, SYNTAXES, toDiagnostic, wording } from "./setup.ts";

/** The change came from the draft, and need not be saved to it. */
const fromDraft = Annotation.define<true>();

function marksOf(report: Report, file: string, isOnlyFile: boolean): Mark[] {
  const crashed = report.cases.find((one) => isOnlyFile && one.source_line !== undefined);
  const crash: Mark[] = crashed?.source_line
    ? [{ line: crashed.source_line, severity: "error", message: explainCase(crashed, report.limits) }]
    : [];
  return [...marksIn(report.diagnostics ?? "", file), ...crash];
}

function mount(parent: HTMLElement, workspace: Workspace, language: Language, file: string): () => void {
  const [syntax, words] = [new Compartment(), new Compartment()];
  const save = EditorView.updateListener.of(({ docChanged, transactions, state }) => {
    if (!docChanged || transactions.some((one) => one.annotation(fromDraft))) return;
    void workspace.edit(withFile(workspace.source.peek(), file, state.doc.toString()));
  });
  const view = new EditorView({
    parent,
    doc: workspace.files.peek()[file],
    extensions: [
      lintGutter(),
      behaviour,
      syntax.of([]),
      words.of([]),
      save,
      EditorState.readOnly.of(workspace.isReadOnly(file)),
    ],
  });
  void SYNTAXES[language.main.split(".").at(-1) ?? ""]?.().then((support) =>
    view.dispatch({ effects: syntax.reconfigure(support) }),
  );
  const finished = computed(() => workspace.run.value?.report);
  const effects = [
    effect(() => view.dispatch({ effects: words.reconfigure(wording()) })),
    effect(() => {
      const [insert, { doc }] = [workspace.files.value[file], view.state];
      if (workspace.language.peek() !== language || insert === undefined || insert === doc.toString()) return;
      view.dispatch({ changes: { from: 0, to: doc.length, insert }, annotations: fromDraft.of(true) });
    }),
    effect(() => {
      // Line numbers hold only for the source that was judged. Later edits move the marks along.
      const report = finished.value;
      const isCurrent = report && isSame(workspace.run.peek()?.source, workspace.source.peek());
      const marks = isCurrent ? marksOf(report, file, Object.keys(workspace.files.peek()).length === 1) : [];
      view.dispatch(
        setDiagnostics(
          view.state,
          marks.map((mark) => toDiagnostic(view.state.doc, mark)),
        ),
      );
    }),
    effect(() => {
      const jump = workspace.jump.value;
      if (jump?.file !== file) return;
      const { line } = jump;
      workspace.jump.value = undefined;
      // On a narrow screen the editor is not shown until the page has been drawn again.
      requestAnimationFrame(() => {
        view.dispatch({
          selection: { anchor: view.state.doc.line(Math.min(line, view.state.doc.lines)).to },
          scrollIntoView: true,
        });
        view.focus();
      });
    }),
  ];
  return () => {
    for (const dispose of effects) dispose();
    view.destroy();
  };
}

export function Editor({ workspace }: { workspace: Workspace }): JSX.Element {
  const [parent, language, file] = [useRef<HTMLDivElement>(null), workspace.language.value, workspace.openFile.value];
  useLayoutEffect(
    () => (parent.current ? mount(parent.current, workspace, language, file) : undefined),
    [language, file],
  );
  return <div class="editor" ref={parent} style={{ "--code-size": `${fontSize.value}px` }} />;
}
