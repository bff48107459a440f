import type { Workbench } from "../bench/workbench";
import { h } from "../dom";
import type { Request } from "../engine";
import type { HookRun } from "../hooks/client";
import { keptOutcomes, withHooks } from "../hooks/loop";

/** Lets fixes edit the managed file. The choice is the reader's own, so it is no part of the scenario. */
export const editsManaged = h("input", { type: "checkbox" });

/** Asks about a workbench as it is now, running the hooks that the answer needs. */
export function askAbout<Answer extends { needs: HookRun[] }>(
  { scenario, options }: Workbench,
  ask: (situation: Omit<Request<"advice">, "panel">) => Promise<Answer>,
  wanted?: () => boolean,
): Promise<Answer> {
  const outcomes = keptOutcomes(scenario);
  const situation = { scenario, selected: options.selected, outcomes, managed: editsManaged.checked };
  return withHooks(scenario, outcomes, () => ask(situation), wanted);
}
