// What view.NewExhibit adds to a workbench: reset, the way to the playground, and puzzles.
import type { Options } from "../bench/state";
import type { Decision, Scenario } from "../bench/types";
import type { Workbench } from "../bench/workbench";
import { find, messageOf } from "../dom";
import { t } from "../messages";
import { asChecked } from "./checklist";
import { puzzleKind, textIn } from "./keys";

export function enliven(bench: Workbench): void {
  const kind = puzzleKind(bench.initial.scenario);
  bench.action("reset", async () => {
    const edited = bench.scenario !== bench.initial.scenario && kind !== "predict";
    bench.undoable(edited ? t("example.wasReset") : "", () => bench.reset());
    if (kind !== "predict") return;
    await bench.settled();
    bench.root.querySelector<HTMLElement>("[data-action=guess]")?.focus();
  });
  linkToPlayground(bench);
  if (kind) play(bench);
}

/** The options that go with an attempt at a workbench's puzzle. */
export function attemptOptions({ initial }: Workbench, attempt: Scenario): Partial<Options> {
  switch (puzzleKind(initial.scenario)) {
    case "edit":
      return { start: initial.scenario };
    case "predict":
      return { hidden: attempt.calls.flatMap((call, i) => (call.expect ? [] : i)) };
    default:
      return {};
  }
}

function play(bench: Workbench): void {
  find(bench.root, ".notices").role = "status";
  bench.on("edit", () => bench.options.start || bench.setOptions(attemptOptions(bench, bench.scenario)));
  bench.action("guess", (button) => {
    const at = bench.rows.indexOf(button);
    const { calls } = bench.scenario;
    const call = calls[at];
    if (!call || call.expect) return;
    button.ariaPressed = "true";
    // The buttons are about to give way to the explanation.
    find(button.closest(".row") ?? bench.root, ".row-verdict").focus({ preventScroll: true });
    bench.edit({ calls: calls.with(at, { ...call, expect: button.value as Decision }) });
  });
  bench.action("next", () => document.querySelector<HTMLElement>("a[rel=next]")?.click());
  bench.action("share", async () => {
    const { scenario } = bench.initial;
    const title = textIn(scenario, "title") || document.querySelector(".document h1")?.textContent;
    const note = textIn(scenario, "note") || document.querySelector(".document .lede")?.textContent;
    // A quiz's notes are the tour's, and explain the answers.
    const calls = scenario.calls.map((call) => (bench.root.closest(".tour") ? { ...call, note: undefined } : call));
    (await import("./embedding")).sharePuzzle({ ...scenario, title, note, calls });
  });
}

/** An edited scenario may hold the reader's secrets, so it is masked before it goes into an address. */
function linkToPlayground(bench: Workbench): void {
  const link = bench.root.querySelector<HTMLAnchorElement>(".to-playground");
  if (!link) return;
  let linked = bench.initial.scenario;

  const update = async (): Promise<void> => {
    const { scenario } = bench;
    if (scenario === linked) return;
    const { prepare } = await import("../share/parcel");
    link.href = (await prepare(await asChecked(bench))).link;
    linked = scenario;
  };

  // Ahead of a middle click, or "copy link". A press tries again, and reports.
  for (const type of ["pointerenter", "focus"]) link.addEventListener(type, () => update().catch(() => {}));
  link.addEventListener("click", (event) => {
    if (bench.scenario === linked) return;
    event.preventDefault();
    update().then(
      () => link.click(),
      (error) => bench.alert("action", { text: messageOf(error), grave: true }),
    );
  });
}
