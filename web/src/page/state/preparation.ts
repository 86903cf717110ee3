// Follows a server that is still preparing its languages, and tells it which one this page is open on.

import { type Signal, signal } from "@preact/signals";
import type { Preparation } from "../../../generated/types.ts";
import { askServer, pause } from "../../site/preparation.ts";
import type { Needs } from "../../site/site.ts";
import { catalog, showNewCatalog, site } from "./context.ts";

/** The server's latest word, until the site is whole. */
export const preparation: Signal<Preparation | undefined> = signal(undefined);
/** The open problem, and the language chosen for it. */
export const needs: Signal<Needs> = signal({});

/** Settles once the site is whole, with the name of that version if the page was loaded before. */
export async function followPreparation(): Promise<string | undefined> {
  let version: string | undefined;
  while (site.catalog.is_preparing) {
    // The server may be restarting. Whoever needs it meanwhile hears so from the judge.
    preparation.value = await askServer(site, needs.peek()).catch(() => undefined);
    version = preparation.value?.site?.version;
    const hasOpened = site.catalog.next_opening !== catalog.peek().next_opening;
    if (hasOpened) showNewCatalog();
    if (site.catalog.is_preparing) await pause();
  }
  preparation.value = undefined;
  return version;
}
