const { job, strict, ask, coded } = require("./system");
const EventEmitter = require("./events");
const loop = require("./loop");

const env = new Proxy(job.env, {
  has: (variables, name) => !unset(variables, name),
  get: (variables, name) => (unset(variables, name) ? undefined : Reflect.get(variables, name)),
  set: (variables, name, value) => Reflect.set(variables, name, String(value)),
});

/** The shell decides whether a variable may be taken to be unset. @type {(variables: object, name: string | symbol) => boolean} */
function unset(variables, name) {
  if (name in variables) return false;
  if (typeof name === "string") ask("unset", name, "optional");
  return true;
}

const start = Date.now();
const execPath = job.program === "bun" ? "/usr/bin/bun" : "/usr/bin/node";
const nodeVersion = "24.3.0";
const nanoseconds = () => BigInt(Date.now() - start) * 1_000_000n;

/** @type {Record<number, unknown>} */
const streams = {};
/** @type {unknown} */
let exitCode;

const members = {
  env,
  argv: [execPath, ...job.argv],
  argv0: job.program,
  execArgv: [],
  execPath,
  platform: "linux",
  arch: "x64",
  pid: 4242,
  ppid: 4241,
  version: `v${nodeVersion}`,
  versions: { node: nodeVersion, bun: job.program === "bun" ? "1.3.11" : undefined },
  cwd: () => ask("cwd")[0],
  /** @param {string} dir */
  chdir: (dir) => void ask("chdir", dir),
  exit: loop.exit,
  nextTick: loop.nextTick,
  getuid: () => 1000,
  uptime: () => (Date.now() - start) / 1000,
  hrtime: Object.assign(() => [0, 0], { bigint: nanoseconds }),
  get exitCode() {
    return exitCode;
  },
  set exitCode(status) {
    if (!Number.isInteger(Number(status ?? 0)) || (typeof status === "boolean" && job.program !== "bun"))
      throw coded("ERR_INVALID_ARG_TYPE", 'The "code" argument must be of type number', TypeError);
    exitCode = status;
  },
  get stdin() {
    streams[0] ??= require("./stream").standardInput();
    return streams[0];
  },
  get stdout() {
    streams[1] ??= require("./stream").standardOutput(1);
    return streams[1];
  },
  get stderr() {
    streams[2] ??= require("./stream").standardOutput(2);
    return streams[2];
  },
};

module.exports = /** @type {InstanceType<typeof EventEmitter> & typeof members} */ (
  strict("process", Object.defineProperties(new EventEmitter(), Object.getOwnPropertyDescriptors(members)))
);
