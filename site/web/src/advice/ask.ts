import type { Workbench } from "../bench/workbench";
import type { Request } from "../engine";
import type { HookRun } from "../hooks/client";
import { keptOutcomes, withHooks } from "../hooks/loop";

/** Asks about a workbench as it is now, running the hooks that the answer needs. */
export function askAbout<Answer extends { needs: HookRun[] }>(
  { scenario, options }: Workbench,
  ask: (situation: Omit<Request<"advice">, "panel">) => Promise<Answer>,
  wanted?: () => boolean,
): Promise<Answer> {
  const outcomes = keptOutcomes(scenario);
  return withHooks(scenario, outcomes, () => ask({ scenario, selected: options.selected, outcomes }), wanted);
}
