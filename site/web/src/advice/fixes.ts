import type { Workbench } from "../bench/workbench";
import { choose, find, h } from "../dom";
import { type Request, tools } from "../engine";
import { t } from "../messages";
import { askAbout } from "./ask";

/** Shows what a fix would do, and applies it as one edit that can be undone. */
export function offerFixes(bench: Workbench): void {
  async function show(
    input: Pick<Request<"fixes">, "offer" | "want" | "calls" | "mode">,
    opener: HTMLElement,
  ): Promise<void> {
    const { scenario } = bench;
    const home = opener.closest<HTMLElement>(".advice-panel");
    const { title, html, settings } = await askAbout(bench, (situation) =>
      tools.request("fixes", { ...situation, ...input }),
    );
    if (scenario !== bench.scenario || document.querySelector("dialog[open]")) return;
    const leave = h("button", { className: "button quiet", formNoValidate: true }, t("advice.close"));
    const choice = await choose(title, h("div", { className: "advice fixes", innerHTML: html }), leave);
    const chosen = choice ? settings[Number(choice)] : undefined;
    if (!chosen || scenario !== bench.scenario) return;
    bench.undoable(t("advice.applied"), () => bench.edit({ settings: chosen }));
    // The button that opened the dialog goes with the finding that it mended.
    (home ?? find(bench.root, "[data-topic=undo] button")).focus({ preventScroll: true });
  }

  bench.action("fix", (opener) => show({ offer: Number(opener.value) }, opener));
  bench.action("want", (opener) => {
    const { call, mode } = opener.dataset;
    return show({ want: opener.value, ...(call && { calls: [JSON.parse(call)], mode }) }, opener);
  });
}
