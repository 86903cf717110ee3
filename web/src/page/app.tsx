// The frame around the list and the problems.

import { useSignal } from "@preact/signals";
import { TriangleAlert } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useErrorBoundary, useRef } from "preact/hooks";
import type { Listing } from "../../generated/types.ts";
import { DownloadError } from "../site/piece-cache.ts";
import { NextOpening } from "./assignment/dates.tsx";
import { AccountDialog } from "./dialogs/account.tsx";
import { CodeDialog } from "./dialogs/code.tsx";
import { OfflineDialog } from "./dialogs/offline.tsx";
import { OwnerlessDialog } from "./dialogs/ownerless.tsx";
import { SettingsDialog } from "./dialogs/settings.tsx";
import { ProblemList } from "./list.tsx";
import { Button, Empty } from "./parts/controls.tsx";
import { Header } from "./parts/header.tsx";
import { Notices } from "./parts/notices.tsx";
import { PreparationNotice } from "./parts/preparation.tsx";
import { catalog, site } from "./state/context.ts";
import { openDialog } from "./state/dialogs.ts";
import { advance } from "./state/edition.ts";
import { remark } from "./state/notices.ts";
import { openProblem } from "./state/route.ts";
import { student } from "./state/student.ts";
import { currentWork, type Work } from "./state/work.ts";
import { t } from "./words/index.ts";

const DIALOGS = { account: AccountDialog, code: CodeDialog, offline: OfflineDialog, settings: SettingsDialog };

export function Failure({ error }: { error: unknown }): JSX.Element {
  const text =
    error instanceof DownloadError
      ? t(`notice.${error.failure}`)
      : t("failure", { cause: String((error as Error).message) });
  return (
    <main class="failure" tabIndex={-1}>
      <h1 class="unshown">{t("failure.title")}</h1>
      <Empty icon={TriangleAlert} text={text}>
        <Button label={t("reload")} onClick={() => location.reload()} />
      </Empty>
    </main>
  );
}

/** The page cannot tell an unopened problem from a wrong link, since it knows nothing of either. */
function MaybeUnopened({ id }: { id: string }): JSX.Element {
  return (
    <main class="list" tabIndex={-1}>
      <div class="list-head">
        <div>
          <h1>{id}</h1>
          <p>{t("problem.maybeUnopened", { id })}</p>
        </div>
      </div>
      <NextOpening />
    </main>
  );
}

/** The list does not wait for the editor's code. */
async function openPage(work: Work, id: string): Promise<JSX.Element> {
  const findListing = (): Listing | undefined => site.problems.find((problem) => problem.id === id);
  const hasWork = async (): Promise<boolean> => (await work.problems()).includes(id);
  // It may have opened since this browser's copy of the site was made.
  if (!findListing() && !(await hasWork())) await advance();
  const listing = findListing();
  if (listing) return (await import("./problem/page.tsx")).openProblemPage(work, listing);
  if (await hasWork()) return (await import("./problem/removed.tsx")).openRemovedProblem(work, id);
  if (site.catalog.next_opening === null) throw new Error(t("problem.unknown", { id }));
  return <MaybeUnopened id={id} />;
}

function Problem({ work, id }: { work: Work; id: string }): JSX.Element {
  const view = useSignal<JSX.Element>(
    <main class="failure" aria-busy tabIndex={-1}>
      <p class="loading">{t("problem.loading")}</p>
    </main>,
  );
  const [crash] = useErrorBoundary();
  useEffect(() => {
    void openPage(work, id)
      .catch((error: unknown) => <Failure error={error} />)
      .then((opened) => (view.value = opened));
  }, []);
  return crash ? <Failure error={crash} /> : view.value;
}

function Dialogs({ work }: { work: Work }): JSX.Element | null {
  const OpenDialog = openDialog.value && DIALOGS[openDialog.value];
  if (OpenDialog) return <OpenDialog onClose={() => (openDialog.value = undefined)} />;
  const isToBeAsked = student.value && !student.value.wasAsked;
  return isToBeAsked ? <OwnerlessDialog key={work.owner} work={work} name={student.value?.name ?? ""} /> : null;
}

export function App(): JSX.Element {
  const id = openProblem.value && site.currentId(openProblem.value);
  const [work, name] = [currentWork.value, catalog.value.title ?? "wasmjudge"];
  const isListed = site.problems.some((problem) => problem.id === id);
  const isFirst = useRef(true);
  useEffect(() => {
    document.title = id ? `${site.titleOf(id)} · ${name}` : name;
    // The link that had the focus is gone, and a screen reader would otherwise say nothing.
    if (!isFirst.current && document.activeElement === document.body)
      document.querySelector<HTMLElement>(".skip")?.focus();
    isFirst.current = false;
  }, [id, isListed]);
  return (
    <>
      <Header name={name} problem={id} />
      <PreparationNotice />
      <Notices />
      {id === undefined ? (
        <ProblemList />
      ) : (
        <Problem key={JSON.stringify([work.owner, id, isListed])} work={work} id={id} />
      )}
      <Dialogs work={work} />
      <div role="status">{remark.value && <p class="remark">{remark.value}</p>}</div>
    </>
  );
}
