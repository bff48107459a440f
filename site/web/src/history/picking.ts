import { button, h } from "../dom";
import { fromDrop, isTranscript, transcriptsIn } from "../intake/entries";
import { t } from "../messages";

/** The buttons that choose files or a folder. Of a folder, only the transcripts are handed on. */
export function pickers(take: (files: File[]) => void): HTMLElement[] {
  return [false, true].flatMap((webkitdirectory) => {
    const input = h("input", { type: "file", multiple: true, hidden: true, webkitdirectory });
    input.onchange = () => {
      take([...(input.files ?? [])].filter((file) => !webkitdirectory || isTranscript(file)));
      input.value = "";
    };
    return [button(t(webkitdirectory ? "history.pickFolder" : "history.pickFiles"), () => input.click()), input];
  });
}

/** Takes what is dropped anywhere, ahead of the playground, until the signal ends that. */
export function takeDrops(target: HTMLElement, take: (files: File[]) => void, signal: AbortSignal): void {
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    const handle = async (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      target.classList.toggle("dropping", type === "dragover");
      if (type === "drop") take((await Promise.all([...event.dataTransfer.items].map(filesOf))).flat());
    };
    addEventListener(type, handle, { capture: true, signal });
  }
}

async function filesOf(item: DataTransferItem): Promise<File[]> {
  const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
  if (entry?.isDirectory) return transcriptsIn(fromDrop(entry));
  return file ? [file] : [];
}
