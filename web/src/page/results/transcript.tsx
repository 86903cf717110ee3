// An interactive case, as a numbered conversation in two columns.

// biome-ignore-all lint/a11y/noNoninteractiveTabindex: what scrolls must be within reach of the keyboard

import type { JSX } from "preact";
import type { Transcript, TranscriptLine } from "../../../generated/types.ts";
import { Visible } from "../parts/text.tsx";
import { t } from "../words/index.ts";

const SPEAKERS = ["solution", "judge"] as const;

/** One row for each query and its reply. */
function Exchanges({ lines }: { lines: TranscriptLine[] }): JSX.Element {
  const rows = [...Map.groupBy(lines, (line) => line.exchange)].map(([exchange, said]) => (
    <tr key={exchange}>
      <td class="number">{exchange}</td>
      {SPEAKERS.map((speaker) => (
        <td key={speaker}>
          <Visible
            text={said
              .filter(({ from }) => from === speaker)
              .map(({ text }) => text)
              .join("\n")}
          />
        </td>
      ))}
    </tr>
  ));
  return <>{rows}</>;
}

export function Conversation({ transcript: { head, omitted, tail } }: { transcript: Transcript }): JSX.Element {
  return (
    <div class="sheet" tabIndex={0}>
      <table class="lines transcript" aria-label={t("case.transcript")}>
        <colgroup>
          <col class="number" />
          <col />
          <col />
        </colgroup>
        <thead>
          <tr>
            <th scope="col" class="number">
              #
            </th>
            {SPEAKERS.map((speaker) => (
              <th key={speaker} scope="col">
                {t(`transcript.${speaker}`)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          <Exchanges lines={omitted > 0 ? head : [...head, ...tail]} />
          {omitted > 0 && (
            <tr>
              <td colSpan={3} class="absent aside">
                {t("transcript.omitted", { count: omitted })}
              </td>
            </tr>
          )}
          {omitted > 0 && <Exchanges lines={tail} />}
        </tbody>
      </table>
    </div>
  );
}
