// Starts the service worker, and moves the page to a new version of the site.

import { type Signal, signal } from "@preact/signals";
import { ROOT } from "../../site/root.ts";
import { site, VERSION } from "./context.ts";
import { dismiss, raise } from "./notices.ts";
import { followPreparation } from "./preparation.ts";
import { whileInUse } from "./schedule.ts";

/** Whether the page itself would load with no network. There are no service workers on plain HTTP, nor in some frames. */
export const pageCopy: Signal<"impossible" | "missing" | "arriving" | "kept"> = signal("impossible");

let version = VERSION;

function followRebuilds(): void {
  const events = new EventSource(new URL("api/v1/reload", ROOT));
  events.addEventListener("reload", () => location.reload());
  events.addEventListener("failed", ({ data }: MessageEvent<string>) => raise("rebuild", data));
}

async function isOutdated(): Promise<boolean> {
  const response = fetch(new URL("version.json", ROOT), { cache: "no-cache" });
  const latest = await response.then((answer) => answer.json()).catch(() => undefined);
  return latest?.version !== undefined && latest.version !== version;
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
  const isWhole = pageCopy.peek() !== "impossible" && (await keepPage());
  if (isWhole || !(await isOutdated())) return;
  raise(navigator.serviceWorker?.controller ? "stuck" : "updated");
}

/** Loads the site from the network, giving up the copy of the page that could not be replaced. */
export async function reloadWithoutCopy(): Promise<void> {
  await (await navigator.serviceWorker.getRegistration())?.unregister();
  location.reload();
}

function followWorker(workers: ServiceWorkerContainer): void {
  workers.addEventListener("controllerchange", () => workers.controller?.postMessage("version"));
  workers.onmessage = ({ data }: MessageEvent<{ version: string }>): void => {
    if (data.version === version) return;
    dismiss("stuck");
    if (navigator.userActivation?.hasBeenActive === false) location.reload();
    else raise("updated");
  };
  pageCopy.value = workers.controller ? "kept" : "missing";
}

export async function watchForUpdates(): Promise<void> {
  if (site.catalog.live_reload) followRebuilds();
  version = (await followPreparation()) ?? VERSION;
  if (site.catalog.live_reload) {
    await (await navigator.serviceWorker?.getRegistration().catch(() => undefined))?.unregister();
    return;
  }
  if (navigator.serviceWorker) followWorker(navigator.serviceWorker);
  whileInUse(check);
  await check();
  if (pageCopy.peek() === "impossible") await site.tidy();
}
