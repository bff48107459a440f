import { locate } from "../bench/locate";
import { fileName, textOf } from "../bench/panes";
import type { Scenario, StatedOutcome } from "../bench/types";
import { all, button, find, h, messageOf } from "../dom";
import { t } from "../messages";
import type { Playground } from "./playground";
import { system } from "./system";

type Control = HTMLInputElement & HTMLTextAreaElement;

/** How a kind of control shows a key of the scenario, and what it makes of the key. */
interface Binding {
  show(control: Control, value: unknown): void;
  read(control: Control): unknown;
}

const lines = (text: string) =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

const bindings: Record<string, Binding> = {
  text: {
    show: (control, value) => Object.assign(control, { value: value ?? "" }),
    read: (control) => control.value.trim() || undefined,
  },
  list: {
    show: (control, value) => Object.assign(control, { value: (value as string[] | undefined)?.join("\n") ?? "" }),
    read: (control) => lines(control.value),
  },
  check: {
    show: (control, value) => Object.assign(control, { checked: value === true }),
    read: (control) => control.checked || undefined,
  },
  answer: {
    show: (control, value) => Object.assign(control, { value: String(value ?? "") }),
    read: (control) => (control.value ? control.value === "true" : undefined),
  },
  none: {
    show: (control, value) => Object.assign(control, { checked: value === "" }),
    read: (control) => (control.checked ? "" : undefined),
  },
};

function statedLine({ hook, exit, call }: StatedOutcome): string {
  const [subject = call?.tool] = Object.values(call?.input ?? {});
  return call ? t("env.statedFor", hook, exit, String(subject)) : t("env.stated", hook, exit);
}

/** The Environment section: folders, trust, flags, other files and symlinks. */
export function environment({ bench }: Playground): void {
  system(bench);
  const section = find(bench.root, ".environment");
  const controls = all<Control>(section, "[data-bind]");
  let shown: Scenario | undefined;
  let typing: Control | undefined;

  function entry(label: HTMLElement, remove: () => void): HTMLElement {
    const name = label.textContent ?? "";
    const cross = button(
      h("i", { className: "icon icon-remove-call" }),
      () => bench.undoable(t("file.removed", name), remove),
      "icon-button",
    );
    cross.ariaLabel = t("env.remove", name);
    return h("li", {}, label, cross);
  }

  const lists: Record<string, (scenario: Scenario) => HTMLElement[]> = {
    files: ({ files }) =>
      Object.keys(files ?? {}).map((path) => {
        const label = h("code", {}, path);
        const opener = path.endsWith("/") ? label : button(label, () => bench.panes.open(fileName(path)), "place");
        return entry(opener, () => bench.setFile(fileName(path), undefined));
      }),
    symlinks: ({ symlinks = {} }) =>
      Object.entries(symlinks).map(([link, target]) => {
        const { [link]: _removed, ...others } = symlinks;
        return entry(h("code", {}, `${link} \u2192 ${target}`), () => bench.edit({ symlinks: others }));
      }),
    hookOutcomes: ({ hookOutcomes = [] }) =>
      hookOutcomes.map((stated) =>
        entry(h("code", {}, statedLine(stated)), () =>
          bench.edit({ hookOutcomes: hookOutcomes.filter((other) => other !== stated) }),
        ),
      ),
  };

  /** A file that is there already is shown, since a second copy would be ignored. */
  async function addFile(path: string): Promise<void> {
    const name = await locate(bench.scenario, path);
    if (textOf(bench.scenario, name) === undefined) bench.setFile(name, "");
    else bench.panes.open(name);
  }

  function show(): void {
    const { scenario } = bench;
    for (const control of controls) {
      const changed = !shown || scenario[control.name] !== shown[control.name];
      if (changed && control !== typing) bindings[control.dataset.bind ?? ""]?.show(control, scenario[control.name]);
    }
    for (const [key, entries] of Object.entries(lists)) {
      if (scenario[key] !== shown?.[key]) find(section, `[data-list=${key}]`).replaceChildren(...entries(scenario));
    }
    shown = scenario;
  }

  for (const control of controls) {
    control.addEventListener("input", () => {
      typing = control;
      bench.edit({ [control.name]: bindings[control.dataset.bind ?? ""]?.read(control) });
      typing = undefined;
    });
  }
  section.addEventListener("submit", (event) => {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    const { path = "", target } = Object.fromEntries(
      [...new FormData(form)].map(([name, value]) => [name, String(value).trim()]),
    );
    form.reset();
    if (target) bench.edit({ symlinks: { ...bench.scenario.symlinks, [path]: target } });
    else if (path.endsWith("/")) bench.setFile(fileName(path), "");
    else addFile(path).catch((error) => bench.alert("action", { text: messageOf(error), grave: true }));
  });
  bench.on("change", show);
  show();
}
