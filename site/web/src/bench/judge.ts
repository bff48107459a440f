import { engine } from "../engine";
import { type HookOutcome, type HookRun, HookRunner } from "../hooks/client";
import type { Decision, Scenario } from "./types";

export type HookOutcomes = Record<string, HookOutcome>;

/** The verdicts so far, and the hook runs that the others wait for. */
export interface Needs {
  decisions: (Decision | "")[];
  needs: HookRun[];
}

/** The page's one runner. It fetches nothing before its first run. */
const runner = new HookRunner();

export function runHooks(scenario: Scenario, runs: HookRun[]): Promise<HookOutcomes> {
  return runner.run(JSON.stringify({ ...scenario, calls: [] }), runs);
}

/** Past this many, the outcomes that are kept start afresh. */
const maxKept = 4000;

/** Advice judges the listed calls again, and others. Their hooks' outcomes stand until a file changes. */
let kept: { scenario?: Scenario; outcomes: HookOutcomes } = { outcomes: {} };

export function keptOutcomes(scenario: Scenario): HookOutcomes {
  const same = ["settings", "files", "symlinks", "absent", "filesComplete"].every(
    (key) => kept.scenario?.[key] === scenario[key],
  );
  if (!same || Object.keys(kept.outcomes).length > maxKept) kept = { scenario, outcomes: {} };
  return kept.outcomes;
}

/** Runs hooks, and adds their outcomes to the kept ones. */
export async function runAndKeep(scenario: Scenario, runs: HookRun[]): Promise<HookOutcomes> {
  const known = keptOutcomes(scenario);
  const outcomes = await runHooks(scenario, runs);
  Object.assign(known, outcomes);
  return outcomes;
}

/**
 * Decides any scenario, running its hooks. The outcomes let another operation of the engine decide it
 * again in one go (see decided in wasm/service).
 */
export async function judge(scenario: Scenario): Promise<{ decisions: Decision[]; outcomes: HookOutcomes }> {
  const outcomes: HookOutcomes = {};
  for (;;) {
    const { decisions, needs } = await engine.request<Needs>("judge", { scenario, outcomes });
    if (!needs.length) return { decisions: decisions as Decision[], outcomes };
    Object.assign(outcomes, await runHooks(scenario, needs));
  }
}
