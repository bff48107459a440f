// Runs CommonJS files, and tells modules.go what an ES module imports.
const { job, lacks, probes, strict, ask, text } = require("./system");
const { resolve, builtin, formatOf } = require("./resolve");
const loop = require("./loop");
const path = require("./path");

/** @typedef {{id: string, filename: string, exports: Given, parent: Module | null, run?: Callback, isESM?: boolean}} Module */

/** By real path, or by "node:NAME". @type {Record<string, Module>} */
const cache = Object.create(null);
/** The text of every file that has been compiled. */
let sources = "";
const mainFile = job.file || path.resolve("[eval]");

/** @type {(file: string, source: string, format: string) => Module} */
function compile(file, source, format) {
  sources += source;
  const code = host.load(file, source, format, job.program);
  if (Array.isArray(code)) {
    const [problem, line] = code;
    throw Object.assign(new SyntaxError(problem), { stack: `SyntaxError: ${problem}\n\tat ${file}:${line}:1\n` });
  }
  const parent = file === mainFile ? null : (cache[mainFile] ?? null);
  return { id: file, filename: file, exports: {}, parent, run: code ?? undefined, isESM: !code };
}

/** Prepares a module, and does not run it yet. @param {string} id */
function prepared(id) {
  /** @type {(exports: unknown) => Module} */
  const done = (exports) => ({ id, filename: id, exports, parent: null });
  if (id.startsWith("node:")) cache[id] ??= done(builtin(id.slice("node:".length)));
  else if (id.endsWith(".json")) cache[id] ??= done(JSON.parse(ask("read", id)[0]));
  else cache[id] ??= compile(id, ask("read", id)[0], formatOf(id));
  return cache[id];
}

/** @param {string} id */
function exportsOf(id) {
  const own = prepared(id);
  if (own.isESM) return host.evaluate(id)[1];
  const { run } = own;
  own.run = undefined;
  try {
    run?.call(own.exports, own.exports, createRequire(id), own, id, path.dirname(id));
  } catch (error) {
    delete cache[id];
    throw error;
  }
  return own.exports;
}

/** @param {Place} from */
function createRequire(from) {
  const parent = String(from).startsWith("file:") ? require("./url").fileURLToPath(from) : String(from);
  /** @param {string} specifier */
  const find = (specifier) => resolve(text(specifier, "id"), parent, false);
  const main = job.file && !cache[mainFile]?.isESM ? cache[mainFile] : undefined;
  /** @param {string} specifier */
  const load = (specifier) => exportsOf(find(specifier));
  return strict("require", Object.assign(load, { resolve: find, cache, main }));
}

function runMain() {
  if (job.print) {
    // biome-ignore lint/security/noGlobalEval: this is the script, in the interpreter
    const value = globalThis.eval(job.source);
    return void ask("print", 1, `${require("./util").format(value)}\n`);
  }
  cache[mainFile] = compile(mainFile, job.source, job.file ? formatOf(mainFile) : (job.format ?? ""));
  if (!cache[mainFile].isESM) return void exportsOf(mainFile);
  loop.state.awaiting = true;
  host.evaluate(mainFile)[0].then(() => Object.assign(loop.state, { awaiting: false }), loop.crash);
}

module.exports = {
  runMain,
  createRequire,
  mainFile,
  /** @type {(specifier: string, parent: string) => string} */
  locate: (specifier, parent) => prepared(resolve(specifier, parent || mainFile, true)).id,
  /** Any word of the script may name a member of a built-in module, whose use must be a gap. @param {string} id */
  exportedNames(id) {
    const words = id.startsWith("node:") ? (sources.match(/\w+/g) ?? []).filter((word) => !probes.has(word)) : [];
    return [...new Set(["default", ...Object.keys(exportsOf(id) ?? {}), ...words])];
  },
  /** @type {(id: string, name: string) => unknown} */
  exported(id, name) {
    const exports = exportsOf(id);
    if (name === "default") return exports;
    return name in Object(exports) ? exports[name] : lacks(`import { ${name} } from "${id}"`);
  },
  /** Fills in import.meta. @type {(meta: object, file: string) => void} */
  describe(meta, file) {
    const dirname = path.dirname(file);
    const url = require("./url").pathToFileURL(file).toString();
    Object.assign(meta, {
      url,
      filename: file,
      dirname,
      main: file === mainFile,
      resolve: () => lacks("import.meta.resolve"),
    });
    if (job.program === "bun")
      Object.assign(meta, { dir: dirname, path: file, file: path.basename(file), env: require("./process").env });
  },
};
