import { engine } from "../engine";
import { fileName } from "./panes";
import type { Scenario } from "./types";

/** The name of the file at a path. One that the scenario holds is found under any spelling. */
export async function locate(scenario: Scenario, path: string): Promise<string> {
  const { scope, key } = await engine.request("locate", { scenario: { ...scenario, calls: [] }, path });
  return scope || fileName(key);
}
