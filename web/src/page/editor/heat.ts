// A margin that says how often each line ran, in a colour that shows its share of the time.

import { type Extension, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { GutterMarker, gutter } from "@codemirror/view";
import type { LineProfile } from "../../../generated/types.ts";
import { percent, shortCount, t } from "../words/index.ts";

class Heat extends GutterMarker {
  constructor(private readonly profile: LineProfile) {
    super();
  }

  override toDOM(): HTMLElement {
    const { count, share } = this.profile;
    const title = t("profile.line", { count, share: percent(share) });
    const mark = Object.assign(document.createElement("div"), {
      className: "heat",
      textContent: `${shortCount(count)}×`,
      title,
    });
    // The root keeps small shares apart from none.
    mark.style.setProperty("--heat", `${Math.sqrt(share)}`);
    return mark;
  }
}

export const setHeat = StateEffect.define<LineProfile[]>();

/** A line keeps its count while it is only moved, and loses it when it is edited. */
const marks = StateField.define<RangeSet<Heat>>({
  create: () => RangeSet.empty,
  update(old, { effects, changes, startState, newDoc }) {
    const profile = effects.findLast((effect) => effect.is(setHeat))?.value as LineProfile[] | undefined;
    if (profile) {
      const inside = profile.filter(({ line }) => line >= 1 && line <= newDoc.lines);
      return RangeSet.of(
        inside.map((one) => new Heat(one).range(newDoc.line(one.line).from)),
        true,
      );
    }
    if (changes.empty) return old;
    return old.update({ filter: (from) => !changes.touchesRange(from, startState.doc.lineAt(from).to) }).map(changes);
  },
});

export const heat: Extension = [marks, gutter({ class: "cm-heat", markers: (view) => view.state.field(marks) })];
