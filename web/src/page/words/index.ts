// The page's own words, in the student's language.

import { type Signal, signal } from "@preact/signals";
import { IntlMessageFormat } from "intl-messageformat";
import { QUERY } from "../state/context.ts";
import { chosenLocale } from "../state/preferences.ts";
import { en } from "./en.ts";

export type Key = keyof typeof en;
export type Words = Record<Key, string>;

export const LOCALES: Record<string, { name: string; load(): Promise<Words> }> = {
  en: { name: "English", load: async () => en },
  "zh-Hans": { name: "简体中文", load: async () => (await import("./zh-hans.ts")).zhHans },
  "zh-Hant": { name: "繁體中文", load: async () => (await import("./zh-hant.ts")).zhHant },
  ja: { name: "日本語", load: async () => (await import("./ja.ts")).ja },
};

const active: Signal<{ locale: string; words: Words; formats: Map<Key, IntlMessageFormat> }> = signal({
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
  const words = (await LOCALES[tag]?.load()) ?? en;
  document.documentElement.lang = tag;
  active.value = { locale: tag, words, formats: new Map() };
}

export function t(key: Key, values?: Record<string, string | number>): string {
  const { locale, words, formats } = active.value;
  if (!values) return words[key];
  const format = formats.get(key) ?? new IntlMessageFormat(words[key], locale, undefined, { ignoreTag: true });
  formats.set(key, format);
  return format.format(values) as string;
}

export function number(value: number, digits: number = 2): string {
  return value.toLocaleString(locale(), { maximumFractionDigits: digits });
}

export function points(score: number, most?: number): string {
  return most === undefined ? number(score) : `${number(score)} / ${number(most)}`;
}

export function dateAndTime(at: number): string {
  return new Date(at).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" });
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
