// The playground's side of puzzles, tours and embeds.
import type { Scenario } from "../bench/types";
import type { Workbench } from "../bench/workbench";
import { all, messageOf } from "../dom";
import { t } from "../messages";
import { pageURL } from "../page";
import { currentLink, type Playground } from "../play/playground";
import { formats } from "../share/formats";
import { prepare } from "../share/parcel";
import { block, embed, picture } from "./embedding";
import { plain, puzzleKind } from "./keys";

export function making({ bench }: Playground): void {
  formats.push(embed, block, picture);
  const report = (error: unknown) => bench.alert("making", { text: messageOf(error), grave: true });

  function make(what: string | undefined): void {
    bench.alert("making");
    const form = what === "tour" ? import("./make-tour") : import("./make-puzzle");
    form.then(({ show }) => show(bench)).catch(report);
  }

  function visit(page: string, scenario: Scenario): void {
    prepare(scenario, { page }).then(({ link }) => location.assign(link), report);
  }

  for (const button of all(document, "[data-make]")) button.onclick = () => make(button.dataset.make);
  bench.on("load", () => {
    const { scenario } = bench;
    bench.alert("making");
    if (puzzleKind(scenario)) withholdAnswers(bench, () => visit("puzzle/", scenario));
    else if (scenario.tour) {
      const actions = { [t("tour.take")]: () => visit("tour/", bench.scenario), [t("tour.edit")]: () => make("tour") };
      bench.alert("making", { text: t("tour.opened"), actions });
    }
  });
  bench.on("edit", () => {
    if (!puzzleKind(bench.scenario)) return;
    bench.alert("making");
    bench.edit(plain(bench.scenario));
    bench.setOptions({ hidden: [] });
  });
  followInvitation(bench, make);
}

/** A puzzle's link belongs to its own page. A puzzle's file waits for the reader's choice. */
function withholdAnswers(bench: Workbench, solve: () => void): void {
  bench.setOptions({ hidden: [...bench.scenario.calls.keys()] });
  if (currentLink()) location.replace(pageURL(`puzzle/${location.hash}`));
  const actions = { [t("puzzle.solve")]: solve, [t("puzzle.reveal")]: () => bench.edit({}) };
  bench.alert("making", { text: t("puzzle.opened"), actions });
}

/** Other pages send the reader here with ?make=tour or ?make=puzzle. */
function followInvitation(bench: Workbench, make: (what: string) => void): void {
  let wanted = new URLSearchParams(location.search).get("make");
  if (wanted !== "tour" && wanted !== "puzzle") return;
  history.replaceState(null, "", location.pathname + location.hash);
  bench.on("verdicts", () => {
    const what = wanted;
    if (!what || bench.root.matches(".opening")) return;
    wanted = null;
    if (what === "tour" && bench.scenario.tour) make(what);
    else bench.alert("making", { text: t(`${what}.first`), actions: { [t(`${what}.make`)]: () => make(what) } });
  });
}
