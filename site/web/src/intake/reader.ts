import type { Scenario } from "../bench/types";
import { Engine } from "../engine";
import { decoded, isSpeltBy } from "./bytes";
import { type Entry, type Folder, isFolder } from "./entries";
import type { Listed, Operations, Outcome, Place, Sighting } from "./operations";

export type Role = NonNullable<Place["role"]>;

const worker = new Engine<Operations>("folder", "folder", "folder.wasm");

/** A larger file, such as a plugin's bundled program, would not fit in a draft. */
const maxBytes = 1 << 20;

/** Reads the files of a folder that wasm/folder asks for, and no others. */
export class FolderReader {
  readonly name: string;
  /** What was asked for and is too large, not text, or closed to the browser. */
  readonly refused: string[] = [];
  readonly #filesOnly: boolean;
  readonly #entries: Map<string, Entry>;
  readonly #listings: Record<string, string[]> = {};
  readonly #texts: Record<string, string> = {};

  constructor(folder: Folder) {
    this.name = folder.name;
    this.#filesOnly = !!folder.filesOnly;
    this.#entries = new Map([["/", folder]]);
  }

  /** The entry at a path that an outcome names. */
  at(path: string): Entry | undefined {
    return this.#entries.get(path);
  }

  read(scenario: Scenario, place: Place): Promise<Outcome> {
    return this.#ask((folder) => worker.request("read", { scenario, place, folder }));
  }

  /** What is at the paths that hooks stopped for. Only with read are files opened. */
  look(scenario: Scenario, role: Role, paths: readonly string[], read: boolean): Promise<Sighting> {
    return this.#ask((folder) => worker.request("look", { scenario, role, paths, read, folder }));
  }

  async #ask<Answer extends Outcome | Sighting>(request: (folder: Listed) => Promise<Answer>): Promise<Answer> {
    const { name, refused } = this;
    const folder = { name, refused, listings: this.#listings, texts: this.#texts, filesOnly: this.#filesOnly };
    for (;;) {
      const answer = await request(folder);
      if (!answer.wanted.length) return answer;
      await Promise.all(answer.wanted.map((path) => this.#fetch(path).catch(() => refused.push(path))));
    }
  }

  async #fetch(path: string): Promise<void> {
    const entry = this.#entries.get(path) as Entry;
    if (isFolder(entry)) {
      const names: string[] = [];
      for (const inner of await entry.entries()) {
        const name = inner.name + (isFolder(inner) ? "/" : "");
        names.push(name);
        this.#entries.set(path + name, inner);
      }
      this.#listings[path] = names;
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
