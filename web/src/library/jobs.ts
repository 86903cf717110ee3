// Turns a request into a job for the engine: the problem, and where its files are.

import type { ExtraCase, Judging } from "../../generated/types.ts";
import type { Job } from "../engine/index.ts";
import type { OnBytes } from "../site/piece-cache.ts";
import type { Site } from "../site/site.ts";
import { Archive } from "./archive.ts";
import type { Task } from "./protocol.ts";
import type { OwnCase } from "./public.ts";

const NOT_PUBLISHED = "it is not published on this site, so only a server can judge this problem";

function sourceOf(site: Site, { language: id, source, files }: Task): Job["source"] {
  const language = site.language(id);
  const bytes = (name: string, contents: string | Uint8Array): Uint8Array => {
    if (contents instanceof Uint8Array) return contents;
    if (typeof contents !== "string") throw new TypeError(`${name} is neither text nor a Uint8Array`);
    const isModule = language.binary && language.extensions.some((extension) => name.endsWith(`.${extension}`));
    if (!isModule) return new TextEncoder().encode(contents);
    return Uint8Array.from(atob(contents), (character) => character.charCodeAt(0));
  };
  if (source !== undefined && !files) return bytes(language.main, source);
  if (source !== undefined || !files || Array.isArray(files))
    throw new TypeError("give either `source`, or `files` by name");
  return new Map(Object.entries(files).map(([name, contents]) => [name, bytes(name, contents)]));
}

export async function createJob(site: Site, task: Task, onBytes: OnBytes): Promise<Job> {
  const sheet = await site.sheet(task.problem);
  const { problem, files } = await site.cache.json<Judging>(sheet.judging);
  const own = new Map<string, string>();
  const extra = (task.ownCases ?? []).map((one, index) => toCase(one, `/own/${index}`, own));
  const archives: Archive[] = [];
  const read = async (path: string): Promise<Uint8Array> => {
    if (own.has(path)) return new TextEncoder().encode(own.get(path));
    const place = files[path];
    if (!place) throw new Error(NOT_PUBLISHED);
    const archive =
      archives[place.archive] ?? new Archive(site.cache.get(sheet.archives[place.archive] ?? [], onBytes));
    archives[place.archive] = archive;
    return archive.read(place.start, place.end);
  };
  const selection = { cases: task.cases ?? "all", extra, lacks_checkers: sheet.referee_withheld };
  return { problem, selection, read, language: task.language, source: sourceOf(site, task) };
}

function toCase({ name, input, answer }: OwnCase, path: string, files: Map<string, string>): ExtraCase {
  files.set(`${path}.in`, input);
  if (answer !== undefined) files.set(`${path}.out`, answer);
  return { name, input: `${path}.in`, answer: answer === undefined ? null : `${path}.out` };
}
