// Starts the service worker, and moves the page to a new version of the site.

import { type Signal, signal } from "@preact/signals";
import { ROOT } from "../../site/root.ts";
import { site } from "./context.ts";
import { advance, awaitOpenings, awaitWholeSite, hasShown, otherEdition } from "./edition.ts";
import { dismiss, raise } from "./notices.ts";
import { whileInUse } from "./schedule.ts";

/** Whether the page itself would load with no network. There are no service workers on plain HTTP, nor in some frames. */
export const pageCopy: Signal<"impossible" | "missing" | "arriving" | "kept"> = signal("impossible");

function followRebuilds(): void {
  const events = new EventSource(new URL("api/v1/reload", ROOT));
  events.addEventListener("reload", () => location.reload());
  events.addEventListener("failed", ({ data }: MessageEvent<string>) => raise("rebuild", data));
}

function hasInstalled(worker: ServiceWorker): Promise<boolean> {
  return new Promise((resolve) => {
    worker.addEventListener("statechange", () => resolve(worker.state !== "redundant"));
  });
}

/** Has the service worker fetch the latest version, and says whether that went well. */
export async function keepPage(): Promise<boolean> {
  if (pageCopy.peek() === "missing") pageCopy.value = "arriving";
  let isWhole = false;
  try {
    // A first version that fails to install leaves no registration, so this is asked for each time.
    const address = new URL("service-worker.js", ROOT);
    const registration = await navigator.serviceWorker.register(address, { updateViaCache: "none" });
    if (!registration.installing) await registration.update();
    isWhole = !registration.installing || (await hasInstalled(registration.installing));
  } catch (error) {
    const isForbidden = ["SecurityError", "NotSupportedError"].includes((error as Error).name);
    if (isForbidden && !navigator.serviceWorker.controller) pageCopy.value = "impossible";
  }
  if (pageCopy.peek() === "arriving") pageCopy.value = isWhole ? "kept" : "missing";
  return isWhole;
}

async function check(): Promise<void> {
  await advance();
  // The page is following the server, and no version can be kept until the site is whole.
  if (site.catalog.is_preparing) return;
  const isWhole = pageCopy.peek() !== "impossible" && (await keepPage());
  if (isWhole || !(await otherEdition())) return;
  raise(navigator.serviceWorker?.controller ? "stuck" : "updated");
}

/** Loads the site from the network, giving up the copy of the page that could not be replaced. */
export async function reloadWithoutCopy(): Promise<void> {
  await (await navigator.serviceWorker.getRegistration())?.unregister();
  location.reload();
}

function followWorker(workers: ServiceWorkerContainer): void {
  workers.addEventListener("controllerchange", () => workers.controller?.postMessage("version"));
  workers.onmessage = async ({ data }: MessageEvent<{ version: string }>): Promise<void> => {
    if (!hasShown(data.version)) await advance();
    if (hasShown(data.version)) return;
    dismiss("stuck");
    if (navigator.userActivation?.hasBeenActive === false) location.reload();
    else raise("updated");
  };
  pageCopy.value = workers.controller ? "kept" : "missing";
}

export async function watchForUpdates(): Promise<void> {
  if (site.catalog.live_reload) followRebuilds();
  await awaitWholeSite();
  if (site.catalog.live_reload) {
    await (await navigator.serviceWorker?.getRegistration().catch(() => undefined))?.unregister();
    return;
  }
  if (navigator.serviceWorker) followWorker(navigator.serviceWorker);
  whileInUse(check);
  awaitOpenings();
  await check();
  if (pageCopy.peek() === "impossible") await site.tidy();
}
