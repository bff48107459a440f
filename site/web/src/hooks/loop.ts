// The one loop that runs hooks and asks again, and the one rule for when their outcomes are stale.
import type { Scenario } from "../bench/types";
import { type HookOutcome, type HookRun, HookRunner } from "./client";

/** By run key. */
export type HookOutcomes = Record<string, HookOutcome>;

/** The page's one runner. It fetches nothing before its first run. */
export const runner = new HookRunner();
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
    running = runAll(scenario, missing).then((ran) => Object.assign(outcomes, ran));
    await running;
    if (!wanted()) return answer;
  }
}

/** A run whose key is marked, as by advise.Compare, meets the pinned files in place of the present ones. */
async function runAll(scenario: Scenario, runs: HookRun[]): Promise<HookOutcomes> {
  const among = (files: unknown, pinned: boolean) =>
    runner.run(
      JSON.stringify({ ...(files as object), calls: [] }),
      runs.filter(({ key }) => key.startsWith("pinned:") === pinned),
    );
  const { home, cwd, gitRoot, baseline } = scenario;
  const [present, earlier] = [among(scenario, false), among({ ...(baseline as object), home, cwd, gitRoot }, true)];
  return { ...(await present), ...(await earlier) };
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
