import type { Workbench } from "../bench/workbench";
import { engine } from "../engine";
import { t } from "../messages";
import { headBytes } from "../play/opening";
import { foldersOf } from "./taking";

/**
 * Looks at a text that is being pasted into the selected call's field. The paste goes ahead, and is then
 * replaced by the calls that it shows, so undo leaves it as it came. Other kinds of text get an offer.
 */
export async function pasteIntoRow(bench: Workbench, field: HTMLTextAreaElement, text: string, open: () => void) {
  const at = bench.options.selected;
  const before = bench.scenario.calls[at];
  const keepsText = field.selectionEnd - field.selectionStart < field.value.trim().length;
  // The row reports a failure of the engine itself.
  const [reading] = await engine.request("recognise", { text: text.slice(0, headBytes) }).catch(() => []);
  const isStill = at === bench.options.selected && field.value.includes(text.replace(/\r\n?/g, "\n"));
  if (!reading || !before || !isStill || ["command", "lines", "script"].includes(reading.kind)) return;
  const kind = t(`paste.kind.${reading.kind}`);
  if (reading.shown.calls.length && text.length <= headBytes) {
    const calls = bench.scenario.calls.toSpliced(at, 1, ...(keepsText ? [before] : []), ...reading.shown.calls);
    const news = [t("paste.inRow", kind), ...reading.doubts.map((key) => t(key))].join(" ");
    bench.undoable(news, () => bench.edit({ ...foldersOf(bench.scenario, reading), calls }));
  } else if (!keepsText) {
    const pasted = bench.scenario.calls;
    const move = () => {
      if (bench.scenario.calls === pasted) bench.edit({ calls: pasted.with(at, before) });
      open();
    };
    bench.alert("undo", { text: t("paste.notCall", kind), actions: { [t("paste.open")]: move } });
  }
}
