// Asks a student who has signed in whether the work that has no owner is theirs.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Button, Dialog } from "../parts/controls.tsx";
import { site } from "../state/context.ts";
import { deliver } from "../state/outbox.ts";
import { type Claimable, claim, claimables, disown, stopAsking } from "../state/ownerless.ts";
import type { Work } from "../state/work.ts";
import { dateAndTime, t } from "../words/index.ts";

export function OwnerlessDialog({ work, name }: { work: Work; name: string }): JSX.Element | null {
  const [items, isBusy] = [useSignal<Claimable[]>([]), useSignal(false)];
  const show = (found: Claimable[]): void => {
    items.value = found;
    if (found.length === 0) stopAsking();
  };
  useEffect(() => void claimables().then(show), []);
  const take = async (chosen: Claimable[]): Promise<void> => {
    isBusy.value = true;
    for (const item of chosen) await claim(work, item);
    isBusy.value = false;
    show(items.value.filter((item) => !chosen.includes(item)));
    await deliver();
  };
  if (items.value.length === 0) return null;
  return (
    <Dialog title={t("ownerless.title", { name })} onClose={stopAsking} ignoresClickOutside>
      {/* With the focus on a button, a second Enter after the code would answer the question. */}
      <p class="lead" tabIndex={-1} autofocus>
        {t("ownerless.lead")}
      </p>
      <ul class="claimables">
        {items.value.map((item) => (
          <li key={`${item.problem} ${item.at} ${item.isSubmission}`} class="row">
            <span class="spacer">
              <strong>{site.titleOf(item.problem)}</strong>
              <span class="aside">
                {t(item.isSubmission ? "ownerless.submission" : "ownerless.rest")} · {dateAndTime(item.at)}
              </span>
            </span>
            <Button label={t("ownerless.mine")} isOff={isBusy.value} isOnce onClick={() => take([item])} />
          </li>
        ))}
      </ul>
      <div class="row choices">
        <Button label={t("ownerless.all")} isOff={isBusy.value} isOnce onClick={() => take(items.value)} />
        <Button label={t("ownerless.none")} isOnce onClick={disown} />
      </div>
    </Dialog>
  );
}
