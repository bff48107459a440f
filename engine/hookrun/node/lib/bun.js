const { job, strict, options, ask } = require("./system");
const { iterate } = require("./stream");
const fs = require("./fs");
const process = require("./process");

/** @param {Place | number} place */
function file(place) {
  const bytes = async () => new Uint8Array(await fs.promises.readFile(place));
  const text = () => fs.promises.readFile(place, "utf8");
  const stream = () => {
    const chunks = iterate(bytes().then((data) => (data.length ? [data] : [])));
    const reader = strict("ReadableStreamDefaultReader", { read: chunks.next, releaseLock() {} });
    return strict("ReadableStream", { [Symbol.asyncIterator]: () => chunks, getReader: () => reader });
  };
  const isFile = () => fs.existsSync(place) && fs.statSync(place).isFile();
  return strict("BunFile", {
    name: place,
    text,
    bytes,
    stream,
    json: async () => JSON.parse(await text()),
    arrayBuffer: async () => (await bytes()).buffer,
    exists: async () => isFile(),
    /** @param {Data} data */
    write: (data) => write(place, data),
    get size() {
      return isFile() ? fs.statSync(place).size : 0;
    },
  });
}

/** @type {(target: Given, data: Data) => Promise<number>} */
async function write(target, data) {
  const place = typeof target === "object" && "name" in target ? target.name : target;
  if (typeof place === "string") ask("makedirs", require("./path").dirname(place));
  fs.writeFileSync(place, data);
  return data.length;
}

/** @type {(first: Given, second?: Given) => object} */
function spawnSync(first, second) {
  const given = options(
    "Bun.spawnSync",
    Array.isArray(first) ? { ...second, cmd: first } : first,
    "cmd cwd env timeout stdout stderr",
  );
  const [program, ...args] = given.cmd;
  const { cwd, env, timeout } = given;
  const stdio = ["ignore", given.stdout, given.stderr];
  const { error, status, stdout, stderr } = require("./child_process").spawnSync(program, args, {
    cwd,
    env,
    timeout,
    stdio,
  });
  if (error?.code === "ENOENT") throw error;
  return strict("SyncSubprocess", { exitCode: status, success: status === 0, stdout, stderr });
}

module.exports = strict("Bun", {
  get stdin() {
    return file(0);
  },
  get stdout() {
    return file(1);
  },
  get stderr() {
    return file(2);
  },
  env: process.env,
  argv: process.argv,
  main: job.file,
  version: process.versions.bun,
  file,
  write,
  spawnSync,
  readableStreamToText: require("./stream").consumers.text,
  /** @param {number} delay */
  sleep: (delay) => new Promise((resolve) => require("./loop").timers.setTimeout(resolve, delay)),
});
