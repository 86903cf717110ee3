// A student's work on a problem that the site no longer has.

import type { JSX } from "preact";
import { Comments } from "../assignment/comments.tsx";
import { NextOpening } from "../assignment/dates.tsx";
import { Block, whole } from "../parts/text.tsx";
import { commentsOn } from "../state/marks.ts";
import type { Work } from "../state/work.ts";
import { t } from "../words/index.ts";
import { KeptAttempt } from "./attempt.tsx";

export async function openRemovedProblem(work: Work, id: string): Promise<JSX.Element> {
  const [drafts, attempts, cases] = await Promise.all([work.drafts.of(id), work.attempts.of(id), work.cases.of(id)]);
  return (
    <main class="list removed" tabIndex={-1}>
      <div class="list-head">
        <div>
          <h1>{id}</h1>
          <p>{t("problem.removed")}</p>
        </div>
      </div>
      <NextOpening />
      <ul class="card history">
        {drafts.map((draft) => (
          <KeptAttempt key={draft.id} attempt={draft} version={null} isDraft />
        ))}
        {attempts.toReversed().map((attempt) => (
          <KeptAttempt key={attempt.id} attempt={attempt} version={null} />
        ))}
      </ul>
      {commentsOn(id).length > 0 && (
        <section>
          <h2>{t("comments.title")}</h2>
          <Comments comments={commentsOn(id)} history={attempts} />
        </section>
      )}
      {cases
        .filter((one) => !one.deletedAt)
        .map((one, index) => (
          <section key={one.id}>
            <h2>{t("cases.name", { number: index + 1 })}</h2>
            <div class="pair">
              <Block label={t("case.input")} preview={whole(one.input)} />
              <Block label={t("case.expected")} preview={whole(one.answer)} />
            </div>
          </section>
        ))}
    </main>
  );
}
