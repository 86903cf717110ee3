// Stands between a running program and a person, so that a flood of output cannot swamp the page.

import type { Report } from "../../generated/types.ts";
import type { Engine, Job } from "../engine/index.ts";

/** Nobody reads more, and every write is a message that waits its turn before a request to stop. */
const MOST_OUTPUT_BYTES = 256 * 2 ** 10;
const BATCH_MILLISECONDS = 30;

export async function converse(engine: Engine, job: Job, person: MessagePort): Promise<Report> {
  const { port1: program, port2 } = new MessageChannel();
  const waiting: Uint8Array[] = [];
  const flush = (): void => {
    if (waiting.length > 0) person.postMessage(Uint8Array.from(waiting.splice(0).flatMap((bytes) => [...bytes])));
  };
  program.onmessage = ({ data }: MessageEvent<Uint8Array>): void => {
    if (waiting.push(data) === 1) setTimeout(flush, BATCH_MILLISECONDS);
  };
  person.onmessage = ({ data }: MessageEvent<Uint8Array>): void => program.postMessage(data);
  const limits = { ...job.problem.limits, output: Math.min(job.problem.limits.output, MOST_OUTPUT_BYTES) };
  try {
    return await engine.console({ ...job, problem: { ...job.problem, limits } }, port2);
  } finally {
    flush();
    person.onmessage = null;
  }
}
