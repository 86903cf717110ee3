// Who is signed in, and the way out.

import { LogOut, UserRound } from "lucide-preact";
import type { JSX } from "preact";
import { Button, Dialog } from "../parts/controls.tsx";
import { useWork } from "../parts/use-work.ts";
import { signOut } from "../state/account.ts";
import { site } from "../state/context.ts";
import { openDialog } from "../state/dialogs.ts";
import { askAgain, claimables } from "../state/ownerless.ts";
import { needsCode } from "../state/preferences.ts";
import { launch, student } from "../state/student.ts";
import { t } from "../words/index.ts";

/** It is always in sight, so that nobody works under another's name unawares. */
export function AccountButton(): JSX.Element | null {
  const name = student.value && (student.value.name || student.value.id);
  if (!name && !(site.catalog.server && (needsCode.value || launch.value))) return null;
  return (
    <span class="account">
      <Button
        icon={UserRound}
        label={name ?? t("account.signIn")}
        title={name ? t("code.signedIn", { name }) : t("account.nobody")}
        onClick={() => (openDialog.value = name ? "account" : "code")}
      />
    </span>
  );
}

export function AccountDialog({ onClose }: { onClose(): void }): JSX.Element {
  const unsent = useWork(async (work) => (await work.undelivered()).filter(({ delivery }) => !delivery?.id).length);
  const ownerless = useWork(claimables);
  const closeAnd = (action: () => void) => (): void => {
    onClose();
    action();
  };
  return (
    <Dialog title={t("code.signedIn", { name: student.value?.name ?? "" })} onClose={onClose}>
      <p class="lead">{t(launch.value ? "launch.lead" : "account.lead")}</p>
      {unsent ? <p class="callout warn">{t("account.unsent", { count: unsent })}</p> : null}
      <div class="row choices">
        <Button look="primary" icon={LogOut} label={t("code.forget")} onClick={closeAnd(signOut)} />
        {ownerless?.length ? <Button label={t("ownerless.review")} onClick={closeAnd(askAgain)} /> : null}
      </div>
    </Dialog>
  );
}
