// The stepper's part of the editor: the line that it is at, and breakpoints on the line numbers.

import { type Extension, RangeSet, type Text } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  GutterMarker,
  gutterLineClass,
  keymap,
  lineNumbers,
  type ViewUpdate,
} from "@codemirror/view";
import { SHORTCUTS } from "../parts/keys.ts";

class Breakpoint extends GutterMarker {
  override elementClass = "cm-breakpoint";
}

const BREAKPOINT = new Breakpoint();
const CURRENT = Decoration.line({ class: "cm-stepLine" });

function startsOf(doc: Text, lines: number[]): number[] {
  return lines.filter((line) => line >= 1 && line <= doc.lines).map((line) => doc.line(line).from);
}

export function currentLine(line: number): Extension {
  return EditorView.decorations.compute(["doc"], ({ doc }) =>
    Decoration.set(startsOf(doc, [line]).map((start) => CURRENT.range(start))),
  );
}

export function breakpointMarks(lines: number[]): Extension {
  return gutterLineClass.compute(["doc"], ({ doc }) =>
    RangeSet.of(
      startsOf(doc, lines).map((start) => BREAKPOINT.range(start)),
      true,
    ),
  );
}

export function breakpointSwitches(onToggle: (line: number) => void): Extension {
  const toggleAt = (view: EditorView, position: number): boolean => {
    onToggle(view.state.doc.lineAt(position).number);
    return true;
  };
  return [
    EditorView.editorAttributes.of({ class: "cm-stepping" }),
    lineNumbers({ domEventHandlers: { mousedown: (view, { from }) => toggleAt(view, from) } }),
    keymap.of([{ key: SHORTCUTS.breakpoint, run: (view) => toggleAt(view, view.state.selection.main.head) }]),
  ];
}

/** The numbers that some lines have after an edit, without those that it removed. */
export function movedLines(lines: number[], { changes, startState, state }: ViewUpdate): number[] {
  return startsOf(startState.doc, lines).flatMap((start) => {
    const end = startState.doc.lineAt(start).to;
    const isRemoved = changes.mapPos(start, 1) >= changes.mapPos(end, -1) && changes.touchesRange(start, end);
    return isRemoved ? [] : [state.doc.lineAt(changes.mapPos(end, -1)).number];
  });
}
