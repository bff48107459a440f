import { all, button, find, h, messageOf } from "../dom";
import { t } from "../messages";
import type { Call } from "./types";

export interface RowHost {
  /** Each tool's main input, as scenario.SubjectKey names it. */
  readonly subjects: ReadonlyMap<string, string>;
  readonly toolOptions: readonly HTMLOptionElement[];
  /** Gives a row that has only its verdict the rest of its markup. */
  complete(row: Row): void;
  /** Fills the slots of a row that has just been completed. */
  paint(row: Row): void;
  /** With news, the change can be undone. */
  replace(row: Row, calls: Call[], news?: string): void;
}

const plainText = { spellcheck: false, autocapitalize: "off", autocomplete: "off", autocorrect: false } as const;

/**
 * One call's controls. The main field holds the call's main input, or the name of a tool that has none. A row may
 * start with nothing but its verdict, and gets its controls when it first shows.
 */
export class Row {
  readonly element: HTMLElement;
  readonly #host: RowHost;
  #field: HTMLTextAreaElement | undefined;
  #index = -1;
  #locked = false;
  #call: Call;
  #key: string | undefined;
  /** The call as it was under each earlier choice in the menu of tools, the latest last. */
  readonly #aside = new Map<string, Call>();
  #splitter: HTMLElement | undefined;
  #inputForm: HTMLElement | undefined;

  constructor(element: HTMLElement, call: Call, host: RowHost) {
    this.element = element;
    this.#call = call;
    this.#host = host;
  }

  get field(): HTMLTextAreaElement {
    return this.#field ?? this.#wake();
  }

  show(): void {
    if (!this.#field) this.#wake();
    this.element.hidden = false;
  }

  #wake(): HTMLTextAreaElement {
    const bare = !this.element.querySelector(".subject");
    if (bare) this.#host.complete(this);
    const field = h("textarea", { rows: 1, oninput: () => this.#type(), ...plainText });
    this.#field = field;
    this.#shadow.after(field);
    this.#draw();
    this.place(this.#index);
    this.locked = this.#locked;
    this.element.querySelector("select")?.addEventListener("change", (event) => {
      this.#changeTool((event.target as HTMLSelectElement).value);
    });
    if (bare) this.#host.paint(this);
    return field;
  }

  /** Lies under the field and gives it its height. */
  get #shadow(): HTMLElement {
    return find(this.element, ".subject code");
  }

  get call(): Call {
    return this.#call;
  }

  set call(call: Call) {
    if (call === this.#call) return;
    this.#aside.clear();
    this.#take(call);
  }

  #take(call: Call): void {
    this.#call = call;
    if (this.#field) this.#draw();
    if (this.#inputForm) this.toggleInput();
  }

  /** The call in a few words, for screen readers. */
  get summary(): string {
    return this.#text.slice(0, 80);
  }

  get #text(): string {
    const { tool, input } = this.#call;
    const key = this.#host.subjects.get(tool);
    const subject = key ? input[key] : tool;
    return typeof subject === "string" ? subject : "";
  }

  place(index: number): void {
    this.#index = index;
    for (const slot of all(this.element, "[data-slot]"))
      slot.dataset.slot = slot.dataset.slot?.replace(/-?\d+$/, `${index}`);
    if (this.#field) this.#field.ariaLabel = t("row.label", index + 1);
  }

  set selected(selected: boolean) {
    this.element.classList.toggle("selected", selected);
    find(this.element, ".row-verdict").ariaPressed = String(selected);
  }

  set locked(locked: boolean) {
    this.#locked = locked;
    if (!this.#field) return;
    this.#field.readOnly = locked;
    find(this.element, ".row-buttons").hidden = locked;
    this.element.querySelector("select")?.toggleAttribute("disabled", locked);
    this.#offerSplit();
  }

  fillMenu(): void {
    const menu = this.element.querySelector("select");
    if (menu) this.#choose(menu, menu.value, true);
  }

  /** Shows or hides an editor for the call's whole input, as JSON. */
  toggleInput(): void {
    find(this.element, "[data-action=input]").ariaExpanded = String(!this.#inputForm);
    if (this.#inputForm) {
      this.#inputForm.remove();
      this.#inputForm = undefined;
      return;
    }
    const problem = h("span", { className: "row-problem", role: "status" });
    const json = h("textarea", { className: "field", rows: 4, ...plainText });
    json.value = JSON.stringify(this.#call.input, null, 2);
    json.oninput = () => {
      try {
        const input = JSON.parse(json.value);
        if (input?.constructor !== Object) throw new Error(t("row.notObject"));
        problem.textContent = "";
        this.#change({ input });
        this.#draw();
      } catch (error) {
        problem.textContent = t("row.badInput", messageOf(error));
      }
    };
    this.#inputForm = h("div", { className: "row-more" }, h("label", {}, t("row.input"), json), problem);
    this.element.append(this.#inputForm);
    json.focus();
  }

  #draw(): void {
    const { tool } = this.#call;
    this.#key = this.#host.subjects.get(tool);
    this.field.value = this.#text;
    this.field.placeholder = t(`row.hint.${this.#key ?? "tool"}`);
    const label = find(this.element, ".tool");
    if (label instanceof HTMLSelectElement) this.#choose(label, this.#key ? tool : "", label.length > 1);
    else label.textContent = this.#key && tool !== "Bash" ? tool : "";
    this.#fit();
  }

  /** Shows a tool in the menu, which holds all tools or only that one. */
  #choose(menu: HTMLSelectElement, tool: string, whole: boolean): void {
    if (menu.length <= 1) {
      const options = this.#host.toolOptions.filter((option) => whole || option.value === tool);
      menu.replaceChildren(...options.map((option) => option.cloneNode(true)));
    }
    menu.value = tool;
  }

  #fit(): void {
    this.#shadow.textContent = this.field.value;
    this.#offerSplit();
  }

  #type(): void {
    const text = this.field.value;
    this.#change(this.#key ? { input: { ...this.#call.input, [this.#key]: text } } : { tool: text.trim() });
    this.#fit();
    const json = this.#inputForm?.querySelector("textarea");
    if (json) json.value = JSON.stringify(this.#call.input, null, 2);
  }

  /** What was expected of the old call says nothing about the new one. */
  #change(change: Partial<Call>): void {
    this.#call = { ...this.#call, expect: undefined, ...change };
    this.#host.replace(this, [this.#call]);
  }

  /** The main input goes along to the new tool. The rest is put aside, until its tool is chosen again. */
  #changeTool(choice: string): void {
    const [old, oldKey, { summary }] = [this.#call, this.#key, this];
    const oldChoice = oldKey ? old.tool : "";
    this.#aside.delete(oldChoice);
    this.#aside.set(oldChoice, old);
    const subjects = [...this.#aside].flatMap(([tool, { input }]) =>
      tool ? [input[this.#host.subjects.get(tool) ?? ""]] : [],
    );
    const key = this.#host.subjects.get(choice);
    const { tool = choice || "mcp__", input = {} } = this.#aside.get(choice) ?? {};
    this.#take({ ...old, expect: undefined, tool, input: key ? { ...input, [key]: subjects.at(-1) ?? "" } : input });
    const hidden = Object.entries(old.input).some(([name, value]) => value !== "" && !(key && name === oldKey));
    const news = hidden || (!oldKey && old.tool !== "mcp__") ? t("row.toolChanged", summary) : "";
    this.#host.replace(this, [this.#call], news);
  }

  /** Only a row that is being edited offers the split, so that waking moves nothing. */
  #offerSplit(): void {
    const lines = this.field.value.split("\n").filter((line) => line.trim());
    const offered = lines.length > 1 && !this.field.readOnly && document.activeElement === this.field;
    this.#splitter?.remove();
    if (!offered) return;
    const { tool, input } = this.#call;
    const key = this.#key;
    const calls = lines.map((line) =>
      key ? { tool, input: { ...input, [key]: line } } : { tool: line.trim(), input },
    );
    const split = button(t("row.split", lines.length), () => this.#host.replace(this, calls), "chip");
    this.#splitter = h("div", { className: "row-more" }, split);
    this.element.append(this.#splitter);
  }
}
