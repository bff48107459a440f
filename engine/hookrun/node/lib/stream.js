// The standard streams, and those of a child process. Input comes whole, in one chunk.
const { strict, ask, askBytes, lacks, coded } = require("./system");
const EventEmitter = require("./events");
const { soon, nextTick } = require("./loop");

class Readable extends EventEmitter {
  /** @param {() => ArrayBuffer} source */
  constructor(source) {
    super();
    this._source = source;
    /** What has arrived and is unread. It is undefined until then. @type {Uint8Array | null | undefined} */
    this._chunk = undefined;
    this._encoding = "";
    this._paused = false;
    /** @type {unknown} */
    this.isTTY = undefined;
    this.readable = true;
    this.readableEnded = false;
    this.destroyed = false;
  }

  /** @override @type {(event: unknown, listener: Callback, once?: boolean) => this} */
  on(event, listener, once) {
    if (event === "data" && !this._paused) this.resume();
    if (event === "readable") {
      this._arrive(() => {
        if (this._chunk) this.emit("readable");
        if (!this._chunk) soon(() => this._end("readable"));
      });
    }
    return super.on(event, listener, once);
  }

  /** @param {() => void} then */
  _arrive(then) {
    soon(() => {
      if (this.destroyed) return;
      if (this._chunk === undefined) {
        const data = new Uint8Array(this._source());
        this._chunk = data.length ? data : null;
      }
      then();
    });
  }

  /** @param {string[]} before */
  _end(...before) {
    if (this.readableEnded || this.destroyed) return;
    Object.assign(this, { readableEnded: true, readable: false });
    for (const event of [...before, "end", "close"]) this.emit(event);
  }

  /** @param {number} [size] */
  read(size) {
    if (size !== undefined) lacks("stdin.read(size)");
    const data = this._chunk;
    if (!data) return null;
    this._chunk = null;
    const chunk = this._encoding ? host.decode(data, this._encoding) : require("./buffer").Buffer.from(data);
    this.emit("data", chunk);
    return chunk;
  }

  resume() {
    this._paused = false;
    this._arrive(() => {
      if (this._paused || this.listenerCount("readable")) return;
      this.read();
      soon(() => this._end());
    });
    return this;
  }

  pause() {
    return Object.assign(this, { _paused: true });
  }

  destroy() {
    return Object.assign(this, { destroyed: true });
  }

  /** @param {string} [encoding] */
  setEncoding(encoding) {
    return Object.assign(this, { _encoding: require("./encoding").named(encoding) });
  }

  /** @param {Writable} destination */
  pipe(destination) {
    this.on("data", (chunk) => destination.write(chunk)).on("end", () => destination.end());
    return destination;
  }

  async toArray() {
    /** @type {Data[]} */
    const chunks = [];
    if (!this.readableEnded)
      await new Promise((done) => this.on("data", (chunk) => chunks.push(chunk)).on("end", done));
    return chunks;
  }

  [Symbol.asyncIterator]() {
    return iterate(this.toArray());
  }
}

/** @type {<T>(items: Promise<T[]>) => AsyncIterator<T>} */
function iterate(items) {
  const rest = items.then((all) => all.values());
  return { next: async () => (await rest).next() };
}

class Writable extends EventEmitter {
  /** @param {(data: Data) => void} sink */
  constructor(sink) {
    super();
    this._sink = sink;
    /** @type {unknown} */
    this.isTTY = undefined;
    /** @type {unknown} */
    this.columns = undefined;
    this.writable = true;
  }

  /** @type {(data: Data, ...rest: unknown[]) => boolean} */
  write(data, ...rest) {
    if (typeof data !== "string" && !(data instanceof Uint8Array))
      throw coded("ERR_INVALID_ARG_TYPE", 'The "chunk" argument must be a string or a Buffer', TypeError);
    this._sink(data);
    const done = rest.at(-1);
    if (typeof done === "function") nextTick(/** @type {Callback} */ (done));
    return true;
  }

  /** @param {Given[]} args */
  end(...args) {
    this.write(typeof args[0] === "function" ? "" : (args[0] ?? ""), ...args);
    return this;
  }
}

/** @param {AsyncIterable<Data>} stream */
async function buffer(stream) {
  const { Buffer } = require("./buffer");
  const chunks = [];
  for await (const chunk of stream) chunks.push(Buffer.from(chunk));
  return Buffer.concat(chunks);
}

/** @param {AsyncIterable<Data>} stream */
const text = async (stream) => String(await buffer(stream));

/** @param {AsyncIterable<Data>} stream */
const json = async (stream) => JSON.parse(await text(stream));

/** A Response is the usual way to read a stream whole. @param {Given} body */
function Response(body) {
  const stream = "stream" in Object(body) ? body.stream() : body;
  if (!stream[Symbol.asyncIterator]) lacks("Response");
  return strict("Response", { text: () => text(stream), json: () => json(stream) });
}

module.exports = {
  Readable,
  Writable,
  Response,
  iterate,
  consumers: { buffer, text, json },
  standardInput: () => strict("process.stdin", Object.assign(new Readable(() => askBytes("input")[0]), { fd: 0 })),
  /** @param {number} fd */
  standardOutput: (fd) =>
    strict("process.stdout", Object.assign(new Writable((data) => ask("print", fd, data)), { fd })),
};
