const { strict, ask, text } = require("./system");

/** @param {string} path */
const isAbsolute = (path) => text(path, "path").startsWith("/");

/** @param {string} path */
function normalize(path) {
  const root = isAbsolute(path) ? "/" : "";
  const parts = [];
  for (const part of path.split("/")) {
    if (part === ".." && parts.length && parts.at(-1) !== "..") parts.pop();
    else if (part === ".." ? !root : part && part !== ".") parts.push(part);
  }
  const clean = root + parts.join("/") || ".";
  return path.endsWith("/") && clean !== "/" ? `${clean}/` : clean;
}

/** @param {string} path */
const trimmed = (path) => (text(path, "path").endsWith("/") ? path.replace(/([^/]|^\/)\/+$/, "$1") : path);

/** @param {string[]} paths */
const join = (...paths) => normalize(paths.filter((path) => text(path, "path")).join("/"));

/** @param {string[]} paths */
function resolve(...paths) {
  const last = paths.findLastIndex(isAbsolute);
  return trimmed(last < 0 ? join(ask("cwd")[0], ...paths) : join(...paths.slice(last)));
}

/** @type {(from: string, to: string) => string} */
function relative(from, to) {
  const [start = [], end = []] = [from, to].map((path) => resolve(path).split("/").filter(Boolean));
  let shared = 0;
  while (shared < start.length && start[shared] === end[shared]) shared++;
  return [...start.slice(shared).fill(".."), ...end.slice(shared)].join("/");
}

/** @param {string} path */
function dirname(path) {
  const slash = trimmed(path).lastIndexOf("/");
  return slash < 0 ? "." : path.slice(0, slash || 1);
}

/** @type {(path: string, suffix?: string) => string} */
function basename(path, suffix) {
  const base = trimmed(path).split("/").at(-1) ?? "";
  return suffix && base.endsWith(suffix) && (base !== suffix || path === suffix) ? base.slice(0, -suffix.length) : base;
}

/** @param {string} path */
function extname(path) {
  const base = basename(path);
  const dot = base.lastIndexOf(".");
  return dot > 0 && base !== ".." ? base.slice(dot) : "";
}

/** @param {string} path */
function parse(path) {
  const [base, ext] = [basename(path), extname(path)];
  const dir = trimmed(path).includes("/") ? dirname(path) : "";
  return { root: isAbsolute(path) ? "/" : "", dir, base, ext, name: base.slice(0, base.length - ext.length) };
}

const members = {
  sep: "/",
  delimiter: ":",
  isAbsolute,
  normalize,
  join,
  resolve,
  relative,
  dirname,
  basename,
  extname,
  parse,
};

module.exports = strict("path", { ...members, posix: strict("path.posix", members) });
