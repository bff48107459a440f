import { type Call, type Field, pack, textOf, unpack } from "../guest";

/** Emscripten's numbers for the errors that can arise here. */
const errorNumbers: Record<string, number> = {
  EBADF: 8,
  EEXIST: 20,
  EINVAL: 28,
  EISDIR: 31,
  ENOENT: 44,
  ENOTDIR: 54,
  ENOTEMPTY: 55,
  ENOTTY: 59,
  ENXIO: 60,
  ERANGE: 68,
  ESPIPE: 70,
};

/** A system call failed. The script sees that. */
export class Failure {
  readonly number: number;

  constructor(name: string) {
    this.number = errorNumbers[name] ?? 0;
  }
}

/** Thrown through the interpreter, which cannot catch it. Without a status, the shell has ended the run. */
export class Ended {
  constructor(readonly status?: number) {}
}

export interface OpenFile {
  /** Empty for a standard stream, which has a number. */
  path: string;
  stream?: number;
  flags: number;
  /** Fetched on first use. */
  data?: Uint8Array;
  position: number;
}

/** All that one run of the interpreter has besides its memory. */
export class Process {
  readonly files = new Map<number, OpenFile>(
    [0, 1, 2].map((fd) => [fd, { path: "", stream: fd, flags: 0, position: 0 }]),
  );
  readonly inodes = new Map<string, number>();
  #seed = 1;

  constructor(
    readonly call: Call,
    /** What the interpreter has yet to read from its channel to the shell. */
    public unread: Uint8Array,
  ) {}

  relay(request: Uint8Array): Uint8Array {
    const reply = this.call(request);
    if (!reply.length) throw new Ended();
    return reply;
  }

  ask(...request: Field[]): Uint8Array[] {
    const [error, ...values] = unpack(this.relay(pack(request)));
    if (error?.length) throw new Failure(textOf(error));
    return values;
  }

  askText(...request: Field[]): string[] {
    return this.ask(...request).map(textOf);
  }

  gap(code: string, subject = ""): never {
    this.ask("gap", code, subject);
    throw new Ended();
  }

  /** Chance is the same in every run. */
  randomize(bytes: Uint8Array): void {
    for (let i = 0; i < bytes.length; i++) {
      this.#seed = (this.#seed * 48271) % 0x7fffffff;
      bytes[i] = this.#seed;
    }
  }

  file(fd: number): OpenFile {
    const file = this.files.get(fd);
    if (!file) throw new Failure("EBADF");
    return file;
  }

  add(file: OpenFile): number {
    let fd = 0;
    while (this.files.has(fd)) fd++;
    this.files.set(fd, file);
    return fd;
  }
}
