const { strict } = require("./system");

/** As in Node.js, an object does not come out as JSON. Lines are not wrapped. @type {(value: Given, depth?: unknown) => string} */
function inspect(value, depth) {
  const level = typeof depth === "number" ? depth : 0;
  if (typeof value === "string") return `'${JSON.stringify(value).slice(1, -1).replaceAll('\\"', '"')}'`;
  if (typeof value === "function") return `[Function: ${value.name}]`;
  if (value instanceof Error) return `${value.name}: ${value.message}`;
  if (value instanceof Date) return value.toISOString();
  if (value instanceof Uint8Array) return `<Buffer ${host.decode(value, "hex").replace(/..(?!$)/g, "$& ")}>`;
  if (typeof value !== "object" || !value || value instanceof RegExp) return String(value);
  if (level > 2) return Array.isArray(value) ? "[Array]" : "[Object]";
  if (value instanceof Set || value instanceof Map) return `${value.constructor.name} ${inspect([...value], level)}`;
  if (Array.isArray(value))
    return value.length ? `[ ${value.map((item) => inspect(item, level + 1)).join(", ")} ]` : "[]";
  const entries = Object.entries(value).map(
    ([key, item]) => `${/^[a-z_]\w*$/i.test(key) ? key : inspect(key)}: ${inspect(item, level + 1)}`,
  );
  return entries.length ? `{ ${entries.join(", ")} }` : "{}";
}

/** @param {unknown} value */
const plain = (value) => (typeof value === "string" ? value : inspect(value));

/** @type {Record<string, Callback>} */
const verbs = {
  s: plain,
  d: Number,
  i: Number.parseInt,
  f: Number.parseFloat,
  j: JSON.stringify,
  o: inspect,
  O: inspect,
};

/** @param {unknown[]} values */
function format(...values) {
  const [first, ...rest] = values;
  if (typeof first !== "string" || !rest.length) return values.map(plain).join(" ");
  const filled = first.replace(/%([sdifjoO%])/g, (whole, verb) => {
    if (verb === "%") return verb;
    return rest.length ? verbs[verb]?.(rest.shift()) : whole;
  });
  return [filled, ...rest.map(plain)].join(" ");
}

const custom = Symbol.for("nodejs.util.promisify.custom");

/** @type {(operation: Given) => Callback} */
function promisify(operation) {
  const { setTimeout } = require("./loop").timers;
  if (operation === setTimeout) return (delay, value) => new Promise((resolve) => setTimeout(resolve, delay, value));
  /** @type {Callback} */
  const promised = (...args) =>
    new Promise((resolve, reject) => {
      /** @type {(error: unknown, value: unknown) => void} */
      const done = (error, value) => (error ? reject(error) : resolve(value));
      operation(...args, done);
    });
  return operation[custom] ?? promised;
}

module.exports = strict("util", { inspect, format, promisify: Object.assign(promisify, { custom }) });
