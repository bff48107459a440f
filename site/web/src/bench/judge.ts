import { engine } from "../engine";
import { type HookOutcomes, withHooks } from "../hooks/loop";
import type { Decision, Scenario } from "./types";

/** Decides any scenario, running its hooks anew. */
export async function judge(scenario: Scenario): Promise<{ decisions: Decision[]; outcomes: HookOutcomes }> {
  const outcomes: HookOutcomes = {};
  const { decisions } = await withHooks(scenario, outcomes, () => engine.request("judge", { scenario, outcomes }));
  return { decisions: decisions as Decision[], outcomes };
}

/** A scenario with its hooks' outcomes, as the request of an operation that needs its verdicts. */
export async function judged(scenario: Scenario): Promise<{ scenario: Scenario; outcomes: HookOutcomes }> {
  return { scenario, outcomes: (await judge(scenario)).outcomes };
}
