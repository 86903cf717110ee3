// On its first start, `wasmjudge serve` shows a site that still lacks some languages, and adds them one by one.

import type { Preparation, PreparationStep } from "../../generated/types.ts";
import { DownloadError } from "./piece-cache.ts";
import { ROOT } from "./root.ts";
import type { Needs, Site } from "./site.ts";

const POLL_MILLISECONDS = 1000;
const TIMEOUT_MILLISECONDS = 30_000;

export function pause(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
}

/** Brings the site up to date. For the next few seconds, the server prepares `needs` before all else. */
export async function askServer(site: Site, needs: Needs): Promise<Preparation> {
  const address = new URL(`api/v1/preparation?${new URLSearchParams({ ...needs })}`, ROOT);
  const signal = AbortSignal.timeout(TIMEOUT_MILLISECONDS);
  const response = await fetch(address, { cache: "no-store", signal }).catch(() => undefined);
  if (!response?.ok) throw new DownloadError("offline");
  const preparation: Preparation = await response.json();
  if (preparation.site) await site.advanceTo(preparation.site.catalog);
  return preparation;
}

/** Waits until the site has what it takes to judge with `needs`. */
export async function whenReady(
  site: Site,
  needs: Needs,
  signal: AbortSignal,
  onStep: (step: PreparationStep | null) => void,
): Promise<void> {
  while (!(await site.isReady(needs))) {
    const { step, has_failed } = await askServer(site, needs);
    if (await site.isReady(needs)) return;
    if (has_failed) throw new Error("the server could not prepare this language or problem; its log says why");
    onStep(step);
    await pause();
    signal.throwIfAborted();
  }
}
