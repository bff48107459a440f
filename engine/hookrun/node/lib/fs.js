const { strict, lacks, options, coded, text, ask, askBytes } = require("./system");
const { decoded } = require("./encoding");
const { soon } = require("./loop");

/** @param {Place} place */
const named = (place) =>
  typeof place === "object" && place?.href ? require("./url").fileURLToPath(place) : text(place, "path");

/** The open files by descriptor. Each is either read or appended to. @type {Map<number, {path?: string, unread?: Uint8Array}>} */
const open = new Map([0, 1, 2].map((fd) => [fd, {}]));

/** @param {number} fd */
function opened(fd) {
  const file = open.get(fd);
  if (!file) throw coded("EBADF", "EBADF: bad file descriptor");
  return file;
}

/** @type {(fd: number, most: number) => Uint8Array<ArrayBuffer>} */
function take(fd, most) {
  const file = opened(fd);
  file.unread ??= new Uint8Array((file.path ? askBytes("read", file.path) : askBytes("input"))[0]);
  const taken = file.unread.slice(0, most);
  file.unread = file.unread.subarray(taken.length);
  if (!taken.length && fd === 0 && most === Infinity) ask("input"); // for the shell to see that it is read twice
  return taken;
}

/** @type {(fd: number, data: Data) => number} */
function writeSync(fd, data) {
  const { path } = opened(fd);
  ask(path ? "append" : "print", path ?? fd, data);
  return typeof data === "string" ? host.encode(data, "utf8").byteLength : data.length;
}

/** @type {(place: Place, flag?: string) => number} */
function openSync(place, flag = "r") {
  const path = named(place);
  if (!/^(r|[wa]x?)$/.test(flag)) lacks(`fs.open(${flag})`);
  if (flag.endsWith("x") && existsSync(path)) throw coded("EEXIST", `EEXIST: file already exists, open '${path}'`);
  if (flag !== "r") ask(flag[0] === "w" ? "write" : "append", path, "");
  const fd = Math.max(2, ...open.keys()) + 1;
  open.set(fd, { path, unread: flag === "r" ? new Uint8Array(askBytes("read", path)[0]) : undefined });
  return fd;
}

/** @type {(flag: string) => (place: Place | number, data: Data, given?: unknown) => void} */
const writer = (flag) => (place, data, given) => {
  const own = options("fs.writeFile", given, "encoding flag mode flush");
  if (!(data instanceof Uint8Array)) text(data, "data");
  const fd = typeof place === "number" ? place : openSync(place, own.flag ?? flag);
  writeSync(fd, data);
  if (fd !== place) open.delete(fd);
};

/** @param {Place} place */
function existsSync(place) {
  return (typeof place === "string" || Boolean(place?.href)) && !host.request("stat", named(place))[0];
}

/** @param {string} kind */
const kindTests = (kind) => ({
  isFile: () => kind === "file",
  isDirectory: () => kind === "dir",
  isSymbolicLink: () => kind === "link",
});

/** A scenario gives no times, so a script that asks for one meets a gap. @type {(request: string) => (place: Place, given?: Given) => Given} */
const statter = (request) => (place, given) => {
  if (given?.throwIfNoEntry === false && !existsSync(place)) return undefined;
  const [kind, size] = ask(request, named(place));
  return strict("fs.Stats", { ...kindTests(kind), size: Number(size), mode: kind === "dir" ? 0o40755 : 0o100755 });
};

/** @type {(place: Place, given?: unknown) => void} */
function rmSync(place, given) {
  const { force, recursive } = options("fs.rm", given, "force recursive");
  const path = named(place);
  if (force && !existsSync(path)) return;
  if (!recursive || ask("lstat", path)[0] !== "dir") return void ask("unlink", path);
  for (const name of ask("list", path)) rmSync(`${path}/${name}`, given);
  ask("rmdir", path);
}

/** @param {Place} place */
function realpathSync(place) {
  ask("stat", named(place));
  return ask("realpath", named(place))[0];
}

/** Each has a form with a promise and one with a callback too. @type {Record<string, Callback>} */
const operations = {
  /** @type {(place: Place | number, given?: unknown) => Data} */
  readFile: (place, given) =>
    decoded(
      typeof place === "number" ? take(place, Infinity).buffer : askBytes("read", named(place))[0],
      options("fs.readFile", given, "encoding flag").encoding,
    ),
  writeFile: writer("w"),
  appendFile: writer("a"),
  stat: statter("stat"),
  lstat: statter("lstat"),
  rm: rmSync,
  realpath: Object.assign(realpathSync, { native: realpathSync }),
  access: (place) => void ask("stat", named(place)),
  chmod: (place) => void ask("stat", named(place)),
  readlink: (place) => ask("readlink", named(place))[0],
  unlink: (place) => void ask("unlink", named(place)),
  rmdir: (place) => void ask("rmdir", named(place)),
  rename: (from, to) => void ask("rename", named(from), named(to)),
  copyFile: (from, to) => void ask("write", named(to), new Uint8Array(askBytes("read", named(from))[0])),
  mkdir: (place, given) => void ask(given?.recursive ? "makedirs" : "mkdir", named(place)),
  readdir(place, given) {
    const [dir, { withFileTypes }] = [named(place), options("fs.readdir", given, "encoding withFileTypes")];
    /** @param {string} name */
    const entry = (name) =>
      strict("fs.Dirent", { name, parentPath: dir, ...kindTests(ask("lstat", `${dir}/${name}`)[0]) });
    return withFileTypes ? ask("list", dir).map(entry) : ask("list", dir);
  },
};

const constants = strict("fs.constants", { F_OK: 0, X_OK: 1, W_OK: 2, R_OK: 4 });

/** @type {Record<string, Given>} */
const promises = { constants };

/** @type {Record<string, Given>} */
const fs = {
  constants,
  promises: strict("fs.promises", promises),
  existsSync,
  openSync,
  writeSync,
  /** @param {number} fd */
  closeSync: (fd) => void open.delete(fd),
  /** @param {number} fd */
  fsyncSync: (fd) => void opened(fd),
  /** @type {(fd: number, into: Uint8Array, offset?: number, length?: number, position?: number | null) => number} */
  readSync(fd, into, offset = 0, length = into.length - offset, position = null) {
    if (typeof offset !== "number" || position) lacks("fs.readSync(position)");
    const taken = take(fd, length);
    into.set(taken, offset);
    return taken.length;
  },
};

for (const [name, operation] of Object.entries(operations)) {
  fs[`${name}Sync`] = operation;
  /** @param {unknown[]} args */
  promises[name] = (...args) => new Promise(soon).then(() => operation(...args));
  /** @param {Given[]} args */
  fs[name] = (...args) => {
    const done = args.pop();
    promises[name](...args).then((/** @type {unknown} */ value) => done(null, value), done);
  };
}

module.exports = strict("fs", fs);
