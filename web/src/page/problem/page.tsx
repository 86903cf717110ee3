// A problem's page: the statement beside the editor and the results.

import { FlaskConical, ListChecks, SquareTerminal } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Listing } from "../../../generated/types.ts";
import { SubmitQuestion } from "../assignment/submitting.tsx";
import { Segments, Splitter, TabPanel, Tabs } from "../parts/controls.tsx";
import { actionOf } from "../parts/keys.ts";
import { Results } from "../results/results.tsx";
import { say } from "../state/notices.ts";
import { editorShare, statementShare } from "../state/preferences.ts";
import { hasUnsaved } from "../state/table.ts";
import type { Work } from "../state/work.ts";
import { Workspace } from "../state/workspace.ts";
import { t } from "../words/index.ts";
import { OwnCases } from "./cases.tsx";
import { Actions, CodeCard } from "./code.tsx";
import { Console } from "./console.tsx";
import { Reading } from "./reading.tsx";
import { Terminal } from "./terminal.ts";

const PANES = ["statement", "code", "panel", "stepper"] as const;

export async function openProblemPage(work: Work, listing: Listing): Promise<JSX.Element> {
  return <ProblemPage workspace={await Workspace.open(work, listing)} />;
}

function follow(workspace: Workspace, terminal: Terminal): () => void {
  const actions = {
    run: () => workspace.runSamples(),
    judge: () => workspace.judgeAll(),
    submit: () => workspace.submit(),
    stop: () => (terminal.session.peek() ? terminal.stop() : workspace.stop()),
    save: () => say(t(hasUnsaved() ? "notice.unsaved" : "editor.saved")),
  };
  const onKey = (event: KeyboardEvent): void => {
    const action = actionOf(event);
    if (!action || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) void actions[action]();
  };
  workspace.start();
  addEventListener("keydown", onKey, true);
  return () => {
    removeEventListener("keydown", onKey, true);
    terminal.stop();
    workspace.close();
  };
}

function Panel({ workspace, terminal }: { workspace: Workspace; terminal: Terminal }): JSX.Element {
  const { tab } = workspace;
  return (
    <section class="card panel" aria-label={t("pane.panel")}>
      <Tabs
        label={t("pane.panel")}
        chosen={tab}
        choices={[
          { id: "results", label: t("pane.panel"), icon: ListChecks },
          { id: "cases", label: t("cases.title"), icon: FlaskConical, count: workspace.ownCases.shown.value.length },
          { id: "console", label: t("console.title"), icon: SquareTerminal },
        ]}
      />
      <TabPanel id="results" chosen={tab}>
        <Results workspace={workspace} />
      </TabPanel>
      <TabPanel id="cases" chosen={tab}>
        <OwnCases workspace={workspace} />
      </TabPanel>
      <TabPanel id="console" chosen={tab}>
        <Console workspace={workspace} terminal={terminal} />
      </TabPanel>
    </section>
  );
}

function ProblemPage({ workspace }: { workspace: Workspace }): JSX.Element {
  const terminal = useMemo(() => new Terminal(), []);
  useLayoutEffect(() => follow(workspace, terminal), [workspace]);
  const panes = PANES.filter((id) => id !== "stepper" || workspace.stepping.value);
  const shares = { "--statement": `${statementShare.value}%`, "--editor": `${editorShare.value}%` };
  return (
    <main class="problem" data-pane={workspace.pane.value} style={shares}>
      <h1 class="unshown">{workspace.listing.title}</h1>
      <Segments
        label={t("pane.label")}
        chosen={workspace.pane}
        choices={panes.map((id) => ({ id, label: t(`pane.${id}`) }))}
      />
      <Reading workspace={workspace} />
      <Splitter share={statementShare} isUpright label={t("pane.statementWidth")} />
      <div class="working">
        <div class="writing">
          <CodeCard workspace={workspace} />
          <Actions workspace={workspace} />
        </div>
        <Splitter share={editorShare} isUpright={false} label={t("pane.editorHeight")} />
        <Panel workspace={workspace} terminal={terminal} />
      </div>
      <SubmitQuestion workspace={workspace} />
    </main>
  );
}
