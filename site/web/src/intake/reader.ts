import type { Scenario } from "../bench/types";
import { Engine } from "../engine";
import { decoded, isSpeltBy } from "./bytes";
import { type Entry, type Folder, isFolder } from "./entries";
import type { Operations, Outcome, Place } from "./operations";

const worker = new Engine<Operations>("folder", "folder", "folder.wasm");

/** A larger file, such as a plugin's bundled program, would not fit in a draft. */
const maxBytes = 1 << 20;

/** Reads the files of a folder that wasm/folder asks for, and no others. */
export class FolderReader {
  readonly name: string;
  /** What was asked for and is too large, not text, or closed to the browser. */
  readonly refused: string[] = [];
  readonly #entries: Map<string, Entry>;
  readonly #listings: Record<string, string[]> = {};
  readonly #texts: Record<string, string> = {};

  constructor(folder: Folder) {
    this.name = folder.name;
    this.#entries = new Map([["/", folder]]);
  }

  /** The entry at a path that an outcome names. */
  at(path: string): Entry | undefined {
    return this.#entries.get(path);
  }

  async read(scenario: Scenario, place: Place): Promise<Outcome> {
    const folder = { name: this.name, listings: this.#listings, texts: this.#texts, refused: this.refused };
    for (;;) {
      const outcome = await worker.request("read", { scenario, place, folder });
      if (!outcome.wanted.length) return outcome;
      await Promise.all(outcome.wanted.map((path) => this.#fetch(path).catch(() => this.refused.push(path))));
    }
  }

  async #fetch(path: string): Promise<void> {
    const entry = this.#entries.get(path) as Entry;
    if (isFolder(entry)) {
      const names: string[] = [];
      this.#listings[path] = names;
      for (const inner of await entry.entries()) {
        const name = inner.name + (isFolder(inner) ? "/" : "");
        names.push(name);
        this.#entries.set(path + name, inner);
      }
      return;
    }
    const file = await entry.file();
    if (file.size > maxBytes) throw new RangeError(path);
    const bytes = new Uint8Array(await file.arrayBuffer());
    const text = decoded(bytes);
    if (!/\/settings(\.local)?\.json$/.test(path) && !isSpeltBy(bytes, text)) throw new TypeError(path);
    this.#texts[path] = text;
  }
}
