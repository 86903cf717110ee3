// Starts the service worker, and moves the page to a new version of the site.

import { type Signal, signal } from "@preact/signals";
import { ROOT } from "../../site/root.ts";
import { site, VERSION } from "./context.ts";
import { raise } from "./notices.ts";
import { followPreparation } from "./preparation.ts";

/** The page itself would load with no network. */
export const isPageKept: Signal<boolean> = signal(false);

function followRebuilds(): void {
  const events = new EventSource(new URL("api/v1/reload", ROOT));
  events.addEventListener("reload", () => location.reload());
  events.addEventListener("failed", ({ data }: MessageEvent<string>) => raise("rebuild", data));
}

export async function watchForUpdates(): Promise<void> {
  if (site.catalog.live_reload) followRebuilds();
  const version = (await followPreparation()) ?? VERSION;
  // There are no service workers on plain HTTP, nor in some private windows and frames.
  try {
    const workers = navigator.serviceWorker;
    if (site.catalog.live_reload) {
      await (await workers.getRegistration())?.unregister();
      return;
    }
    workers.addEventListener("controllerchange", () => workers.controller?.postMessage("version"));
    workers.onmessage = ({ data }: MessageEvent<{ version: string }>): void => {
      if (data.version === version) return;
      if (navigator.userActivation?.hasBeenActive === false) location.reload();
      else raise("updated");
    };
    void workers.ready.then(() => {
      isPageKept.value = true;
    });
    const registration = await workers.register(new URL("service-worker.js", ROOT), { updateViaCache: "none" });
    const check = (): void => void registration.update().catch(() => {});
    addEventListener("online", check);
    document.addEventListener("visibilitychange", () => document.hidden || check());
    check();
  } catch {
    await site.tidy();
  }
}
