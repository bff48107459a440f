import { closest, find } from "../dom";
import { engine } from "../engine";
import { t } from "../messages";
import { documentOf } from "./exact";
import { locate } from "./locate";
import { fileName, textOf } from "./panes";
import { readSpan } from "./pointing";
import type { Workbench } from "./workbench";

/** Answers the controls that site/view draws in every workbench. */
export function basicActions(bench: Workbench): void {
  const { root, rows, panes } = bench;

  bench.action("retry", () => bench.retry());
  bench.action("add-call", () => rows.add());
  bench.action("input", (button) => rows.at(rows.indexOf(button))?.toggleInput());
  bench.action("remove-call", (button) => {
    const row = rows.at(rows.indexOf(button));
    if (row) rows.replace(row, [], row.summary && t("row.removed", row.summary));
  });
  bench.action("mode", (button) => {
    if (bench.options.locked.includes("mode")) return;
    // The notice goes once a mode is chosen, and must not take the focus with it.
    if (button.closest(".notices")) find(root, `.mode-select, .segments [value=${button.value}]`).focus();
    bench.edit({ mode: button.value });
  });
  bench.action("jump", ({ dataset }) =>
    panes.editor(dataset.in ?? "")?.select(readSpan(dataset.span) ?? { start: 0, end: 0 }),
  );
  bench.action("edit-file", ({ value }) => panes.open(fileName(value)));
  bench.action("show-line", async ({ value, dataset }) => {
    const name = await locate(bench.scenario, value);
    if (textOf(bench.scenario, name) === undefined) return; // the hook wrote that file itself
    panes.open(name);
    panes.editor(name)?.selectLine(Number(dataset.line));
  });
  bench.action("convert-file", async ({ value }) => {
    const name = await locate(bench.scenario, value);
    const text = textOf(bench.scenario, name);
    if (text) bench.undoable(t("hookCard.converted"), () => bench.setFile(name, documentOf(text)));
  });
  bench.action("repair", async ({ value }) => {
    const text = textOf(bench.scenario, value);
    const repaired = await engine.request("repair", { text: text ?? "" });
    if (text !== textOf(bench.scenario, value)) return;
    bench.setFile(value, repaired);
    panes.editor(value)?.view.focus();
  });
  root.addEventListener("change", (event) => {
    const menu = closest<HTMLSelectElement>(event, ".mode-select, .client-select");
    if (menu) bench.edit({ [menu.dataset.key ?? ""]: menu.value });
  });
}
