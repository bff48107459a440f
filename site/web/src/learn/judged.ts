import { judge } from "../bench/judge";
import type { Scenario } from "../bench/types";
import type { Engine } from "../engine";

/** Runs a scenario's hooks, and then an operation of wasm/service that needs its verdicts. */
export async function judged<Result>(
  by: Engine,
  operation: string,
  scenario: Scenario,
  options?: object,
): Promise<Result> {
  return by.request(operation, { scenario, options, outcomes: (await judge(scenario)).outcomes });
}
