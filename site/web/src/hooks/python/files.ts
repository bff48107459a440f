// The system calls on files, in Emscripten's ABI. Each becomes a request to the hook shell.
import type { Memory } from "./memory";
import { Failure, type OpenFile, type Process } from "./process";

/** What the imports of one instance work on. The process changes with each run. */
export interface Machine {
  memory: Memory;
  process: Process;
  library: Uint8Array;
}

/** The one file that the interpreter has and the shell does not. */
const libraryPath = "/lib/python314.zip";
const randomPath = "/dev/urandom";
/** As in _permplay/shell.py. */
const channel = 1000;

const flag = { create: 64, exclusive: 128, truncate: 512, append: 1024 };
const at = { cwd: -100, noFollow: 256, removeDir: 512 };
const modes: Record<string, number> = {
  file: 0o100755,
  dir: 0o40755,
  link: 0o120777,
  device: 0o20666,
  stream: 0o140777,
};
const entrySize = 280;

export function fileCalls(m: Machine) {
  function pathAt(dir: number, address: number): string {
    const path = m.memory.string(address);
    return dir === at.cwd || path.startsWith("/") ? path : `${m.process.file(dir).path}/${path}`;
  }

  function stat(request: string, path: string): string[] {
    if (path === libraryPath) return ["file", String(m.library.length), path];
    if (path === randomPath) return ["device", "0", path];
    if (path.startsWith(`${libraryPath}/`)) throw new Failure("ENOTDIR");
    return m.process.askText(request, path);
  }

  function writeStat(address: number, [kind = "", size = "0", real = ""]: string[]): void {
    const { inodes } = m.process;
    if (!inodes.has(real)) inodes.set(real, inodes.size + 1);
    const time = [BigInt(m.process.askText("now")[0] ?? 0) / 1000n, 0n];
    const head = [1, modes[kind] ?? 0, 1, 1000, 1000, 0, BigInt(size), 4096, 0];
    m.memory.set(address, ...head, ...time, ...time, ...time, BigInt(inodes.get(real) ?? 0));
  }

  function content(file: OpenFile): Uint8Array {
    file.data ??=
      file.path === libraryPath ? m.library : m.process.ask(...(file.path ? ["read", file.path] : ["input"]))[0];
    return file.data ?? new Uint8Array();
  }

  /** A file that is only appended to need not have been supplied. */
  const sizeOf = (file: OpenFile): number => Number(stat("stat", file.path)[1]);

  function open(name: string, flags: number): number {
    const { process } = m;
    if (name === libraryPath || name === randomPath) return process.add({ path: name, flags: 0, position: 0 });
    const [kind] = process.askText("probe", name);
    if (flags & flag.exclusive && kind !== "absent" && kind !== "unknown") throw new Failure("EEXIST");
    const isStream = name.startsWith("/dev/");
    const file: OpenFile = { path: isStream ? name : (process.askText("realpath", name)[0] ?? ""), flags, position: 0 };
    if (flags & flag.create || flags & flag.truncate) process.ask(flags & flag.truncate ? "write" : "append", name, "");
    else if (kind !== "dir") file.data = process.ask("read", name)[0];
    const standard = ["/dev/stdin", "/dev/stdout", "/dev/stderr"].indexOf(name);
    return process.add(standard < 0 ? file : { ...file, path: "", stream: standard });
  }

  function read(fd: number, into: Uint8Array): number {
    const file = fd === channel ? undefined : m.process.file(fd);
    if (file?.path === randomPath) {
      m.process.randomize(into);
      return into.length;
    }
    const data = (file ? content(file).subarray(file.position) : m.process.unread).subarray(0, into.length);
    into.set(data);
    if (file) file.position += data.length;
    else m.process.unread = m.process.unread.subarray(data.length);
    return data.length;
  }

  function write(fd: number, data: Uint8Array): number {
    const { process } = m;
    if (fd === channel) {
      if (data.length) process.unread = process.relay(data);
      return data.length;
    }
    const file = process.file(fd);
    if (!file.path) process.ask("print", String(file.stream), data);
    else if (file.flags & flag.append || file.position === sizeOf(file)) process.ask("append", file.path, data);
    else replace(file, Math.max(content(file).length, file.position + data.length), data);
    Object.assign(file, { data: undefined, position: file.position + data.length });
    return data.length;
  }

  /** Gives a file a new size, with data at its position. */
  function replace(file: OpenFile, size: number, data?: Uint8Array): void {
    const whole = new Uint8Array(size);
    if (size) whole.set(content(file).subarray(0, size));
    if (data) whole.set(data, file.position);
    m.process.ask("write", file.path, whole);
    file.data = whole;
  }

  const transfer =
    (move: (fd: number, bytes: Uint8Array) => number) => (fd: number, vectors: number, count: number, total: number) =>
      m.memory.set(
        total,
        m.memory.vectors(vectors, count).reduce((sum, bytes) => sum + move(fd, bytes), 0),
      );

  /** Makes a transfer work at an offset, and leave the file's position alone. */
  const positioned =
    (move: ReturnType<typeof transfer>) =>
    (fd: number, vectors: number, count: number, offset: bigint, total: number) => {
      const file = m.process.file(fd);
      const { position } = file;
      file.position = Number(offset);
      move(fd, vectors, count, total);
      file.position = position;
    };

  const exists = (dir: number, path: number): void => void stat("stat", pathAt(dir, path));
  const isOpen = (fd: number): void => void m.process.file(fd);

  return {
    fd_read: transfer(read),
    fd_write: transfer(write),
    fd_pread: positioned(transfer(read)),
    fd_pwrite: positioned(transfer(write)),
    fd_close: (fd: number) => void m.process.files.delete(fd),
    fd_sync: isOpen,
    fd_fdstat_get: (fd: number, address: number) => m.memory.set(address, m.process.file(fd).path ? 4 : 6, 0, 0n, 0n),
    fd_seek(fd: number, offset: bigint, whence: number, address: number) {
      const file = m.process.file(fd);
      if (!file.path) throw new Failure("ESPIPE");
      const position = Number(offset) + (whence === 2 ? sizeOf(file) : whence * file.position);
      if (position < 0) throw new Failure("EINVAL");
      file.position = position;
      m.memory.set(address, BigInt(position));
    },
    __syscall_openat: (dir: number, path: number, flags: number) => open(pathAt(dir, path), flags),
    __syscall_stat64: (path: number, address: number) => writeStat(address, stat("stat", pathAt(at.cwd, path))),
    __syscall_lstat64: (path: number, address: number) => writeStat(address, stat("lstat", pathAt(at.cwd, path))),
    __syscall_newfstatat: (dir: number, path: number, address: number, flags: number) =>
      writeStat(address, stat(flags & at.noFollow ? "lstat" : "stat", pathAt(dir, path))),
    __syscall_fstat64(fd: number, address: number) {
      const { path } = m.process.file(fd);
      writeStat(address, path ? stat("stat", path) : ["stream"]);
    },
    __syscall_faccessat: exists,
    __syscall_chmod: (path: number) => exists(at.cwd, path),
    __syscall_fchmodat2: exists,
    __syscall_utimensat: exists,
    __syscall_fchmod: isOpen,
    __syscall_fchown32: isOpen,
    __syscall_fdatasync: isOpen,
    __syscall_ftruncate64: (fd: number, size: bigint) => replace(m.process.file(fd), Number(size)),
    __syscall_chdir: (path: number) => void m.process.ask("chdir", pathAt(at.cwd, path)),
    __syscall_mkdirat: (dir: number, path: number) => void m.process.ask("mkdir", pathAt(dir, path)),
    __syscall_rmdir: (path: number) => void m.process.ask("rmdir", pathAt(at.cwd, path)),
    __syscall_unlinkat: (dir: number, path: number, flags: number) =>
      void m.process.ask(flags & at.removeDir ? "rmdir" : "unlink", pathAt(dir, path)),
    __syscall_renameat: (fromDir: number, from: number, toDir: number, to: number) =>
      void m.process.ask("rename", pathAt(fromDir, from), pathAt(toDir, to)),
    __syscall_readlinkat: (dir: number, path: number, address: number, room: number) =>
      m.memory.copy(address, m.process.ask("readlink", pathAt(dir, path))[0] ?? "", room),
    __syscall_getcwd(address: number, room: number) {
      const length = m.memory.copy(address, `${m.process.askText("cwd")[0]}\0`, room);
      if (length === room) throw new Failure("ERANGE");
      return length;
    },
    __syscall_getdents64(fd: number, address: number) {
      const file = m.process.file(fd);
      const name = m.process.ask("list", file.path)[file.position++];
      if (!name) return 0;
      m.memory.bytes.fill(0, address, address + entrySize);
      m.memory.set(address, 1n, BigInt(file.position), entrySize);
      m.memory.copy(address + 19, name, 255);
      return entrySize;
    },
    __syscall_dup: (fd: number) => m.process.add(m.process.file(fd)),
    __syscall_dup3(from: number, to: number) {
      m.process.files.set(to, m.process.file(from));
      return to;
    },
    /** Nothing else runs, so a lock is always free. */
    __syscall_fcntl64(fd: number, command: number, rest: number) {
      const [duplicate, getFlags, getLock, duplicateAndClose, unlocked] = [0, 3, 12, 1030, 2];
      const file = m.process.file(fd);
      if (command === getLock) m.memory.set(m.memory.get(rest), unlocked);
      if (command === duplicate || command === duplicateAndClose) return m.process.add(file);
      return command === getFlags ? file.flags : 0;
    },
    __syscall_ioctl() {
      throw new Failure("ENOTTY");
    },
  };
}
