// The calls that engine/survey suggests for some settings.
import type { Alert } from "../bench/alerts";
import { isScope } from "../bench/panes";
import type { Call, Scenario } from "../bench/types";
import type { Workbench } from "../bench/workbench";
import { h } from "../dom";
import { type Answer, tools } from "../engine";
import { type HookOutcomes, withHooks } from "../hooks/loop";
import { t } from "../messages";
import type { Playground } from "../play/playground";
import { isWritten } from "./keys";

export function identity({ tool, input }: Call): string {
  return JSON.stringify([tool, input]);
}

/** The notes say what the hooks do, so those have to run. */
export function suggested(scenario: Scenario): Promise<Answer<"suggest">> {
  const outcomes: HookOutcomes = {};
  return withHooks(scenario, outcomes, () => tools.request("suggest", { scenario, outcomes }));
}

let filled: readonly Call[] | undefined;
let turn = 0;

/** Fills the list when settings are pasted into an editor. */
export function filling({ bench }: Playground): void {
  const onPaste = ({ target }: Event) => {
    const pane = (target as Element).closest<HTMLElement>("[data-pane]")?.dataset.pane;
    // By then the editor has taken the text.
    if (pane && isScope(pane)) setTimeout(fillEmptyList, 0, bench);
  };
  bench.root.addEventListener("paste", onPaste, { capture: true });
}

/**
 * Fills an empty list after settings were pasted or opened. A list that is not the reader's own counts as empty:
 * the last suggestions, or unowned. The notes stay out, as the next edit may make them untrue.
 * The notice joins the news of what brought the settings, so that one act gets one notice.
 */
export async function fillEmptyList(bench: Workbench, news?: Alert, unowned?: readonly Call[]): Promise<void> {
  const { scenario } = bench;
  const mine = ++turn;
  if (scenario.calls !== filled && scenario.calls !== unowned && scenario.calls.some(isWritten)) return;
  // Nobody asked for these, and the advice says so itself when the tools fail.
  const { stops = [] } = (await tools.request("suggest", { scenario }).catch(() => {})) ?? {};
  if (mine !== turn || bench.scenario !== scenario || !stops.length) return;
  filled = stops.map(({ tool, input }) => ({ tool, input }));
  bench.amend({ calls: filled });
  const empty = () => {
    bench.amend({ calls: [] });
    bench.alert("undo", news);
  };
  bench.alert("undo", {
    ...news,
    text: h("span", {}, news?.text ?? "", " ", t("tour.filled", filled.length)),
    actions: { [t("tour.filled.undo")]: empty, ...news?.actions },
  });
}
