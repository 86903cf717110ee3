// Which version of the site the page shows. Where assignments open and dates move, it goes on to the
// latest one without a reload.

import type { Catalog, Edition } from "../../../generated/types.ts";
import { ROOT } from "../../site/root.ts";
import { now } from "./clock.ts";
import { showNewCatalog, site, VERSION } from "./context.ts";
import { loadMarks } from "./marks.ts";
import { dismiss } from "./notices.ts";
import { followPreparation } from "./preparation.ts";
import { openProblem } from "./route.ts";
import { launch } from "./student.ts";

const TIMEOUT_MILLISECONDS = 20_000;
/** Each page has its own, so that a class does not ask all at once. */
const SECONDS_AFTER_OPENING = 1 + Math.floor(3 * Math.random());
/** A site that does not have the problems by then needs a rebuild, which the usual look for updates finds. */
const SECONDS_OF_LOOKING = 600;

/** Those that the page has shown, of which the last is the present one. */
const versions = [VERSION];
let advancing: Promise<void> = Promise.resolve();

export function hasShown(version: string): boolean {
  return versions.includes(version);
}

/** The site's latest version, unless the page shows it or the site cannot be reached. */
export async function otherEdition(): Promise<(Edition & { app: string }) | undefined> {
  const signal = AbortSignal.timeout(TIMEOUT_MILLISECONDS);
  const response = fetch(new URL("version.json", ROOT), { cache: "no-cache", signal });
  const latest = await response.then((answer) => answer.json()).catch(() => undefined);
  return latest?.version !== undefined && latest.version !== versions.at(-1) ? latest : undefined;
}

export async function awaitWholeSite(): Promise<void> {
  const version = await followPreparation();
  if (version) versions.push(version);
}

function isTimed({ next_opening, sections }: Catalog): boolean {
  return next_opening !== null || sections.some(({ assignment }) => assignment);
}

/** The editor holds on to its languages and its problem, so a change to those takes a reload. */
function disturbsEditor(next: Catalog): boolean {
  const id = openProblem.peek() && site.currentId(openProblem.peek() ?? "");
  const open = site.problems.find((one) => one.id === id);
  const replacement = next.sections.flatMap(({ problems }) => problems).find((one) => one.id === id);
  const isChanged = open !== undefined && JSON.stringify(open.sheet) !== JSON.stringify(replacement?.sheet);
  return isChanged || next.allowed.join() !== site.catalog.allowed.join();
}

async function tryToAdvance(): Promise<void> {
  const latest = site.catalog.is_preparing ? undefined : await otherEdition();
  const hasSameCode = latest && import.meta.url.startsWith(new URL(`${latest.app}/`, ROOT).href);
  if (!hasSameCode) return;
  const next = await site.cache.json<Catalog>(latest.catalog);
  // A course's link may lead to a problem that is newer than this browser's copy of the site.
  const isWanted = isTimed(next) || isTimed(site.catalog) || launch.peek() !== null;
  if (!isWanted || disturbsEditor(next)) return;
  await site.advanceTo(latest.catalog);
  versions.push(latest.version);
  showNewCatalog();
  dismiss("updated", "stuck", "gone");
  if (site.catalog.server) void loadMarks();
  void awaitWholeSite();
}

/** Goes on to the latest version, where that can be done without a reload. */
export function advance(): Promise<void> {
  advancing = advancing.then(tryToAdvance).catch(() => {});
  return advancing;
}

export function awaitOpenings(): void {
  let nextLook = 0;
  now.subscribe(async (time) => {
    const waited = time - (site.catalog.next_opening ?? Infinity);
    if (waited < SECONDS_AFTER_OPENING || waited > SECONDS_OF_LOOKING || time < nextLook) return;
    nextLook = Infinity;
    await advance();
    nextLook = time + waited / 4;
  });
}
