// The list of problems.

import { signal } from "@preact/signals";
import { Archive, Search, SearchX } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Listing } from "../../generated/types.ts";
import { Dates, NextOpening } from "./assignment/dates.tsx";
import { describeSectionMark, ProblemMark, Total } from "./assignment/marks.tsx";
import { Difficulty, StandingMark } from "./parts/badges.tsx";
import { Bar, Empty, Segments } from "./parts/controls.tsx";
import { useWork } from "./parts/use-work.ts";
import { catalog, site } from "./state/context.ts";
import type { Mark } from "./state/records.ts";
import { openSection, problemAddress } from "./state/route.ts";
import { awaitsSubmission } from "./state/terms.ts";
import { t } from "./words/index.ts";

const FILTERS = ["all", "unsolved", "solved"] as const;

// These outlive the list, so that coming back finds it as it was left.
const query = signal("");
const chosenTag = signal<string | undefined>(undefined);
const filter = signal<(typeof FILTERS)[number]>("all");
let scrolledTo = 0;

// A search that was left behind must not hide the section that a link leads to.
openSection.subscribe((title) => {
  if (title !== undefined) [query.value, chosenTag.value, filter.value] = ["", undefined, "all"];
});

/** Graded work is still to do while only the browser has passed it. */
function isSolved(id: string, mark?: Mark): boolean {
  return mark?.standing === "confirmed" || (mark?.standing === "solved" && !awaitsSubmission(id));
}

function fold(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();
}

function matches({ id, title, tags, difficulty }: Listing, mark?: Mark): boolean {
  const text = fold([id, title, difficulty, ...tags].join(" "));
  return (
    fold(query.value)
      .split(/\s+/)
      .every((word) => text.includes(word)) &&
    (chosenTag.value === undefined || tags.includes(chosenTag.value)) &&
    (filter.value === "all" || isSolved(id, mark) === (filter.value === "solved"))
  );
}

function Row({ problem, mark }: { problem: Listing; mark?: Mark }): JSX.Element {
  return (
    <li>
      <a href={problemAddress(problem.id)}>
        <StandingMark mark={mark} />
        <span class="title">
          <span class="number">{site.problems.indexOf(problem) + 1}.</span> {problem.title}{" "}
          {mark?.isOutdated && (
            <span class="aside" aria-hidden>
              {t("list.changed")}
            </span>
          )}
          <ProblemMark problem={problem.id} />
        </span>
        <span class="tags">
          {problem.tags.map((tag) => (
            <span key={tag} class="tag">
              {tag}
            </span>
          ))}
        </span>
        <Difficulty name={problem.difficulty} />
      </a>
    </li>
  );
}

/** The problems that the site no longer has, and the student has work on. */
function Removed(): JSX.Element | null {
  const removed = useWork((work) => work.problems())?.filter((id) => !site.problems.some((one) => one.id === id));
  if (!removed?.length) return null;
  return (
    <section>
      <h2>{t("list.removed")}</h2>
      <ul class="card">
        {removed.map((id) => (
          <li key={id}>
            <a href={problemAddress(id)}>
              <Archive size={19} aria-hidden />
              <span class="title">{id}</span>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}

function showSection(list: HTMLElement | null, title: string | undefined): void {
  const section = [...(list?.querySelectorAll("section") ?? [])].find((one) => one.dataset.title === title);
  if (title === undefined || !section) return;
  // `scrollIntoView` would also move the course's page around a frame.
  list?.scrollTo(0, section.offsetTop);
  section.focus({ preventScroll: true });
}

export function ProblemList(): JSX.Element {
  const marks = useWork((work) => work.marks());
  const main = useRef<HTMLElement>(null);
  useLayoutEffect(() => main.current?.scrollTo(0, scrolledTo), []);
  const hasSection = catalog.value.sections.some(({ title }) => title === openSection.value);
  useLayoutEffect(() => showSection(main.current, openSection.value), [openSection.value, hasSection]);
  const solvedOf = (problems: Listing[]): number => problems.filter(({ id }) => isSolved(id, marks?.get(id))).length;
  const [solved, total] = [solvedOf(site.problems), site.problems.length];
  const tags = [...new Set(site.problems.flatMap((problem) => problem.tags))];
  const sections = site.catalog.sections
    .map((section) => ({ ...section, shown: section.problems.filter((one) => matches(one, marks?.get(one.id))) }))
    .filter((section) => section.shown.length > 0);
  return (
    <main class="list" ref={main} tabIndex={-1} onScroll={(event) => (scrolledTo = event.currentTarget.scrollTop)}>
      <div class="list-head">
        <div>
          <h1>{site.catalog.title ?? t("list.title")}</h1>
          <p>{t("list.lead")}</p>
        </div>
        <div class="card tally" hidden={total === 0}>
          <span>{t("list.solved", { solved, total })}</span>
          <Bar share={solved / total} tone="good" />
          <Total />
        </div>
      </div>
      <NextOpening />
      <search hidden={total === 0}>
        <div class="search-row">
          <label class="search">
            <Search size={16} aria-hidden />
            <input
              type="search"
              aria-label={t("list.search")}
              placeholder={t("list.search")}
              value={query.value}
              onInput={(event) => (query.value = event.currentTarget.value)}
            />
          </label>
          <Segments
            label={t("list.filter")}
            chosen={filter}
            choices={FILTERS.map((id) => ({ id, label: t(`filter.${id}`) }))}
          />
        </div>
        {tags.length > 0 && (
          <fieldset class="tags" aria-label={t("list.tags")}>
            {tags.map((tag) => (
              <button
                key={tag}
                type="button"
                class="tag"
                aria-pressed={chosenTag.value === tag}
                onClick={() => (chosenTag.value = chosenTag.value === tag ? undefined : tag)}
              >
                {tag}
              </button>
            ))}
          </fieldset>
        )}
      </search>
      {sections.map(({ title, assignment, problems, shown }) => (
        <section key={title} data-title={title} tabIndex={-1}>
          {(title || site.catalog.sections.length > 1) && (
            <h2>
              {title ?? t("list.others")}{" "}
              <span class="aside">
                {describeSectionMark({ title, assignment, problems }) ?? `${solvedOf(problems)} / ${problems.length}`}
              </span>
            </h2>
          )}
          <Dates problem={problems[0]?.id ?? ""} />
          <ul class="card">
            {shown.map((problem) => (
              <Row key={problem.id} problem={problem} mark={marks?.get(problem.id)} />
            ))}
          </ul>
        </section>
      ))}
      <Removed />
      <div role="status">{sections.length === 0 && total > 0 && <Empty icon={SearchX} text={t("list.none")} />}</div>
    </main>
  );
}
