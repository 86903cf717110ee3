// Appearance, the student's work as a file, and the keys.

import { useSignal } from "@preact/signals";
import { Download, Upload } from "lucide-preact";
import type { JSX } from "preact";
import { Button, Dialog, Segments } from "../parts/controls.tsx";
import { pickFile, saveFile } from "../parts/files.ts";
import { SHORTCUTS } from "../parts/keys.ts";
import { exportWork, type Imported, importWork } from "../state/backup.ts";
import { site } from "../state/context.ts";
import { chosenLocale, fontSize, theme } from "../state/preferences.ts";
import { currentWork } from "../state/work.ts";
import { LOCALES, locale, t } from "../words/index.ts";

const THEMES = ["auto", "light", "dark"] as const;
const FONT_SIZES = [12, 13, 14, 16, 18, 22];

/** False if there is no work to export. */
export async function exportToFile(): Promise<boolean> {
  const contents = await exportWork(currentWork.peek());
  if (contents) saveFile("wasmjudge-work.json", contents);
  return contents !== undefined;
}

function describeImport({ added, ofOthers }: Imported): string {
  const imported = t("settings.imported", { count: added });
  return ofOthers > 0 ? `${imported} ${t("settings.ofOthers", { count: ofOthers })}` : imported;
}

export function SettingsDialog({ onClose }: { onClose(): void }): JSX.Element {
  const status = useSignal("");
  const exportFile = async (): Promise<void> => {
    status.value = (await exportToFile()) ? "" : t("settings.nothing");
  };
  const importFile = async (file: File): Promise<void> => {
    const outcome = await importWork(currentWork.peek(), file);
    status.value = typeof outcome === "string" ? t(`settings.${outcome}`) : describeImport(outcome);
  };
  return (
    <Dialog title={t("settings.title")} onClose={onClose}>
      <label class="setting">
        {t("settings.locale")}
        <select
          class="field"
          name="locale"
          value={locale()}
          onChange={(event) => (chosenLocale.value = event.currentTarget.value)}
        >
          {Object.entries(LOCALES).map(([tag, { name }]) => (
            <option key={tag} value={tag} lang={tag}>
              {name}
            </option>
          ))}
        </select>
      </label>
      <div class="setting">
        {t("settings.theme")}
        <Segments
          label={t("settings.theme")}
          chosen={theme}
          choices={THEMES.map((id) => ({ id, label: t(`theme.${id}`) }))}
        />
      </div>
      <label class="setting">
        {t("settings.fontSize")}
        <select
          class="field"
          value={fontSize.value}
          onChange={(event) => (fontSize.value = Number(event.currentTarget.value))}
        >
          {FONT_SIZES.map((size) => (
            <option key={size} value={size}>
              {size} px
            </option>
          ))}
        </select>
      </label>

      <h3>{t("settings.work")}</h3>
      <p class="lead">{t("settings.workLead")}</p>
      <div class="row">
        <Button icon={Download} label={t("settings.export")} onClick={exportFile} />
        <Button icon={Upload} label={t("settings.import")} onClick={() => pickFile(importFile)} />
      </div>
      <p role="status">{status.value}</p>

      <h3>{t("settings.keys")}</h3>
      <dl class="keys">
        {Object.entries(SHORTCUTS)
          .filter(([action]) => action !== "submit" || site.catalog.server)
          .map(([action, keys]) => (
            <div key={action}>
              <dt>{t(`action.${action as keyof typeof SHORTCUTS}`)}</dt>
              <dd>
                <kbd>{keys}</kbd>
              </dd>
            </div>
          ))}
      </dl>
      <p class="aside">
        <a href="notices.txt" target="_blank" rel="noopener">
          {t("settings.notices")}
        </a>
      </p>
    </Dialog>
  );
}
