import { editorExtensions } from "../bench/extensions";
import { find } from "../dom";
import { exportChecks } from "../play/files";
import type { Playground } from "../play/playground";
import { showShare } from "./dialog";
import { confirmRealFile, placeholderMarks } from "./placeholders";

/** The playground's Share button, and its warnings about masked values. */
export function sharing({ bench }: Playground): void {
  find(document, ".share-button").onclick = () => showShare(bench.scenario);
  exportChecks.push(confirmRealFile);
  // Masked values arrive in links and files, which get editors of their own.
  editorExtensions.push(placeholderMarks);
}
