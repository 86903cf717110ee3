// Takes a source or a module from a file.

import { say } from "../state/notices.ts";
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

export async function upload(workspace: Workspace, file: File): Promise<void> {
  const { name } = file;
  const extension = name.split(".").at(-1) ?? "";
  const having = (wanted: string) =>
    [workspace.language.peek(), ...workspace.languages].find(({ extensions }) => extensions.includes(wanted));
  const language = having(extension) ?? having(extension.toLowerCase());
  if (!language) {
    return say(
      t("upload.unknown", {
        name,
        known: [...new Set(workspace.languages.flatMap(({ extensions }) => extensions.slice(0, 1)))]
          .map((one) => `.${one}`)
          .join(", "),
      }),
    );
  }
  const most = language.binary ? MOST_MODULE_BYTES : MOST_TEXT_BYTES;
  if (file.size > most) return say(t("upload.large", { name, size: fileSize(most) }));
  const contents = await read(file, language.binary ? "readAsDataURL" : "readAsText").catch(() => "\0");
  // Bytes that are not text would be changed without a word, and so would the program.
  if (/[\0\ufffd]/.test(contents)) return say(t("upload.notText", { name }));
  await workspace.replace(
    language.id,
    language.binary ? (contents.split(",")[1] ?? "") : contents.replace(/\r\n?/g, "\n"),
  );
  say(t("upload.done", { name }));
}
