// The page's part in the pool: it starts runners for the judge's worker and passes messages between them.
// In Firefox, about one `new Worker` in a hundred never returns when a worker calls it.

import { type Message, movable, movableOf, type Reply } from "./message.ts";

/** A runner's first message starts it, and `null` ends it. */
export interface ToRunner {
  runner: number;
  message: WebAssembly.Module | Message | null;
}

export interface FromRunner {
  runner: number;
  reply: Reply;
}

/** Gives a function that ends all runners. */
export function relayRunners(judge: Worker, script: URL): () => void {
  const workers = new Map<number, Worker>();
  const start = (runner: number): Worker => {
    const worker = new Worker(script, { type: "module" });
    const answer = (reply: Reply): void => judge.postMessage({ runner, reply } satisfies FromRunner, movableOf(reply));
    worker.onmessage = ({ data }: MessageEvent<Reply>): void => answer(data);
    worker.onerror = (event: ErrorEvent): void => {
      event.preventDefault();
      answer({ error: event.message ?? "a worker could not be started" });
    };
    workers.set(runner, worker);
    return worker;
  };
  const end = (runner: number): void => {
    workers.get(runner)?.terminate();
    workers.delete(runner);
  };
  judge.onmessage = ({ data: { runner, message } }: MessageEvent<ToRunner>): void => {
    if (message === null) end(runner);
    else if (Array.isArray(message)) workers.get(runner)?.postMessage(message, movable(message as Message));
    else start(runner).postMessage(message);
  };
  return () => {
    judge.onmessage = null;
    for (const runner of workers.keys()) end(runner);
  };
}
