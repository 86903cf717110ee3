// Small marks that the list and a problem's page share.

import { Circle, CircleCheck, CircleDashed, CircleDot, type LucideIcon, ShieldCheck } from "lucide-preact";
import type { JSX } from "preact";
import type { Standing } from "../../../generated/types.ts";
import type { Mark } from "../state/records.ts";
import { t } from "../words/index.ts";

const ICONS: Record<Standing | "new", LucideIcon> = {
  new: Circle,
  tried: CircleDashed,
  passed: CircleDot,
  solved: CircleCheck,
  confirmed: ShieldCheck,
};
const DIFFICULTIES = ["easy", "medium", "hard"] as const;

export function StandingMark({ mark, hasText }: { mark?: Mark; hasText?: boolean }): JSX.Element {
  const standing = mark?.standing ?? "new";
  const [Icon, name] = [ICONS[standing], t(`standing.${standing}`)];
  const text = mark?.isOutdated ? t("standing.outdated", { standing: name }) : name;
  return (
    <span class={`standing ${mark?.isOutdated ? "outdated" : standing}`} title={text}>
      <Icon size={hasText ? 16 : 19} aria-hidden />
      <span class={hasText ? undefined : "unshown"}>{text}</span>
    </span>
  );
}

export function Difficulty({ name }: { name: string | null }): JSX.Element | null {
  const known = DIFFICULTIES.find((one) => one === name?.toLowerCase());
  return name ? <span class={`difficulty ${known ?? ""}`}>{known ? t(`difficulty.${known}`) : name}</span> : null;
}
