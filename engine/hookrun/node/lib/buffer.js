const { strict, coded, lacks } = require("./system");
const { named } = require("./encoding");

/** @type {(value: Given, encoding?: string) => Bytes} */
function from(value, encoding) {
  if (typeof value === "string") return new Bytes(host.encode(value, named(encoding)));
  if (typeof value !== "object" || !value)
    throw coded("ERR_INVALID_ARG_TYPE", "The first argument must be a string or bytes", TypeError);
  return new Bytes(value);
}

class Bytes extends Uint8Array {
  /** @override @type {(encoding?: string, start?: number, end?: number) => string} */
  toString(encoding, start, end) {
    return host.decode(this.subarray(start, end), named(encoding));
  }

  /** @override @type {(start?: number, end?: number) => this} */
  slice(start, end) {
    return /** @type {this} */ (this.subarray(start, end));
  }

  /** @override @type {(value: Given, start?: number) => number} */
  indexOf(value, start) {
    if (typeof value === "number") return super.indexOf(value, start);
    return this.toString("latin1").indexOf(from(value).toString("latin1"), start);
  }

  /** @override @type {(value: Given, start?: number) => boolean} */
  includes(value, start) {
    return this.indexOf(value, start) >= 0;
  }

  /** @param {Uint8Array} other */
  equals(other) {
    return this.toString("hex") === from(other).toString("hex");
  }

  toJSON() {
    return { type: "Buffer", data: [...this] };
  }
}

// Scripts often call a string's method on a Buffer by mistake, so only the methods that it really has are gaps.
for (const name of "compare copy lastIndexOf readUInt8 readUInt16BE readUInt16LE readUInt32BE readUInt32LE write".split(
  " ",
))
  Reflect.set(Bytes.prototype, name, () => lacks(`Buffer ${name}`));

const statics = {
  prototype: Bytes.prototype,
  from,
  /** @type {(size: number, fill?: number) => Bytes} */
  alloc: (size, fill = 0) => new Bytes(size).fill(fill),
  /** @param {number} size */
  allocUnsafe: (size) => new Bytes(size),
  /** @param {unknown} value */
  isBuffer: (value) => value instanceof Bytes,
  /** @type {(value: Data, encoding?: string) => number} */
  byteLength: (value, encoding) => from(value, encoding).length,
  /** @param {Uint8Array[]} chunks */
  concat(chunks) {
    if (!chunks.every((chunk) => chunk instanceof Uint8Array))
      throw coded("ERR_INVALID_ARG_TYPE", 'The "list" argument must hold only Buffers', TypeError);
    const whole = new Bytes(chunks.reduce((length, chunk) => length + chunk.length, 0));
    chunks.reduce((offset, chunk) => {
      whole.set(chunk, offset);
      return offset + chunk.length;
    }, 0);
    return whole;
  },
};

class TextDecoder {
  /** @param {string} [encoding] */
  constructor(encoding) {
    this.encoding = named(encoding);
  }

  /** @param {ArrayBuffer | Uint8Array} [data] */
  decode(data) {
    return from(data ?? "").toString(this.encoding);
  }
}

class TextEncoder {
  encode(text = "") {
    return new Uint8Array(host.encode(text, "utf8"));
  }
}

function Buffer() {
  lacks("new Buffer");
}

module.exports = strict("buffer", {
  Buffer: strict("Buffer", Object.assign(Buffer, statics)),
  TextDecoder,
  TextEncoder,
});
