import { all, find, fromTemplate } from "../dom";
import { t } from "../messages";
import { Editor } from "./editor";
import { editorExtensions } from "./extensions";
import type { Bench, Report } from "./state";
import { type Scenario, type Scope, scopes } from "./types";

// A file's name is its scope, or this prefix and its path.
const prefix = "file:";

export function isScope(name: string): name is Scope {
  return (scopes as readonly string[]).includes(name);
}

export function fileName(path: string): string {
  return prefix + path;
}

/** A file's scope, or its path in the scenario. */
export function keyOf(name: string): string {
  return isScope(name) ? name : name.slice(prefix.length);
}

export function textOf({ settings, files = {} }: Scenario, name: string): string | undefined {
  if (isScope(name)) return settings[name];
  return Object.hasOwn(files, keyOf(name)) ? files[keyOf(name)] : undefined;
}

/** The editors of a workbench: one for each settings file, then hook scripts and other files. */
export class Panes {
  readonly #bench: Bench;
  readonly #list: HTMLElement;
  readonly #panes = new Map<string, { element: HTMLElement; editor: Editor }>();
  /** Other files that stay in view even while they are empty or absent. */
  readonly #open = new Set<string>();

  constructor(bench: Bench) {
    this.#bench = bench;
    this.#list = find(bench.root, ".panes");
    for (const element of all(this.#list, ".pane")) this.#wake(element.dataset.pane ?? "", element);
  }

  editor(name: string): Editor | undefined {
    return this.#panes.get(name)?.editor;
  }

  get editors(): [name: string, editor: Editor][] {
    return [...this.#panes].map(([name, { editor }]) => [name, editor]);
  }

  /** Shows a file's editor and focuses it. An absent file comes to exist once something is typed. */
  open(name: string): void {
    if (!isScope(name)) this.#open.add(name);
    this.sync();
    this.editor(name)?.select();
  }

  close(name: string): void {
    const pane = this.#panes.get(name);
    pane?.editor.view.destroy();
    pane?.element.remove();
    this.#panes.delete(name);
    this.#open.delete(name);
  }

  /** Drops every editor, and with it its undo history. */
  clear(): void {
    for (const name of this.#panes.keys()) this.close(name);
  }

  sync(): void {
    const { scenario, options, root } = this.#bench;
    const names = this.#wanted(scenario);
    for (const name of this.#panes.keys()) if (!names.includes(name)) this.close(name);
    let previous: Element | undefined;
    for (const name of names) {
      const { element, editor } = this.#panes.get(name) ?? this.#add(name, previous);
      const locked = options.locked.includes(keyOf(name));
      editor.text = textOf(scenario, name) ?? "";
      editor.locked = locked;
      find(element, ".lock").hidden = !locked;
      previous = element;
    }
    for (const adder of all<HTMLButtonElement>(root, ".adders button")) adder.hidden = names.includes(adder.value);
  }

  paint({ marks }: Report): void {
    for (const scope of scopes) this.editor(scope)?.setMarks("problems", marks[scope] ?? []);
  }

  #wanted({ settings, files = {} }: Scenario): string[] {
    const written = Object.keys(files).filter((path) => files[path]);
    const limit = Number(this.#list.dataset.limit);
    // A whole set-up, with its skills and plugins, would crowd out the settings. Environment lists its files.
    const isSetUp = written.length > limit && written.some((path) => /\.md$|\/plugins\//.test(path));
    const unasked = isSetUp ? [] : written.sort().slice(0, limit).map(fileName);
    return [...scopes.filter((scope) => settings[scope] !== undefined), ...new Set([...this.#open, ...unasked])];
  }

  #add(name: string, previous: Element | undefined): { element: HTMLElement; editor: Editor } {
    const element = fromTemplate(find(this.#bench.root, "template.new-pane"));
    element.dataset.pane = name;
    for (const slot of all(element, "[data-slot]")) slot.dataset.slot += name;
    find(element, ".pane-kind").textContent = t(isScope(name) ? `scope.${name}` : "file.other");
    find(element, ".pane-path").textContent = isScope(name) ? t(`scope.${name}.file`) : keyOf(name);
    if (previous) previous.after(element);
    else this.#list.prepend(element);
    return this.#wake(name, element);
  }

  #wake(name: string, element: HTMLElement): { element: HTMLElement; editor: Editor } {
    const bench = this.#bench;
    const editor = new Editor({
      text: textOf(bench.scenario, name) ?? "",
      json: isScope(name) || name.endsWith(".json"),
      label: isScope(name) ? t(`scope.${name}.file`) : keyOf(name),
      hint: t(isScope(name) ? "file.hint" : "file.otherHint"),
      extensions: editorExtensions.map((extend) => extend(bench, name)),
      onEdit: (text) => bench.setFile(name, text),
    });
    const code = find(element, ".code");
    const [focused, scrolled] = [code.contains(document.activeElement), code.firstElementChild?.scrollTop];
    code.replaceChildren(editor.view.dom);
    if (scrolled) editor.view.scrollDOM.scrollTop = scrolled;
    if (focused) editor.view.focus();
    if (!isScope(name)) {
      // The engine fills only the slots of settings files.
      for (const slot of all(element, "[data-slot]")) delete slot.dataset.slot;
      this.#open.add(name);
    }
    this.#panes.set(name, { element, editor });
    return { element, editor };
  }
}
