// A worker of the pool. Its first message is the core's module, and each later one a parcel.

import { initSync, serve } from "../../generated/core.js";
import { movable, type Parcel, type Reply, withRepeats } from "./parcel.ts";

/** WebAssembly memory never shrinks, so a runner that has needed more than this is replaced. */
const MOST_KEPT_BYTES = 256 * 2 ** 20;

self.onmessage = ({ data: module }: MessageEvent<WebAssembly.Module>): void => {
  const { memory } = initSync({ module });
  let last: Parcel | undefined;
  self.onmessage = async ({ data }: MessageEvent<Parcel>): Promise<void> => {
    try {
      last = withRepeats(data, last);
      const parcel = (await serve(last)) as Parcel;
      const reply: Reply = { parcel, spent: memory.buffer.byteLength > MOST_KEPT_BYTES };
      self.postMessage(reply, { transfer: movable(parcel) });
    } catch (error) {
      self.postMessage({ error: error instanceof Error ? error.message : String(error) } satisfies Reply);
    }
  };
};
