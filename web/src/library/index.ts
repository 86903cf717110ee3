// What a site's `wasmjudge.js` is made of. That file adds only the version of the site.

import type { Pieces } from "../../generated/types.ts";
import { PieceCache } from "../site/piece-cache.ts";
import { ROOT } from "../site/root.ts";
import { Site } from "../site/site.ts";
import { Connection } from "./connection.ts";
import { defineElement } from "./element.ts";
import { createJudge } from "./judge.ts";
import type { Judge } from "./public.ts";

export function library(version: Pieces): () => Promise<Judge> {
  if ("customElements" in globalThis) defineElement();
  return async () => createJudge(await Site.open(new PieceCache(ROOT), version), new Connection(version));
}
