// What works with no network, and the way to get the rest.

import { signal } from "@preact/signals";
import { Check, CloudDownload } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Pieces } from "../../../generated/types.ts";
import type { Progress } from "../../library/public.ts";
import { sizeOf } from "../../site/piece-cache.ts";
import type { Item } from "../../site/site.ts";
import { Bar, Button, Dialog } from "../parts/controls.tsx";
import { connection, site } from "../state/context.ts";
import { preparation } from "../state/preparation.ts";
import { keepPage, pageCopy } from "../state/updates.ts";
import { fileSize, t } from "../words/index.ts";

/** For each item, its size and how much of that is here. Downloads go on when the dialog is closed. */
const amounts = signal(new Map<Item, { loaded: number; total: number }>());
/** Languages share packs, so this is not the sum of what each lacks. */
const missingPacks = signal<Pieces>([]);
const isDownloading = signal(false);
const hasFailed = signal(false);

async function measure(): Promise<void> {
  const kept = await site.cache.kept();
  const amount = (pieces: Pieces) => ({
    loaded: sizeOf(pieces.filter(({ sha256 }) => kept.has(sha256))),
    total: sizeOf(pieces),
  });
  const measured = new Map(
    site.languages.map((language) => [`language:${language.id}` as Item, amount(site.packsOf(language))]),
  );
  for (const { id, sheet, size } of site.problems) {
    const isOpened = sheet.every(({ sha256 }) => kept.has(sha256));
    measured.set(`problem:${id}`, isOpened ? amount(await site.piecesOf(`problem:${id}`)) : { loaded: 0, total: size });
  }
  amounts.value = measured;
  const packs = new Map(site.languages.flatMap(site.packsOf, site).map((piece) => [piece.sha256, piece]));
  missingPacks.value = [...packs.values()].filter(({ sha256 }) => !kept.has(sha256));
  // Whoever is told that all problems are here will expect that of new ones too.
  const problems = site.items().filter((item) => item.startsWith("problem:"));
  if (sum(problems, "loaded") === sum(problems, "total")) await site.keepAllProblems();
}

async function download(items: Item[]): Promise<void> {
  [isDownloading.value, hasFailed.value] = [true, false];
  void navigator.storage?.persist?.();
  try {
    for (const item of items) {
      const onProgress = (progress: Progress): void => {
        if (progress.kind === "downloading") amounts.value = new Map(amounts.value).set(item, progress);
      };
      await connection.call({ method: "download", item }, { onProgress });
    }
  } catch {
    hasFailed.value = true;
  }
  if (pageCopy.peek() === "missing" && !(await keepPage())) hasFailed.value = true;
  await measure();
  isDownloading.value = false;
}

function sum(items: Item[], field: "loaded" | "total"): number {
  return items.reduce((bytes, item) => bytes + (amounts.value.get(item)?.[field] ?? 0), 0);
}

function Kept(): JSX.Element {
  return <Check size={18} class="good" role="img" aria-label={t("offline.kept")} />;
}

function Row({ name, items }: { name: string; items: Item[] }): JSX.Element {
  const [loaded, total] = [sum(items, "loaded"), sum(items, "total")];
  return (
    <li>
      <span>{name}</span>
      <Bar share={loaded / total} tone={loaded === total ? "good" : ""} />
      <span class="aside">{fileSize(total)}</span>
      {loaded === total ? (
        <Kept />
      ) : (
        <Button
          look="icon"
          icon={CloudDownload}
          label={t("offline.download", { name })}
          isOff={isDownloading.value}
          onClick={() => download(items)}
        />
      )}
    </li>
  );
}

function PageRow(): JSX.Element | null {
  const isKept = pageCopy.value === "kept";
  if (pageCopy.value === "impossible") return null;
  return (
    <li>
      <span>{t("offline.page")}</span>
      <Bar share={Number(isKept)} tone="good" />
      <span />
      {isKept ? (
        <Kept />
      ) : (
        <Button
          look="icon"
          icon={CloudDownload}
          label={t("offline.download", { name: t("offline.page") })}
          isOff={isDownloading.value || pageCopy.value === "arriving"}
          onClick={() => download([])}
        />
      )}
    </li>
  );
}

function Downloads(): JSX.Element {
  useEffect(() => void (isDownloading.value || measure()), []);
  const all = site.items();
  const problems = all.filter((item) => item.startsWith("problem:"));
  const size = sizeOf(missingPacks.value) + sum(problems, "total") - sum(problems, "loaded");
  const hasAllData = amounts.value.size > 0 && sum(all, "loaded") === sum(all, "total");
  const isComplete = hasAllData && !isDownloading.value && pageCopy.value !== "missing";
  const state = hasFailed.value
    ? "failed"
    : isDownloading.value
      ? "downloading"
      : isComplete && pageCopy.value === "kept"
        ? "complete"
        : undefined;
  return (
    <>
      <p class="lead">{t(pageCopy.value === "impossible" ? "offline.insecure" : "offline.lead")}</p>
      {amounts.value.size > 0 && (
        <ul class="downloads">
          <PageRow />
          <Row name={t("offline.problems", { count: problems.length })} items={problems} />
          {site.languages
            .filter(({ packs }) => packs.length > 0)
            .map(({ id, name }) => (
              <Row key={id} name={name} items={[`language:${id}`]} />
            ))}
        </ul>
      )}
      <p role="status" class={hasFailed.value ? "trouble" : undefined}>
        {state && t(`offline.${state}`)}
      </p>
      {!isComplete && (
        <Button
          look="primary"
          icon={CloudDownload}
          label={t("offline.all", { size: fileSize(size) })}
          isOff={isDownloading.value}
          onClick={() => download(all)}
        />
      )}
    </>
  );
}

export function OfflineDialog({ onClose }: { onClose(): void }): JSX.Element {
  const isPreparing = preparation.value !== undefined || site.catalog.is_preparing;
  return (
    <Dialog title={t("offline.title")} onClose={onClose}>
      {isPreparing ? <p class="lead">{t("offline.preparing")}</p> : <Downloads />}
    </Dialog>
  );
}
