// Turns a request into a job for the engine: which cases, and where their files are.

import type { Case, Judging, Problem, Sheet } from "../../generated/types.ts";
import type { Job } from "../engine/index.ts";
import type { OnBytes } from "../site/shelf.ts";
import type { Site } from "../site/site.ts";
import { Archive } from "./archive.ts";
import type { Task } from "./protocol.ts";
import type { OwnCase } from "./public.ts";

const NOT_PUBLISHED = "it is not published on this site, so only a server can judge this problem";

function sourceOf(site: Site, { language, source }: Task): string | Uint8Array {
  if (!site.language(language).binary || typeof source !== "string") return source;
  return Uint8Array.from(atob(source), (character) => character.charCodeAt(0));
}

export async function createJob(site: Site, task: Task, onBytes: OnBytes): Promise<Job> {
  const sheet = await site.sheet(task.problem);
  const { problem, files } = await site.shelf.json<Judging>(sheet.judging);
  const own = new Map<string, string>();
  const ownCases = (task.ownCases ?? []).map((one, index) => toCase(one, `/own/${index}`, own, problem.cases[0]));
  const archives: Archive[] = [];
  const read = async (path: string): Promise<Uint8Array> => {
    if (own.has(path)) return new TextEncoder().encode(own.get(path));
    const place = files[path];
    if (!place) throw new Error(NOT_PUBLISHED);
    const archive =
      archives[place.archive] ?? new Archive(site.shelf.get(sheet.archives[place.archive] ?? [], onBytes));
    archives[place.archive] = archive;
    return archive.read(place.start, place.end);
  };
  const chosen = choose(problem, sheet, task.cases ?? "all", ownCases);
  return { problem: chosen, read, language: task.language, source: sourceOf(site, task) };
}

function toCase({ name, input, answer }: OwnCase, path: string, files: Map<string, string>, like?: Case): Case {
  files.set(`${path}.in`, input);
  if (answer !== undefined) files.set(`${path}.out`, answer);
  return {
    name,
    input: `${path}.in`,
    answer: answer === undefined ? null : `${path}.out`,
    visibility: "public",
    limits: null,
    worth: null,
    // Some formats keep these on the cases, where they are alike.
    comparison: like?.comparison ?? null,
    checker_args: like?.checker_args ?? [],
    args: [],
    files: {},
  };
}

function choose(problem: Problem, sheet: Sheet, which: NonNullable<Task["cases"]>, own: Case[]): Problem {
  if (which === "all" && own.length === 0) return problem;
  const samples = problem.cases.filter((one) => one.visibility === "sample");
  const published = { all: problem.cases, samples: samples.length > 0 ? samples : problem.cases.slice(0, 1), none: [] };
  const cases = [...published[which], ...own];
  // Scores and the fingerprint belong to the whole problem, which this no longer is.
  const part: Problem = { ...problem, cases, scoring: null, grader: null, sha256: null, withheld_cases: 0 };
  // A checker needs an answer, and the comparison rule is no stand-in for a checker that is missing.
  if (sheet.referee !== "checker") return part;
  if (sheet.referee_withheld) return { ...part, checkers: [], cases: cases.map((one) => ({ ...one, answer: null })) };
  return which === "none" && own.every((one) => one.answer === null) ? { ...part, checkers: [] } : part;
}
