// Takes a source or a module from files.

import type { Language } from "../../../generated/types.ts";
import { exerciseOf } from "../state/exercise.ts";
import { say } from "../state/notices.ts";
import type { Source } from "../state/source.ts";
import type { Workspace } from "../state/workspace.ts";
import { fileSize, t } from "../words/index.ts";

/** The judge's own limits. */
const MOST_TEXT_BYTES = 4 * 2 ** 20;
const MOST_MODULE_BYTES = 64 * 2 ** 20;

/** A reader follows a byte-order mark, as `File.text` does not. */
function read(file: File, how: "readAsText" | "readAsDataURL"): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = (): void => resolve(reader.result as string);
    reader.onerror = (): void => reject(reader.error);
    reader[how](file);
  });
}

function extensionOf({ name }: File): string {
  return name.split(".").at(-1) ?? "";
}

/** The chosen language if any file is in it, and otherwise that of the first file that has one. */
function languageOf(workspace: Workspace, files: File[]): Language | undefined {
  const having = (wanted: string[]): Language | undefined =>
    [workspace.language.peek(), ...workspace.languages].find(({ extensions }) =>
      extensions.some((one) => wanted.includes(one)),
    );
  const extensions = files.map(extensionOf);
  return having(extensions) ?? having(extensions.map((one) => one.toLowerCase()));
}

/** New versions of some of a program's files replace only those. */
function sourceWith(current: Source, texts: [string, string][]): Source {
  const opened = Object.fromEntries(texts);
  if (typeof current === "object" && texts.every(([name]) => name in current)) return { ...current, ...opened };
  return texts.length > 1 ? opened : (texts[0]?.[1] ?? "");
}

/** Several files make one program. A module is always alone. */
export async function upload(workspace: Workspace, picked: File[]): Promise<void> {
  const language = languageOf(workspace, picked);
  const isWanted = (file: File): boolean =>
    !language?.binary || language.extensions.includes(extensionOf(file).toLowerCase());
  const { main, readOnly } = exerciseOf(workspace.sheet, language ?? workspace.language.peek());
  const own = picked.filter((file) => !Object.hasOwn(readOnly, file.name));
  if (own.length === 0) return say(t("upload.readOnly", { name: picked.map((file) => file.name).join(", ") }));
  const files = own.filter(isWanted).slice(0, language?.binary ? 1 : undefined);
  const name = files.map((file) => file.name).join(", ");
  if (!language) {
    const known = new Set(workspace.languages.map(({ extensions }) => `.${extensions[0]}`));
    return say(t("upload.unknown", { name, known: [...known].join(", ") }));
  }
  const most = language.binary ? MOST_MODULE_BYTES : MOST_TEXT_BYTES;
  if (files.reduce((sum, file) => sum + file.size, 0) > most)
    return say(t("upload.large", { name, size: fileSize(most) }));
  const texts: [string, string][] = [];
  for (const file of files) {
    const contents = await read(file, language.binary ? "readAsDataURL" : "readAsText").catch(() => "\0");
    // Bytes that are not text would be changed without a word, and so would the program.
    if (/[\0\ufffd]/.test(contents)) return say(t("upload.notText", { name: file.name }));
    texts.push([file.name, language.binary ? (contents.split(",")[1] ?? "") : contents.replace(/\r\n?/g, "\n")]);
  }
  workspace.choose(language.id);
  await workspace.replace(language.id, sourceWith(workspace.source.peek(), texts));
  // Messages call a lone file by the language's name for it.
  const isRenamed = typeof workspace.source.peek() === "string" && !language.binary && name !== main;
  say(isRenamed ? t("upload.doneAs", { name, main }) : t("upload.done", { name }));
}
