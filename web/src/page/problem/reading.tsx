// The card beside the editor: the statement, the history, any comments, and the stepper while it is open.

import { type Signal, signal, useSignal, useSignalEffect } from "@preact/signals";
import { BookOpen, History as Clock, Footprints, MessageSquareText } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Comments } from "../assignment/comments.tsx";
import { TabPanel, Tabs } from "../parts/controls.tsx";
import { commentsOn } from "../state/marks.ts";
import type { Stepping } from "../state/stepping.ts";
import type { Workspace } from "../state/workspace.ts";
import type { Stepper } from "../stepper/stepper.tsx";
import { t } from "../words/index.ts";
import { History, historyLength } from "./history.tsx";
import { Description } from "./statement.tsx";

const loaded: Signal<typeof Stepper | undefined> = signal(undefined);

function LazyStepper({ workspace, stepping }: { workspace: Workspace; stepping: Stepping }): JSX.Element {
  const hasFailed = useSignal(false);
  useLayoutEffect(() => {
    import("../stepper/stepper.tsx").then(
      ({ Stepper }) => (loaded.value = Stepper),
      () => (hasFailed.value = true),
    );
  }, []);
  const Loaded = loaded.value;
  if (Loaded) return <Loaded workspace={workspace} stepping={stepping} />;
  return <p class="aside">{t(hasFailed.value ? "notice.offline" : "stepper.opening")}</p>;
}

export function Reading({ workspace }: { workspace: Workspace }): JSX.Element {
  const [tab, stepping] = [workspace.reading, workspace.stepping.value];
  const comments = commentsOn(workspace.listing.id);
  const choices = [
    { id: "statement", label: t("pane.statement"), icon: BookOpen } as const,
    { id: "history", label: t("history.title"), icon: Clock, count: historyLength(workspace) } as const,
    ...(comments.length > 0
      ? [{ id: "comments", label: t("comments.title"), icon: MessageSquareText, count: comments.length } as const]
      : []),
    ...(stepping ? [{ id: "stepper", label: t("pane.stepper"), icon: Footprints } as const] : []),
  ];
  useSignalEffect(() => {
    if (tab.value === "comments" && commentsOn(workspace.listing.id).length === 0) tab.value = "statement";
  });
  // A narrow screen has a view for the stepper and one for the rest of this card, and those follow the tabs.
  useSignalEffect(() => {
    const pane = workspace.pane.value;
    if (pane === "stepper" || (pane === "statement" && tab.peek() === "stepper")) tab.value = pane;
  });
  useSignalEffect(() => {
    const pane = tab.value === "stepper" ? "stepper" : "statement";
    if (["stepper", "statement"].includes(workspace.pane.peek())) workspace.pane.value = pane;
  });
  return (
    <section class="card reading" aria-label={t("pane.statement")}>
      <Tabs label={t("pane.statement")} chosen={tab} choices={choices} />
      <TabPanel id="statement" chosen={tab}>
        <Description workspace={workspace} />
      </TabPanel>
      <TabPanel id="history" chosen={tab}>
        {tab.value === "history" && <History workspace={workspace} />}
      </TabPanel>
      {comments.length > 0 && (
        <TabPanel id="comments" chosen={tab}>
          {tab.value === "comments" && <Comments comments={comments} history={workspace.history.value} />}
        </TabPanel>
      )}
      {stepping && (
        <TabPanel id="stepper" chosen={tab}>
          <LazyStepper key={stepping} workspace={workspace} stepping={stepping} />
        </TabPanel>
      )}
    </section>
  );
}
