// Small marks that the list and a problem's page share.

import { type ReadonlySignal, useSignal, useSignalEffect } from "@preact/signals";
import { Circle, CircleCheck, CircleDashed, CircleDot, type LucideIcon, ShieldCheck } from "lucide-preact";
import type { JSX } from "preact";
import type { Standing } from "../../../generated/types.ts";
import { attempts, standings } from "../state/work.ts";
import { t } from "../words/index.ts";

const ICONS: Record<Standing | "new", LucideIcon> = {
  new: Circle,
  tried: CircleDashed,
  passed: CircleDot,
  solved: CircleCheck,
  confirmed: ShieldCheck,
};
const DIFFICULTIES = ["easy", "medium", "hard"] as const;

export function useStandings(): ReadonlySignal<Map<string, Standing>> {
  const known = useSignal(new Map<string, Standing>());
  useSignalEffect(() => {
    attempts.changes.value;
    void standings().then((found) => (known.value = found));
  });
  return known;
}

export function StandingMark({ standing, hasText }: { standing?: Standing; hasText?: boolean }): JSX.Element {
  const [Icon, text] = [ICONS[standing ?? "new"], t(`standing.${standing ?? "new"}`)];
  return (
    <span class={`standing ${standing ?? "new"}`} title={text}>
      <Icon size={hasText ? 16 : 19} aria-hidden />
      <span class={hasText ? undefined : "unshown"}>{text}</span>
    </span>
  );
}

export function Difficulty({ name }: { name: string | null }): JSX.Element | null {
  const known = DIFFICULTIES.find((one) => one === name?.toLowerCase());
  return name ? <span class={`difficulty ${known ?? ""}`}>{known ? t(`difficulty.${known}`) : name}</span> : null;
}
