import { closest, find, messageOf } from "../dom";
import { openFiles } from "../play/opening";
import type { Playground } from "../play/playground";
import { type Folder, fromDrop, fromFiles, fromHandle, holdsRecords, transcriptsIn } from "./entries";
import { openFolder } from "./folder";
import { closeIntake } from "./frame";
import { takeOver } from "./handover";
import { Lookout } from "./lookout";
import { openPaste, type Pickers } from "./paste";
import { pasteIntoRow } from "./row-paste";

declare global {
  var showDirectoryPicker: (() => Promise<FileSystemDirectoryHandle>) | undefined;
}

/** Takes what is pasted, picked or dropped: text of any kind, files and folders. */
export function intake(playground: Playground): void {
  const { bench } = playground;
  const lookout = new Lookout(bench);
  const filePicker = find<HTMLInputElement>(document, ".file-picker");
  const folderPicker = find<HTMLInputElement>(document, ".folder-picker");
  const pickers: Pickers = { files: () => filePicker.click(), folder: pickFolder, long: (file) => bring([file]) };
  const paste = (text?: string) => openPaste(playground, pickers, text);

  async function bring(files: File[], folders: Folder[] = []): Promise<void> {
    closeIntake();
    try {
      await playground.opened();
    } catch {
      return; // the playground says why
    }
    let all = files;
    for (const folder of folders) {
      const transcripts = (await holdsRecords(folder)) ? await transcriptsIn(folder) : [];
      if (!transcripts.length) await openFolder(playground, folder, lookout);
      all = all.concat(transcripts);
    }
    await openFiles(playground, all, paste);
  }

  /** An input makes the browser itself list the whole folder, so it is for browsers that have no other way. */
  async function pickFolder(): Promise<void> {
    if (!globalThis.showDirectoryPicker) return folderPicker.click();
    try {
      await bring([], [fromHandle(await globalThis.showDirectoryPicker())]);
    } catch (error) {
      if ((error as Error).name === "AbortError") return;
      closeIntake();
      bench.alert("open", { text: messageOf(error), grave: true });
    }
  }

  function drop({ items }: DataTransfer): void {
    const files: File[] = [];
    const folders: Folder[] = [];
    for (const item of items) {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      if (entry?.isDirectory) folders.push(fromDrop(entry) as Folder);
      else if (file) files.push(file);
    }
    bring(files, folders);
  }

  find(document, ".open-paste").onclick = () => paste();
  for (const picker of [filePicker, folderPicker]) {
    picker.onchange = () => {
      const files = [...(picker.files ?? [])];
      picker.value = "";
      if (picker === filePicker) bring(files);
      else if (files.length) bring([], [fromFiles(files)]);
    };
  }
  // In the capture phase, ahead of the editors, which would paste the file in.
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    const handle = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      bench.root.classList.toggle("dropping", type === "dragover");
      if (type === "drop") drop(event.dataTransfer);
    };
    document.addEventListener(type, handle, { capture: true });
  }
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const field = closest<HTMLTextAreaElement>(event, ".subject textarea");
    if (event.defaultPrevented || !text.trim() || document.querySelector("dialog[open]")) return;
    if (field) pasteIntoRow(bench, field, text, () => paste(text));
    else if (!closest(event, "input, textarea, .cm-editor")) {
      event.preventDefault();
      paste(text);
    }
  });
  const handed = takeOver();
  if (handed !== undefined) paste(handed);
}
