import { h } from "../dom";
import type { Row } from "./row";

/** A list of up to this many rows is shown whole. */
const shownWhole = 300;
/** The rows that show on each side of the reader's place, and how near an end that may come. */
const reach = 50;
const margin = 25;
/** What a row out of sight is taken to measure, in pixels. */
const rowHeight = 38;

const spacer = () => h("li", { className: "row-spacer", ariaHidden: "true" });

/** Shows only the rows around the scroll position of a very long list. Two spacers stand for the others. */
export class RowWindow {
  readonly #list: HTMLElement;
  readonly #scrolls: boolean;
  readonly #before = spacer();
  readonly #after = spacer();
  #listed: readonly Row[] = [];
  #shown = new Set<Row>();
  #centre = 0;

  /** A list that does not scroll by itself is always shown whole. */
  constructor(list: HTMLElement, scrolls: boolean) {
    this.#list = list;
    this.#scrolls = scrolls;
    list.addEventListener("scroll", () => this.#follow(), { passive: true });
  }

  /** Takes the rows that the reader can scroll to. */
  set rows(listed: readonly Row[]) {
    this.#listed = listed;
    this.#draw();
  }

  /** Scrolls the list, and not the page, to a row that is listed but out of sight. */
  reveal(row: Row): void {
    if (!this.#listed.includes(row)) return;
    if (this.#shown.has(row)) {
      // Measuring has the page laid out, which may as well wait for the frame.
      if (this.#scrolls) requestAnimationFrame(() => this.#scrollTo(row.element));
      return;
    }
    this.#centre = this.#listed.indexOf(row);
    this.#draw();
    this.#list.scrollTop = row.element.offsetTop;
  }

  #scrollTo({ offsetTop, offsetHeight }: HTMLElement): void {
    const { scrollTop, clientHeight } = this.#list;
    const isOutside = offsetTop + offsetHeight <= scrollTop || offsetTop >= scrollTop + clientHeight;
    if (offsetHeight && isOutside) this.#list.scrollTop = offsetTop;
  }

  get #whole(): boolean {
    return !this.#scrolls || this.#listed.length <= shownWhole;
  }

  get #range(): [first: number, end: number] {
    const { length } = this.#listed;
    if (this.#whole) return [0, length];
    const first = Math.max(0, Math.min(this.#centre - reach, length - 2 * reach));
    return [first, first + 2 * reach];
  }

  #follow(): void {
    if (this.#whole) return;
    const [first, end] = this.#range;
    const middle = this.#list.scrollTop + this.#list.clientHeight / 2;
    const [top, bottom] = [first * rowHeight, this.#after.offsetTop];
    const within = Math.min(Math.max(middle, top), bottom);
    const place = first + ((end - first) * (within - top)) / (bottom - top) + (middle - within) / rowHeight;
    if (Math.abs(place - this.#centre) < reach - margin) return;
    this.#centre = Math.round(place);
    this.#draw();
  }

  #draw(): void {
    const [first, end] = this.#range;
    const shown = new Set(this.#listed.slice(first, end));
    for (const row of this.#shown) {
      if (row.element.contains(document.activeElement)) shown.add(row);
      else if (!shown.has(row)) row.element.hidden = true;
    }
    for (const row of shown) if (!this.#shown.has(row)) row.show();
    this.#shown = shown;
    if (this.#whole) {
      for (const unneeded of [this.#before, this.#after]) unneeded.remove();
      return;
    }
    if (this.#list.firstChild !== this.#before) this.#list.prepend(this.#before);
    if (this.#list.lastChild !== this.#after) this.#list.append(this.#after);
    this.#before.style.height = `${first * rowHeight}px`;
    this.#after.style.height = `${(this.#listed.length - end) * rowHeight}px`;
  }
}
