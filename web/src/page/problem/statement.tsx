// The statement, with the limits, the samples and how output is judged.

import { useSignal } from "@preact/signals";
import { Clock, FileText, MemoryStick } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Language, Sample, Sheet, Statement } from "../../../generated/types.ts";
import { Dates } from "../assignment/dates.tsx";
import { ProblemMark } from "../assignment/marks.tsx";
import { Difficulty, StandingMark } from "../parts/badges.tsx";
import { Given, isCall } from "../parts/given.tsx";
import { StepButton } from "../parts/step-button.tsx";
import { Block } from "../parts/text.tsx";
import { site } from "../state/context.ts";
import type { Exercise } from "../state/exercise.ts";
import { bestOf } from "../state/records.ts";
import type { Workspace } from "../state/workspace.ts";
import { isSameLanguage, locale, memory, seconds, t } from "../words/index.ts";

/** The asset's type is never left to the browser to guess, lest it be taken for a page. */
function typeOf(name: string): string {
  const extension = name.split(".").at(-1)?.toLowerCase() ?? "";
  if (extension === "pdf") return "application/pdf";
  return /^(png|jpe?g|gif|webp|avif|bmp)$/.test(extension)
    ? `image/${extension.replace("jpg", "jpeg")}`
    : "application/octet-stream";
}

/** Calls back with an address for each asset, and gives the way to free them. */
function loadAssets({ assets }: Statement, onLoaded: (name: string, address: string) => void): () => void {
  const addresses = Object.entries(assets).map(async ([name, pieces]) => {
    const address = URL.createObjectURL(new Blob([await site.cache.get(pieces ?? [])], { type: typeOf(name) }));
    onLoaded(name, address);
    return address;
  });
  const settled = Promise.allSettled(addresses);
  return () =>
    void settled.then((all) => {
      for (const one of all) if (one.status === "fulfilled") URL.revokeObjectURL(one.value);
    });
}

/** Browsers would break the line between a formula and the bracket or comma that touches it. */
function holdPunctuation(formula: Element): void {
  const [before, after] = [formula.previousSibling, formula.nextSibling];
  const group = Object.assign(document.createElement("span"), { className: "unbroken" });
  const opening = before instanceof Text && before.data.endsWith("(") ? [before.splitText(before.length - 1)] : [];
  const length = after instanceof Text ? (after.data.match(/^[).,;:]+/)?.[0].length ?? 0) : 0;
  if (after instanceof Text && length > 0) after.splitText(length);
  formula.replaceWith(group);
  group.append(...opening, formula, ...(after && length > 0 ? [after] : []));
}

function Prose({ statement }: { statement: Statement }): JSX.Element {
  const [container, pdf] = [useRef<HTMLDivElement>(null), useSignal<string | undefined>(undefined)];
  useLayoutEffect(() => {
    // The builder has sanitised this. In a template, its images are not yet asked for.
    const { content } = Object.assign(document.createElement("template"), { innerHTML: statement.html });
    const uses = [...content.querySelectorAll("img[src], a[href]")].flatMap((element) => {
      const attribute = element.localName === "img" ? "src" : "href";
      const name = element.getAttribute(attribute) ?? "";
      if (attribute === "href") Object.assign(element, { target: "_blank", rel: "noopener noreferrer" });
      if (!Object.hasOwn(statement.assets, name)) return [];
      element.removeAttribute(attribute);
      return [{ element, attribute, name }];
    });
    for (const wide of content.querySelectorAll("pre, math[display=block]")) wide.setAttribute("tabindex", "0");
    content.querySelectorAll("math:not([display=block])").forEach(holdPunctuation);
    container.current?.replaceChildren(content);
    pdf.value = undefined;
    return loadAssets(statement, (name, address) => {
      for (const use of uses) if (use.name === name) use.element.setAttribute(use.attribute, address);
      if (name === statement.pdf) pdf.value = address;
    });
  }, [statement]);
  return (
    <>
      <div class="prose" ref={container} lang={statement.language ?? undefined} />
      {pdf.value && (
        <>
          <a class="button plain" href={pdf.value} target="_blank" rel="noopener">
            <FileText size={16} aria-hidden /> {t("problem.pdf")}
          </a>
          {navigator.pdfViewerEnabled && <iframe class="pdf" src={pdf.value} title={t("problem.pdf")} />}
        </>
      )}
    </>
  );
}

function rules(sheet: Sheet, { cases, withheldCases }: Exercise, language: Language): string[] {
  const hasCheckedBuild = language.compile.some(({ checked }) => checked.length > 0);
  const { mode, ignore_case, tolerance } = sheet.comparison;
  const [absolute, relative] = [tolerance?.absolute?.toExponential(), tolerance?.relative?.toExponential()];
  const comparison = [
    sheet.form === "calls" ? mode === "unordered-lines" && t("rule.anyOrder") : t(`rule.${mode}`),
    ignore_case && t("rule.ignoreCase"),
    absolute && relative
      ? t("rule.either", { absolute, relative })
      : (absolute && t("rule.absolute", { absolute })) || (relative && t("rule.relative", { relative })),
  ];
  return [
    sheet.input_file && t("rule.inputFile", { name: sheet.input_file }),
    sheet.output_file && t("rule.outputFile", { name: sheet.output_file }),
    sheet.form && t(`rule.${sheet.form}`),
    sheet.prompts && t(`rule.${sheet.prompts}Prompts`),
    ...(sheet.form === "tests" ? [] : sheet.referee ? [t(`rule.${sheet.referee}`)] : comparison),
    sheet.referee_withheld ? t("rule.refereeWithheld") : t("rule.cases", { count: cases }),
    withheldCases > 0 && t("rule.secret", { count: withheldCases }),
    hasCheckedBuild && sheet.checked && t("rule.checked"),
    hasCheckedBuild && sheet.leaks && t("rule.leaks"),
  ].filter((rule): rule is string => Boolean(rule));
}

function SampleCase({
  sample,
  number,
  workspace,
}: {
  sample: Sample;
  number: number;
  workspace: Workspace;
}): JSX.Element {
  const title = t("problem.sample", { number });
  return (
    <>
      <div class="sample-head">
        <h2>{title}</h2>
        <StepButton workspace={workspace} target={{ cases: "samples", case: number - 1, title }} look="quiet" />
      </div>
      <div class="pair">
        <Given workspace={workspace} {...sample} />
        {sample.answer && (
          <Block label={t(isCall(workspace, sample) ? "case.returns" : "case.output")} preview={sample.answer} />
        )}
      </div>
    </>
  );
}

export function Description({ workspace }: { workspace: Workspace }): JSX.Element {
  const { listing, sheet } = workspace;
  const limits = sheet.limits[workspace.language.value.id];
  const mark = bestOf(workspace.history.value, workspace.version);
  const chosen = useSignal<number | undefined>(undefined);
  const suited = sheet.statements.findIndex(({ language }) => language && isSameLanguage(language, locale()));
  const shown = chosen.value ?? Math.max(suited, 0);
  const statement = sheet.statements[shown];
  return (
    <article class="description">
      <div class="title-row">
        <h2>{statement?.title ?? listing.title}</h2>
        {mark && <StandingMark mark={mark} hasText />}
      </div>
      <div class="facts">
        <Difficulty name={listing.difficulty} />
        {limits && !sheet.is_untimed && (
          <span class="tag" title={t("problem.time")}>
            <Clock size={13} role="img" aria-label={t("problem.time")} />
            {seconds(limits.seconds)}
          </span>
        )}
        {limits && (
          <span class="tag" title={t("problem.memory")}>
            <MemoryStick size={13} role="img" aria-label={t("problem.memory")} />
            {memory(limits.memory)}
          </span>
        )}
        {listing.tags.map((tag) => (
          <span key={tag} class="tag">
            {tag}
          </span>
        ))}
        {sheet.statements.length > 1 && (
          <select
            class="tag"
            aria-label={t("problem.statementLanguage")}
            value={shown}
            onChange={(event) => (chosen.value = Number(event.currentTarget.value))}
          >
            {sheet.statements.map(({ language }, index) => (
              <option key={language} value={index}>
                {languageName(language)}
              </option>
            ))}
          </select>
        )}
      </div>
      <div class="assignment">
        <ProblemMark problem={listing.id} history={workspace.history.value} />
        <Dates problem={listing.id} />
      </div>
      {statement ? <Prose statement={statement} /> : <p class="aside">{t("problem.noStatement")}</p>}
      {workspace.exercise.value.samples.map((sample, index) => (
        <SampleCase key={index} sample={sample} number={index + 1} workspace={workspace} />
      ))}
      <h2>{t("problem.rules")}</h2>
      <ul class="rules">
        {rules(sheet, workspace.exercise.value, workspace.language.value).map((rule) => (
          <li key={rule}>{rule}</li>
        ))}
      </ul>
    </article>
  );
}

function languageName(tag: string | null): string {
  try {
    return (tag && new Intl.DisplayNames([tag], { type: "language" }).of(tag)) ?? t("problem.original");
  } catch {
    return `${tag}`;
  }
}
