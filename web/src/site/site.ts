// One version of a site: its catalog, and the way from there to everything else.

import type { Catalog, Language, Listing, Pieces, Sheet } from "../../generated/types.ts";
import type { OnBytes, PieceCache } from "./piece-cache.ts";

/** Something that can be had offline, such as `language:cpp` or `problem:sum`. */
export type Item = `${"language" | "problem"}:${string}`;

/** The ids of what someone is about to use. */
export interface Needs {
  language?: string;
  problem?: string;
}

const ALL_PROBLEMS = "all problems";

function listings(catalog: Catalog): Listing[] {
  return catalog.sections.flatMap((section) => section.problems);
}

export class Site {
  problems: Listing[];
  /** Those that students may use. */
  readonly languages: Language[];

  private constructor(
    readonly cache: PieceCache,
    public version: Pieces,
    public catalog: Catalog,
  ) {
    this.problems = listings(catalog);
    this.languages = catalog.allowed.flatMap((id) => catalog.languages.filter((language) => language.id === id));
  }

  static async open(cache: PieceCache, version: Pieces): Promise<Site> {
    return new Site(cache, version, await cache.json<Catalog>(version));
  }

  /** Moves on to a later catalog of a site that is being prepared. */
  async advanceTo(version: Pieces): Promise<void> {
    if (version[0]?.sha256 === this.version[0]?.sha256) return;
    const catalog = await this.cache.json<Catalog>(version);
    [this.version, this.catalog, this.problems] = [version, catalog, listings(catalog)];
  }

  /** Whether the site has all that it takes to judge with these. */
  async isReady({ language, problem }: Needs): Promise<boolean> {
    if (!this.catalog.is_preparing) return true;
    if (problem !== undefined && !this.listing(problem).is_ready) return false;
    const ofLanguage = language === undefined ? [] : this.language(language).packs.map((pin) => pin.name);
    const ofProblem = problem === undefined ? [] : (await this.sheet(problem)).packs;
    return [...ofLanguage, ...ofProblem].every((name) => name in this.catalog.packs);
  }

  /** The id that a problem has now, if it was renamed. */
  currentId(id: string): string {
    return Object.hasOwn(this.catalog.renamed, id) ? (this.catalog.renamed[id] ?? id) : id;
  }

  /** Every id that a problem has had. */
  idsOf(id: string): string[] {
    const current = this.currentId(id);
    return [current, ...Object.keys(this.catalog.renamed).filter((old) => this.currentId(old) === current)];
  }

  listing(id: string): Listing {
    return find(this.problems, this.currentId(id), "problem");
  }

  /** A problem that the site no longer has is known by its id. */
  titleOf(id: string): string {
    return this.problems.find((problem) => problem.id === this.currentId(id))?.title ?? id;
  }

  language(id: string): Language {
    return find(this.languages, id, "language");
  }

  sheet(id: string): Promise<Sheet> {
    return this.cache.json<Sheet>(this.listing(id).sheet);
  }

  packs(names: string[]): Pieces {
    return names.flatMap((name) => this.catalog.packs[name] ?? []);
  }

  packsOf(language: Language): Pieces {
    return this.packs(language.packs.map((pin) => pin.name));
  }

  items(): Item[] {
    const languages = this.languages.map(({ id }): Item => `language:${id}`);
    return [...languages, ...this.problems.map(({ id }): Item => `problem:${id}`)];
  }

  /** What has been used in this or an earlier version, and is still on the site. */
  async usedItems(): Promise<Item[]> {
    const used = new Set(await this.cache.used());
    return this.items().filter((item) => used.has(item) || (item.startsWith("problem:") && used.has(ALL_PROBLEMS)));
  }

  /** Has later versions bring every problem along, new ones too. */
  keepAllProblems(): Promise<void> {
    return this.cache.markUsed(ALL_PROBLEMS);
  }

  /** Every piece that an item needs. */
  async piecesOf(item: Item): Promise<Pieces> {
    const id = item.slice(item.indexOf(":") + 1);
    if (item.startsWith("language:")) return this.packsOf(this.language(id));
    const { statements, judging, archives, packs } = await this.sheet(id);
    const assets = statements.flatMap((statement) => Object.values(statement.assets));
    return [this.listing(id).sheet, judging, ...assets, ...archives, this.packs(packs)].flatMap((all) => all ?? []);
  }

  /** Downloads whatever an item still lacks, and has later versions bring it along. */
  async download(item: Item, onBytes?: OnBytes): Promise<void> {
    await this.cache.get(await this.piecesOf(item), onBytes);
    await this.cache.markUsed(item);
  }

  /** As `download`, for a problem that has been opened but not judged: all but its larger cases. */
  async downloadSamples(id: string): Promise<void> {
    const { judging, archives, statements, packs } = await this.sheet(id);
    const assets = statements.flatMap((statement) => Object.values(statement.assets));
    await this.cache.get([judging, archives[0], archives[2], ...assets, this.packs(packs)].flatMap((all) => all ?? []));
    await this.cache.markUsed(`opened:${id}`);
  }

  /** Forgets the pieces that only other versions need. */
  async tidy(): Promise<void> {
    const kept = await this.cache.kept();
    const opened = this.problems.filter(({ sheet }) => sheet.every((piece) => kept.has(piece.sha256)));
    const ofProblems = await Promise.all(opened.map(({ id }) => this.piecesOf(`problem:${id}`)));
    const needed = [this.version, this.packs(Object.keys(this.catalog.packs)), ...ofProblems].flat();
    for (const piece of needed) kept.delete(piece.sha256);
    await this.cache.forget([...kept]);
  }
}

function find<T extends { id: string }>(all: T[], id: string, what: string): T {
  const found = all.find((one) => one.id === id);
  if (found) return found;
  throw new RangeError(
    `there is no ${what} ${JSON.stringify(id)} here; there is ${all.map((one) => one.id).join(", ")}`,
  );
}
