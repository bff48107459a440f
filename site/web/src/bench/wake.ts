// The small part that every page with a workbench loads. The editors come when the reader points at
// one, and the engine when they press or focus it.
import { closest } from "../dom";
import { loadMessages } from "../messages";
import { showAlert, showLoadFailure } from "./alerts";
import type { Workbench } from "./workbench";

const woken = new WeakMap<HTMLElement, Promise<Workbench>>();

/** Wakes a prerendered workbench, once. If its code can't be fetched, it says so and rejects. */
export function wake(root: HTMLElement): Promise<Workbench> {
  let waking = woken.get(root);
  if (!waking) {
    waking = Promise.all([import("./assemble"), loadMessages()]).then(([{ assemble }]) => {
      showAlert(root, "engine");
      return assemble(root);
    });
    woken.set(root, waking);
    waking.catch(() => {
      woken.delete(root);
      // Browsers remember a failed import until the page is loaded again.
      showLoadFailure(root, () => location.reload());
    });
  }
  return waking;
}

/** Wakes a workbench when the reader reaches for it. What they did meanwhile is done again after prepare. */
export function wakeOnReach(root: HTMLElement, prepare?: (bench: Workbench) => void): void {
  const asleep = new AbortController();
  const { signal } = asleep;
  const missed: Event[] = [];
  let reached = false;
  let waking = false;

  async function start(): Promise<void> {
    if (waking) return;
    waking = true;
    const bench = await wake(root).catch(() => undefined);
    waking = false;
    if (!bench) return;
    asleep.abort();
    prepare?.(bench);
    for (const event of missed) replay(bench, event);
    if (reached) bench.refresh();
    else
      for (const type of ["pointerdown", "focusin"]) root.addEventListener(type, () => bench.refresh(), { once: true });
  }

  root.addEventListener("pointermove", (event) => event.pointerType === "mouse" && start(), { signal });
  for (const type of ["focusin", "click", "change", "submit"]) {
    const remember = (event: Event) => {
      if (type === "submit") event.preventDefault();
      reached = true;
      missed.push(event);
      start();
    };
    root.addEventListener(type, remember, { signal });
  }
}

function replay(bench: Workbench, event: Event): void {
  // A pressed listing has been replaced by its editor, so its place is found by where the pointer was.
  if (event instanceof MouseEvent && !closest(event, "button, a, summary, select, input, label")) {
    const under = document.elementFromPoint(event.clientX, event.clientY);
    const view = bench.panes.editors.find(([, editor]) => editor.view.dom.contains(under))?.[1].view;
    view?.dispatch({ selection: { anchor: view.posAtCoords(event, false) } });
    (view ?? bench.rows.at(bench.rows.indexOf(under))?.field)?.focus();
  } else if (event.type !== "click" || closest(event, "[data-action]")) {
    event.target?.dispatchEvent(new Event(event.type, { bubbles: true, cancelable: true }));
  }
}
