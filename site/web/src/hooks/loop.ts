// The one loop that runs hooks and asks again, and the one rule for when their outcomes are stale.
import type { Scenario } from "../bench/types";
import { type HookOutcome, type HookRun, HookRunner } from "./client";

/** By run key. */
export type HookOutcomes = Record<string, HookOutcome>;

/** The page's one runner. It fetches nothing before its first run. */
const runner = new HookRunner();
let running: Promise<HookOutcomes> | undefined;

/**
 * Asks until the answer needs no hook run, or is no longer wanted. What runs is added to the outcomes,
 * which ask is to send.
 */
export async function withHooks<Answer extends { needs: HookRun[] }>(
  scenario: Scenario,
  outcomes: HookOutcomes,
  ask: () => Promise<Answer>,
  wanted = () => true,
): Promise<Answer> {
  for (;;) {
    const answer = await ask();
    if (!answer.needs.length) return answer;
    // Batches must not pile up while someone types, and the one under way may bring what is needed.
    await running;
    if (!wanted()) return answer;
    const missing = answer.needs.filter(({ key }) => !Object.hasOwn(outcomes, key));
    running = runner
      .run(JSON.stringify({ ...scenario, calls: [] }), missing)
      .then((ran) => Object.assign(outcomes, ran));
    await running;
    if (!wanted()) return answer;
  }
}

/** Past this many, the outcomes that are kept start afresh. */
const maxKept = 4000;

let kept: { scenario: Scenario; outcomes: HookOutcomes } | undefined;

/** The outcomes that a workbench and its advice share. A script sees all but the calls, so any other change voids them. */
export function keptOutcomes(scenario: Scenario): HookOutcomes {
  if (!kept || differs(kept.scenario, scenario, "calls") || Object.keys(kept.outcomes).length > maxKept)
    kept = { scenario, outcomes: {} };
  return kept.outcomes;
}

export function forgetOutcomes(): void {
  kept = undefined;
}

/** Compares by identity, key by key. */
export function differs(a: Scenario, b: Scenario, ...except: string[]): boolean {
  return Object.keys({ ...a, ...b }).some((key) => a[key] !== b[key] && !except.includes(key));
}
