import { all, find } from "../dom";
import type { Pointing } from "./pointing";
import type { Bench } from "./state";

const pause = 1500;

/** Walks through the steps of the explanation, by hand or by itself. */
export class Player {
  readonly #bench: Bench;
  readonly #pointing: Pointing;
  readonly #explanation: HTMLElement;
  /** The current step, or -1 while all of them show. */
  #at = -1;
  #timer = 0;

  constructor(bench: Bench, pointing: Pointing) {
    this.#bench = bench;
    this.#pointing = pointing;
    this.#explanation = find(bench.root, ".explanation");
    bench.action("back", () => this.#step(-1));
    bench.action("forward", () => this.#step(1));
    bench.action("play", () => (this.#timer ? this.#halt() : this.#play()));
  }

  /** Starts over, for another explanation. */
  reset(): void {
    this.#halt();
    this.#at = -1;
  }

  #halt(): void {
    clearInterval(this.#timer);
    this.#timer = 0;
    this.#showPlaying();
  }

  #play(): void {
    this.#timer = setInterval(() => this.#advance(1), pause);
    this.#showPlaying();
    this.#advance(1);
  }

  #showPlaying(): void {
    this.#explanation.querySelector("[data-action=play]")?.setAttribute("aria-pressed", String(this.#timer !== 0));
  }

  #step(by: number): void {
    this.#halt();
    this.#advance(by);
  }

  /** Past either end lies the whole explanation again. */
  #advance(by: number): void {
    const why = find(this.#explanation, ".why");
    const items = all(why, ".steps > li");
    this.#at = ((this.#at + 1 + by + items.length + 1) % (items.length + 1)) - 1;
    const current = items[this.#at];
    if (!current) this.#halt();
    find<HTMLDetailsElement>(why, "[data-key=steps]").open = true;
    why.classList.toggle("stepping", current !== undefined);
    for (const [i, item] of items.entries()) {
      item.classList.toggle("current", item === current);
      item.classList.toggle("future", current !== undefined && i > this.#at);
    }
    const station = Number(current?.dataset.station ?? Infinity);
    const future = new Set(all(why, "li.future").map((item) => item.dataset.step));
    for (const cell of all(why, ".track [data-station]")) {
      const at = Number(cell.dataset.station);
      cell.classList.toggle("here", at === station);
      cell.classList.toggle("future", at > station);
      cell.classList.toggle("unsettled", cell.dataset.step !== undefined && future.has(cell.dataset.step));
    }
    this.#pointing.point(null, true);
    if (current) this.#bench.announce(find(current, ".step-text").textContent ?? "");
  }
}
