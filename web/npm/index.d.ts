import type { Judge } from "./wasmjudge.js";

export type * from "./wasmjudge.js";

/** Opens the site that `wasmjudge build` made at this address, and defines `<wasm-judge problem="...">`. */
export declare function open(site: string | URL): Promise<Judge>;
