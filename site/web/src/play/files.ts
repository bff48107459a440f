import { isScope, keyOf, textOf } from "../bench/panes";
import { starter } from "../bench/starter";
import { download } from "../dom";
import { t } from "../messages";
import type { Playground } from "./playground";

/** Checks that run before a file's text is copied or saved. One that resolves to false stops it. */
export const exportChecks: ((text: string) => Promise<boolean>)[] = [];

function baseName(name: string): string {
  return (isScope(name) ? t(`scope.${name}.file`) : keyOf(name)).split(/[\\/]/).at(-1) ?? "";
}

/** The buttons that add, copy, save and remove files. */
export function fileButtons({ bench }: Playground): void {
  const nameAt = (button: Element) => button.closest<HTMLElement>(".pane")?.dataset.pane ?? "";

  async function hand(button: Element, give: (text: string, name: string) => unknown): Promise<void> {
    const name = nameAt(button);
    const text = textOf(bench.scenario, name) ?? "";
    for (const check of exportChecks) if (!(await check(text))) return;
    await give(text, baseName(name));
  }

  bench.action("add-file", ({ value }) => {
    bench.setFile(value, starter);
    bench.panes.open(value);
  });
  bench.action("save-file", (button) => hand(button, (text, name) => download(name, text)));
  bench.action("copy-file", (button) =>
    hand(button, async (text, name) => {
      try {
        await navigator.clipboard.writeText(text);
      } catch {
        bench.panes.editor(nameAt(button))?.select();
        throw new Error(t("file.copyRefused"));
      }
      bench.announce(t("file.copied", name));
      button.classList.add("done");
      setTimeout(() => button.classList.remove("done"), 1500);
    }),
  );
  bench.action("remove-file", (button) => {
    const name = nameAt(button);
    bench.undoable(t("file.removed", baseName(name)), () => bench.setFile(name, undefined));
    bench.root.querySelector<HTMLElement>("[data-topic=undo] button")?.focus();
  });
}
