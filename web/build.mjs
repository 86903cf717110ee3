// Bundles the web part into the folder named by the first argument. A site gets `app/` as it is,
// under a name that is its hash; the files beside it are templates that crates/site fills in.

import { copyFile, readdir, readFile, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { build } from "esbuild";

const root = process.argv[2];
const app = join(root, "app");
const common = { bundle: true, minify: true, format: "esm", target: "es2022", outdir: app, metafile: true };

const [pages, ...others] = await Promise.all([
  build({
    ...common,
    entryPoints: { page: "src/page/main.tsx", library: "src/library/index.ts", bridge: "src/library/bridge.ts" },
    splitting: true,
    charset: "utf8",
  }),
  build({ ...common, entryPoints: { page: "src/page/styles/index.css" }, loader: { ".woff2": "file" } }),
  build({ ...common, entryPoints: { worker: "src/library/worker.ts", runner: "src/engine/runner.ts" } }),
  build({ ...common, entryPoints: ["src/service-worker.ts"], format: "iife", outdir: root }),
]);

const read = (path) => readFile(path, "utf8");

/** The page's own imports, named up front so that they are fetched with it. */
function preloads() {
  const [, page] = Object.entries(pages.metafile.outputs).find(([path]) => basename(path) === "page.js");
  const eager = page.imports.filter(({ kind }) => kind === "import-statement");
  return eager.map(({ path }) => `<link rel="modulepreload" href="{{app}}/${basename(path)}">`).join("\n    ");
}

async function notices() {
  const inputs = [pages, ...others].flatMap(({ metafile }) => Object.keys(metafile.inputs));
  const folders = new Set(inputs.flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
  const notice = async (folder) => {
    const { name, license } = JSON.parse(await read(join(folder, "package.json")));
    const files = (await readdir(folder)).filter((file) => /^(licen[cs]e|notice)/i.test(file)).sort();
    const texts = await Promise.all(files.map((file) => read(join(folder, file))));
    return `==== ${name} (${license}) ====\n\n${texts.join("\n")}\n\n`;
  };
  const heading = "This site was built by wasmjudge (MIT OR Apache-2.0). It includes the following.\n\n";
  return heading + (await Promise.all([...folders].sort().map(notice))).join("");
}

await Promise.all([
  copyFile("generated/core_bg.wasm", join(app, "core_bg.wasm")),
  copyFile("src/entries/bridge.html", join(app, "bridge.html")),
  copyFile("src/entries/icon.svg", join(app, "icon.svg")),
  copyFile("src/entries/wasmjudge.js", join(root, "wasmjudge.js")),
  writeFile(join(root, "index.html"), (await read("src/entries/index.html")).replace("<!-- preloads -->", preloads())),
  writeFile(join(root, "wasmjudge.d.ts"), (await read("src/library/public.ts")).replace(/^import [^;]*;\n/m, "")),
  writeFile(join(root, "notices.txt"), await notices()),
]);
