// The three forms in which a browser hands over a folder, as one. Nothing is listed or read until it is asked for.

export interface Folder {
  readonly name: string;
  /** True if it is made from the paths of files, and so shows no empty folder. */
  readonly filesOnly?: boolean;
  entries(): Promise<Entry[]>;
}

export type Entry = Folder | { readonly name: string; file(): Promise<File> };

export const isFolder = (entry: Entry): entry is Folder => "entries" in entry;

export const isTranscript = ({ name }: { name: string }): boolean => name.endsWith(".jsonl");

/** What was dropped. */
export function fromDrop(dropped: FileSystemEntry): Entry {
  const { name } = dropped;
  if (dropped.isFile) return { name, file: () => new Promise((dropped as FileSystemFileEntry).file.bind(dropped)) };
  async function entries(): Promise<Entry[]> {
    const [reader, found] = [(dropped as FileSystemDirectoryEntry).createReader(), [] as Entry[]];
    for (;;) {
      const batch = await new Promise<FileSystemEntry[]>(reader.readEntries.bind(reader));
      if (!batch.length) return found;
      found.push(...batch.map(fromDrop));
    }
  }
  return { name, entries };
}

/** What showDirectoryPicker gives. */
export function fromHandle(folder: FileSystemDirectoryHandle): Folder {
  async function entries(): Promise<Entry[]> {
    const found: Entry[] = [];
    for await (const handle of folder.values())
      found.push(handle.kind === "file" ? { name: handle.name, file: () => handle.getFile() } : fromHandle(handle));
    return found;
  }
  return { name: folder.name, entries };
}

/** What an input for folders gives: every file below the folder, by its path. */
export function fromFiles(files: File[], depth = 0): Folder {
  const part = (file: File | undefined, at: number) => file?.webkitRelativePath.split("/")[at] ?? "";
  const entries = async () =>
    [...Map.groupBy(files, (file) => part(file, depth + 1))].map(([name, below]) =>
      part(below[0], depth + 2) ? fromFiles(below, depth + 1) : { name, file: async () => below[0] as File },
    );
  return { name: part(files[0], depth), filesOnly: true, entries };
}

/** Claude Code names a project's folder of transcripts for its path: -Users-ana-app, or C--Users-ana-app. */
const isRecords = (entry: Entry): boolean => isFolder(entry) && /^([A-Za-z]-)?-/.test(entry.name);

/** True for ~/.claude/projects, and for a folder in it. */
export async function holdsRecords(folder: Folder): Promise<boolean> {
  return isRecords(folder) || (folder.name === "projects" && (await folder.entries().catch(() => [])).some(isRecords));
}

/** The transcripts at or below an entry. One that has been removed meanwhile is passed over. */
export async function transcriptsIn(entry: Entry): Promise<File[]> {
  if (isFolder(entry)) return (await Promise.all((await entry.entries().catch(() => [])).map(transcriptsIn))).flat();
  if (!isTranscript(entry)) return [];
  return entry.file().then(
    (file) => [file],
    () => [],
  );
}
