// The types of `wasmjudge.js`. A site's `wasmjudge.d.ts` is this file and the types that it imports.

import type {
  CaseReport,
  DiffRow,
  Explanation,
  Move,
  PreparationStep,
  Preview,
  Report,
  RunStep,
} from "../../generated/types.ts";

/** A case of the caller's own. Without an answer, and without a checker, the program is only run. */
export interface OwnCase {
  name: string;
  input: string;
  answer?: string;
}

export type Progress =
  /** The server is on its first start, and the language or problem is not ready. This is what it is doing. */
  | { kind: "preparing"; step: PreparationStep | null }
  /** Bytes of a language pack or of test data are arriving. */
  | { kind: "downloading"; loaded: number; total: number }
  /** The source compiled, and this many cases are about to run. */
  | { kind: "running"; cases: number }
  /** The next case has its result. */
  | { kind: "case"; report: CaseReport };

export interface Program {
  /** The id of a problem of this site. */
  problem: string;
  /** The id of a language of this site, such as `cpp` or `python`. */
  language: string;
  /** A program in one file: text, or bytes. A `wasm` module is bytes, or base64 as in a submission. */
  source?: string | Uint8Array;
  /** In place of `source`: such files by name. The program starts at the one called `main`. */
  files?: Record<string, string | Uint8Array>;
  /** Stops the work at once; the promise then rejects with the signal's reason. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

export interface JudgeRequest extends Program {
  /** Which of the problem's cases to judge; by default, all that the site has. */
  cases?: "all" | "samples" | "none";
  /** More cases, which come after those. */
  ownCases?: OwnCase[];
}

export interface ExplainRequest extends JudgeRequest {
  /** What judging the rest of this request gave, here or on a server. */
  report: Report;
}

export interface StepperRequest extends JudgeRequest {
  /** One of the chosen cases: its name as in a report, or its position among them, from 0. */
  case: string | number;
}

/** One run of a program, through which one can move both ways. The request's signal closes it too. */
export interface Stepper {
  /** Where it starts: before the first line. */
  first: RunStep;
  /** Makes a move, after any that were asked for earlier, and gives the step that it leads to. */
  go(move: Move): Promise<RunStep>;
  /** Frees the run, and rejects the moves that are in progress. */
  close(): void;
}

export interface ConsoleRequest extends Program {
  onOutput(bytes: Uint8Array): void;
}

/** A program that runs with a person at its standard input and output. */
export interface ConsoleSession {
  write(text: string): void;
  /** Ends the input. */
  end(): void;
  report: Promise<Report>;
}

export interface Judge {
  problems: { id: string; title: string; tags: string[] }[];
  languages: { id: string; name: string; starter: string; hasStepper: boolean }[];
  /** A compile error or a fault of the judge is a report too. An unknown problem or language rejects. */
  judge(request: JudgeRequest): Promise<Report>;
  /**
   * Runs the report's first failing public case again, and says where and why it fails. It also explains common
   * compile errors, and warns of faults in C and C++ that a sample survived. `null` means that there is nothing to add.
   */
  explain(request: ExplainRequest): Promise<Explanation | null>;
  /** For a source that does not compile, it rejects with an error whose `diagnostics` are the compiler's messages. */
  stepper(request: StepperRequest): Promise<Stepper>;
  console(request: ConsoleRequest): ConsoleSession;
  /** Downloads and compiles ahead of need, so that judging this source starts sooner. */
  warm(request: Program): Promise<void>;
  /** Lines up a case's answer and output. */
  diff(expected: Preview, actual: Preview): Promise<DiffRow[]>;
  /** Frees the workers, and rejects whatever is in progress. */
  close(): void;
}

/** Opens the site that this module belongs to. Importing it also defines `<wasm-judge problem="...">`. */
export declare function open(): Promise<Judge>;
