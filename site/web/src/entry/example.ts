import { wake, wakeOnReach } from "../bench/wake";
import type { Workbench } from "../bench/workbench";
import { all, find } from "../dom";
import { guide } from "../learn/checklist";
import { enliven } from "../learn/exhibit";
import { keep, kept, rename } from "../learn/kept";
import { pageName } from "../learn/progress";

const here = document.documentElement.dataset.path ?? "";

for (const frame of all(document, ".example")) {
  const root = find(frame, ".bench");
  // An example may stand on several pages, and each one's prose speaks of it as it was written.
  const name = `${pageName(here)}#${frame.id}`;
  rename(frame.id, name); // the first release named no page
  const prepare = (bench: Workbench): void => {
    enliven(bench);
    keep(bench, name);
    if (frame.matches(".guided")) guide(bench);
    if (frame.dataset.solves) reportSolving(bench, frame);
  };
  // The workbench says itself when it cannot wake.
  if (kept(name)) wake(root).then(prepare, () => {});
  else wakeOnReach(root, prepare);
}

/** Tells entry/progress.ts. A fresh answer counts for the puzzle's own page too. */
function reportSolving(bench: Workbench, frame: HTMLElement): void {
  let edited = false;
  bench.on("edit", () => {
    edited = true;
  });
  bench.on("verdicts", () => {
    const detail = edited ? [here, frame.dataset.solves] : [here];
    if (frame.querySelector(".standing.solved")) document.dispatchEvent(new CustomEvent("solved", { detail }));
  });
}
