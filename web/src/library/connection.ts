// The page's end of the judge's worker, which starts on first use.

import type { Pieces } from "../../generated/types.ts";
import { relayRunners } from "../engine/relay.ts";
import { type Call, type Envelope, type Failure, PULSE_MS, type Reply } from "./protocol.ts";
import type { Progress } from "./public.ts";

/** Pulses are counted, not timed, so that a computer's sleep is not taken for the worker's. */
const MOST_MISSED_PULSES = 6;

interface Link {
  /** Until then its script may still be downloading. */
  hasAnswered?: boolean;
  send(envelope: Envelope, ports: MessagePort[]): void;
  close(): void;
}

export interface CallOptions {
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
  /** For a console or a stepper. */
  port?: MessagePort;
}

export function workerLink(onBroken: (reason: Error) => void): Link {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onerror = (event): void => onBroken(new Error(event.message ?? "the judge's worker could not be loaded"));
  const endRunners = relayRunners(worker, new URL("runner.js", import.meta.url));
  const close = (): void => {
    worker.terminate();
    endRunners();
  };
  return { send: (envelope, ports) => worker.postMessage(envelope, ports), close };
}

/** A worker must have its page's origin, so a page elsewhere goes through a frame of the site's. */
function frameLink(): Link {
  const frame = document.createElement("iframe");
  const address = new URL("bridge.html", import.meta.url);
  const loaded = new Promise((resolve) => frame.addEventListener("load", resolve));
  Object.assign(frame, { src: address.href, hidden: true });
  document.documentElement.append(frame);
  return {
    send: (envelope, ports) =>
      void loaded.then(() => frame.contentWindow?.postMessage(envelope, address.origin, ports)),
    close: () => frame.remove(),
  };
}

export class Connection {
  private link?: Link;
  private isClosing = false;
  private readonly pending = new Set<(reason: unknown) => void>();

  constructor(
    private readonly version: Pieces,
    private readonly onTrouble: (trouble: Failure) => void = () => {},
  ) {}

  call<T>(call: Call, { signal, onProgress, port }: CallOptions = {}): Promise<T> {
    const { port1: replies, port2 } = new MessageChannel();
    let abandon: (reason: unknown) => void;
    const stop = (): void => {
      replies.postMessage("stop");
      abandon(signal?.reason);
    };
    // A browser can lose a worker with no event. The next call then starts another.
    let missed = 0;
    const watch = setInterval(() => {
      if (this.link?.hasAnswered && ++missed > MOST_MISSED_PULSES) {
        this.close(new Error("the judge's worker stopped answering; try again"));
      }
    }, PULSE_MS);
    return new Promise<T>((resolve, reject) => {
      abandon = reject;
      signal?.throwIfAborted();
      signal?.addEventListener("abort", stop);
      this.pending.add(reject);
      replies.onmessage = ({ data }: MessageEvent<Reply[]>): void => {
        missed = 0;
        if (this.link) this.link.hasAnswered = true;
        for (const reply of data) {
          // Called apart, so that a listener that throws cannot lose the result.
          if ("progress" in reply) queueMicrotask(() => signal?.aborted || onProgress?.(reply.progress));
          else if ("trouble" in reply) this.onTrouble(reply.trouble);
          else if ("error" in reply) reject(new Error(reply.error));
          else resolve(reply.result as T);
        }
      };
      const isAtHome = new URL(import.meta.url).origin === location.origin;
      this.link ??= isAtHome ? workerLink((reason) => this.close(reason)) : frameLink();
      this.link.send({ version: this.version, call }, port ? [port2, port] : [port2]);
    }).finally(() => {
      clearInterval(watch);
      signal?.removeEventListener("abort", stop);
      this.pending.delete(abandon);
      replies.onmessage = null;
      if (this.isClosing) this.closeWhenIdle();
    });
  }

  closeWhenIdle(): void {
    this.isClosing = true;
    if (this.pending.size === 0) this.close();
  }

  close(reason: Error = new Error("the judge was closed")): void {
    this.link?.close();
    this.link = undefined;
    for (const reject of this.pending) reject(reason);
  }
}
