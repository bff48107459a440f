// The dialog that turns the playground's state into a puzzle.

import { judged } from "../bench/judge";
import { isScope, keyOf, textOf } from "../bench/panes";
import { starter } from "../bench/starter";
import type { Scenario } from "../bench/types";
import type { Workbench } from "../bench/workbench";
import { button, h, messageOf } from "../dom";
import { tools } from "../engine";
import { say, t } from "../messages";
import { prepare } from "../share/parcel";
import { readJSON, tabPrefix, write } from "../storage";
import { sharePuzzle } from "./embedding";
import { labelled, showForm, titleAndNote } from "./form";
import { isWritten, type PuzzleKind } from "./keys";

/** The author's choices. They stay out of the scenario, which holds the solution and can be shared as it is. */
interface Design {
  readonly version: 1;
  kind: PuzzleKind;
  hints: string;
  maxRules: string;
  /** By a file's name. */
  readonly files: Record<string, { editable: boolean; start: string }>;
}

const designKey = `${tabPrefix}puzzle-design`;

/** Read each time, since Clear all removes it. */
function storedDesign(): Design {
  const stored = readJSON<Design>("sessionStorage", designKey);
  return stored?.version === 1 ? stored : { version: 1, kind: "predict", hints: "", maxRules: "", files: {} };
}

export function show(bench: Workbench): void {
  const design = storedDesign();
  const names = bench.panes.editors.map(([name]) => name).filter((name) => textOf(bench.scenario, name) !== undefined);
  const limit = h("input", { className: "field", type: "number", min: "1", value: design.maxRules });
  const hints = h("textarea", { className: "field", value: design.hints });
  const files = names.map((name) => startingFile(design, bench, name));
  const editOnly = h("div", { className: "making-files" }, ...files, labelled("make.maxRules", limit));
  const problem = h("p", { className: "making-problem", role: "alert" });

  function remember(): void {
    Object.assign(design, { hints: hints.value, maxRules: limit.value });
    write("sessionStorage", designKey, JSON.stringify(design));
    editOnly.hidden = design.kind !== "edit";
    problem.textContent = "";
  }

  async function share(): Promise<void> {
    try {
      sharePuzzle(...(await make(design, bench.scenario, names)));
    } catch (error) {
      problem.textContent = messageOf(error);
    }
  }

  const kinds = h(
    "fieldset",
    { className: "making-kinds" },
    h("legend", {}, t("make.kind")),
    kind(design, "predict"),
    kind(design, "edit"),
  );
  const body = [kinds, ...titleAndNote(bench), editOnly, labelled("make.hints", hints)];
  const dialog = showForm(t("puzzle.make"), "", body, [problem, button(t("make.link"), share, "button primary")]);
  dialog.addEventListener("input", remember);
  remember();
}

function kind(design: Design, value: PuzzleKind): HTMLElement {
  const oninput = () => Object.assign(design, { kind: value });
  const radio = h("input", { type: "radio", name: "kind", checked: design.kind === value, oninput });
  return h("label", {}, radio, h("b", {}, t(`make.${value}`)), h("small", {}, t(`make.${value}.about`)));
}

function startingFile(design: Design, bench: Workbench, name: string): HTMLElement {
  design.files[name] ??= {
    editable: isScope(name) && name !== "managed",
    start: isScope(name) ? starter : "#!/bin/bash\n",
  };
  const file = design.files[name];
  const path = isScope(name) ? t(`scope.${name}.file`) : keyOf(name);
  const editable = h("input", { type: "checkbox", checked: file.editable });
  const text = h("textarea", { className: "field", spellcheck: false, value: file.start, rows: 7 });
  text.ariaLabel = t("make.start", path);
  const copy = () => {
    text.value = textOf(bench.scenario, name) ?? "";
    text.dispatchEvent(new Event("input", { bubbles: true }));
    text.focus();
  };
  const start = h("div", { hidden: !file.editable }, text, button(t("make.fromSolution"), copy, "chip"));
  const oninput = () => {
    Object.assign(file, { editable: editable.checked, start: text.value });
    start.hidden = !editable.checked;
  };
  return h("div", { className: "making-file", oninput }, h("label", {}, editable, say("make.editable", path)), start);
}

/** Rejects with a sentence for the author, unless the puzzle as it will leave is unsolved and can be solved. */
async function make(design: Design, own: Scenario, names: string[]): Promise<[puzzle: Scenario, solution?: Scenario]> {
  const hints = design.hints.split("\n").filter((hint) => hint.trim());
  const editable = design.kind === "edit" ? names.filter((name) => design.files[name]?.editable) : [];
  const locked = Object.keys({ ...own.settings, ...own.files }).filter((key) => !editable.map(keyOf).includes(key));
  const limits = design.kind === "edit" && { locked, maxRules: Math.floor(Number(design.maxRules)) };
  const puzzle = { ...own, calls: own.calls.filter(isWritten), puzzle: { kind: design.kind, hints, ...limits } };
  if (design.kind === "predict") return [await pose(puzzle)];

  const texts = (chosen: string[]) =>
    Object.fromEntries(chosen.map((name) => [keyOf(name), design.files[name]?.start ?? ""]));
  const posed = await pose(puzzle, {
    calls: [],
    settings: { ...own.settings, ...texts(editable.filter(isScope)) },
    files: { ...own.files, ...texts(editable.filter((name) => !isScope(name))) },
  });
  const solution = { ...posed, settings: own.settings, files: own.files };
  await prepare(posed, { solution });
  return [posed, solution];
}

async function pose(scenario: Scenario, start?: Scenario): Promise<Scenario> {
  return tools.request("makePuzzle", { ...(await judged(scenario)), options: { start } });
}
