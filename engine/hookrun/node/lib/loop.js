// The event loop, on the shell's clock: waiting takes no time.
const { ask, coded } = require("./system");

/** The status for a top-level await that nothing will ever settle. */
const statusUnsettled = 13;

/** @type {Callback[]} */
const ticks = [];
/** Input and output are instant, so they come before any timer. @type {Callback[]} */
const ready = [];
/** @type {Set<Timeout>} */
const timers = new Set();
const state = { awaiting: false, exiting: false, drained: false };

const now = () => Number(ask("now")[0]);

class Timeout {
  /** @param {Callback} task @param {number} delay @param {boolean} repeats */
  constructor(task, delay, repeats) {
    this.task = task;
    this.delay = delay;
    this.repeats = repeats;
    this.keepsAlive = true;
    this.due = 0;
    this.refresh();
  }

  refresh() {
    this.due = now() + this.delay;
    timers.add(this);
    return this;
  }

  ref() {
    return Object.assign(this, { keepsAlive: true });
  }

  unref() {
    return Object.assign(this, { keepsAlive: false });
  }
}

/** @type {(task: Callback, args: unknown[]) => Callback} */
function bound(task, args) {
  if (typeof task !== "function") throw coded("ERR_INVALID_ARG_TYPE", "The callback must be a function", TypeError);
  return () => task(...args);
}

/** @type {(repeats: boolean) => (task: Callback, delay?: number, ...args: unknown[]) => Timeout} */
const scheduler =
  (repeats) =>
  (task, delay, ...args) =>
    new Timeout(bound(task, args), Math.max(1, Math.trunc(Number(delay)) || 1), repeats);

/** @param {Timeout} timer */
const clear = (timer) => void timers.delete(timer);

/** @param {Callback} task */
function attempt(task) {
  try {
    task();
  } catch (error) {
    crash(error);
  }
}

/** @type {(reason: unknown, event?: string) => void} */
function crash(reason, event = "uncaughtException") {
  const error = host.thrown(reason);
  const process = require("./process");
  let fatal = error;
  try {
    if (process.emit(event, error) || process.emit("uncaughtException", error)) return;
  } catch (inHandler) {
    fatal = inHandler;
    state.exiting = true;
  }
  const stack = fatal instanceof Error ? String(fatal.stack) : "";
  const summary = fatal instanceof Error ? `${fatal.name}: ${fatal.message}` : require("./util").inspect(fatal);
  ask("print", 2, `${stack.replace(/^\tat (.* \()?(node:|native|.*\(native\)).*\n/gm, "") || `Uncaught ${summary}\n`}`);
  ask("remark", "script.uncaught", summary);
  const place = /^\tat (?:[^/\n]* \()?(\/.*?:\d+):\d+/m.exec(stack)?.[1];
  if (place) ask("remark", "script.line", place);
  exit(fatal === error ? 1 : 7);
}

/** @type {(status?: unknown) => never} */
function exit(status) {
  const process = require("./process");
  process.exitCode = status ?? process.exitCode;
  if (!state.exiting) {
    state.exiting = true;
    attempt(() => process.emit("exit", process.exitCode ?? 0));
  }
  return host.exit(Number(process.exitCode ?? 0));
}

function nextTimer() {
  const all = [...timers];
  if (!all.some((timer) => timer.keepsAlive)) return undefined;
  const timer = all.reduce((first, other) => (other.due < first.due ? other : first));
  ask("sleep", (timer.due - now()) / 1000);
  timers.delete(timer);
  return (timer.repeats ? timer.refresh() : timer).task;
}

/** Does one piece of work, or ends the run. */
function turn() {
  if (!ticks.length) {
    const reasons = host.takeUnhandled();
    for (const reason of reasons) crash(reason, "unhandledRejection");
    const task = reasons.length ? () => {} : (ready.shift() ?? nextTimer());
    if (!task && state.drained) exit(require("./process").exitCode ?? (state.awaiting ? statusUnsettled : 0));
    state.drained = !task;
    attempt(task ?? (() => require("./process").emit("beforeExit", 0)));
  }
  for (let tick = ticks.shift(); tick; tick = ticks.shift()) attempt(tick);
}

module.exports = {
  state,
  turn,
  exit,
  crash,
  /** @param {Callback} task */
  soon: (task) => void ready.push(task),
  /** @type {(task: Callback, ...args: unknown[]) => void} */
  nextTick: (task, ...args) => void ticks.push(bound(task, args)),
  timers: {
    setTimeout: scheduler(false),
    setInterval: scheduler(true),
    /** @type {(task: Callback, ...args: unknown[]) => Timeout} */
    setImmediate: (task, ...args) => new Timeout(bound(task, args), 0, false),
    clearTimeout: clear,
    clearInterval: clear,
    clearImmediate: clear,
  },
};
