// The editor with its tools, and the buttons that run what is in it.

import { CheckCheck, Download, FileCode, Lock, Play, RotateCcw, Send, Upload } from "lucide-preact";
import type { JSX } from "preact";
import { SubmitNote } from "../assignment/submitting.tsx";
import { Editor } from "../editor/editor.tsx";
import { upload } from "../editor/upload.ts";
import { Button, Empty } from "../parts/controls.tsx";
import { pickFile, saveSubmission } from "../parts/files.ts";
import { SHORTCUTS } from "../parts/keys.ts";
import { site } from "../state/context.ts";
import { say } from "../state/notices.ts";
import { isSame } from "../state/source.ts";
import type { Workspace } from "../state/workspace.ts";
import { fileSize, t } from "../words/index.ts";

function Module({ workspace, onUpload }: { workspace: Workspace; onUpload(): void }): JSX.Element {
  const size = (Object.values(workspace.files.value).join("").length * 3) / 4;
  return (
    <Empty icon={FileCode} text={size > 0 ? t("upload.module", { size: fileSize(size) }) : t("upload.noModule")}>
      <Button icon={Upload} label={t("upload.choose")} onClick={onUpload} />
    </Empty>
  );
}

function FileChoice({ workspace }: { workspace: Workspace }): JSX.Element | null {
  const names = Object.keys(workspace.files.value);
  if (names.length < 2) return null;
  return (
    <nav class="tabs" aria-label={t("editor.files")}>
      {names.map((name) => (
        <button
          key={name}
          type="button"
          aria-current={name === workspace.openFile.value}
          onClick={() => (workspace.chosenFile.value = name)}
        >
          {workspace.isReadOnly(name) && <Lock size={13} role="img" aria-label={t("editor.readOnly")} />}
          {name}
        </button>
      ))}
    </nav>
  );
}

export function CodeCard({ workspace }: { workspace: Workspace }): JSX.Element {
  const language = workspace.language.value;
  const file = workspace.openFile.value;
  const about = workspace.isReadOnly(file) ? t("editor.readOnly") : language.implementation;
  const pick = (): void => pickFile((...files) => void upload(workspace, files), true);
  const drop = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop" && event.dataTransfer.files[0]) void upload(workspace, [...event.dataTransfer.files]);
  };
  const reset = async (): Promise<void> => {
    await workspace.replace(language.id, workspace.starter);
    say(t("editor.wasReset"));
  };
  const download = (): void => {
    const source = workspace.source.value;
    const judged = workspace.history.value.findLast(
      (one) => one.report && one.language === language.id && isSame(one.source, source),
    );
    saveSubmission(judged ?? { problem: workspace.listing.id, language: language.id, source });
  };
  return (
    <section class="code" aria-label={t("pane.code")} onDragOverCapture={drop} onDropCapture={drop}>
      <div class="tools">
        <select
          class="field"
          name="language"
          aria-label={t("editor.language")}
          value={language.id}
          onChange={(event) => workspace.choose(event.currentTarget.value)}
        >
          {workspace.languages.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
        <span class="aside spacer">{language.binary ? language.implementation : `${file} · ${about}`}</span>
        <Button look="icon" icon={Upload} label={t("upload.choose")} onClick={pick} />
        <Button look="icon" icon={Download} label={t("history.download")} onClick={download} />
        <Button look="icon" icon={RotateCcw} label={t("editor.reset")} onClick={reset} />
      </div>
      <FileChoice workspace={workspace} />
      {language.binary ? <Module workspace={workspace} onUpload={pick} /> : <Editor workspace={workspace} />}
    </section>
  );
}

export function Actions({ workspace }: { workspace: Workspace }): JSX.Element {
  const [isBusy, hasServer] = [workspace.isBusy.value, site.catalog.server !== null];
  return (
    <div class="actions">
      {hasServer && <SubmitNote workspace={workspace} />}
      <span class="spacer" />
      <Button
        icon={Play}
        label={t("action.run")}
        title={SHORTCUTS.run}
        isOff={isBusy}
        onClick={() => workspace.runSamples()}
      />
      {workspace.isJudgeable && (
        <Button
          look={hasServer ? "plain" : "primary"}
          icon={CheckCheck}
          label={t("action.judge")}
          title={SHORTCUTS.judge}
          isOff={isBusy}
          onClick={() => workspace.judgeAll()}
        />
      )}
      {hasServer && (
        <Button
          look="primary"
          icon={Send}
          label={t("action.submit")}
          title={SHORTCUTS.submit}
          isOff={!workspace.canSubmit.value}
          onClick={() => workspace.submit()}
        />
      )}
    </div>
  );
}
