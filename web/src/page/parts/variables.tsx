// A program's variables, as values that open: lists as rows of cells, and lists of lists as tables.

// biome-ignore-all lint/a11y/noNoninteractiveTabindex: what scrolls must be within reach of the keyboard

import { useSignal } from "@preact/signals";
import { ChevronRight } from "lucide-preact";
import type { JSX } from "preact";
import type { Variable } from "../../../generated/types.ts";
import { t } from "../words/index.ts";
import { Visible } from "./text.tsx";

/** A value with more cells than this would push the others out of sight, so it opens only when asked. */
const MOST_CELLS_UNASKED = { row: 32, grid: 120 };

function isRow({ shape, parts }: Variable): boolean {
  return shape === "list" && parts.every((part) => part.shape === "plain");
}

function isGrid({ shape, parts }: Variable): boolean {
  return shape === "list" && parts.every(isRow) && parts.some((row) => row.parts.length > 0);
}

function cellsIn({ parts }: Variable): number {
  return parts.reduce((sum, part) => sum + Math.max(cellsIn(part), 1), 0);
}

function isSmallList(variable: Variable): boolean {
  if (isRow(variable)) return cellsIn(variable) <= MOST_CELLS_UNASKED.row;
  return isGrid(variable) && cellsIn(variable) <= MOST_CELLS_UNASKED.grid;
}

function Value({ of: { text, is_changed } }: { of: Variable }): JSX.Element {
  if (!is_changed)
    return (
      <span class="value">
        <Visible text={text} />
      </span>
    );
  return (
    <mark class="value" title={t("variables.changed")}>
      <Visible text={text} />
    </mark>
  );
}

function Rest({ of: { length, parts } }: { of: Variable }): JSX.Element | null {
  return length > parts.length ? <p class="aside">{t("variables.more", { count: length - parts.length })}</p> : null;
}

function Row({ list }: { list: Variable }): JSX.Element {
  return (
    <dl class="cells">
      {list.parts.map((cell, index) => (
        <div key={index}>
          <dt>{cell.name}</dt>
          <dd>
            <Value of={cell} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Grid({ grid }: { grid: Variable }): JSX.Element {
  const widest = grid.parts.reduce((one, other) => (other.parts.length > one.parts.length ? other : one));
  return (
    <div class="grid" tabIndex={0}>
      <table aria-label={grid.name}>
        <thead>
          <tr>
            <td />
            {widest.parts.map(({ name }, index) => (
              <th key={index} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {grid.parts.map((row, index) => (
            <tr key={index}>
              <th scope="row">{row.name}</th>
              {row.parts.map((cell, index) => (
                <td key={index} class="cell">
                  <Value of={cell} />
                </td>
              ))}
              {row.length > row.parts.length && (
                <td>
                  <Rest of={row} />
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Parts({ of }: { of: Variable }): JSX.Element {
  return (
    <div class="parts">
      {isRow(of) ? <Row list={of} /> : isGrid(of) ? <Grid grid={of} /> : <Variables variables={of.parts} />}
      <Rest of={of} />
    </div>
  );
}

function Entry({ variable, opensLists }: { variable: Variable; opensLists?: boolean }): JSX.Element {
  const toggled = useSignal<boolean | undefined>(undefined);
  const hasParts = variable.parts.length > 0;
  const isOpen = hasParts && (toggled.value ?? Boolean(opensLists && isSmallList(variable)));
  const summary = (
    <>
      <span class="chevron">{hasParts && <ChevronRight size={14} aria-hidden />}</span>
      <span class="name">
        <Visible text={variable.name} />
      </span>
      <span class="equals"> = </span>
      <Value of={variable} />
    </>
  );
  return (
    <li class={isOpen ? "open" : undefined}>
      {hasParts ? (
        <button type="button" class="variable" aria-expanded={isOpen} onClick={() => (toggled.value = !isOpen)}>
          {summary}
        </button>
      ) : (
        <div class="variable">{summary}</div>
      )}
      {isOpen && <Parts of={variable} />}
    </li>
  );
}

export function Variables(props: { variables: Variable[]; label?: string; opensLists?: boolean }): JSX.Element {
  const { variables, label, opensLists } = props;
  // An inner block may reuse a name. What the student has opened stays open from step to step.
  const keyOf = ({ name }: Variable, index: number): string =>
    variables.findIndex((other) => other.name === name) === index ? name : `${name} ${index}`;
  return (
    <ul class="variables" aria-label={label}>
      {variables.map((variable, index) => (
        <Entry key={keyOf(variable, index)} variable={variable} opensLists={opensLists} />
      ))}
    </ul>
  );
}
