// Programs run in the shell, one at a time and to their end.
const { strict, options, coded, ask, text } = require("./system");
const { decoded } = require("./encoding");
const { soon } = require("./loop");
const EventEmitter = require("./events");
const process = require("./process");

/** @typedef {Record<string, Given>} Options */
/** @typedef {{status: number | null, signal: string | null, error?: Error, outputs: ArrayBuffer[], modes: string[]}} Ran */

const known = "cwd env input stdio encoding timeout shell maxBuffer windowsHide killSignal detached";

/** Sorts out the arguments that may be left out. @type {(file: string, rest: Given[], shell: boolean) => [string[], Options]} */
function command(file, rest, shell) {
  const given = options(
    "child_process",
    rest.find((arg) => arg?.constructor === Object),
    known,
  );
  const words = [text(file, "file"), ...(rest.find(Array.isArray) ?? []).map(String)];
  if (!shell && !given.shell) return [words, given];
  return [[typeof given.shell === "string" ? given.shell : "/bin/sh", "-c", words.join(" ")], given];
}

/** @type {(given: Options) => string[]} */
const modesOf = ({ stdio }) =>
  [0, 1, 2].map((fd) => {
    const mode = (Array.isArray(stdio) ? stdio[fd] : stdio) ?? "pipe";
    if (typeof mode === "string") return mode;
    return (mode.fd ?? mode) === fd ? "inherit" : require("./system").lacks("child_process {stdio}");
  });

/** @type {(args: string[], given: Options) => Ran} */
function run(args, given) {
  const modes = modesOf(given);
  const spec = {
    args,
    cwd: given.cwd,
    env: { ...(given.env ?? process.env) },
    timeout: given.timeout / 1000,
    stdio: modes,
  };
  const [code, status, ...outputs] = host.requestBytes("exec", JSON.stringify(spec), given.input ?? "");
  if (status) return { status: Number(decoded(status, "utf8")), signal: null, outputs, modes };
  const error = coded(code, `spawn ${args[0]} ${code}`);
  return { status: null, signal: code === "ETIMEDOUT" ? "SIGTERM" : null, error, outputs, modes };
}

/** @type {(args: string[], given: Options) => Options} */
function result(args, given) {
  const { status, signal, error, outputs, modes } = run(args, given);
  const [stdout = null, stderr = null] = outputs.map((data, i) =>
    modes[i + 1] === "pipe" ? decoded(data, given.encoding) : null,
  );
  return { pid: 4243, status, signal, error, stdout, stderr, output: [null, stdout, stderr] };
}

/** @type {(args: string[], ended: Options) => Error | null} */
function failure(args, ended) {
  if (ended.status === 0) return null;
  return Object.assign(ended.error ?? new Error(`Command failed: ${args.at(-1)}\n${ended.stderr ?? ""}`), ended);
}

/** @type {(shell: boolean) => (file: string, ...rest: Given[]) => Data} */
const waiting =
  (shell) =>
  (file, ...rest) => {
    const [args, given] = command(file, rest, shell);
    const ended = result(args, given);
    if (!given.stdio && ended.stderr) ask("print", 2, ended.stderr);
    const error = failure(args, ended);
    if (error) throw error;
    return ended.stdout;
  };

/** The child starts once the script has had its turn to write to it. @type {(args: string[], given: Options) => Options} */
function start(args, given) {
  const { Readable, Writable } = require("./stream");
  const { Buffer } = require("./buffer");
  /** @type {Uint8Array[]} */
  const input = [];
  /** @type {Ran | undefined} */
  let ran;
  const late = () => require("./system").lacks("child.stdin.write");
  const [stdin, stdout, stderr] = modesOf(given).map((mode, fd) => {
    if (mode !== "pipe") return null;
    if (fd) return strict("child.stdout", new Readable(() => ran?.outputs[fd - 1] ?? new ArrayBuffer(0)));
    return strict("child.stdin", new Writable((data) => (ran ? late() : input.push(Buffer.from(data)))));
  });
  const child = Object.assign(new EventEmitter(), { pid: 4243, stdin, stdout, stderr, unref() {}, kill: () => false });
  soon(() => {
    ran = run(args, { ...given, input: Buffer.concat(input) });
    const { error, status, signal } = ran;
    if (error && !signal) child.emit("error", error);
    // Two turns later, the outputs have been read and have ended.
    else soon(() => soon(() => ["exit", "close"].map((event) => child.emit(event, status, signal))));
  });
  return strict("ChildProcess", child);
}

/** @param {boolean} shell */
function calling(shell) {
  /** @type {(file: string, ...rest: Given[]) => Options} */
  function exec(file, ...rest) {
    const [args, given] = command(file, rest, shell);
    const done = rest.find((arg) => typeof arg === "function") ?? (() => {});
    const child = start(args, { ...given, stdio: "pipe" });
    const ended = { stdout: "", stderr: "" };
    for (const name of /** @type {const} */ (["stdout", "stderr"]))
      child[name].setEncoding().on("data", (/** @type {string} */ chunk) => Object.assign(ended, { [name]: chunk }));
    child.on("error", (/** @type {Error} */ error) => done(error, "", ""));
    return child.on("close", (/** @type {number} */ status) =>
      done(failure(args, { ...ended, status, code: status, killed: status === null }), ended.stdout, ended.stderr),
    );
  }
  /** @type {(file: string, ...rest: Given[]) => Promise<unknown>} */
  const promised = (file, ...rest) =>
    new Promise((resolve, reject) => {
      /** @type {(error: unknown, stdout: string, stderr: string) => void} */
      const done = (error, stdout, stderr) => (error ? reject(error) : resolve({ stdout, stderr }));
      exec(file, ...rest, done);
    });
  return Object.assign(exec, { [Symbol.for("nodejs.util.promisify.custom")]: promised });
}

module.exports = strict("child_process", {
  execSync: waiting(true),
  execFileSync: waiting(false),
  exec: calling(true),
  execFile: calling(false),
  /** @type {(file: string, ...rest: Given[]) => Options} */
  spawnSync: (file, ...rest) => result(...command(file, rest, false)),
  /** @type {(file: string, ...rest: Given[]) => Options} */
  spawn: (file, ...rest) => start(...command(file, rest, false)),
});
