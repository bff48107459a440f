import { fileName, textOf } from "../bench/panes";
import { type Scope, scopes } from "../bench/types";
import { choose, find, h, messageOf } from "../dom";
import { say, t } from "../messages";
import { type Playground, readScenario } from "./playground";

/** scenario.MaxBytes. A larger file is refused before it is read. */
const maxBytes = 16 << 20;

/** The names that leave no doubt about a file's scope. */
const scopeByName = new Map<string, Scope>([
  ["settings.local.json", "local"],
  ["managed-settings.json", "managed"],
]);

/** Opens files that are picked, or dropped anywhere on the page: settings, scenarios and hook scripts. */
export function fileOpening(playground: Playground): void {
  const { bench } = playground;
  const picker = find<HTMLInputElement>(document, ".file-picker");

  async function openAll(files: File[]): Promise<void> {
    bench.alert("open");
    for (const file of files) {
      await open(file).catch((error) =>
        bench.alert("open", { text: say("open.failed", file.name, messageOf(error)), grave: true }),
      );
    }
  }

  async function open(file: File): Promise<void> {
    const text = await readText(file);
    if (/"calls"\s*:/.test(text) && text.trimStart().startsWith("{")) {
      const { scenario, shared } = await readScenario(text);
      return playground.begin(scenario, { shared });
    }
    const name = scopeByName.get(file.name) ?? (await askPlace(file.name, text));
    if (!name) return;
    const replaced = textOf(bench.scenario, name) ? t("open.replaced", file.name) : "";
    bench.undoable(replaced, () => bench.setFile(name, text));
    if (!bench.panes.editor(name)) bench.panes.open(name);
  }

  /** Asks which scope a settings file is, or at which path any other file lies. */
  async function askPlace(name: string, text: string): Promise<string> {
    const cancel = h("button", { className: "button quiet", formNoValidate: true }, t("open.cancel"));
    if (/json/i.test(name) || text.trimStart().startsWith("{")) {
      const choices = scopes
        .toReversed()
        .map((scope) =>
          h(
            "button",
            { value: scope },
            h("b", {}, t(`scope.${scope}`)),
            h("code", {}, t(`scope.${scope}.file`)),
            h("small", {}, t(`scope.${scope}.about`)),
          ),
        );
      return choose(t("open.whichScope", name), h("div", { className: "choices" }, ...choices), cancel);
    }
    const wanted = [...bench.root.querySelectorAll<HTMLButtonElement>("[data-action=edit-file]")].find(({ value }) =>
      value.endsWith(`/${name}`),
    );
    const path = h("input", { className: "field", required: true, value: wanted?.value ?? `.claude/hooks/${name}` });
    const confirm = h("button", { className: "button primary", value: "add" }, t("env.add"));
    const answer = await choose(t("open.whichPath", name), h("label", {}, t("env.path"), path), confirm, cancel);
    return answer && fileName(path.value.trim());
  }

  find(document, ".open-file").onclick = () => picker.click();
  picker.onchange = () => {
    openAll([...(picker.files ?? [])]);
    picker.value = "";
  };
  // In the capture phase, ahead of the editors, which would paste the file in.
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    const handle = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      bench.root.classList.toggle("dropping", type === "dragover");
      if (type === "drop") openAll([...event.dataTransfer.files]);
    };
    document.addEventListener(type, handle, { capture: true });
  }
}

async function readText(file: File): Promise<string> {
  if (file.size > maxBytes) throw new Error(t("open.tooLarge"));
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new Error(t("open.notUTF8"));
  }
}
