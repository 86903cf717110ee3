// What the page says over everything else.

import { KeyRound, X } from "lucide-preact";
import type { JSX } from "preact";
import { exportToFile } from "../dialogs/settings.tsx";
import { site } from "../state/context.ts";
import { openDialog } from "../state/dialogs.ts";
import { dismiss, notices } from "../state/notices.ts";
import { holdup } from "../state/outbox.ts";
import { problemAddress } from "../state/route.ts";
import { reloadWithoutCopy } from "../state/updates.ts";
import { t } from "../words/index.ts";
import { Button } from "./controls.tsx";
import { useWork } from "./use-work.ts";

function EnterCode(): JSX.Element {
  return <Button icon={KeyRound} label={t("code.enter")} onClick={() => (openDialog.value = "code")} />;
}

/** Submissions that cannot go out stay in sight on every page. */
function Unsent(): JSX.Element | null {
  const unsent = useWork((work) => work.undelivered())?.filter(({ delivery }) => !delivery?.id) ?? [];
  if (!holdup.value || unsent.length === 0) return null;
  const problems = new Set(unsent.map(({ problem }) => site.currentId(problem)));
  return (
    <div class="notice unsent">
      <p>
        {t("notice.unsent", { count: unsent.length })}
        {[...problems].map((id) => (
          <a key={id} href={problemAddress(id)}>
            {site.titleOf(id)}
          </a>
        ))}
      </p>
      {holdup.value === "code" && <EnterCode />}
    </div>
  );
}

export function Notices(): JSX.Element {
  return (
    <div role="alert" class="notices">
      {[...notices.value].map(([notice, detail]) => (
        <div key={notice} class={`notice ${notice}`}>
          <p>
            {t(`notice.${notice}`)} {detail && <code>{detail}</code>}
          </p>
          {(notice === "updated" || notice === "gone") && (
            <Button label={t("reload")} onClick={() => location.reload()} />
          )}
          {notice === "stuck" && <Button label={t("notice.loadAnyway")} onClick={reloadWithoutCopy} />}
          {notice === "code" && <EnterCode />}
          {notice === "unsaved" && <Button label={t("settings.export")} onClick={exportToFile} />}
          <Button look="icon" icon={X} label={t("close")} onClick={() => dismiss(notice)} />
        </div>
      ))}
      <Unsent />
    </div>
  );
}
