import type { Scenario } from "../bench/types";
import type { Workbench } from "../bench/workbench";
import { fillEmptyList } from "../learn/suggested";
import { t } from "../messages";

/** True while the workbench shows the example that the page came with. */
export const isUntouched = (bench: Workbench): boolean => bench.scenario === bench.initial.scenario;

/** What the user's own things are added to. The opening example's rules must not mix with theirs. */
export function ownScenario(bench: Workbench): Scenario {
  return isUntouched(bench) ? { client: "terminal", settings: {}, calls: bench.scenario.calls } : bench.scenario;
}

/** Puts a whole scenario on the workbench as one edit, and offers to take it back. It resolves once any suggested calls are in. */
export async function place(
  bench: Workbench,
  next: Scenario,
  news: string,
  { selected = bench.options.selected, leads = false, onUndo = () => {} } = {},
): Promise<void> {
  const put = (scenario: Scenario, selected: number) => {
    const cleared = Object.fromEntries(Object.keys(bench.scenario).map((key) => [key, undefined]));
    if (scenario.files !== bench.scenario.files) bench.panes.clear();
    bench.edit({ ...cleared, ...scenario });
    bench.setOptions({ selected });
  };
  const [before, selectedBefore] = [bench.scenario, bench.options.selected];
  put(next, selected);
  const undo = () => {
    onUndo();
    put(before, selectedBefore);
  };
  const notice = { text: news, leads, actions: { [t("bench.undo")]: undo } };
  bench.alert("undo", notice);
  if (next.settings !== before.settings) await fillEmptyList(bench, notice, bench.initial.scenario.calls);
}
