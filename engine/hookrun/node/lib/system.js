// Requests to the shell, and the gaps for all that is not provided.

/** @type {Job} */
const job = JSON.parse(host.job);

/** @type {(code: string, subject: string) => never} */
const gap = (code, subject) => /** @type {never} */ (host.request("gap", code, subject));

/** @type {(what: string) => never} */
const lacks = (what) => gap("gap.runtimeFeature", what);

/**
 * Reads a member for a proxy. The interpreter's own instanceof does not see through one.
 * @type {(target: Given, key: string | symbol, receiver: unknown) => unknown}
 */
const member = (target, key, receiver) =>
  key === Symbol.hasInstance
    ? (/** @type {unknown} */ value) => value instanceof target
    : Reflect.get(target, key, receiver);

/** Names that code looks for on any object. */
const probes = new Set(["then", "toJSON", "__esModule", "default", "inspect"]);

/**
 * Makes a member that the object lacks a gap. Otherwise it would be a TypeError, which a script can catch.
 * @type {<T extends object>(name: string, members: T) => T}
 */
const strict = (name, members) =>
  new Proxy(members, {
    get: (target, key, receiver) =>
      key in target || typeof key === "symbol" || probes.has(key)
        ? member(target, key, receiver)
        : lacks(`${name}.${key}`),
  });

/**
 * Does the same for the instances of a class.
 * @type {(name: string, type: {prototype: object}) => void}
 */
const strictClass = (name, { prototype }) =>
  Object.setPrototypeOf(prototype, strict(name, Object.create(Object.getPrototypeOf(prototype))));

/**
 * Returns options as an object, and makes one that is set but not listed a gap.
 * @type {(name: string, given: Given, known: string) => Record<string, Given>}
 */
function options(name, given, known) {
  const all = typeof given === "string" ? { encoding: given } : (given ?? {});
  for (const key of Object.keys(all)) if (all[key] && !known.split(" ").includes(key)) lacks(`${name} {${key}}`);
  return all;
}

/** @type {(code: string, message: string, type?: ErrorConstructor) => Error & Record<string, Given>} */
const coded = (code, message, type = Error) => Object.assign(new type(message), { code });

/** @type {(value: unknown, name: string) => string} */
function text(value, name) {
  if (typeof value === "string") return value;
  throw coded("ERR_INVALID_ARG_TYPE", `The "${name}" argument must be of type string. Received ${value}`, TypeError);
}

/** @type {Record<string, string>} */
const meanings = {
  EEXIST: "file already exists",
  EINVAL: "invalid argument",
  EISDIR: "illegal operation on a directory",
  ENOENT: "no such file or directory",
  ENOTDIR: "not a directory",
  ENOTEMPTY: "directory not empty",
  ENXIO: "no such device or address",
};

/** @type {<T>(reply: [string, ...T[]], request: Field[]) => [T, ...T[]]} */
function checked([code, ...values], [syscall, path]) {
  if (code) throw Object.assign(coded(code, `${code}: ${meanings[code]}, ${syscall} '${path}'`), { syscall, path });
  return /** @type {Given} */ (values);
}

/** @param {Field[]} request */
const ask = (...request) => checked(host.request(...request), request);

/** @param {Field[]} request */
const askBytes = (...request) => checked(host.requestBytes(...request), request);

module.exports = { job, gap, lacks, member, probes, strict, strictClass, options, coded, text, ask, askBytes };
