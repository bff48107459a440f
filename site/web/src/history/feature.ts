import { checkRelease } from "../chrome/update";
import { find } from "../dom";
import { t } from "../messages";
import type { Playground } from "../play/playground";
import { openHistory } from "./open";

/** The toolbar's way into the history dialog. */
export function historyButton(playground: Playground): void {
  find(document, ".open-history").onclick = () =>
    openHistory(playground, []).catch(() => {
      checkRelease();
      playground.bench.alert("action", { text: t("history.loadFailed"), grave: true });
    });
}
