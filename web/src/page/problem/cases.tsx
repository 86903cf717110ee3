// The student's own cases.

import { FlaskConical, Play, Plus, Trash2, Undo2 } from "lucide-preact";
import type { JSX } from "preact";
import { Button, Empty } from "../parts/controls.tsx";
import { StepButton } from "../parts/step-button.tsx";
import type { StoredCase } from "../state/records.ts";
import type { Workspace } from "../state/workspace.ts";
import { t } from "../words/index.ts";

/** The button that had the focus is gone, or has moved, once the list is drawn again. */
function focusNext(selector: string): void {
  requestAnimationFrame(() => document.querySelector<HTMLElement>(`#panel-cases ${selector}`)?.focus());
}

function OwnCase({ one, number, workspace }: { one: StoredCase; number: number; workspace: Workspace }): JSX.Element {
  const name = t("cases.name", { number });
  const isInteractive = workspace.sheet.referee === "interactor";
  const { form } = workspace.sheet;
  const given = form ? (form === "calls" ? "cases.call" : "cases.snippet") : "case.input";
  const sample = form === "tests" ? undefined : workspace.exercise.value.samples[0];
  const examples = sample?.code ? { input: sample.code.text, answer: sample.answer?.text } : undefined;
  const field = (part: "input" | "answer", label: string): JSX.Element => (
    <label class="block">
      <span class="block-head label">{label}</span>
      <textarea
        name={part}
        class="field mono"
        rows={3}
        wrap="off"
        spellcheck={false}
        autocapitalize="none"
        value={one[part]}
        placeholder={examples?.[part]}
        onInput={(event) => workspace.ownCases.save({ ...one, [part]: event.currentTarget.value })}
      />
    </label>
  );
  return (
    <fieldset class="own-case" aria-label={name}>
      <div class="row">
        <strong class="spacer">{name}</strong>
        <Button
          icon={Play}
          label={t("cases.run")}
          isOff={workspace.isBusy.value}
          onClick={() => workspace.runOwn(one)}
        />
        <StepButton
          workspace={workspace}
          target={{ cases: "none", ownCases: [workspace.ownCases.toRun(one)], case: 0, title: name }}
        />
        <Button
          look="icon"
          icon={Trash2}
          label={t("cases.delete")}
          isOnce
          onClick={() => {
            workspace.ownCases.delete(one);
            focusNext(".case-actions button");
          }}
        />
      </div>
      <div class="pair">
        {field("input", t(isInteractive ? "cases.interactorInput" : given))}
        {!isInteractive && field("answer", t(form === "calls" ? "cases.result" : "cases.answer"))}
      </div>
    </fieldset>
  );
}

export function OwnCases({ workspace }: { workspace: Workspace }): JSX.Element {
  const { ownCases } = workspace;
  const all = ownCases.shown.value;
  const addCase = (): void => {
    workspace.addCase();
    focusNext(".own-case:last-of-type textarea");
  };
  const add = (
    <div class="row case-actions">
      <Button icon={Plus} label={t("cases.add")} onClick={addCase} />
      {ownCases.deleted.value.length > 0 && (
        <Button look="quiet" icon={Undo2} label={t("cases.restore")} onClick={() => ownCases.restoreLatest()} />
      )}
    </div>
  );
  if (all.length === 0)
    return (
      <Empty icon={FlaskConical} text={t("cases.none")}>
        {add}
      </Empty>
    );
  return (
    <div class="stack">
      {all.map((one, index) => (
        <OwnCase key={one.id} one={one} number={index + 1} workspace={workspace} />
      ))}
      {add}
    </div>
  );
}
