// Opens the stepper on a case.

import { Footprints } from "lucide-preact";
import type { JSX } from "preact";
import type { Target } from "../state/stepping.ts";
import type { Workspace } from "../state/workspace.ts";
import { t } from "../words/index.ts";
import { Button } from "./controls.tsx";

interface Props {
  workspace: Workspace;
  target: Target;
  look?: "plain" | "quiet";
}

export function StepButton({ workspace, target, look }: Props): JSX.Element | null {
  if (!workspace.language.value.has_stepper) return null;
  return (
    <Button look={look} icon={Footprints} label={t("stepper.open")} onClick={() => workspace.stepThrough(target)} />
  );
}
