// The judging engine. It must live in a worker, whose page runs `relayRunners` for it.
// Every decision is made by the Rust core; this file only converts values.

import init, { Core, diff } from "../../generated/core.js";
import type {
  CaseReport,
  DiffRow,
  Explanation,
  Language,
  Move,
  Pin,
  Preview,
  Problem,
  Report,
  RunStep,
  Selection,
} from "../../generated/types.ts";
import { Pool } from "./pool.ts";

/** Where the engine gets what it needs. A rejection becomes the cause of an SE. */
export interface Store {
  /** All that the site carries for a pack, uncompressed. Its hash has been checked. */
  pack(pin: Pin): Promise<Blob>;
  /** What was kept under this key, if it is still there. */
  cacheGet(key: string): Promise<Uint8Array | undefined>;
  /** Keeps a pack's metered module, which takes seconds to make again. It may be forgotten. */
  cachePut(key: string, value: Uint8Array): Promise<void>;
}

export interface EngineOptions {
  /** The address of `core_bg.wasm`. */
  wasm: URL;
  languages: Language[];
  store: Store;
}

export type Progress = { kind: "running"; cases: number } | { kind: "case"; report: CaseReport };

export interface Job {
  problem: Problem;
  selection: Selection;
  /** The contents of a path that the problem names. */
  read(path: string): Promise<Uint8Array>;
  language: string;
  /** One file, or several by name. */
  source: Uint8Array | Map<string, Uint8Array>;
  /** Stops the job at once; its promise then rejects with the signal's reason. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

export interface Steps {
  go(how: Move): Promise<RunStep>;
  /** Starts to record the steps that may come next. */
  lookAhead(): void;
  free(): void;
}

export interface Engine {
  /** Judges every case. Whatever goes wrong is in the report, as CE or SE. */
  judge(job: Job): Promise<Report>;
  /**
   * Runs the program once, under the problem's limits, for a person. The port carries
   * `Uint8Array`s: input one way, where an empty one ends it, and output the other.
   */
  console(job: Job, port: MessagePort): Promise<Report>;
  /** Says where and why the job failed as its report says, if there is anything to add. */
  explain(job: Job, report: Report): Promise<Explanation | null>;
  /** Lists the steps of a case, given by name or position. A source that does not compile gives the compiler's messages. */
  stepper(job: Job, which: string | number): Promise<Steps | string>;
  /** Loads a language's packs and compiles a source, so that judging it starts sooner. */
  warm(job: Job): Promise<void>;
  /** Lines up an answer and an output. */
  diff(expected: Preview, actual: Preview): DiffRow[];
}

/** Settles as `work` does, or as soon as the signal fires, whatever the core is waiting for. */
function until<T>(signal: AbortSignal | undefined, work: Promise<T>): Promise<T> {
  return new Promise<T>((resolve, reject) => {
    const stop = (): void => reject(signal?.reason);
    if (signal?.aborted) stop();
    signal?.addEventListener("abort", stop);
    work.then(resolve, reject).finally(() => signal?.removeEventListener("abort", stop));
  });
}

function task({ problem, selection, read, language, source, signal, onProgress }: Job): object {
  const tell = (progress: string): void => void (signal?.aborted || onProgress?.(JSON.parse(progress)));
  return {
    problem: JSON.stringify(problem),
    selection: JSON.stringify(selection),
    read: async (path: string) => read(path),
    language,
    [source instanceof Map ? "files" : "source"]: source,
    signal,
    tell,
  };
}

export async function createEngine({ wasm, languages, store }: EngineOptions): Promise<Engine> {
  const response = await fetch(wasm);
  if (!response.ok) throw new Error(`${wasm.pathname} could not be fetched (status ${response.status})`);
  const module = await WebAssembly.compile(await response.arrayBuffer());
  await init({ module_or_path: module });
  const pool = new Pool(module);
  const core = new Core(JSON.stringify(languages), {
    lanes: pool.size,
    dispatch: pool.dispatch.bind(pool),
    pack: async (pin: string) => store.pack(JSON.parse(pin)),
    cacheGet: async (key: string) => store.cacheGet(key),
    cachePut: async (key: string, value: Uint8Array) => store.cachePut(key, value),
  });
  return {
    judge: async (job) => JSON.parse(await until(job.signal, core.judge(task(job)))),
    console: async (job, port) => JSON.parse(await until(job.signal, core.console(task(job), port))),
    explain: async (job, report) =>
      JSON.parse(await until(job.signal, core.explain(task(job), JSON.stringify(report)))),
    async stepper(job, which) {
      const stepper = await core.stepper(task(job), which);
      if (job.signal?.aborted && typeof stepper !== "string") stepper.free();
      job.signal?.throwIfAborted();
      if (typeof stepper === "string") return stepper;
      return {
        go: async (how) => JSON.parse(await stepper.go(JSON.stringify(how))),
        lookAhead: () => stepper.lookAhead(),
        free: () => stepper.free(),
      };
    },
    warm: (job) => until(job.signal, core.warm(task(job))),
    diff: (expected, actual) => JSON.parse(diff(JSON.stringify(expected), JSON.stringify(actual))),
  };
}
