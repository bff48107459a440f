import { paint } from "../bench/slots";
import type { Call } from "../bench/types";
import type { Workbench } from "../bench/workbench";
import { all, closest, find, h } from "../dom";
import { t } from "../messages";
import { copyAction } from "../share/controls";
import type { Reviewer } from "./reviewer";

interface Host {
  readonly bench: Workbench;
  readonly reviewer: Reviewer;
  close(): void;
  fail(error: unknown): void;
}

const keyOf = ({ tool, input }: Call) => JSON.stringify([tool, input]);

/** Wakes the markup of site/view/historyview. It resolves once all its parts are filled. */
export async function wakeReport(html: string, { bench, reviewer, close, fail }: Host): Promise<HTMLElement> {
  const report = h("div", { className: "history-report advice", innerHTML: html });
  const applier = find<HTMLButtonElement>(report, "[data-action=apply]");
  const unfolded: Record<string, number> = {};
  let local: string | undefined;
  let turn = 0;

  const ticked = (name: string) => all<HTMLInputElement>(report, `[name=${name}]:checked`).map(({ value }) => value);
  const acceptsEdits = () => ticked("acceptEdits").length > 0;

  async function show(): Promise<void> {
    const mine = ++turn;
    // What is applied must be what is ticked.
    applier.disabled = true;
    report.ariaBusy = "true";
    const answer = await reviewer.request("show", { rules: ticked("rule"), acceptEdits: acceptsEdits(), unfolded });
    if (mine !== turn) return;
    for (const part of all(report, "[data-part]")) paint(part, answer.parts[part.dataset.part ?? ""] ?? "");
    markAdded();
    local = answer.local;
    applier.disabled = local === undefined;
    report.ariaBusy = "false";
  }

  function markAdded(): void {
    const present = new Set(bench.scenario.calls.map(keyOf));
    for (const adder of all<HTMLButtonElement>(report, "[data-action=add]")) {
      if (!present.has(keyOf(JSON.parse(adder.value)))) continue;
      adder.textContent = t("history.added");
      adder.ariaDisabled = "true";
    }
  }

  const actions: Record<string, (pressed: HTMLButtonElement) => void> = {
    more({ value }) {
      unfolded[value] = (unfolded[value] ?? 0) + 1;
      show().catch(fail);
    },
    add({ value, ariaDisabled }) {
      if (ariaDisabled) return;
      const { calls } = bench.scenario;
      bench.edit({ calls: [...calls, JSON.parse(value)] });
      bench.setOptions({ selected: calls.length });
      bench.rows.at(calls.length)?.element.scrollIntoView({ block: "nearest" });
      markAdded();
    },
    apply() {
      const settings = { ...bench.scenario.settings, local };
      close();
      // A mode that was chosen in the playground would hide the one that the file now sets.
      bench.undoable(t("history.applied"), () => bench.edit({ settings, ...(acceptsEdits() && { mode: undefined }) }));
      find(bench.root, "[data-topic=undo] button").focus({ preventScroll: true });
    },
  };
  report.onclick = (event) => {
    const pressed = closest<HTMLButtonElement>(event, "button[data-action]");
    if (pressed) actions[pressed.dataset.action ?? ""]?.(pressed);
  };
  report.onchange = () => show().catch(fail);
  for (const text of all(report, ".history-difference pre"))
    text.after(copyAction(t("history.copyReport"), text.textContent ?? ""));
  await show();
  return report;
}
