// The frame around the list and the problems.

import { useSignal } from "@preact/signals";
import { ChevronLeft, ChevronRight, CloudDownload, List, Settings, TriangleAlert, X } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useErrorBoundary, useRef } from "preact/hooks";
import { DownloadError } from "../site/piece-cache.ts";
import { CodeDialog, openDialog } from "./dialogs/code.tsx";
import { OfflineDialog } from "./dialogs/offline.tsx";
import { exportToFile, SettingsDialog } from "./dialogs/settings.tsx";
import { ProblemList } from "./list.tsx";
import { Button, Empty } from "./parts/controls.tsx";
import { PreparationNotice } from "./parts/preparation.tsx";
import { IS_EMBEDDED, site } from "./state/context.ts";
import { dismiss, notices, remark } from "./state/notices.ts";
import { openProblem, problemAddress } from "./state/route.ts";
import { t } from "./words/index.ts";

const DIALOGS = { code: CodeDialog, offline: OfflineDialog, settings: SettingsDialog };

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

/** The list does not wait for the editor's code. */
function Problem({ id }: { id: string }): JSX.Element {
  const view = useSignal<JSX.Element>(<main class="failure" aria-busy tabIndex={-1} />);
  const [crash] = useErrorBoundary();
  useEffect(() => {
    const open = async (): Promise<JSX.Element> => {
      const listing = site.problems.find((problem) => problem.id === id);
      if (!listing) throw new Error(t("problem.unknown", { id }));
      return (await import("./problem/page.tsx")).openProblemPage(listing);
    };
    void open()
      .catch((error: unknown) => <Failure error={error} />)
      .then((opened) => (view.value = opened));
  }, []);
  return crash ? <Failure error={crash} /> : view.value;
}

function Neighbours({ id }: { id: string }): JSX.Element {
  const at = site.problems.findIndex((problem) => problem.id === id);
  const steps = [
    { to: site.problems[at - 1], Icon: ChevronLeft, label: t("header.previous") },
    { to: site.problems[at + 1], Icon: ChevronRight, label: t("header.next") },
  ];
  return (
    <nav aria-label={t("list.title")}>
      <a class="button quiet" href="#/">
        <List size={16} aria-hidden /> <span>{t("list.title")}</span>
      </a>
      {steps.map(({ to, Icon, label }) => (
        <a
          key={label}
          class="button icon"
          href={to && problemAddress(to.id)}
          aria-label={to && label}
          title={to?.title}
        >
          <Icon size={16} aria-hidden />
        </a>
      ))}
    </nav>
  );
}

function Notices(): JSX.Element {
  return (
    <div role="alert" class="notices">
      {[...notices.value].map(([notice, detail]) => (
        <div key={notice} class={`notice ${notice}`}>
          <p>
            {t(`notice.${notice}`)} {detail && <code>{detail}</code>}
          </p>
          {(notice === "updated" || notice === "gone") && (
            <Button label={t("reload")} onClick={() => location.reload()} />
          )}
          {notice === "unsaved" && <Button label={t("settings.export")} onClick={exportToFile} />}
          <Button look="icon" icon={X} label={t("close")} onClick={() => dismiss(notice)} />
        </div>
      ))}
    </div>
  );
}

export function App(): JSX.Element {
  const [id, name] = [openProblem.value, site.catalog.title ?? "wasmjudge"];
  const OpenDialog = openDialog.value && DIALOGS[openDialog.value];
  const isFirst = useRef(true);
  useEffect(() => {
    const title = site.problems.find((problem) => problem.id === id)?.title;
    document.title = title ? `${title} · ${name}` : name;
    // The link that had the focus is gone, and a screen reader would otherwise say nothing.
    if (!isFirst.current && document.activeElement === document.body)
      document.querySelector<HTMLElement>(".brand")?.focus();
    isFirst.current = false;
  }, [id]);
  return (
    <>
      {!IS_EMBEDDED && (
        <header>
          <a class="brand" href="#/" aria-label={name}>
            <img src={new URL("icon.svg", import.meta.url).href} alt="" width={26} height={26} />
            <span>{name}</span>
          </a>
          {id !== undefined && <Neighbours id={id} />}
          <span class="spacer" />
          <Button
            look="quiet"
            icon={CloudDownload}
            label={t("offline.button")}
            onClick={() => (openDialog.value = "offline")}
          />
          <Button
            look="icon"
            icon={Settings}
            label={t("settings.title")}
            onClick={() => (openDialog.value = "settings")}
          />
        </header>
      )}
      <PreparationNotice />
      <Notices />
      {id === undefined ? <ProblemList /> : <Problem key={id} id={id} />}
      {OpenDialog && <OpenDialog onClose={() => (openDialog.value = undefined)} />}
      <div role="status">{remark.value && <p class="remark">{remark.value}</p>}</div>
    </>
  );
}
