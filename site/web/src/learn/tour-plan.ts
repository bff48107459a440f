import { judge } from "../bench/judge";
import type { Decision, Scenario } from "../bench/types";
import { type Answer, engine } from "../engine";

/** See site/tour. */
export type Plan = Answer<"tour"> & { readonly decisions: readonly Decision[] };

export async function plan(scenario: Scenario): Promise<Plan> {
  const { decisions, outcomes } = await judge(scenario);
  return { ...(await engine.request("tour", { scenario, outcomes })), decisions };
}
