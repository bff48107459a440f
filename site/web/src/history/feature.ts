import { checkRelease } from "../chrome/update";
import { all } from "../dom";
import { t } from "../messages";
import type { Playground } from "../play/playground";
import { openHistory } from "./open";

/** The toolbar's way into the history dialog. */
export function historyButton(playground: Playground): void {
  const open = () =>
    openHistory(playground, []).catch(() => {
      checkRelease();
      playground.bench.alert("action", { text: t("history.loadFailed"), grave: true });
    });
  for (const button of all(document, ".open-history")) button.onclick = open;
}
