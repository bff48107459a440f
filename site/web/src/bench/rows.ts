import { all, closest, find, fromTemplate } from "../dom";
import { t } from "../messages";
import { Row, type RowHost } from "./row";
import { spliceBetween } from "./splice";
import type { Bench } from "./state";
import type { Call } from "./types";
import { RowWindow } from "./window";

/** A menu of tools outweighs the rest of its row, so later rows get theirs when they are reached for. */
const rowsWithMenu = 30;

/** The list of calls. Only rows whose call has changed are touched. */
export class Rows implements RowHost {
  readonly subjects: ReadonlyMap<string, string>;
  readonly toolOptions: readonly HTMLOptionElement[];
  readonly #bench: Bench;
  readonly #list: HTMLElement;
  readonly #blankRow: HTMLElement;
  /** A hidden row that holds only its verdict. */
  readonly #bareRow: HTMLElement;
  readonly #window: RowWindow;
  #filteredOut = new Set<Row>();
  #rows: Row[];
  #calls: readonly Call[];
  #selected: Row | undefined;
  #locked: boolean | undefined;

  constructor(bench: Bench) {
    this.#bench = bench;
    this.#list = find(bench.root, ".rows");
    this.subjects = new Map(Object.entries(JSON.parse(this.#list.dataset.subjects ?? "{}")));
    this.#blankRow = fromTemplate(find(bench.root, "template.new-row"));
    this.toolOptions = all(this.#blankRow, "option");
    for (const option of this.toolOptions) option.remove();
    this.#bareRow = Object.assign(this.#blankRow.cloneNode() as HTMLElement, { hidden: true });
    this.#bareRow.append(find(this.#blankRow, ".row-verdict"));
    this.#window = new RowWindow(this.#list, bench.options.full);
    this.#calls = bench.scenario.calls;
    const elements = all(this.#list, ".row");
    this.#rows = this.#calls.map((call, i) => new Row(elements[i] as HTMLElement, call, this));
    this.#selected = this.#rows[bench.options.selected];
    this.#number(0);
    this.#arrange();
    for (const type of ["focusin", "click"]) {
      this.#list.addEventListener(type, (event) => {
        const selected = this.indexOf(closest(event, ".row"));
        if (selected >= 0 && selected !== bench.options.selected) bench.setOptions({ selected });
      });
    }
    for (const type of ["pointerover", "focusin"]) {
      this.#list.addEventListener(type, (event) => this.#rows[this.indexOf(closest(event, "select"))]?.fillMenu());
    }
    this.#list.addEventListener("keydown", (event) => this.#press(event));
  }

  at(index: number): Row | undefined {
    return this.#rows[index];
  }

  /** The index of the row that an element is in, or -1. */
  indexOf(inside: Element | null): number {
    const element = inside?.closest(".row");
    return element ? this.#rows.findIndex((row) => row.element === element) : -1;
  }

  complete(row: Row): void {
    row.element.append(...this.#blankRow.cloneNode(true).childNodes);
  }

  paint(row: Row): void {
    this.#bench.repaint(row.element);
  }

  replace(row: Row, calls: Call[], news = ""): void {
    const limit = Number(this.#list.dataset.limit);
    if (calls.length > 1 && this.#calls.length + calls.length - 1 > limit) {
      this.#bench.alert("action", { text: t("bench.tooManyCalls", limit), grave: true });
      return;
    }
    const at = this.#rows.indexOf(row);
    this.#bench.undoable(news, () => this.#bench.edit({ calls: this.#calls.toSpliced(at, 1, ...calls) }));
    if (calls.length !== 1) this.#focus(Math.min(at, this.#rows.length - 1));
  }

  /** Adds an empty call of the selected call's tool, and focuses it. */
  add(at = this.#calls.length): void {
    const like = this.#selected?.call.tool ?? "";
    const tool = this.subjects.has(like) ? like : "Bash";
    this.#bench.edit({ calls: this.#calls.toSpliced(at, 0, { tool, input: { [this.subjects.get(tool) ?? ""]: "" } }) });
    this.#focus(at);
  }

  /** Hides each row whose digit is 0, unless it is being edited. */
  showOnly(digits: string): void {
    const edited = document.activeElement?.closest(".row");
    this.#filteredOut = new Set(this.#rows.filter(({ element }, i) => digits[i] === "0" && element !== edited));
    this.#arrange();
  }

  #arrange(): void {
    this.#window.rows = this.#rows.filter((row) => !this.#filteredOut.has(row));
  }

  sync(): void {
    const { scenario, options, root } = this.#bench;
    const locked = options.locked.includes("calls");
    if (scenario.calls !== this.#calls) this.#splice(scenario.calls, locked);
    if (locked !== this.#locked) {
      this.#locked = locked;
      for (const row of this.#rows) row.locked = locked;
      find(root, "[data-action=add-call]").hidden = locked;
    }
    const selected = this.#rows[options.selected];
    if (selected === this.#selected) return;
    if (this.#selected) this.#selected.selected = false;
    if (selected) {
      selected.selected = true;
      this.#window.reveal(selected);
    }
    this.#selected = selected;
  }

  #splice(calls: readonly Call[], locked: boolean): void {
    const { at, remove, insert } = spliceBetween(this.#calls, calls);
    const old = this.#rows.slice(at, at + remove);
    const next = this.#rows[at + remove]?.element ?? null;
    const rows = insert.map((call, i) => {
      const row = old[i] ?? new Row(this.#bareRow.cloneNode(true) as HTMLElement, call, this);
      if (old[i]) row.call = call;
      else {
        row.locked = locked;
        this.#list.insertBefore(row.element, next);
      }
      return row;
    });
    for (const row of old.slice(insert.length)) row.element.remove();
    this.#rows = this.#rows.toSpliced(at, remove, ...rows);
    this.#calls = calls;
    if (remove !== insert.length) this.#number(at);
    this.#arrange();
    for (const row of rows.slice(0, Math.max(0, rowsWithMenu - at))) row.fillMenu();
  }

  #number(from: number): void {
    for (let i = from; i < this.#rows.length; i++) this.#rows[i]?.place(i);
  }

  /** Focuses a row, or if that is hidden, the next one in a direction that is not. */
  #focus(index: number, step = 1): void {
    while (this.#filteredOut.has(this.#rows[index] as Row)) index += step;
    const row = this.#rows[index];
    if (row) this.#window.reveal(row);
    else if (step < 0) return;
    (row?.field ?? find(this.#bench.root, "[data-action=add-call]")).focus();
  }

  /** Ctrl+Enter adds a call. The arrows pass from the first or last line of one call to the next call. */
  #press(event: KeyboardEvent): void {
    const at = this.indexOf(closest(event, ".subject"));
    const field = this.#rows[at]?.field;
    if (!field || event.isComposing || event.shiftKey || event.altKey) return;
    const oneLine = field.clientHeight < 2 * parseFloat(getComputedStyle(field).lineHeight);
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && !this.#locked) this.add(at + 1);
    else if (event.key === "ArrowUp" && at > 0 && (oneLine || field.selectionEnd === 0)) this.#focus(at - 1, -1);
    else if (event.key === "ArrowDown" && (oneLine || field.selectionStart === field.value.length)) this.#focus(at + 1);
    else return;
    event.preventDefault();
  }
}
