// What the page says over everything else.

import { signal } from "@preact/signals";
import { ExternalLink, X } from "lucide-preact";
import type { JSX } from "preact";
import { Unclaimed, Unsent } from "../assignment/unsent.tsx";
import { EnterCode } from "../dialogs/code.tsx";
import { exportToFile } from "../dialogs/settings.tsx";
import { dismiss, type Notice, notices, say } from "../state/notices.ts";
import { openOwnTab } from "../state/own-tab.ts";
import { isInFrameWithoutStorage, launch } from "../state/student.ts";
import { reloadWithoutCopy } from "../state/updates.ts";
import { type Key, t } from "../words/index.ts";
import { Button } from "./controls.tsx";

/** Each key that is typed raises that notice again, and in such a frame it is no news. */
const hasReadOfFrame = signal(false);

function isShown(notice: Notice): boolean {
  if (!isInFrameWithoutStorage()) return true;
  return notice === "unsaved" ? !hasReadOfFrame.value : notice !== "storage";
}

function close(notice: Notice): void {
  if (notice === "unsaved") hasReadOfFrame.value = true;
  dismiss(notice);
}

function wordingOf(notice: Notice): Key {
  if (notice === "code" && launch.value) return "launch.ended";
  if (notice === "unsaved" && isInFrameWithoutStorage()) return "launch.unsaved";
  return `notice.${notice}`;
}

function SaveElsewhere(): JSX.Element {
  if (!isInFrameWithoutStorage()) return <Button label={t("settings.export")} onClick={exportToFile} />;
  const open = (): void => void (openOwnTab() || say(t("launch.noTab")));
  return <Button icon={ExternalLink} label={t("launch.ownTab")} isOnce onClick={open} />;
}

export function Notices(): JSX.Element {
  const shown = [...notices.value].filter(([notice]) => isShown(notice));
  return (
    <div role="alert" class="notices">
      {shown.map(([notice, detail]) => (
        <div key={notice} class={`notice ${notice}`}>
          <p>
            {t(wordingOf(notice))} {detail && <code>{detail}</code>}
          </p>
          {(notice === "updated" || notice === "gone" || notice === "launchUnreachable") && (
            <Button label={t("reload")} onClick={() => location.reload()} />
          )}
          {notice === "stuck" && <Button label={t("notice.loadAnyway")} onClick={reloadWithoutCopy} />}
          {notice === "code" && <EnterCode />}
          {notice === "unsaved" && <SaveElsewhere />}
          <Button look="icon" icon={X} label={t("close")} onClick={() => close(notice)} />
        </div>
      ))}
      <Unsent />
      <Unclaimed />
    </div>
  );
}
