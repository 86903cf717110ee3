// An answer and an output, lined up by the core.

// biome-ignore-all lint/a11y/noNoninteractiveTabindex: what scrolls must be within reach of the keyboard

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { DiffLine, DiffRow, Preview } from "../../../generated/types.ts";
import { Segments } from "../parts/controls.tsx";
import { Block, Cut, Visible } from "../parts/text.tsx";
import { judge } from "../state/context.ts";
import { diffLayout, diffUnit, showsBlanks } from "../state/preferences.ts";
import { t } from "../words/index.ts";

type Side = "expected" | "actual";

function Line({ line, side, differs }: { line: DiffLine | null; side: Side; differs: boolean }): JSX.Element {
  if (!line)
    return (
      <>
        <td class="number absent" />
        <td class="absent" />
      </>
    );
  const byWords = diffUnit.value === "words";
  return (
    <>
      <td class={`number ${differs ? side : ""}`}>{line.number}</td>
      <td class={differs ? side : undefined}>
        {differs && <span class="unshown">{t("diff.differs")} </span>}
        {line.spans.map(([text, isChanged], index) => {
          const shown = <Visible text={text} marksBlanks={showsBlanks.value || isChanged} />;
          return isChanged && byWords ? <mark key={index}>{shown}</mark> : shown;
        })}
        {showsBlanks.value && <span class="newline" />}
      </td>
    </>
  );
}

function Table({
  rows,
  sides,
  previews,
}: {
  rows: DiffRow[];
  sides: Side[];
  previews: Record<Side, Preview>;
}): JSX.Element {
  return (
    <div class="sheet" tabIndex={0}>
      <table class="lines">
        {sides.map((side) => (
          <colgroup key={side}>
            <col class="number" />
            <col />
          </colgroup>
        ))}
        <thead>
          <tr>
            {sides.map((side) => (
              <th key={side} colSpan={2} scope="colgroup">
                {t(`case.${side}`)} {previews[side].bytes === 0 && <span class="aside">{t("text.empty")}</span>}{" "}
                <Cut preview={previews[side]} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows
            .filter((row) => sides.some((side) => row[side]))
            .map((row, index) => (
              <tr key={index}>
                {sides.map((side) => (
                  <Line key={side} line={row[side]} side={side} differs={row.differs} />
                ))}
              </tr>
            ))}
        </tbody>
      </table>
    </div>
  );
}

export function Difference(previews: Record<Side, Preview>): JSX.Element {
  const { expected, actual } = previews;
  const rows = useSignal<DiffRow[] | undefined>(undefined);
  useEffect(
    () =>
      void judge.diff(expected, actual).then(
        (found) => (rows.value = found),
        () => {},
      ),
    [expected, actual],
  );
  if (!rows.value) {
    return (
      <div class="pair">
        <Block label={t("case.expected")} preview={expected} />
        <Block label={t("case.actual")} preview={actual} />
      </div>
    );
  }
  const tables: Side[][] = diffLayout.value === "beside" ? [["expected", "actual"]] : [["expected"], ["actual"]];
  return (
    <div class="stack difference">
      {tables.map((sides) => (
        <Table key={sides.join()} rows={rows.value ?? []} sides={sides} previews={previews} />
      ))}
      <div class="row options">
        <Segments
          label={t("diff.layout")}
          chosen={diffLayout}
          choices={(["beside", "stacked"] as const).map((id) => ({ id, label: t(`diff.${id}`) }))}
        />
        <Segments
          label={t("diff.unit")}
          chosen={diffUnit}
          choices={(["words", "lines"] as const).map((id) => ({ id, label: t(`diff.${id}`) }))}
        />
        <label class="row">
          <input
            type="checkbox"
            checked={showsBlanks.value}
            onChange={(event) => (showsBlanks.value = event.currentTarget.checked)}
          />
          {t("diff.blanks")}
        </label>
      </div>
    </div>
  );
}
