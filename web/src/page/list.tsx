// The list of problems.

import { signal } from "@preact/signals";
import { Search, SearchX } from "lucide-preact";
import type { JSX } from "preact";
import type { Listing, Standing } from "../../generated/types.ts";
import { Difficulty, StandingMark, useStandings } from "./parts/badges.tsx";
import { Bar, Empty, Segments } from "./parts/controls.tsx";
import { site } from "./state/context.ts";
import { problemAddress } from "./state/route.ts";
import { t } from "./words/index.ts";

const FILTERS = ["all", "unsolved", "solved"] as const;

// These outlive the list, so that coming back finds it as it was left.
const query = signal("");
const chosenTag = signal<string | undefined>(undefined);
const filter = signal<(typeof FILTERS)[number]>("all");

function isSolved(standing?: Standing): boolean {
  return standing === "solved" || standing === "confirmed";
}

function fold(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();
}

function matches({ id, title, tags, difficulty }: Listing, standing?: Standing): boolean {
  const text = fold([id, title, difficulty, ...tags].join(" "));
  return (
    fold(query.value)
      .split(/\s+/)
      .every((word) => text.includes(word)) &&
    (chosenTag.value === undefined || tags.includes(chosenTag.value)) &&
    (filter.value === "all" || isSolved(standing) === (filter.value === "solved"))
  );
}

function Row({ problem, standing }: { problem: Listing; standing?: Standing }): JSX.Element {
  return (
    <li>
      <a href={problemAddress(problem.id)}>
        <StandingMark standing={standing} />
        <span class="title">
          <span class="number">{site.problems.indexOf(problem) + 1}.</span> {problem.title}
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

export function ProblemList(): JSX.Element {
  const standings = useStandings().value;
  const solvedOf = (problems: Listing[]): number => problems.filter(({ id }) => isSolved(standings.get(id))).length;
  const [solved, total] = [solvedOf(site.problems), site.problems.length];
  const tags = [...new Set(site.problems.flatMap((problem) => problem.tags))];
  const sections = site.catalog.sections
    .map((section) => ({ ...section, shown: section.problems.filter((one) => matches(one, standings.get(one.id))) }))
    .filter((section) => section.shown.length > 0);
  return (
    <main class="list" tabIndex={-1}>
      <div class="list-head">
        <div>
          <h1>{site.catalog.title ?? t("list.title")}</h1>
          <p>{t("list.lead")}</p>
        </div>
        <div class="card tally">
          <span>{t("list.solved", { solved, total })}</span>
          <Bar share={solved / total} tone="good" />
        </div>
      </div>
      <search>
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
      {sections.map(({ title, problems, shown }) => (
        <section key={title}>
          {(title || site.catalog.sections.length > 1) && (
            <h2>
              {title ?? t("list.others")}{" "}
              <span class="aside">
                {solvedOf(problems)} / {problems.length}
              </span>
            </h2>
          )}
          <ul class="card">
            {shown.map((problem) => (
              <Row key={problem.id} problem={problem} standing={standings.get(problem.id)} />
            ))}
          </ul>
        </section>
      ))}
      <div role="status">{sections.length === 0 && <Empty icon={SearchX} text={t("list.none")} />}</div>
    </main>
  );
}
