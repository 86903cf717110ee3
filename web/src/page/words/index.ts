// The page's own words, in the student's language.

import { type Signal, signal } from "@preact/signals";
import { IntlMessageFormat } from "intl-messageformat";
import type { Finding } from "../../../generated/types.ts";
import { QUERY } from "../state/context.ts";
import { chosenLocale } from "../state/preferences.ts";
import { en } from "./en.ts";

export type Key = keyof typeof en;
export type Words = Record<Key, string>;

/** An explanation's sentence by the kind of its finding, whose values fill the `{blanks}`. */
export type Sentences = Record<string, string>;

interface Wording {
  words: Words;
  /** The judge writes the English ones. */
  sentences?: Sentences;
}

export const LOCALES: Record<string, { name: string; load(): Promise<Wording> }> = {
  en: { name: "English", load: async () => ({ words: en }) },
  "zh-Hans": { name: "简体中文", load: () => import("./zh-hans.ts") },
  "zh-Hant": { name: "繁體中文", load: () => import("./zh-hant.ts") },
  ja: { name: "日本語", load: () => import("./ja.ts") },
};

/** The blanks that hold counts, which may be too large to read digit by digit. */
const COUNTS = ["count", "depth"];
const LEAST_ROUNDED_COUNT = 1e6;

const active: Signal<Wording & { locale: string; formats: Map<Key, IntlMessageFormat> }> = signal({
  locale: "en",
  words: en,
  formats: new Map(),
});

export function locale(): string {
  return active.value.locale;
}

/** Whether two tags name the same written language, as `zh-TW` and `zh-Hant` do. */
export function isSameLanguage(one: string, other: string): boolean {
  try {
    const [first, second] = [one, other].map((tag) => new Intl.Locale(tag.replace("_", "-")).maximize());
    return first?.language === second?.language && first?.script === second?.script;
  } catch {
    return false;
  }
}

export async function loadWords(): Promise<void> {
  const wishes = [QUERY.get("lang"), chosenLocale.peek(), ...navigator.languages].filter((tag) => tag !== null);
  const tag = wishes.flatMap((wish) => Object.keys(LOCALES).filter((ours) => isSameLanguage(ours, wish)))[0] ?? "en";
  const { words, sentences }: Wording = (await LOCALES[tag]?.load()) ?? { words: en };
  document.documentElement.lang = tag;
  active.value = { locale: tag, words, sentences, formats: new Map() };
}

export function t(key: Key, values?: Record<string, string | number>): string {
  const { locale, words, formats } = active.value;
  if (!values) return words[key];
  const format = formats.get(key) ?? new IntlMessageFormat(words[key], locale, undefined, { ignoreTag: true });
  formats.set(key, format);
  return format.format(values) as string;
}

/** A finding's sentence in the student's language, unless that is English or has none for it. */
export function translate({ kind, values }: Finding): string | undefined {
  const template = active.value.sentences?.[kind];
  let isWhole = true;
  const sentence = template?.replace(/\{(\w+)\}/g, (_, name: string) => {
    const value = values[name];
    isWhole &&= value !== undefined;
    if (!COUNTS.includes(name) || !/^\d+$/.test(value ?? "")) return value ?? "";
    return Number(value) < LEAST_ROUNDED_COUNT ? number(Number(value)) : shortCount(Number(value));
  });
  return isWhole ? sentence : undefined;
}

export function sentenceOf({ finding, message }: { finding: Finding; message: string }): string {
  return translate(finding) ?? message;
}

export function number(value: number, digits: number = 2): string {
  return value.toLocaleString(locale(), { maximumFractionDigits: digits });
}

/** Such as "480M". */
export function shortCount(count: number): string {
  return count.toLocaleString(locale(), { notation: "compact" });
}

export function percent(share: number): string {
  return share.toLocaleString(locale(), { style: "percent" });
}

export function points(score: number, most?: number): string {
  return most === undefined ? number(score) : `${number(score)} / ${number(most)}`;
}

export function dateAndTime(at: number): string {
  return new Date(at).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" });
}

/** Such as "Mon, Jan 18, 11:59 PM EST", from seconds since 1970. */
export function timeInOwnZone(at: number): string {
  const date = new Date(1000 * at);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  const day = { year, month: "short", day: "numeric", weekday: "short" } as const;
  return date.toLocaleString(locale(), { ...day, hour: "numeric", minute: "2-digit", timeZoneName: "short" });
}

const UNITS = [
  ["day", 24 * 3600],
  ["hour", 3600],
  ["minute", 60],
] as const;

/** Such as "in 3 days". It never says that more is left than there is. */
export function timeLeft(seconds: number): string {
  const [unit, length] = UNITS.find(([, length]) => seconds >= 2 * length) ?? ["second", 1];
  return new Intl.RelativeTimeFormat(locale()).format(Math.floor(seconds / length), unit);
}

export function seconds(value: number): string {
  if (value > 0 && value < 0.001) return "<1 ms";
  return value < 1 ? `${number(value * 1000, 0)} ms` : `${number(value)} s`;
}

export function memory(bytes: number): string {
  return bytes < 2 ** 20 ? `${number(bytes / 2 ** 10, 0)} KiB` : `${number(bytes / 2 ** 20, 1)} MiB`;
}

export function fileSize(bytes: number): string {
  return bytes < 1e6 ? `${number(Math.ceil(bytes / 1e3))} kB` : `${number(bytes / 1e6, 1)} MB`;
}
