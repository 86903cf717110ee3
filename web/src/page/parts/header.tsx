// The bar at the top. An embedded problem has only the part that says whose work it is.

import { ChevronLeft, ChevronRight, CloudDownload, List, Settings } from "lucide-preact";
import type { JSX } from "preact";
import { AccountButton } from "../dialogs/account.tsx";
import { catalog, IS_EMBEDDED } from "../state/context.ts";
import { openDialog } from "../state/dialogs.ts";
import { problemAddress } from "../state/route.ts";
import { t } from "../words/index.ts";
import { Button } from "./controls.tsx";

function Neighbours({ id }: { id: string }): JSX.Element {
  const problems = catalog.value.sections.flatMap((section) => section.problems);
  const at = problems.findIndex((problem) => problem.id === id);
  const steps = [
    { to: problems[at - 1], Icon: ChevronLeft, label: t("header.previous") },
    { to: problems[at + 1], Icon: ChevronRight, label: t("header.next") },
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

/** Takes the keyboard past all that comes before the editor, or before the first problem. */
function Skip({ isToEditor }: { isToEditor: boolean }): JSX.Element {
  const skip = (): void => {
    document.querySelector<HTMLElement>("[data-choice=code]")?.click();
    requestAnimationFrame(() => document.querySelector<HTMLElement>(".cm-content, .list section a")?.focus());
  };
  return (
    <button type="button" class="button plain skip" onClick={skip}>
      {t(isToEditor ? "header.skipToEditor" : "header.skipToProblems")}
    </button>
  );
}

export function Header({ name, problem }: { name: string; problem?: string }): JSX.Element {
  return (
    <header class={IS_EMBEDDED ? "slim" : undefined}>
      <Skip isToEditor={problem !== undefined} />
      {!IS_EMBEDDED && (
        <a class="brand" href="#/" aria-label={name}>
          <img src={new URL("icon.svg", import.meta.url).href} alt="" width={26} height={26} />
          <span>{name}</span>
        </a>
      )}
      {!IS_EMBEDDED && problem !== undefined && <Neighbours id={problem} />}
      <span class="spacer" />
      <AccountButton />
      {!IS_EMBEDDED && (
        <Button
          look="quiet"
          icon={CloudDownload}
          label={t("offline.button")}
          onClick={() => (openDialog.value = "offline")}
        />
      )}
      <Button look="icon" icon={Settings} label={t("settings.title")} onClick={() => (openDialog.value = "settings")} />
    </header>
  );
}
