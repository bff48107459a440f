import { locate } from "../bench/locate";
import { isScope, textOf } from "../bench/panes";
import { type Scope, scopes } from "../bench/types";
import type { Workbench } from "../bench/workbench";
import { all, choose, h, messageOf } from "../dom";
import { engine } from "../engine";
import { openHistory } from "../history/open";
import { decoded, isSpeltBy } from "../intake/bytes";
import { isTranscript } from "../intake/entries";
import { isUntouched, ownScenario, place } from "../intake/placing";
import { fillEmptyList } from "../learn/suggested";
import { say, t } from "../messages";
import { type Playground, readScenario } from "./playground";

/** scenario.MaxBytes. A larger file is refused before it is read. */
const maxBytes = 16 << 20;

/** This much of a text tells whether it is a transcript, and fits in a field. */
export const headBytes = 256 << 10;

/** The names that leave no doubt about a file's scope. */
const scopeByName = new Map<string, Scope>([
  ["settings.local.json", "local"],
  ["managed-settings.json", "managed"],
]);

/** The kinds of text that a file is taken for as if it had been pasted. */
const pastedKinds = ["link", "prompt", "session", "denials", "hookInput"];

async function kindOf(text: string): Promise<string> {
  return (await engine.request("recognise", { text }))[0]?.kind ?? "";
}

/** Opens settings, scenarios, hook scripts and transcripts. A file that holds calls goes to paste. */
export async function openFiles(playground: Playground, files: File[], paste: (text: string) => void): Promise<void> {
  const { bench } = playground;
  const transcripts: File[] = [];
  const fail = (name: string) => (error: unknown) =>
    bench.alert("open", { text: say("open.failed", name, messageOf(error)), grave: true });

  async function open(file: File): Promise<void> {
    // The name spares a wait for the engine.
    const isSettings = /settings.*\.json$/.test(file.name);
    const kind = isSettings || isTranscript(file) ? "" : await kindOf(await file.slice(0, headBytes).text());
    if (kind === "transcript" || isTranscript(file)) {
      transcripts.push(file);
      return;
    }
    if (file.size > maxBytes) throw new Error(t("open.tooLarge"));
    const bytes = new Uint8Array(await file.arrayBuffer());
    const text = decoded(bytes);
    if (pastedKinds.includes(kind) && text.length <= headBytes && !knownPath(bench, file.name)) return paste(text);
    const isJSON = /\.json/i.test(file.name) || text.trimStart().startsWith("{");
    if (isJSON && text.includes("calls") && (await kindOf(text)) === "scenario") {
      const { scenario, shared } = await readScenario(text);
      return playground.begin(scenario, { shared });
    }
    const name = scopeByName.get(file.name) ?? (await askPlace(bench, file.name, isJSON));
    if (!name) return;
    if (!isScope(name) && !isSpeltBy(bytes, text)) throw new Error(t("open.notUTF8"));
    put(bench, name, text, file.name);
    if (isScope(name) && text.includes("\ufffd")) bench.alert("open", { text: t("open.lossy", file.name) });
  }

  if (files.length) bench.alert("open");
  for (const file of files) await open(file).catch(fail(file.name));
  if (transcripts[0]) await openHistory(playground, transcripts).catch(fail(transcripts[0].name));
}

/** Asks where a script lies, and puts it there. */
export async function openScript(bench: Workbench, text: string): Promise<void> {
  const title = lacking(bench)[0]?.split(/[\\/]/).at(-1) ?? "hook.sh";
  const name = await askPlace(bench, title, false);
  if (name) put(bench, name, text, title);
}

function put(bench: Workbench, name: string, text: string, title: string): void {
  if (isScope(name) && isUntouched(bench)) {
    place(bench, { ...ownScenario(bench), settings: { [name]: text } }, t("paste.placed", t(`scope.${name}.file`)));
    return;
  }
  const replaced = textOf(bench.scenario, name) ? t("open.replaced", title) : "";
  const offer = bench.undoable(replaced, () => bench.setFile(name, text));
  if (!bench.panes.editor(name)) bench.panes.open(name);
  if (isScope(name)) fillEmptyList(bench, offer);
}

/** The paths of the files that a hook lacks. */
function lacking(bench: Workbench): string[] {
  return all<HTMLButtonElement>(bench.root, "[data-action=edit-file]").map(({ value }) => value);
}

/** The path of a file of this name that a hook lacks, or that the scenario holds already. */
function knownPath(bench: Workbench, name: string): string | undefined {
  const paths = [...lacking(bench), ...Object.keys(bench.scenario.files ?? {})];
  return paths.find((path) => path.split(/[\\/]/).at(-1) === name);
}

/** Asks which scope a settings file is, or at which path any other file lies. */
async function askPlace(bench: Workbench, name: string, isJSON: boolean): Promise<string> {
  const cancel = h("button", { className: "button quiet", formNoValidate: true }, t("open.cancel"));
  const known = knownPath(bench, name);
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
