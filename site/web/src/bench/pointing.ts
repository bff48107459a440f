import { all, closest, find } from "../dom";
import type { Panes } from "./panes";
import type { Span } from "./types";

export function readSpan(attribute: string | undefined): Span | undefined {
  const [start, end] = attribute?.split(",").map(Number) ?? [];
  return start === undefined || end === undefined ? undefined : { start, end };
}

/**
 * Lights what the reader points at. An element names a place in a settings file with data-in and
 * data-span, a stretch of the drawn command with data-range, and a step with data-step.
 */
export class Pointing {
  readonly #panes: Panes;
  readonly #explanation: HTMLElement;
  #target: HTMLElement | null = null;

  constructor(root: HTMLElement, panes: Panes) {
    this.#panes = panes;
    this.#explanation = find(root, ".explanation");
    for (const type of ["pointerover", "focusin"]) {
      root.addEventListener(type, (event) => {
        const target = closest(event, "[data-span]:not(button), [data-step], [data-range]");
        if (target !== this.#target) this.point(target, target !== null);
      });
    }
    root.addEventListener("pointerleave", () => this.point(null, false));
  }

  /** Without a target, the light rests on the current step, or else on the rule that causes the verdict. */
  point(target: HTMLElement | null, reveal: boolean): void {
    this.#target = target;
    const within = this.#explanation;
    const step = target?.dataset.step
      ? within.querySelector<HTMLElement>(`li[data-step="${target.dataset.step}"]`)
      : null;
    const pointed = step ?? target ?? within.querySelector<HTMLElement>("li.current");
    const { in: scope, span } = (pointed ?? within.querySelector<HTMLElement>("li.causing"))?.dataset ?? {};
    for (const [name, editor] of this.#panes.editors) {
      editor.light(name === scope ? readSpan(span) : undefined, reveal && !editor.view.hasFocus);
    }
    const range = readSpan(pointed?.dataset.range);
    for (const piece of all(within, "[data-at]")) {
      const at = Number(piece.dataset.at);
      piece.classList.toggle("lit", range !== undefined && range.start <= at && at < range.end);
    }
    for (const item of all(within, "[data-step]"))
      item.classList.toggle("pointed", item.dataset.step === pointed?.dataset.step);
  }
}
