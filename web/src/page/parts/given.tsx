// What a case gives a program: an input, a call, a snippet or a test.

import { FlaskConical } from "lucide-preact";
import type { JSX } from "preact";
import type { Preview } from "../../../generated/types.ts";
import type { Workspace } from "../state/workspace.ts";
import { t } from "../words/index.ts";
import { Button } from "./controls.tsx";
import { Block } from "./text.tsx";

interface Parts {
  code?: Preview | null;
  input?: Preview;
  answer?: Preview | null;
}

/** A call's input is its arguments. A snippet beside the calls seldom has any. */
export function isCall({ sheet }: Workspace, { code, input }: Parts): boolean {
  return sheet.form === "calls" && Boolean(code && (input?.bytes || code.text.endsWith("()")));
}

export function Given(props: Parts & { workspace: Workspace; inputLabel?: string }): JSX.Element {
  const { workspace, code, input, answer, inputLabel } = props;
  const isOfCall = isCall(workspace, props);
  // An own case has one text: a call, a snippet or an input, as the problem's own cases have.
  const isLikeOwnCase = isOfCall || (code ? workspace.sheet.form === "snippets" && !input?.bytes : true);
  const copied = isLikeOwnCase && (code ?? input);
  const wholeAnswer = answer && !answer.cut_before && !answer.cut_after ? answer.text : "";
  const button = copied && !copied.cut_after && (
    <Button
      look="icon"
      icon={FlaskConical}
      label={t("cases.fromThis")}
      onClick={() => workspace.addCase(copied.text, wholeAnswer)}
    />
  );
  return (
    <>
      {code && (
        <Block label={t(isOfCall ? "case.call" : "case.code")} preview={code}>
          {button}
        </Block>
      )}
      {input && !isOfCall && (!code || input.bytes > 0) && (
        <Block label={inputLabel ?? t("case.input")} preview={input}>
          {button}
        </Block>
      )}
    </>
  );
}
