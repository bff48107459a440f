// What each kind of pasted text does to the playground.
import type { Scenario, Scope } from "../bench/types";
import type { Workbench } from "../bench/workbench";
import { engine } from "../engine";
import { openHistory } from "../history/open";
import { t } from "../messages";
import type { Reading } from "../operations";
import { openScript } from "../play/opening";
import { type Playground, readScenario } from "../play/playground";
import { isUntouched, ownScenario, place } from "./placing";

/** The keys that a text may show of its session. The folders suit any call, and the others only the text's own. */
const folderKeys = ["cwd", "home"];
const sessionKeys = ["mode", "client", "subagent"];

function keptCalls(bench: Workbench): Scenario["calls"] {
  const isBlank = ({ tool, input }: Scenario["calls"][0]) => tool === "Bash" && input.command === "";
  return isUntouched(bench) ? [] : bench.scenario.calls.filter((call) => !isBlank(call));
}

/** The folders that a reading adds to a scenario. It adds none to those of another machine or project. */
export function foldersOf(own: Scenario, { shown }: Reading): Record<string, unknown> {
  const keys = folderKeys.filter((key) => shown[key] && shown[key] !== own[key]);
  return keys.some((key) => own[key]) ? {} : Object.fromEntries(keys.map((key) => [key, shown[key]]));
}

/** What a reading would set beside its calls. */
export function sessionOf(bench: Workbench, reading: Reading): Record<string, unknown> {
  const { kind, shown } = reading;
  const keys = keptCalls(bench).length ? [] : sessionKeys;
  // Without settings to say otherwise, whoever saw a prompt is taken to be in Manual.
  const facts: Record<string, unknown> = {
    ...(kind === "prompt" && isUntouched(bench) && { mode: "default" }),
    ...shown,
  };
  const session = keys.filter((key) => facts[key]).map((key) => [key, facts[key]]);
  return { ...foldersOf(ownScenario(bench), reading), ...Object.fromEntries(session) };
}

function addCalls(bench: Workbench, reading: Reading): void {
  const [own, kept, { calls }] = [ownScenario(bench), keptCalls(bench), reading.shown];
  const news = t(Object.keys(own.settings).length ? "paste.added" : "paste.addedBare", calls.length);
  place(bench, { ...own, ...sessionOf(bench, reading), calls: [...kept, ...calls] }, news, { selected: kept.length });
}

async function addSettings(bench: Workbench, { kind, text }: Reading, scope: Scope): Promise<void> {
  const file = ownScenario(bench).settings[scope];
  const whole = kind === "fragment" && file?.trim() ? await engine.request("merge", { file, fragment: text }) : text;
  const own = ownScenario(bench);
  place(bench, { ...own, settings: { ...own.settings, [scope]: whole } }, t("paste.placed", t(`scope.${scope}.file`)));
}

/** It rejects with a sentence for the user, and has then changed nothing. */
export async function take(playground: Playground, text: string, reading: Reading, scope: Scope): Promise<void> {
  switch (reading.kind) {
    case "link":
    case "scenario": {
      const { scenario, shared } = await readScenario(reading.text);
      return playground.begin(scenario, { shared });
    }
    case "transcript":
      return openHistory(playground, [new File([text], t("paste.name"))]);
    case "script":
      return openScript(playground.bench, reading.text);
    case "settings":
    case "fragment":
      return addSettings(playground.bench, reading, scope);
    default:
      return addCalls(playground.bench, reading);
  }
}
