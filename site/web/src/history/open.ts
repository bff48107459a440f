import type { Playground } from "../play/playground";

/** Opens the history dialog and reads the files as transcripts. If it is open already, they join those read before. */
export async function openHistory(playground: Playground, files: File[]): Promise<void> {
  const { historyDialog } = await import("./dialog");
  historyDialog(playground.bench).add(files);
}
