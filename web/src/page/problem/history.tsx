// Earlier attempts at a problem.

import { History as Clock, Download, Undo2 } from "lucide-preact";
import type { JSX } from "preact";
import { Button, Empty } from "../parts/controls.tsx";
import { saveSubmission } from "../parts/files.ts";
import { say } from "../state/notices.ts";
import type { Attempt, Draft } from "../state/records.ts";
import type { Workspace } from "../state/workspace.ts";
import { t } from "../words/index.ts";
import { AttemptSummary, KeptAttempt } from "./attempt.tsx";

function Row({ attempt, workspace }: { attempt: Attempt; workspace: Workspace }): JSX.Element {
  const restore = async (): Promise<void> => {
    await workspace.replace(attempt.language, attempt.source);
    workspace.pane.value = "code";
    say(t("history.restored"));
  };
  const open = (): void => void (attempt.report || attempt.delivery ? workspace.review(attempt) : restore());
  return (
    <li>
      <button type="button" class="attempt" onClick={open}>
        <AttemptSummary attempt={attempt} version={workspace.version} />
      </button>
      <Button look="icon" icon={Undo2} label={t("history.restore")} isOnce onClick={restore} />
      <Button look="icon" icon={Download} label={t("history.download")} onClick={() => saveSubmission(attempt)} />
    </li>
  );
}

function isAllowed(workspace: Workspace, { language }: Draft): boolean {
  return workspace.languages.some(({ id }) => id === language);
}

/** The drafts in languages that the problem no longer allows. */
function strandedDrafts(workspace: Workspace): Draft[] {
  return workspace.drafts.loaded.value.filter((draft) => !isAllowed(workspace, draft));
}

export function historyLength(workspace: Workspace): number {
  return strandedDrafts(workspace).length + workspace.history.value.length;
}

export function History({ workspace }: { workspace: Workspace }): JSX.Element {
  if (historyLength(workspace) === 0) return <Empty icon={Clock} text={t("history.none")} />;
  return (
    <ul class="history">
      {strandedDrafts(workspace).map((draft) => (
        <KeptAttempt key={draft.id} attempt={draft} version={null} isDraft />
      ))}
      {workspace.history.value
        .toReversed()
        .map((attempt) =>
          isAllowed(workspace, attempt) ? (
            <Row key={attempt.id} attempt={attempt} workspace={workspace} />
          ) : (
            <KeptAttempt key={attempt.id} attempt={attempt} version={workspace.version} />
          ),
        )}
    </ul>
  );
}
