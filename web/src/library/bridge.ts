// The frame through which a page of another origin reaches the judge's worker.

import { workerLink } from "./connection.ts";
import type { Envelope } from "./protocol.ts";

const worker = workerLink(reportError);
addEventListener("message", ({ source, data, ports }: MessageEvent<Envelope>): void => {
  if (source === parent) worker.send(data, [...ports]);
});
