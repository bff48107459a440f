import { find } from "../dom";
import type { ViewOptions } from "../operations";
import type { Playground } from "./playground";

/** Answers the controls over a long list. site/view/list.go draws them, and says which rows show. */
export function listing({ bench }: Playground): void {
  const tools = find(bench.root, ".list-tools");
  const filter = find<HTMLInputElement>(tools, "input");
  const now = () => bench.options.listing ?? {};

  function set(change: ViewOptions["listing"]): void {
    bench.setOptions({ listing: { ...now(), ...change } });
    find(bench.root, ".rows").scrollTop = 0;
  }

  filter.oninput = () => set({ text: filter.value });
  bench.action("list-verdict", ({ value }) => set({ verdict: value === now().verdict ? "" : value, cause: "" }));
  bench.action("list-group", () => set({ grouped: !now().grouped, cause: "" }));
  bench.action("list-cause", ({ value }) => set({ cause: value === now().cause ? "" : value }));
  bench.action("list-all", () => set({ text: "", verdict: "", cause: "" }));
  bench.on("change", () => {
    if (filter.value !== (now().text ?? "")) filter.value = now().text ?? "";
  });
  bench.on("verdicts", () => {
    bench.rows.showOnly(tools.querySelector<HTMLElement>("[data-shown]")?.dataset.shown ?? "");
    if (tools.querySelector("[data-unfinished]")) bench.refresh();
  });
}
