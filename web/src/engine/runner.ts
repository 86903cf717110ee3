// A worker of the pool. Its first message is the core's module, and each later one a message.

import { initSync, serve } from "../../generated/core.js";
import { type Message, movable, type Reply, withRepeats } from "./message.ts";

/** WebAssembly memory never shrinks, so a runner that has needed more than this is replaced. */
const MOST_KEPT_BYTES = 256 * 2 ** 20;

self.onmessage = ({ data: module }: MessageEvent<WebAssembly.Module>): void => {
  const { memory } = initSync({ module });
  let last: Message | undefined;
  self.onmessage = async ({ data }: MessageEvent<Message>): Promise<void> => {
    try {
      last = withRepeats(data, last);
      const message = (await serve(last)) as Message;
      const reply: Reply = { message, spent: memory.buffer.byteLength > MOST_KEPT_BYTES };
      self.postMessage(reply, { transfer: movable(message) });
    } catch (error) {
      self.postMessage({ error: error instanceof Error ? error.message : String(error) } satisfies Reply);
    }
  };
};
