// Starts a run. The modules are made only when something asks for them, since each run starts from nothing.

/** @type {Map<string, {exports: unknown}>} */
const made = new Map();

/** @param {string} specifier */
function use(specifier) {
  let own = made.get(specifier);
  if (!own) {
    own = { exports: {} };
    made.set(specifier, own);
    host.builtin(specifier.slice("./".length))?.(host, own, use);
  }
  return own.exports;
}

const loop = /** @type {typeof import("./loop")} */ (use("./loop"));
const loader = /** @type {typeof import("./loader")} */ (use("./loader"));
use("./globals");
loop.soon(loader.runMain);

module.exports = { ...loader, turn: loop.turn };
