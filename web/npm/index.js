// Each site has its own `wasmjudge.js`, which matches its problems and packs. This package loads it.

export async function open(site) {
  const folder = new URL(`${site}`.replace(/\/?$/, "/"), globalThis.location?.href);
  const library = await import(/* webpackIgnore: true */ /* @vite-ignore */ new URL("wasmjudge.js", folder).href);
  return library.open();
}
