// Workers that run programs, reached through the page's relay. Ending a worker is the only way to stop one from outside.

import { type Message, movable, type Reply, withoutRepeats } from "./message.ts";
import type { FromRunner, ToRunner } from "./relay.ts";

/** More would gain little, and each case may take its whole memory limit. */
const MOST_WORKERS = 8;

interface Runner {
  id: number;
  lastSent?: Message;
  onReply?(reply: Reply): void;
}

function post({ id }: Runner, message: ToRunner["message"], transfer: Transferable[] = []): void {
  self.postMessage({ runner: id, message } satisfies ToRunner, { transfer });
}

export class Pool {
  readonly size: number = Math.min(navigator.hardwareConcurrency || 1, MOST_WORKERS);
  /** The most recently used is taken first, since it is likeliest to hold the right packs. */
  private idle: Runner[] = [];
  private readonly living: Map<number, Runner> = new Map();
  private started = 0;

  constructor(private readonly core: WebAssembly.Module) {
    self.addEventListener("message", ({ data }: MessageEvent<FromRunner>): void => {
      const runner = this.living.get(data.runner);
      if (runner?.onReply) runner.onReply(data.reply);
      // An idle one speaks only if it has failed to load.
      else if (runner) this.end(runner);
    });
    this.idle.push(this.start());
  }

  /** Has a runner serve a message. It gives `undefined` if that took more than `timeout` milliseconds. */
  async dispatch(message: Message, timeout?: number, signal?: AbortSignal): Promise<Message | undefined> {
    signal?.throwIfAborted();
    const runner = this.idle.pop() ?? this.start();
    const { promise, resolve, reject } = Promise.withResolvers<Reply | undefined>();
    const stop = (): void => reject(signal?.reason);
    const timer =
      timeout === undefined ? undefined : setTimeout(() => resolve(undefined), Math.min(timeout, 2 ** 31 - 1));
    signal?.addEventListener("abort", stop);
    runner.onReply = resolve;
    let isReusable = false;
    try {
      post(runner, withoutRepeats(message, runner.lastSent), movable(message));
      runner.lastSent = message;
      const reply = await promise;
      if (reply && "error" in reply) throw new Error(reply.error);
      isReusable = reply?.spent === false && this.idle.length < this.size;
      return reply?.message;
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", stop);
      runner.onReply = undefined;
      if (isReusable) this.idle.push(runner);
      else this.end(runner);
    }
  }

  private start(): Runner {
    const runner = { id: this.started++ };
    this.living.set(runner.id, runner);
    post(runner, this.core);
    return runner;
  }

  private end(runner: Runner): void {
    this.idle = this.idle.filter((other) => other !== runner);
    this.living.delete(runner.id);
    post(runner, null);
  }
}
