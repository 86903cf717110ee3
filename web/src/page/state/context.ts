// The site that this page belongs to, and its judge.

import { type Signal, signal } from "@preact/signals";
import type { Catalog } from "../../../generated/types.ts";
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
/** The site's, for what must be drawn again when problems open. */
export let catalog: Signal<Catalog>;

export function dismissDownloadTrouble(): void {
  dismiss("offline", "refused", "damaged");
}

function connect(): void {
  connection = new Connection(site.version, raise);
  judge = createJudge(site, connection);
}

/** Shows the catalog to which the site has advanced. A run that is under way ends on the old one. */
export function showNewCatalog(): void {
  connection.closeWhenIdle();
  connect();
  catalog.value = site.catalog;
}

/** Nothing is drawn before this is done. */
export async function openSite(): Promise<void> {
  const version = JSON.parse(document.body.dataset.catalog ?? "");
  site = await Site.open(new PieceCache(ROOT, () => raise("storage")), version);
  catalog = signal(site.catalog);
  connect();
  // These speak of one download, and must not outlive it.
  for (const event of ["online", "hashchange"]) addEventListener(event, dismissDownloadTrouble);
}
