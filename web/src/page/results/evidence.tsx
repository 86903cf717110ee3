// What lies behind an explanation's sentence: the line's variables, and on request the calls and the profile.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Explanation, LineProfile } from "../../../generated/types.ts";
import { Calls, nameOfLine } from "../parts/calls.tsx";
import { Bar } from "../parts/controls.tsx";
import { Visible } from "../parts/text.tsx";
import { Variables } from "../parts/variables.tsx";
import { lineOf } from "../state/source.ts";
import type { Workspace } from "../state/workspace.ts";
import { number, percent, t } from "../words/index.ts";

const MOST_HOT_LINES = 8;

interface Props {
  workspace: Workspace;
  explanation: Explanation;
  /** Those that were run. */
  files: Record<string, string>;
}

export function hottestLines({ profile }: Explanation): LineProfile[] {
  return profile.toSorted((one, other) => other.share - one.share || other.count - one.count).slice(0, MOST_HOT_LINES);
}

/** One call says nothing that the sentence has not, unless it has further variables. */
function hasTellingStack({ stack, variables }: Explanation): boolean {
  const isNews = ({ name }: { name: string }): boolean => !variables.some((shown) => shown.name === name);
  return stack.length > 1 || Boolean(stack[0]?.variables.some(isNews));
}

function Stack({ explanation: { stack, depth }, files }: Props): JSX.Element {
  const chosen = useSignal(0);
  const variables = stack[chosen.value]?.variables ?? [];
  return (
    <details>
      <summary>{t("calls.title")}</summary>
      <div class="pair">
        <Calls frames={stack} depth={depth} files={files} chosen={chosen} />
        {variables.length > 0 && <Variables key={chosen.value} variables={variables} label={t("variables.title")} />}
      </div>
    </details>
  );
}

function Profile({ workspace, explanation, files }: Props): JSX.Element {
  return (
    <details>
      <summary>{t("profile.title")}</summary>
      <table class="profile">
        <thead>
          <tr>
            <th scope="col">{t("pane.code")}</th>
            <th scope="col">{t("profile.count")}</th>
            <th scope="col">{t("profile.share")}</th>
          </tr>
        </thead>
        <tbody>
          {hottestLines(explanation).map((one) => (
            <tr key={`${one.file} ${one.line}`}>
              <td>
                <button type="button" class="link" onClick={() => workspace.goToLine(one.line, one.file)}>
                  {nameOfLine(one, files)}
                </button>{" "}
                <code>
                  <Visible text={lineOf(files, one)} />
                </code>
              </td>
              <td>{number(one.count)}</td>
              <td>
                {percent(one.share)}
                <Bar share={one.share} tone="warn" />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  );
}

export function Evidence(props: Props): JSX.Element {
  const { explanation } = props;
  const { variables, profile } = explanation;
  return (
    <div class="evidence">
      {variables.length > 0 && <Variables variables={variables} label={t("variables.onLine")} />}
      {profile.length > 0 && <Profile {...props} />}
      {hasTellingStack(explanation) && <Stack {...props} />}
    </div>
  );
}
