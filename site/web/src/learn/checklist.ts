import { starter } from "../bench/starter";
import type { Scenario, Scope } from "../bench/types";
import type { Workbench } from "../bench/workbench";
import { all, closest, find } from "../dom";
import { plain } from "./keys";

/** Answers the controls of the guided checklist (site/view/checklist.go). */
export function guide(bench: Workbench): void {
  const state = () => bench.scenario.checklist as { file: Scope };
  let told = "";

  bench.action("answer", (button) => {
    const change = Object.entries(JSON.parse(button.dataset.change ?? "{}"));
    const question = button.closest<HTMLElement>(".question")?.dataset.key ?? "";
    const checklist = { ...state(), [question]: button.value === "true" };
    bench.edit({ checklist, ...Object.fromEntries(change.map(([key, to]) => [key, to === "" ? undefined : to])) });
  });
  bench.action("add-file", ({ value }) => {
    bench.setFile(value, starter);
    bench.panes.open(value);
  });
  // The text moves to the chosen place, unless the reader has pasted a file there already. The sample then goes.
  bench.root.addEventListener("change", (event) => {
    const file = closest<HTMLSelectElement>(event, "select[name=file]")?.value as Scope | undefined;
    if (!file) return;
    const { settings } = bench.scenario;
    const { [state().file]: text, ...others } = settings;
    const checklist = { ...state(), file, listed: undefined };
    const withoutSample = text === bench.initial.scenario.settings.local ? others : settings;
    bench.edit({ checklist, settings: file in others ? withoutSample : { ...others, [file]: text } });
  });
  const folders = all<HTMLInputElement>(bench.root, ".checklist-folders input");
  const showFolders = (): void => {
    for (const field of folders) {
      const folder = String(bench.scenario[field.name] ?? "");
      if (field.value.trim() !== folder) field.value = folder;
    }
  };
  for (const field of folders) field.oninput = () => bench.edit({ [field.name]: field.value.trim() || undefined });
  // What was typed while the workbench woke counts too.
  for (const field of folders) if (field.value) field.dispatchEvent(new Event("input"));
  showFolders();
  bench.on("change", showFolders);
  bench.action("report", async () => (await import("./embedding")).shareReport(await asChecked(bench)));
  bench.on("verdicts", () => {
    const conclusion = find(bench.root, ".checklist .standing").firstChild?.textContent ?? "";
    if (conclusion !== told) bench.announce(conclusion);
    told = conclusion;
  });
}

/** A workbench's plain scenario. In the checklist, each typed line becomes the call that it was read as. */
export async function asChecked(bench: Workbench): Promise<Scenario> {
  if (!bench.scenario.checklist) return plain(bench.scenario);
  await bench.settled();
  return { ...plain(bench.scenario), calls: JSON.parse(find(bench.root, ".premises").dataset.calls ?? "[]") };
}
