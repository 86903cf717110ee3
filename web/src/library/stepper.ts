// The two ends of a stepper. It is one call, which lasts until it is stopped, with a port for moves and their steps.

import type { Move, RunStep } from "../../generated/types.ts";
import type { Engine, Job } from "../engine/index.ts";
import type { Stepper } from "./public.ts";

/** The first is the start of the run or the compiler's refusal, and each later one answers a move. */
type Answer = { step: RunStep } | { error: string; diagnostics?: string };

/** In the worker. Moves are made in the order in which they come. */
export async function serveSteps(engine: Engine, job: Job, which: string | number, port: MessagePort): Promise<void> {
  const answer = (reply: Answer): void => port.postMessage(reply);
  const stepper = await engine.stepper(job, which);
  const stopped = new Promise((resolve) => job.signal?.addEventListener("abort", resolve));
  if (typeof stepper === "string") {
    answer({ error: "the source does not compile", diagnostics: stepper });
    await stopped;
    return;
  }
  const move = async (how: Move): Promise<void> => {
    if (job.signal?.aborted) return;
    try {
      answer({ step: await stepper.go(how) });
      if (!job.signal?.aborted) stepper.lookAhead();
    } catch (error) {
      answer({ error: error instanceof Error ? error.message : String(error) });
    }
  };
  let moving = move({ kind: "to", step: 0 });
  port.onmessage = ({ data }: MessageEvent<Move>): void => {
    moving = moving.then(() => move(data));
  };
  await stopped;
  port.close();
  stepper.free();
}

/** In the page. `call` starts the other end. */
export async function openStepper(
  call: (port: MessagePort, signal: AbortSignal) => Promise<unknown>,
  signal?: AbortSignal,
): Promise<Stepper> {
  const [{ port1: line, port2 }, closing] = [new MessageChannel(), new AbortController()];
  const waiting: PromiseWithResolvers<RunStep>[] = [];
  let ending: { reason: unknown } | undefined;
  const nextStep = (): Promise<RunStep> => {
    const next = Promise.withResolvers<RunStep>();
    waiting.push(next);
    return next.promise;
  };
  line.onmessage = ({ data }: MessageEvent<Answer>): void => {
    if ("step" in data) waiting.shift()?.resolve(data.step);
    else waiting.shift()?.reject(Object.assign(new Error(data.error), { diagnostics: data.diagnostics }));
  };
  call(port2, AbortSignal.any([closing.signal, ...(signal ? [signal] : [])])).catch((reason: unknown) => {
    ending = { reason };
    line.close();
    for (const { reject } of waiting.splice(0)) reject(reason);
  });
  const close = (): void => closing.abort(new Error("the stepper was closed"));
  const go = async (how: Move): Promise<RunStep> => {
    if (ending) throw ending.reason;
    line.postMessage(how);
    return nextStep();
  };
  try {
    return { first: await nextStep(), go, close };
  } catch (error) {
    close();
    throw error;
  }
}
