// Bundles the web part into the folder named by the first argument.

import { copyFile } from "node:fs/promises";
import { join } from "node:path";
import { build } from "esbuild";

const outdir = process.argv[2];

await build({
  entryPoints: { runner: "src/engine/runner.ts" },
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  outdir,
});
await copyFile("generated/core_bg.wasm", join(outdir, "core_bg.wasm"));
