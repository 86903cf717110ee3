// What an explanation says, in the student's language if that has the sentence, and otherwise in English.

import type { JSX } from "preact";
import type { Explanation } from "../../../generated/types.ts";
import { translate } from "../words/index.ts";
import { Visible } from "./text.tsx";

export function Sentence({ of: { finding, message } }: { of: Explanation }): JSX.Element {
  const translated = translate(finding);
  return (
    <span class="sentence" lang={translated ? undefined : "en"}>
      <Visible text={translated ?? message} />
    </span>
  );
}
