// A tab keeps the reader's edits and answers, so that they outlive a reload and a change of language.
import type { Scenario } from "../bench/types";
import type { Workbench } from "../bench/workbench";
import { t } from "../messages";
import { readJSON, remove, tabPrefix, write } from "../storage";
import { attemptOptions } from "./exhibit";

interface Kept {
  readonly version: 1;
  readonly scenario: Scenario;
}

export function kept(name: string): Scenario | undefined {
  const found = readJSON<Kept>("sessionStorage", tabPrefix + name);
  return found?.version === 1 && found.scenario?.settings && Array.isArray(found.scenario.calls)
    ? found.scenario
    : undefined;
}

/** Moves what is kept under one name to another. */
export function rename(from: string, to: string): void {
  const scenario = kept(from);
  if (scenario && store(to, scenario)) remove("sessionStorage", tabPrefix + from);
}

function store(name: string, scenario: Scenario): boolean {
  return write("sessionStorage", tabPrefix + name, JSON.stringify({ version: 1, scenario }));
}

/** Brings back what was kept under the name, and keeps every change from now on. */
export function keep(bench: Workbench, name: string): void {
  const { scenario: initial } = bench.initial;
  const earlier = kept(name);
  if (earlier) bench.load(earlier, attemptOptions(bench, earlier));
  let warned = false;

  function save(): void {
    const { scenario } = bench;
    remove("sessionStorage", tabPrefix + name);
    if (scenario === initial || store(name, scenario)) return;
    if (!warned) bench.alert("storage", { text: t("example.notKept") });
    warned = true;
  }
  bench.on("edit", save);
  bench.on("load", save);
  // The browser's Back can bring the page back as it was left, after its answers were forgotten.
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted && !warned && bench.scenario !== initial && !kept(name)) bench.reset();
  });
}
