// The cases of a report: a row for each, which opens on what it read and wrote.

import { useSignal } from "@preact/signals";
import { Check, ChevronRight, Lock, Minus, X } from "lucide-preact";
import type { JSX } from "preact";
import type { CaseReport, Limits, SecretCases } from "../../../generated/types.ts";
import { Bar, Button } from "../parts/controls.tsx";
import { Given, isCall } from "../parts/given.tsx";
import { StepButton } from "../parts/step-button.tsx";
import { Block, Visible } from "../parts/text.tsx";
import type { Target } from "../state/stepping.ts";
import type { Workspace } from "../state/workspace.ts";
import { memory, seconds, t } from "../words/index.ts";
import { Difference } from "./difference.tsx";
import { explainCase, toneOfVerdict } from "./explain.ts";
import { Conversation } from "./transcript.tsx";

/** More rows than this are drawn only when asked for, apart from the first failure. */
const ROWS_AT_ONCE = 200;

interface RowProps {
  workspace: Workspace;
  one: CaseReport;
  /** Its position in the report. */
  index: number;
  limits?: Limits;
  isFirstFailure: boolean;
}

/** A case of the result that is shown, if the stepper can be opened on it. */
export function targetIn(workspace: Workspace, one?: CaseReport): Target | undefined {
  const [run, { id, has_stepper }] = [workspace.run.peek(), workspace.language.value];
  if (!one || one.secret || !has_stepper || run?.language !== id) return undefined;
  return { ...run.selection, case: one.name, title: t("stepper.case", { name: one.name }) };
}

function Usage({ label, text, share }: { label: string; text: string; share: number }): JSX.Element {
  return (
    <span class="usage" title={label}>
      <span>
        <span class="unshown">{label} </span>
        {text}
      </span>
      <Bar share={share} tone={share >= 0.8 ? "warn" : ""} />
    </span>
  );
}

/** The causes whose message says more than the page's own sentence. */
const DETAILED = ["differs", "rejected", "partly_right", "bad_own_case", "test_failed", "no_function"];

function Outputs({ workspace, one }: Pick<RowProps, "workspace" | "one">): JSX.Element | null {
  const { code, expected, returned, stdout, cause } = one;
  if ((cause?.kind === "differs" || cause?.kind === "only_prompts") && expected && stdout)
    return <Difference expected={expected} actual={stdout} />;
  const isOnlyShown = isCall(workspace, one) || (code && !expected && cause?.kind !== "not_compared");
  return (
    <div class="pair">
      {expected && <Block label={t("case.expected")} preview={expected} />}
      {returned && <Block label={t("case.returned")} preview={returned} />}
      {stdout && !isOnlyShown && <Block label={t("case.actual")} preview={stdout} />}
      {stdout && isOnlyShown && stdout.bytes > 0 && <Block label={t("case.printed")} preview={stdout} />}
    </div>
  );
}

function Contents({ workspace, one, limits, isFirstFailure }: RowProps): JSX.Element {
  const { code, input, expected, stderr, transcript, message, cause, verdict } = one;
  const [inputLabel, target] = [transcript && t("case.judgeInput"), targetIn(workspace, one)];
  return (
    <div class="stack contents">
      {verdict !== "AC" && !isFirstFailure && <p>{explainCase(one, limits)}</p>}
      {message && (!cause || DETAILED.includes(cause.kind)) && !verdict.endsWith("LE") && (
        <p class="message" lang="en">
          <Visible text={message} />
        </p>
      )}
      <div class={code ? "data stacked" : "data"}>
        <Given workspace={workspace} code={code} input={input} answer={expected} inputLabel={inputLabel} />
        {transcript ? <Conversation transcript={transcript} /> : <Outputs workspace={workspace} one={one} />}
      </div>
      {stderr && <Block label={t(verdict === "CE" ? "result.compiler" : "case.stderr")} preview={stderr} />}
      {target && <StepButton workspace={workspace} target={target} look="quiet" />}
    </div>
  );
}

function outcomeOf({ verdict, cause }: CaseReport): string {
  if (cause?.kind === "not_compared") return t("case.ran");
  if (cause?.kind === "bad_own_case") return t("result.badOwnCase");
  return t(verdict === "AC" ? "case.passed" : `verdict.${verdict}`);
}

function Row(props: RowProps): JSX.Element {
  const { workspace, one, index, limits, isFirstFailure } = props;
  const onlyRan = one.cause?.kind === "not_compared";
  const toggled = useSignal<boolean | undefined>(undefined);
  const hasContents = Boolean(one.input || one.code || one.message || targetIn(workspace, one));
  const isOpen = hasContents && (toggled.value ?? (isFirstFailure || onlyRan));
  const Icon = onlyRan ? Minus : one.verdict === "AC" ? Check : X;
  const summary = (
    <>
      <span class="chevron">
        {hasContents ? (
          <ChevronRight size={15} aria-hidden />
        ) : (
          one.secret && <Lock size={13} role="img" aria-label={t("case.secret")} />
        )}
      </span>
      <span class="name">{one.name}</span>
      <span class={`outcome ${onlyRan ? "info" : toneOfVerdict(one.verdict)}`}>
        <Icon size={15} strokeWidth={2.5} aria-hidden /> {outcomeOf(one)}
      </span>
      {limits && one.time !== undefined && (
        <Usage
          label={t("case.time", { limit: seconds(limits.seconds) })}
          text={seconds(one.time)}
          share={one.time / limits.seconds}
        />
      )}
      {limits && one.memory !== undefined && (
        <Usage
          label={t("case.memory", { limit: memory(limits.memory) })}
          text={memory(one.memory)}
          share={one.memory / limits.memory}
        />
      )}
    </>
  );
  return (
    <li data-verdict={one.verdict} data-index={index}>
      {hasContents ? (
        <button type="button" class="case" aria-expanded={isOpen} onClick={() => (toggled.value = !isOpen)}>
          {summary}
        </button>
      ) : (
        <div class="case">{summary}</div>
      )}
      {isOpen && <Contents {...props} />}
    </li>
  );
}

/** A server tells a student no more than this of its secret cases. */
export function SecretSummary({ secret: { count, verdict, slowest } }: { secret: SecretCases }): JSX.Element {
  const failure = verdict && t("secret.failed", { verdict: t(`verdict.${verdict}`) });
  return (
    <p class="footnote secret">
      <Lock size={14} aria-hidden /> {t("secret.count", { count })}{" "}
      {verdict === "AC" ? t("secret.passed") : (failure ?? t("secret.notRun"))}{" "}
      {slowest !== undefined && t("secret.slowest", { time: seconds(slowest) })}
    </p>
  );
}

export function CaseList(props: {
  workspace: Workspace;
  cases: CaseReport[];
  skipped: number;
  limits?: Limits;
}): JSX.Element | null {
  const { workspace, cases, skipped, limits } = props;
  const most = useSignal(ROWS_AT_ONCE);
  const firstFailure = cases.find((one) => one.verdict !== "AC");
  const shown = cases.filter((one, index) => index < most.value || one === firstFailure);
  if (cases.length === 0) return null;
  return (
    <>
      <ul class="cases">
        {shown.map((one) => (
          <Row
            key={one.name}
            workspace={workspace}
            one={one}
            index={cases.indexOf(one)}
            limits={limits}
            isFirstFailure={one === firstFailure}
          />
        ))}
      </ul>
      {shown.length < cases.length && (
        <Button
          label={t("result.more", { count: cases.length - shown.length })}
          onClick={() => (most.value += ROWS_AT_ONCE)}
        />
      )}
      {skipped > 0 && <p class="footnote">{t("result.skipped", { count: skipped })}</p>}
    </>
  );
}
