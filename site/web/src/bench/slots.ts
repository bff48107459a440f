import { all, h } from "../dom";
import { keepingTyped } from "./typed";

/** The markup that each slot was last given. */
const painted = new WeakMap<Element, string>();

/** What a slot that has not been filled yet came with, as the browser prints it. */
const prerendered = new WeakMap<Element, string>();
/** The verdict that was taken off a slot, which gets it back if its markup turns out the same. */
const withdrawn = new WeakMap<Element, string | undefined>();
/** Which of a slot's folds the reader left open, also of those that are gone for the moment. */
const folds = new WeakMap<Element, Map<string | undefined, boolean>>();

/** Notes what the slots came with, so that a first answer which says the same disturbs nothing. */
export function adoptSlots(root: HTMLElement): void {
  for (const slot of all(root, "[data-slot]")) prerendered.set(slot, slot.innerHTML);
}

/** Fills the slots whose markup has changed, and returns their names. The markup comes from site/view. */
export function paintSlots(root: HTMLElement, slots: ReadonlyMap<string, string>): Set<string> {
  const changed = new Set<string>();
  for (const slot of all(root, "[data-slot]")) {
    const name = slot.dataset.slot ?? "";
    const html = slots.get(name) ?? "";
    const decision = withdrawn.get(slot);
    if (decision) withdrawn.delete(slot);
    if (painted.get(slot) === html) {
      if (decision) slot.firstElementChild?.setAttribute("data-decision", decision);
      continue;
    }
    painted.set(slot, html);
    const original = prerendered.get(slot);
    if (prerendered.delete(slot) && original === h("template", { innerHTML: html }).innerHTML) continue;
    if (!html && !slot.firstChild) continue;
    paint(slot, html);
    changed.add(name);
  }
  return changed;
}

/** Takes the verdicts off a workbench, because they are about an earlier text. */
export function withdrawVerdicts(root: HTMLElement): void {
  root.classList.add("stale");
  for (const verdict of all(root, "[data-decision]")) {
    const slot = verdict.parentElement as Element;
    withdrawn.set(slot, verdict.dataset.decision);
    prerendered.delete(slot);
    delete verdict.dataset.decision;
  }
}

/** What the reader has unfolded, typed or focused stays so, if the new markup has an element like it. */
export function paint(slot: HTMLElement, html: string): void {
  const active = document.activeElement;
  const focused = active instanceof HTMLElement && active !== slot && slot.contains(active) ? identity(active) : "";
  const open = folds.get(slot) ?? new Map();
  const details = () => all<HTMLDetailsElement>(slot, "details[data-key]");
  for (const fold of details()) open.set(fold.dataset.key, fold.open);
  keepingTyped(slot, () => {
    slot.innerHTML = html;
    for (const fold of details()) fold.open = open.get(fold.dataset.key) ?? fold.open;
  });
  if (open.size) folds.set(slot, open);
  if (!focused || slot.contains(document.activeElement)) return;
  const controls = all(slot, "a, button, select, summary");
  (controls.find((control) => identity(control) === focused) ?? controls[0])?.focus({ preventScroll: true });
}

function identity(control: HTMLElement): string {
  const { action, span } = control.dataset;
  const key = control.closest<HTMLElement>("[data-key]")?.dataset.key;
  return [control.tagName, key, action, span, control.getAttribute("value"), control.getAttribute("href")].join();
}
