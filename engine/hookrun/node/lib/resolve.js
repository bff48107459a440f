// Finds the file that a specifier names. A candidate that was not supplied counts only when no other is there.
const { job, gap, lacks, coded, ask } = require("./system");
const path = require("./path");

const provided = "buffer child_process crypto events fs os path process readline url util".split(" ");

/** The modules that lib/ makes from others. @type {Record<string, () => unknown>} */
const derived = {
  "fs/promises": () => require("./fs").promises,
  "path/posix": () => path,
  "stream/consumers": () => require("./stream").consumers,
  "timers/promises": () => ({ setTimeout: require("./util").promisify(require("./loop").timers.setTimeout) }),
  module: () => ({ createRequire: require("./loader").createRequire }),
  perf_hooks: () => ({ performance: Reflect.get(globalThis, "performance") }),
  timers: () => require("./loop").timers,
  tty: () => ({ isatty: () => false }),
};

/** These can be imported, and any use of them is a gap. */
const absent = (
  "assert assert/strict async_hooks cluster console constants dgram dns http http2 https net " +
  "querystring readline/promises stream stream/promises string_decoder tls v8 vm worker_threads zlib"
).split(" ");

/** @param {string} name */
function builtin(name) {
  if (provided.includes(name) || name === "bun") return require(`./${name}`);
  return require("./system").strict(name, derived[name]?.() ?? (() => lacks(name)));
}

/** @param {string} file */
const probe = (file) => ask("probe", file)[0];

/** @type {(dir: string) => string[]} */
const above = (dir) => (dir === "/" ? [dir] : [dir, ...above(path.dirname(dir))]);

/** @type {(dir: string) => Record<string, Given> | undefined} */
function manifest(dir) {
  const file = path.join(dir, "package.json");
  if (probe(file) !== "file") return undefined;
  try {
    return JSON.parse(ask("read", file)[0]);
  } catch {
    return gap("gap.missingScript", file); // a shared link may hold only a placeholder
  }
}

/** Returns "commonjs" or "module", or "" where the file's syntax decides. @param {string} file */
function formatOf(file) {
  if (job.program !== "node") return "";
  if (/\.m[jt]s$/.test(file)) return "module";
  if (/\.c[jt]s$/.test(file)) return "commonjs";
  return above(path.dirname(file)).map(manifest).find(Boolean)?.type ?? "";
}

/** @type {(base: string, exact: boolean) => string[]} */
function candidates(base, exact) {
  if (exact) return [base];
  const endings = job.program === "node" ? [".js", ".json"] : [".ts", ".js", ".mjs", ".cjs", ".json"];
  const completed = [base, `${base}/index`].flatMap((stem) => endings.map((ending) => stem + ending));
  const typed = job.program === "node" ? [] : [base.replace(/\.([cm]?)js$/, ".$1ts")];
  return /\.([cm]?[jt]s|json)$/.test(base) ? [base, ...typed] : [...completed, base];
}

/**
 * Returns a real path, or "node:NAME".
 * @type {(specifier: string, parent: string, isImport: boolean) => string}
 */
function resolve(specifier, parent, isImport) {
  const name = specifier.replace(/^node:/, "");
  const isBuiltin = provided.includes(name) || Object.hasOwn(derived, name) || absent.includes(name);
  if (isBuiltin || name !== specifier || (name === "bun" && job.program === "bun")) return `node:${name}`;
  const location = specifier.startsWith("file:") ? require("./url").fileURLToPath(specifier) : specifier;
  if (!/^(\.\.?(\/|$)|\/)/.test(location)) gap("gap.package", specifier);
  const base = path.resolve(path.dirname(parent), location);
  const files = candidates(base, isImport && job.program === "node");
  const found = files.find((file) => probe(file) === "file");
  if (found) return ask("realpath", found)[0];
  if (manifest(base)) gap("gap.package", specifier);
  const unknown = files.find((file) => probe(file) === "unknown");
  if (unknown) gap("gap.missingScript", unknown);
  throw coded(isImport ? "ERR_MODULE_NOT_FOUND" : "MODULE_NOT_FOUND", `Cannot find module '${specifier}'`);
}

module.exports = { resolve, builtin, formatOf };
