// Serves the page with no network, always from one whole version of the site. A new version takes
// over only once it has its own page and everything that the student used of the old one.

import type { Pieces } from "../generated/types.ts";
import { PieceCache } from "./site/piece-cache.ts";
import { Site } from "./site/site.ts";

/** The site's builder puts this before the bundle. */
declare const RELEASE: { version: string; catalog: Pieces; files: string[] };

// The part of a service worker's scope that is used here; TypeScript cannot mix its types with the DOM's.
interface LifeEvent extends Event {
  waitUntil(work: Promise<unknown>): void;
}
interface FetchEvent extends Event {
  request: Request;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  location: Location;
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: "install" | "activate", listener: (event: LifeEvent) => void): void;
  addEventListener(type: "fetch", listener: (event: FetchEvent) => void): void;
  addEventListener(type: "message", listener: (event: MessageEvent) => void): void;
};

const ROOT = new URL("./", self.location.href);
const PREFIX = `wasmjudge ${ROOT.pathname} `;
const CACHE = PREFIX + RELEASE.version;
/** Their names stay the same from version to version, so each must say which it belongs to. */
const VERSIONED = ["index.html", "wasmjudge.js"];
const FILES = [...VERSIONED, "manifest.json", ...RELEASE.files];
const pieces = new PieceCache(ROOT);

async function install(): Promise<void> {
  const download = async (name: string): Promise<[string, Response]> => {
    const isNamedByHash = name.startsWith("app/");
    const address = new URL(isNamedByHash ? name : `${name}?${RELEASE.version}`, ROOT);
    const response = await fetch(address, { cache: isNamedByHash ? "default" : "no-cache" });
    const body = await response.blob();
    const isOurs = !VERSIONED.includes(name) || (await body.text()).includes(RELEASE.version);
    // Some hosts answer for a missing file with the front page.
    const isFrontPage = body.type.startsWith("text/html") && !name.endsWith(".html");
    if (!response.ok || !isOurs || isFrontPage) throw new Error(`the site does not have ${name} of this version yet`);
    // A new response, because one that came through a redirect cannot answer a navigation.
    return [name, new Response(body, { headers: response.headers })];
  };
  const responses = await Promise.all(FILES.map(download));
  const site = await Site.open(pieces, RELEASE.catalog);
  if (site.catalog.is_preparing) throw new Error("this version is not whole yet");
  const used = new Set(await pieces.used());
  for (const item of await site.usedItems()) await site.download(item);
  for (const { id } of site.problems) if (used.has(`opened:${id}`)) await site.downloadSamples(id);
  const cache = await caches.open(CACHE);
  await Promise.all(responses.map(([name, response]) => cache.put(new URL(name, ROOT), response)));
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  // The version before this one stays, for tabs that are still open on it.
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await self.clients.claim();
  // The engine's results are filed under the code that made them, so new code has no use for them.
  const previous = older.at(-1);
  if (previous && !(await caches.match(new URL(RELEASE.files[0] ?? "", ROOT), { cacheName: previous }))) {
    await pieces.forgetDerived();
  }
  await (await Site.open(pieces, RELEASE.catalog)).tidy();
}

async function respond(request: Request, name: string): Promise<Response> {
  const kept = await caches.match(new URL(name, ROOT), name.startsWith("app/") ? {} : { cacheName: CACHE });
  return kept ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("message", (event) => event.source?.postMessage({ version: RELEASE.version }));
self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (event.request.method !== "GET" || origin !== ROOT.origin || !pathname.startsWith(ROOT.pathname)) return;
  const name = pathname.slice(ROOT.pathname.length) || "index.html";
  if (FILES.includes(name) || name.startsWith("app/")) event.respondWith(respond(event.request, name));
});
