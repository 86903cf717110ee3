// Sends a call's replies to the page.

import type { Reply } from "./protocol.ts";

/** A message costs as much as a small case, and a page shows nothing sooner than its next frame. */
const FRAME_MS = 16;

/** Progress that follows other progress within a frame waits for the frame's end. All else goes at once. */
export function replyTo(port: MessagePort): (reply: Reply) => void {
  const waiting: Reply[] = [];
  let isResting = false;
  const send = (): void => {
    isResting = waiting.length > 0;
    if (!isResting) return;
    port.postMessage(waiting.splice(0));
    setTimeout(send, FRAME_MS);
  };
  return (reply) => {
    waiting.push(reply);
    if (!isResting) send();
    else if (!("progress" in reply)) port.postMessage(waiting.splice(0));
  };
}
