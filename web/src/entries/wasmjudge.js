// The judge of this site, version {{version}}. Its types are in wasmjudge.d.ts.
import { library } from "./{{app}}/library.js";

export const open = library("{{catalog}}");
