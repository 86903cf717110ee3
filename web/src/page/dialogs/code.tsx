// Asks for the personal code that a teacher handed out. A student who came from a course platform has none.

import { useSignal } from "@preact/signals";
import { KeyRound } from "lucide-preact";
import type { JSX, TargetedSubmitEvent } from "preact";
import { Button, Dialog } from "../parts/controls.tsx";
import { signIn } from "../state/account.ts";
import { openDialog } from "../state/dialogs.ts";
import { say } from "../state/notices.ts";
import { isInFrameWithoutStorage, launch, student } from "../state/student.ts";
import { t } from "../words/index.ts";

export function howToLaunchAgain(): string {
  return t(isInFrameWithoutStorage() ? "launch.copyFirst" : "launch.again");
}

export function EnterCode(): JSX.Element | null {
  if (launch.value) return null;
  return <Button icon={KeyRound} label={t("code.enter")} onClick={() => (openDialog.value = "code")} />;
}

export function CodeDialog({ onClose }: { onClose(): void }): JSX.Element {
  const trouble = useSignal("");
  const send = async (event: TargetedSubmitEvent<HTMLFormElement>): Promise<void> => {
    event.preventDefault();
    trouble.value = "";
    const outcome = await signIn(String(new FormData(event.currentTarget).get("code")));
    if (outcome !== "done") {
      trouble.value = t(`code.${outcome}`);
      return;
    }
    say(t("code.signedIn", { name: student.value?.name ?? "" }));
    onClose();
  };
  if (launch.value) {
    return (
      <Dialog title={t("account.signIn")} onClose={onClose}>
        <p>{howToLaunchAgain()}</p>
      </Dialog>
    );
  }
  return (
    <Dialog title={t("code.title")} onClose={onClose}>
      <p class="lead">{student.value ? t("code.replaced", { name: student.value.name }) : t("code.lead")}</p>
      <form class="row" onSubmit={send}>
        <input
          name="code"
          class="field mono"
          aria-label={t("code.title")}
          placeholder="xxxx-xxxx-xxxx-xxxx"
          required
          autofocus
          autocomplete="off"
          autocapitalize="none"
          spellcheck={false}
        />
        <button type="submit" class="button primary">
          {t("code.use")}
        </button>
      </form>
      <p role="alert" class="trouble">
        {trouble.value}
      </p>
    </Dialog>
  );
}
