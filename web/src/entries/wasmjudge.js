// The judge of this site, version {{version}}. Its types are in wasmjudge.d.ts.

// This file may come from a cache, so the site is asked for its version. With no network, this one's is used.
const own = { app: "{{app}}", catalog: "{{catalog}}" };
const asked = fetch(new URL("version.json", import.meta.url), { cache: "no-cache", signal: AbortSignal.timeout(5000) });
const { app, catalog } = await asked.then((response) => response.json()).catch(() => own);
const { library } = await import(`./${app}/library.js`);

export const open = library(catalog);
