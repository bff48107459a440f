import type { Scenario } from "../bench/types";
import type { Workbench } from "../bench/workbench";
import { find } from "../dom";
import { t } from "../messages";

/** One choice of the menu, as engine.System has it. */
interface System {
  home: string;
  cwd: string;
  shell: string;
}

const isBelow = (folder: string, path: string) => path.startsWith(folder) && /^[/\\]/.test(path.slice(folder.length));

/** A path as it can be written on any system: from the working folder or the home, if it lies in one. */
function portable(path: string, { home, cwd }: System): string {
  const from = (folder: string) => path.slice(folder.length + 1).replaceAll("\\", "/");
  if (isBelow(cwd, path)) return from(cwd);
  return isBelow(home, path) ? `~/${from(home)}` : path;
}

function moved(scenario: Scenario, from: System, to: System): Partial<Scenario> {
  const rekeyed = (paths: Scenario["files"]) =>
    paths && Object.fromEntries(Object.entries(paths).map(([path, text]) => [portable(path, from), text]));
  // Calls in both shells were chosen on purpose.
  const usesBoth = scenario.calls.some((call) => call.tool === to.shell);
  return {
    home: to.home,
    cwd: to.cwd,
    gitRoot: scenario.gitRoot === "" ? "" : undefined,
    files: rekeyed(scenario.files),
    symlinks: rekeyed(scenario.symlinks),
    calls: scenario.calls.map((call) =>
      call.tool === from.shell && !usesBoth ? { ...call, tool: to.shell, expect: undefined } : call,
    ),
  };
}

/** The menu of operating systems, which sets the folders and the shell. */
export function system(bench: Workbench): void {
  const menu = find<HTMLSelectElement>(bench.root, ".system select");
  const systemOf = (option?: HTMLOptionElement) => ({ home: "", cwd: "", shell: "", ...option?.dataset });
  const usual = systemOf(menu.options[0]);
  const folders = () => ({
    home: String(bench.scenario.home ?? usual.home),
    cwd: String(bench.scenario.cwd ?? usual.cwd),
  });
  let shown = usual;

  function show(): void {
    const { home, cwd } = folders();
    const hasDrive = [home, cwd].some((folder) => /^[a-z]:[/\\]/i.test(folder));
    const name = hasDrive ? "Windows" : home.startsWith("/Users/") ? "macOS" : "Linux";
    // Setting a menu, even to what it shows, has the browser's autofill read every field of the page.
    if (menu.value !== name) menu.value = name;
    shown = systemOf(menu.selectedOptions[0]);
  }

  menu.addEventListener("change", () => {
    const change = moved(bench.scenario, { ...shown, ...folders() }, systemOf(menu.selectedOptions[0]));
    bench.undoable(t("system.changed", menu.value), () => bench.edit(change));
  });
  bench.on("change", show);
  show();
}
