// Workers that run programs. Ending a worker is the only way to stop one from outside.

import { movable, type Parcel, type Reply, withoutRepeats } from "./parcel.ts";

/** More would gain little, and each case may take its whole memory limit. */
const MOST_WORKERS = 8;

export class Pool {
  readonly size: number = Math.min(navigator.hardwareConcurrency || 1, MOST_WORKERS);
  /** The most recently used is taken first, since it is likeliest to hold the right packs. */
  private readonly idle: Worker[] = [];
  private readonly lastSent: WeakMap<Worker, Parcel> = new WeakMap();

  constructor(
    private readonly script: URL,
    private readonly core: WebAssembly.Module,
  ) {
    this.idle.push(this.start());
  }

  /** Has a runner serve a parcel. It gives `undefined` if that took more than `patience` milliseconds. */
  async dispatch(parcel: Parcel, patience?: number, signal?: AbortSignal): Promise<Parcel | undefined> {
    signal?.throwIfAborted();
    const worker = this.idle.pop() ?? this.start();
    const { promise, resolve, reject } = Promise.withResolvers<Reply | undefined>();
    const stop = (): void => reject(signal?.reason);
    const timer =
      patience === undefined ? undefined : setTimeout(() => resolve(undefined), Math.min(patience, 2 ** 31 - 1));
    signal?.addEventListener("abort", stop);
    worker.onmessage = (event: MessageEvent<Reply>): void => resolve(event.data);
    worker.onerror = (event: ErrorEvent): void => {
      event.preventDefault();
      reject(new Error(event.message ?? "a worker could not be started"));
    };
    let isReusable = false;
    try {
      worker.postMessage(withoutRepeats(parcel, this.lastSent.get(worker)), movable(parcel));
      this.lastSent.set(worker, parcel);
      const reply = await promise;
      if (reply && "error" in reply) throw new Error(reply.error);
      isReusable = reply?.spent === false && this.idle.length < this.size;
      return reply?.parcel;
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", stop);
      if (isReusable) this.idle.push(worker);
      else worker.terminate();
    }
  }

  private start(): Worker {
    const worker = new Worker(this.script, { type: "module" });
    // One that fails to load while idle would never answer.
    worker.addEventListener("error", (): void => {
      if (this.idle.includes(worker)) this.idle.splice(this.idle.indexOf(worker), 1);
    });
    worker.postMessage(this.core);
    return worker;
  }
}
