// The globals, each made on first use, and gaps for what Node.js has and the interpreter lacks.
const { job, gap, lacks, member, strict, ask } = require("./system");
const loop = require("./loop");

/** @type {(object: object, name: string, make: () => unknown) => void} */
function computed(object, name, make) {
  /** @param {unknown} value */
  const set = (value) => Object.defineProperty(object, name, { value, writable: true, configurable: true });
  Object.defineProperty(object, name, { get: make, set, configurable: true });
}

/** @type {(object: object, name: string, make: () => unknown) => void} */
function lazy(object, name, make) {
  computed(object, name, () => {
    Reflect.set(object, name, make());
    return Reflect.get(object, name);
  });
}

/** @type {(fd: number) => (...values: unknown[]) => void} */
const printer =
  (fd) =>
  (...values) => {
    const plain = values.length === 1 && typeof values[0] === "string";
    ask("print", fd, `${plain ? values[0] : require("./util").format(...values)}\n`);
  };

const start = Date.now();
const [log, error] = [printer(1), printer(2)];

/** @type {Record<string, () => unknown>} */
const globals = {
  global: () => globalThis,
  process: () => require("./process"),
  console: () => {
    const lines = () => require("./readline").createInterface(require("./process").stdin)[Symbol.asyncIterator]();
    const own = job.program === "bun" ? { [Symbol.asyncIterator]: lines } : {};
    return strict("console", { log, info: log, debug: log, error, warn: error, ...own });
  },
  Buffer: () => require("./buffer").Buffer,
  TextDecoder: () => require("./buffer").TextDecoder,
  TextEncoder: () => require("./buffer").TextEncoder,
  URL: () => require("./url").URL,
  crypto: () => strict("crypto", { randomUUID: require("./crypto").randomUUID }),
  performance: () => strict("performance", { now: () => Date.now() - start }),
  fetch: () => () => gap("gap.network", "fetch"),
  /** @returns {(task: () => void) => void} */
  queueMicrotask: () => (task) => void Promise.resolve().then(task),
  /** @returns {(data: string) => string} */
  atob: () => (data) => host.decode(new Uint8Array(host.encode(data, "base64")), "latin1"),
  /** @returns {(data: string) => string} */
  btoa: () => (data) => host.decode(new Uint8Array(host.encode(data, "latin1")), "base64"),
  Response: () => require("./stream").Response,
  ...(job.program === "bun" && { Bun: () => require("./bun") }),
};
Object.assign(globalThis, loop.timers);
for (const [name, make] of Object.entries(globals)) lazy(globalThis, name, make);

// Bun and tsx let an ES module use the names of CommonJS, and so does code on the command line.
if (job.program !== "node" || (!job.file && job.format !== "module")) {
  const file = () => host.caller() || require("./loader").mainFile;
  computed(globalThis, "require", () => require("./loader").createRequire(file()));
  computed(globalThis, "__filename", file);
  computed(globalThis, "__dirname", () => require("./path").dirname(file()));
}
if (!job.file) {
  for (const name of ["child_process", "fs", "os", "path", "readline", "url", "util"])
    lazy(globalThis, name, () => require(`./${name}`));
}

/** @type {[object, string][]} */
const lacking = [
  [
    globalThis,
    "AbortController AbortSignal Atomics Blob BroadcastChannel DecompressionStream DisposableStack DOMException Event " +
      "EventTarget File FinalizationRegistry FormData Headers Intl MessageChannel navigator TextDecoderStream " +
      "TransformStream URLPattern WritableStream " +
      "ReadableStream Request SharedArrayBuffer structuredClone URLSearchParams WeakRef WebAssembly WebSocket",
  ],
  [Array, "fromAsync"],
  [RegExp, "$1 $2 $3 $4 $5 $6 $7 $8 $9 $& input lastMatch lastParen leftContext rightContext"],
];
for (const [object, names] of lacking) for (const name of names.split(" ")) computed(object, name, () => lacks(name));

// Dates have one format, which will do for a log, and not for a script that picks a part out.
for (const name of /** @type {const} */ (["toLocaleString", "toLocaleDateString", "toLocaleTimeString"])) {
  const plain = Date.prototype[name];
  /** @type {(this: Date, locale?: unknown, parts?: Given) => string} */
  const checked = function (_, parts) {
    return parts?.weekday || parts?.hour ? lacks(name) : plain.call(this);
  };
  Reflect.set(Date.prototype, name, checked);
}

Object.assign(Error, { captureStackTrace() {} });

// The interpreter rejects some patterns that Node.js takes, and a script may well catch that.
const Pattern = RegExp;
/** @type {(source: string, flags?: string) => RegExp} */
function checkedPattern(source, flags) {
  try {
    return new Pattern(source, flags);
  } catch {
    return gap("gap.scriptPattern", String(source));
  }
}
Reflect.set(
  globalThis,
  "RegExp",
  new Proxy(Pattern, {
    get: member,
    construct: (_, [source, flags]) => checkedPattern(source, flags),
    apply: (_, __, [source, flags]) => checkedPattern(source, flags),
  }),
);
