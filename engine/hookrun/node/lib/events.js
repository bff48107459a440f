const { strict } = require("./system");

class EventEmitter {
  constructor() {
    /** @type {Map<unknown, {listener: Callback, once: boolean}[]>} */
    this._events = new Map();
  }

  /** @type {(event: unknown, listener: Callback, once?: boolean) => this} */
  on(event, listener, once = false) {
    this._events.set(event, [...(this._events.get(event) ?? []), { listener, once }]);
    return this;
  }

  /** @type {(event: unknown, listener: Callback) => this} */
  addListener(event, listener) {
    return this.on(event, listener);
  }

  /** @type {(event: unknown, listener: Callback) => this} */
  once(event, listener) {
    return this.on(event, listener, true);
  }

  /** @type {(event: unknown, listener: Callback) => this} */
  off(event, listener) {
    this._events.set(event, this._events.get(event)?.filter((entry) => entry.listener !== listener) ?? []);
    return this;
  }

  /** @type {(event: unknown, listener: Callback) => this} */
  removeListener(event, listener) {
    return this.off(event, listener);
  }

  /** @param {unknown} [event] */
  removeAllListeners(event) {
    if (event === undefined) this._events.clear();
    else this._events.delete(event);
    return this;
  }

  setMaxListeners() {
    return this;
  }

  /** @param {unknown} event */
  listenerCount(event) {
    return this._events.get(event)?.length ?? 0;
  }

  /** @type {(event: unknown, ...args: unknown[]) => boolean} */
  emit(event, ...args) {
    const entries = this._events.get(event) ?? [];
    if (event === "error" && !entries.length) throw args[0];
    for (const { listener, once } of entries) {
      if (once) this.off(event, listener);
      listener.apply(this, args);
    }
    return entries.length > 0;
  }

  /** @type {(emitter: EventEmitter, event: unknown) => Promise<unknown[]>} */
  static once(emitter, event) {
    return new Promise((resolve) => emitter.once(event, (...args) => resolve(args)));
  }
}

module.exports = strict("events", Object.assign(EventEmitter, { EventEmitter }));
