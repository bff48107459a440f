import type { Scenario } from "../bench/types";
import { find, h } from "../dom";
import { t } from "../messages";
import { type Draft, savedDrafts } from "./drafts";
import { blank, type Playground } from "./playground";

/** The lesser tools drop down from a button. */
function moreTools(): void {
  const tools = find(document, ".more-tools");
  tools.addEventListener("beforetoggle", () => {
    const { bottom } = find(document, ".toolbar").getBoundingClientRect();
    tools.style.setProperty("--under-toolbar", `${bottom + scrollY + 4}px`);
  });
  tools.addEventListener("click", () => tools.togglePopover(false), { capture: true });
}

/** The toolbar: the menu of examples and drafts, and the buttons that save, clear and switch. */
export function toolbar(playground: Playground): void {
  const menu = find<HTMLDetailsElement>(document, ".starts");
  const summary = find(menu, "summary");
  const list = find(menu, ".drafts");

  function start(from: Draft | Scenario): void {
    menu.open = false;
    summary.focus();
    playground.begin(from);
  }

  function entry(draft: Draft): HTMLElement {
    const time = new Date(draft.saved).toLocaleString(document.documentElement.lang, {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const [call] = draft.scenario.calls;
    const name = String(draft.scenario.title ?? Object.values(call?.input ?? {})[0] ?? call?.tool ?? "").slice(0, 60);
    const about = h("small", {}, draft.fromLink ? t("play.draftFromLink", time) : time);
    const current = String(draft.id === playground.draftId);
    return h(
      "button",
      { type: "button", onclick: () => start(draft), "aria-current": current },
      h("code", {}, name),
      about,
    );
  }

  menu.addEventListener("toggle", () => {
    playground.flush();
    const entries = menu.open ? savedDrafts().map(entry) : [];
    list.replaceChildren(...entries);
    find(menu, ".drafts-title").hidden = entries.length === 0;
  });
  menu.addEventListener("click", ({ target }) => {
    const { scenario, blank: wantsBlank } = (target as Element).closest("button")?.dataset ?? {};
    if (scenario) start(JSON.parse(scenario));
    if (wantsBlank === undefined) return;
    start(blank);
    playground.bench.panes.open("project");
  });
  menu.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    menu.open = false;
    summary.focus();
  });
  document.addEventListener("pointerdown", ({ target }) => {
    menu.open &&= menu.contains(target as Node);
  });
  menu.addEventListener("focusout", ({ relatedTarget }) => {
    if (relatedTarget instanceof Node && !menu.contains(relatedTarget) && !relatedTarget.contains(menu))
      menu.open = false;
  });
  moreTools();
  find(document, ".save-scenario").onclick = () => playground.download();
  find(document, ".clear-all").onclick = () => playground.clearAll();
  const { bench } = playground;
  const compare = find(bench.root, "[data-action=compare]");
  bench.action("compare", () => bench.setOptions({ modes: !bench.options.modes }));
  bench.on("change", () => compare.setAttribute("aria-pressed", String(bench.options.modes)));
  bench.on("load", () => bench.root.classList.toggle("from-link", location.hash !== ""));
  bench.action("unset-mode", () => bench.edit({ mode: undefined }));
  bench.action("adopt", ({ dataset: { home, cwd } }) =>
    bench.undoable(t("play.adopted"), () =>
      bench.edit({ ...(home && { home }), ...(cwd && { cwd, gitRoot: undefined }) }),
    ),
  );
}
