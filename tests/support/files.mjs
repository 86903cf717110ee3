// A plain static host, like GitHub Pages: a sub-path, and no special headers.

import { mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";

const PREFIX = "/course/practice/";
const TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".mjs": "text/javascript",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
  ".webmanifest": "application/manifest+json",
};

/**
 * Serves a folder on loopback, and an empty page as `blank.html`. `requests` lists the paths asked for.
 * `quirk(path, response)` may be set later; where it returns true, it has dealt with the request itself.
 */
export async function serveFiles(folder, headers = {}) {
  const [host, requests] = [{ quirk: undefined }, []];
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const path = pathname.slice(PREFIX.length) || "index.html";
    requests.push(path);
    if (host.quirk?.(pathname.slice(PREFIX.length), response)) return;
    const read =
      path === "blank.html" ? "<!doctype html><title>Blank</title>" : readFile(join(folder, path)).catch(() => {});
    const body = pathname.startsWith(PREFIX) ? await read : undefined;
    response.writeHead(body === undefined ? 404 : 200, {
      "content-type": TYPES[extname(path)] ?? "application/octet-stream",
      ...headers,
    });
    response.end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return Object.assign(host, { address: `http://127.0.0.1:${server.address().port}${PREFIX}`, requests, close });
}

const scratch = mkdtempSync(join(tmpdir(), "wasmjudge-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** A new folder that is removed when the process ends. */
export function temporaryFolder() {
  return mkdtempSync(join(scratch, "folder-"));
}
