// Says which languages a server has ready, while it is still preparing others.

import type { JSX } from "preact";
import type { PreparationStep } from "../../../generated/types.ts";
import { site } from "../state/context.ts";
import { preparation } from "../state/preparation.ts";
import { locale, t } from "../words/index.ts";

function describeStep({ subject, action, done, total }: PreparationStep): string {
  return total > 0 ? `${subject}: ${action}, ${done} / ${total}` : `${subject}: ${action}`;
}

export function PreparationNotice(): JSX.Element | null {
  if (!preparation.value) return null;
  const { languages, step, has_failed } = preparation.value;
  const ready = site.languages.filter(({ id, packs }) => packs.length > 0 && !languages.includes(id));
  const names = new Intl.ListFormat(locale(), { style: "narrow" }).format(ready.map(({ name }) => name));
  const hasStopped = has_failed || !step;
  return (
    <aside class={hasStopped ? "notice" : "notice preparing"} aria-label={t("preparing.title")}>
      {!hasStopped && <span class="spinner" />}
      <p>
        {t(hasStopped ? "preparing.failed" : "preparing.lead")} {ready.length > 0 && t("preparing.ready", { names })}{" "}
        {step && (
          <span class="aside" lang="en">
            {describeStep(step)}
          </span>
        )}
      </p>
    </aside>
  );
}
