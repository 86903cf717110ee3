// The worker in which the engine lives. It fetches what a job needs, so the page never holds test data.

import type { Pieces } from "../../generated/types.ts";
import { createEngine, type Engine } from "../engine/index.ts";
import { DownloadError, type OnBytes, PieceCache } from "../site/piece-cache.ts";
import { askServer, whenReady } from "../site/preparation.ts";
import { ROOT } from "../site/root.ts";
import { type Needs, Site } from "../site/site.ts";
import { converse } from "./console.ts";
import { createJob } from "./jobs.ts";
import { type Call, type Envelope, PULSE_MS, type Reply, type Task } from "./protocol.ts";
import { replyTo } from "./replies.ts";
import { serveSteps } from "./stepper.ts";

type Tell = (reply: Reply) => void;

const callers = new Set<Tell>();
const cache = new PieceCache(ROOT, () => tellAll({ trouble: "storage" }));

function tellAll(reply: Reply): void {
  for (const tell of callers) tell(reply);
}

/** Makes a value once, unless making it fails. */
function once<A, T>(make: (argument: A) => Promise<T>): (argument: A) => Promise<T> {
  let made: Promise<T> | undefined;
  return (argument) => {
    made ??= make(argument).catch((error: unknown) => {
      made = undefined;
      throw error;
    });
    return made;
  };
}

function noteFailure(error: unknown): never {
  if (error instanceof DownloadError) tellAll({ trouble: error.failure });
  throw error;
}

const openSite = once((version: Pieces) => Site.open(cache, version));
const openEngine = once(
  (site: Site): Promise<Engine> =>
    createEngine({
      wasm: new URL("core_bg.wasm", import.meta.url),
      languages: site.catalog.languages,
      store: {
        pack: (pin) => cache.get(site.packs([pin.name])).catch(noteFailure),
        cacheGet: (key) => cache.cacheGet(key),
        cachePut: (key, value) => cache.cachePut(key, value),
      },
    }),
);

/** Reports at most once for each hundredth, however small the network's packets are. */
function meter(tell: Tell): OnBytes {
  let told = -1;
  return (loaded, total) => {
    const share = Math.floor((100 * loaded) / total);
    if (share !== told) tell({ progress: { kind: "downloading", loaded, total } });
    told = share;
  };
}

/** Starts on all of a language's packs at once. The engine joins in, and reports any failure as SE. */
function fetchPacks(site: Site, task: Task, onBytes: OnBytes): void {
  site.language(task.language);
  site.download(`language:${task.language}`, onBytes).catch(() => {});
}

async function answer(site: Site, call: Call, tell: Tell, signal: AbortSignal, port?: MessagePort): Promise<unknown> {
  const onBytes = meter(tell);
  if (call.method === "diff") return (await openEngine(site)).diff(call.expected, call.actual);
  if (call.method === "download") return site.download(call.item, onBytes);
  const needs: Needs = { language: call.task.language, problem: call.task.problem };
  // Nobody is waiting for a warm-up, so it must not keep the server at one language.
  if (call.method === "warm" && !(await site.isReady(needs))) {
    await askServer(site, needs);
    if (!(await site.isReady(needs))) return;
  }
  await whenReady(site, needs, signal, (step) => tell({ progress: { kind: "preparing", step } }));
  fetchPacks(site, call.task, onBytes);
  const [engine, plain] = await Promise.all([openEngine(site), createJob(site, call.task, onBytes)]);
  if (call.method === "warm") return engine.warm({ ...plain, signal });
  if (call.method === "explain") return engine.explain({ ...plain, signal }, call.report);
  const job: typeof plain = {
    ...plain,
    read: (path) => plain.read(path).catch(noteFailure),
    signal,
    onProgress: (progress) => tell({ progress }),
  };
  if (port && call.method === "stepper") return serveSteps(engine, job, call.case, port);
  if (port) return converse(engine, job, port);
  const report = await engine.judge(job);
  // A program that did not compile has read no case, but its problem is promised to work offline too.
  const isWholeProblem = report.verdict !== "SE" && report.basis.problem_sha256;
  if (isWholeProblem) site.download(`problem:${site.currentId(call.task.problem)}`).catch(() => {});
  return report;
}

self.onmessage = async ({ data, ports: [replies, port] }: MessageEvent<Envelope>): Promise<void> => {
  if (!replies) return;
  const stopped = new AbortController();
  const tell: Tell = replyTo(replies);
  replies.onmessage = (): void => stopped.abort();
  // The verdict stands without its explanation, so nobody need hear why there is none.
  const hearsOfTrouble = data.call.method !== "explain";
  if (hearsOfTrouble) callers.add(tell);
  const pulse = setInterval(() => replies.postMessage([]), PULSE_MS);
  replies.postMessage([]);
  try {
    tell({ result: await answer(await openSite(data.version), data.call, tell, stopped.signal, port) });
  } catch (error) {
    if (hearsOfTrouble && error instanceof DownloadError) tell({ trouble: error.failure });
    tell({ error: error instanceof Error ? error.message : String(error) });
  } finally {
    clearInterval(pulse);
    callers.delete(tell);
    replies.onmessage = null;
  }
};
