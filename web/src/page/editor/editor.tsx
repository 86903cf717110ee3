// The code editor, kept in step with the workspace's draft.

import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { Annotation, Compartment, EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { computed, effect, untracked } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Explanation, Language, Report } from "../../../generated/types.ts";
import { explainCase } from "../results/explain.ts";
import { fontSize } from "../state/preferences.ts";
import { isSame, type Source, withFile } from "../state/source.ts";
import type { Workspace } from "../state/workspace.ts";
import { sentenceOf } from "../words/index.ts";
import { type Mark, marksIn } from "./diagnostics.ts";
import { heat, setHeat } from "./heat.ts";
import { behaviour, SYNTAXES, toDiagnostic, wording } from "./setup.ts";
import { breakpointMarks, breakpointSwitches, currentLine, movedLines } from "./stepping.ts";

/** The change came from the draft, and need not be saved to it. */
const fromDraft = Annotation.define<true>();

function marksOf(report: Report, explanation: Explanation | undefined, file: string, isOnlyFile: boolean): Mark[] {
  const marks = marksIn(report.diagnostics ?? "", file);
  if (explanation?.line !== undefined) {
    // The compiler's own mark is the more exact.
    if (explanation.file !== file || report.verdict === "CE") return marks;
    const isFault = !explanation.is_warning && explanation.profile.length === 0;
    return [
      ...marks,
      { line: explanation.line, severity: isFault ? "error" : "warning", message: sentenceOf(explanation) },
    ];
  }
  const crashed = report.cases.find((one) => isOnlyFile && one.source_line !== undefined);
  if (!crashed?.source_line) return marks;
  return [...marks, { line: crashed.source_line, severity: "error", message: explainCase(crashed, report.limits) }];
}

/** Line numbers hold only for the source that was judged. Later edits move the marks along. */
function followResult(view: EditorView, workspace: Workspace, file: string): () => void {
  let marked: Source | undefined;
  return effect(() => {
    const [report, explanation] = [workspace.report.value, workspace.explainer.found.value];
    const judged = report && workspace.run.peek()?.source;
    const isCurrent = report && isSame(judged, workspace.source.peek());
    if (!isCurrent && isSame(judged, marked)) return;
    marked = judged;
    const isOnlyFile = Object.keys(workspace.files.peek()).length === 1;
    const marks = isCurrent ? marksOf(report, explanation, file, isOnlyFile) : [];
    const profile = (isCurrent && explanation?.profile.filter((one) => one.file === file)) || [];
    const diagnostics = marks.map((mark) => toDiagnostic(view.state.doc, mark));
    view.dispatch(setDiagnostics(view.state, diagnostics), { effects: setHeat.of(profile) });
  });
}

function followStepper(view: EditorView, workspace: Workspace, file: string, slot: Compartment): () => void {
  const switches = breakpointSwitches((line) => workspace.breakpoints.toggle({ file, line }));
  const current = computed(() => {
    const frame = workspace.stepping.value?.frame.value;
    return frame?.file === file && !workspace.isStepperStale.value ? frame.line : undefined;
  });
  const stopMarking = effect(() => {
    const marks = [breakpointMarks(workspace.breakpoints.in(file)), current.value ? currentLine(current.value) : []];
    view.dispatch({ effects: slot.reconfigure(workspace.stepping.value ? [switches, marks] : []) });
  });
  const stopScrolling = effect(() => {
    // On a narrow screen the editor can scroll only once it has been shown.
    const [line] = [current.value, workspace.pane.value];
    if (!line) return;
    const frame = requestAnimationFrame(() => {
      const { from } = view.state.doc.line(Math.min(line, view.state.doc.lines));
      view.dispatch({ effects: EditorView.scrollIntoView(from, { yMargin: 2 * view.defaultLineHeight }) });
    });
    return () => cancelAnimationFrame(frame);
  });
  return () => {
    stopMarking();
    stopScrolling();
  };
}

function mount(parent: HTMLElement, workspace: Workspace, language: Language, file: string): () => void {
  const [syntax, words, stepper] = [new Compartment(), new Compartment(), new Compartment()];
  const save = EditorView.updateListener.of((update) => {
    if (!update.docChanged) return;
    const { breakpoints, source } = workspace;
    const isTyped = !update.transactions.some((one) => one.annotation(fromDraft));
    if (isTyped) void workspace.edit(withFile(source.peek(), file, update.state.doc.toString()));
    const lines = untracked(() => breakpoints.in(file));
    if (lines.length > 0) breakpoints.set(file, movedLines(lines, update));
  });
  const view = new EditorView({
    parent,
    doc: workspace.files.peek()[file],
    extensions: [
      lintGutter(),
      heat,
      behaviour,
      stepper.of([]),
      syntax.of([]),
      words.of([]),
      save,
      EditorState.readOnly.of(workspace.isReadOnly(file)),
    ],
  });
  void SYNTAXES[language.main.split(".").at(-1) ?? ""]?.().then(
    (support) => view.dispatch({ effects: syntax.reconfigure(support) }),
    // If its download fails, the editor works without colours.
    () => {},
  );
  const effects = [
    effect(() => view.dispatch({ effects: words.reconfigure(wording()) })),
    effect(() => {
      const [insert, { doc }] = [workspace.files.value[file], view.state];
      if (workspace.language.peek() !== language || insert === undefined || insert === doc.toString()) return;
      view.dispatch({ changes: { from: 0, to: doc.length, insert }, annotations: fromDraft.of(true) });
    }),
    followResult(view, workspace, file),
    followStepper(view, workspace, file, stepper),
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
