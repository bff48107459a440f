import { type Call, pack, textOf, unpack } from "../guest";
import { Interpreter } from "./interpreter";
import { Ended, Process } from "./process";

/** In milliseconds. It is under the worker's deadline, so that an endless loop does not cost the loaded interpreter. */
const maxDuration = 1400;
/** An instance that has grown past this is dropped, since WebAssembly never gives memory back. */
const maxIdleSize = 96 << 20;
/** A script that starts Python needs a second instance, and so on. */
const maxNesting = 4;

/** What Python meets while it starts: no files, and a clock. */
const nowhere: Call = (request) => {
  const replies: Record<string, string[]> = {
    now: ["", "1782907200000"],
    cwd: ["", "/"],
    probe: ["", "absent"],
    print: [""],
    gap: [],
  };
  return pack(replies[textOf(unpack(request)[0])] ?? ["ENOENT"]);
};

/** Runs scripts, each from the same saved memory, so nothing passes from one to the next. */
export class Python {
  readonly #create: () => Interpreter;
  readonly #idle: Interpreter[] = [];
  /** The names that the saved memory has imported if they are standard modules, and those that it has yet to. */
  readonly #tried = new Set<string>();
  #wanted: string[] = [];
  #saved: Uint8Array;
  #nesting = 0;

  constructor(module: WebAssembly.Module, library: Uint8Array) {
    this.#create = () => new Interpreter(module, library);
    const first = this.#create();
    const process = new Process(nowhere, pack([]));
    first.start(process);
    if (!first.run(process, "import _permplay")) throw new Error("Python did not start");
    this.#saved = first.save();
    this.#idle.push(first);
  }

  /** Imports what the job that was last turned away needs. That can take far longer than a run may. */
  prepare(): void {
    const names = this.#wanted.splice(0);
    for (const name of names) this.#tried.add(name);
    this.#preload(names);
  }

  #preload(names: string[]): void {
    try {
      this.#use((python) => {
        if (python.run(new Process(nowhere, pack(names)), "_permplay.preload()")) this.#saved = python.save();
      });
    } catch (error) {
      if (!(error instanceof Ended)) throw error;
      // One of them is a gap, which the script will meet itself if it gets that far.
      if (names.length > 1) for (const name of names) this.#preload([name]);
    }
  }

  /** The runtime. It turns a job away until prepare has seen to its imports. */
  run(job: Uint8Array, call: Call): Uint8Array {
    const { imports }: { imports: string[] } = JSON.parse(textOf(unpack(job)[0]));
    this.#wanted = imports.filter((name) => !this.#tried.has(name));
    if (this.#wanted.length) return pack([]);
    let gap = "gap.recursion";
    try {
      if (this.#nesting < maxNesting) {
        this.#use((python) => python.run(new Process(call, job), "_permplay.run()", maxDuration));
        gap = "gap.runnerCrashed";
      }
    } catch (error) {
      if (error instanceof Ended) return pack(error.status === undefined ? [] : [String(error.status)]);
      if (!(error instanceof RangeError)) gap = "gap.runnerCrashed";
    }
    return call(pack(["gap", gap, ""]));
  }

  #use(work: (python: Interpreter) => void): void {
    const python = this.#idle.pop() ?? this.#create();
    this.#nesting++;
    try {
      python.restore(this.#saved);
      work(python);
    } finally {
      this.#nesting--;
      if (python.size <= maxIdleSize) this.#idle.push(python);
    }
  }
}
