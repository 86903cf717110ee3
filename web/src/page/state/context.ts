// The site that this page belongs to, and its judge.

import { Connection } from "../../library/connection.ts";
import { createJudge } from "../../library/judge.ts";
import type { Judge } from "../../library/public.ts";
import { PieceCache } from "../../site/piece-cache.ts";
import { ROOT } from "../../site/root.ts";
import { Site } from "../../site/site.ts";
import { dismiss, raise } from "./notices.ts";

export const VERSION: string = document.body.dataset.version ?? "";
export const QUERY: URLSearchParams = new URLSearchParams(location.search);
/** The page is one problem inside another page. */
export const IS_EMBEDDED: boolean = QUERY.has("embed");

export let site: Site;
export let connection: Connection;
export let judge: Judge;

export function dismissDownloadTrouble(): void {
  dismiss("offline", "refused", "damaged");
}

/** Nothing is drawn before this is done. */
export async function openSite(): Promise<void> {
  const version = JSON.parse(document.body.dataset.catalog ?? "");
  site = await Site.open(new PieceCache(ROOT, () => raise("storage")), version);
  connection = new Connection(version, raise);
  judge = createJudge(site, connection);
  // These speak of one download, and must not outlive it.
  for (const event of ["online", "hashchange"]) addEventListener(event, dismissDownloadTrouble);
}
