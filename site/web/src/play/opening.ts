import { locate } from "../bench/locate";
import { isScope, textOf } from "../bench/panes";
import { type Scope, scopes } from "../bench/types";
import { all, choose, find, h, messageOf } from "../dom";
import { engine } from "../engine";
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
    if (file.size > maxBytes) throw new Error(t("open.tooLarge"));
    const bytes = new Uint8Array(await file.arrayBuffer());
    const text = decoded(bytes);
    const isJSON = /\.json/i.test(file.name) || text.trimStart().startsWith("{");
    if (isJSON && text.includes("calls") && (await engine.request("isScenario", { text }))) {
      const { scenario, shared } = await readScenario(text);
      return playground.begin(scenario, { shared });
    }
    const name = scopeByName.get(file.name) ?? (await askPlace(file.name, isJSON));
    if (!name) return;
    // A hook gets a file's very bytes, so any but settings must be taken as they are.
    if (!isScope(name) && !isSpeltBy(bytes, text)) throw new Error(t("open.notUTF8"));
    const replaced = textOf(bench.scenario, name) ? t("open.replaced", file.name) : "";
    bench.undoable(replaced, () => bench.setFile(name, text));
    if (isScope(name) && text.includes("\ufffd")) bench.alert("open", { text: t("open.lossy", file.name) });
    if (!bench.panes.editor(name)) bench.panes.open(name);
  }

  /** The path of a file of this name that a hook lacks, or that the scenario holds already. */
  function knownPath(name: string): string | undefined {
    const lacking = all<HTMLButtonElement>(bench.root, "[data-action=edit-file]").map(({ value }) => value);
    return [...lacking, ...Object.keys(bench.scenario.files ?? {})].find((path) => path.split(/[\\/]/).at(-1) === name);
  }

  /** Asks which scope a settings file is, or at which path any other file lies. */
  async function askPlace(name: string, isJSON: boolean): Promise<string> {
    const cancel = h("button", { className: "button quiet", formNoValidate: true }, t("open.cancel"));
    const known = knownPath(name);
    if (isJSON && (!known || name === "settings.json")) {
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
    const path = h("input", { className: "field", required: true, value: known ?? `.claude/hooks/${name}` });
    const confirm = h("button", { className: "button primary", value: "add" }, t("env.add"));
    const answer = await choose(t("open.whichPath", name), h("label", {}, t("env.path"), path), confirm, cancel);
    return answer && locate(bench.scenario, path.value.trim());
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

/** Reads bytes as Claude Code reads settings. engine/setup does the same for the command line. */
function decoded(bytes: Uint8Array): string {
  const wide = bytes[0] === 0xff && bytes[1] === 0xfe;
  // As a stream, so that an odd last byte is dropped.
  return new TextDecoder(wide ? "utf-16le" : "utf-8", { ignoreBOM: true }).decode(bytes, { stream: wide });
}

function isSpeltBy(bytes: Uint8Array, text: string): boolean {
  const encoded = new TextEncoder().encode(text);
  return encoded.length === bytes.length && encoded.every((byte, i) => byte === bytes[i]);
}
