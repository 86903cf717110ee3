// The callouts of a result: what its failure means and where to look, and any fault that a passing case hid.

import { ClipboardCopy, CornerDownRight, TriangleAlert } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import type { Explanation, Line, Report } from "../../../generated/types.ts";
import { nameOfLine } from "../parts/calls.tsx";
import { Button } from "../parts/controls.tsx";
import { copy } from "../parts/files.ts";
import { Sentence } from "../parts/sentence.tsx";
import { StepButton } from "../parts/step-button.tsx";
import type { Run } from "../state/run.ts";
import type { Workspace } from "../state/workspace.ts";
import { sentenceOf, t } from "../words/index.ts";
import { targetIn } from "./cases.tsx";
import { Evidence } from "./evidence.tsx";
import { explainReport, placeOf, type Tone, toneOfVerdict } from "./explain.ts";
import { summaryForTutor } from "./tutor.ts";

interface Props {
  workspace: Workspace;
  run: Run;
  report: Report;
}

interface CalloutProps extends Props {
  tone: Tone;
  caseName?: string;
  place?: Line;
  explanation?: Explanation;
  children: ComponentChildren;
}

function showCase(index: number): void {
  const row = document.querySelector<HTMLElement>(`.cases > li[data-index="${index}"] .case`);
  row?.scrollIntoView({ block: "start" });
  row?.focus();
}

function CaseLink({ report, name }: { report: Report; name: string }): JSX.Element {
  return (
    <button type="button" class="link" onClick={() => showCase(report.cases.findIndex((one) => one.name === name))}>
      {t("case.named", { name })}
    </button>
  );
}

function Callout({ workspace, run, report, tone, caseName, place, explanation, children }: CalloutProps): JSX.Element {
  const files = workspace.filesIn(run);
  const target = targetIn(
    workspace,
    report.cases.find((one) => one.name === caseName),
  );
  return (
    <div class={`callout advice ${tone}`}>
      <div class="spacer">
        {children}
        {explanation && <Evidence workspace={workspace} explanation={explanation} files={files} />}
      </div>
      <div class="row">
        {place && (
          <Button
            icon={CornerDownRight}
            label={nameOfLine(place, files)}
            onClick={() => workspace.goToLine(place.line, place.file)}
          />
        )}
        {target && <StepButton workspace={workspace} target={target} />}
        <Button
          icon={ClipboardCopy}
          label={t("tutor.copy")}
          onClick={() => copy(summaryForTutor(workspace, run, report))}
        />
      </div>
    </div>
  );
}

function Failure(props: Props & { explanation?: Explanation }): JSX.Element | null {
  const { workspace, run, report, explanation } = props;
  const { text, place, failed } = explainReport(report, Object.keys(workspace.filesIn(run)), explanation);
  if (!text) return null;
  const tone = toneOfVerdict(failed?.verdict ?? report.verdict);
  // General advice on a crash could only contradict a sentence that names its cause.
  const saysItAll = failed?.verdict === "RE" && !["crash", "error"].includes(explanation?.finding.kind ?? "");
  return (
    <Callout {...props} tone={tone} caseName={failed?.name} place={place}>
      <p>
        {failed && <CaseLink report={report} name={failed.name} />} {explanation ? <Sentence of={explanation} /> : text}
      </p>
      {explanation && !saysItAll && text !== sentenceOf(explanation) && <p class="aside">{text}</p>}
      {report.hints.map((hint) => (
        <p key={hint} class="hint">
          {hint}
        </p>
      ))}
    </Callout>
  );
}

function Warning(props: Props & { explanation: Explanation }): JSX.Element {
  const { report, explanation } = props;
  return (
    <Callout {...props} tone="warn" caseName={explanation.case} place={placeOf(explanation)}>
      <p>
        <TriangleAlert class="warn" size={15} role="img" aria-label={t("explanation.warning")} />{" "}
        {explanation.case !== undefined && <CaseLink report={report} name={explanation.case} />}{" "}
        <Sentence of={explanation} />
      </p>
      <p class="aside">{t("explanation.byLuck")}</p>
    </Callout>
  );
}

export function Advice(props: Props): JSX.Element {
  const explanation = props.workspace.explainer.found.value;
  return (
    <>
      <Failure {...props} explanation={explanation?.is_warning ? undefined : explanation} />
      {explanation?.is_warning && <Warning {...props} explanation={explanation} />}
      <p class="unshown" aria-live="polite">
        {explanation && <Sentence of={explanation} />}
      </p>
    </>
  );
}
