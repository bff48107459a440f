// Hashes are real. Random values are the same in every run.
const { strict } = require("./system");
const { Buffer } = require("./buffer");
const { decoded } = require("./encoding");

/** @param {number} size */
const randomBytes = (size) => Buffer.from(Array.from({ length: size }, () => Math.random() * 256));

/** @param {string} algorithm */
function createHash(algorithm) {
  /** @type {Uint8Array[]} */
  const chunks = [];
  const hash = strict("crypto.Hash", {
    /** @type {(data: Data, encoding?: string) => unknown} */
    update(data, encoding) {
      chunks.push(Buffer.from(data, encoding));
      return hash;
    },
    /** @param {string} [encoding] */
    digest: (encoding) => decoded(host.digest(algorithm, Buffer.concat(chunks)), encoding),
  });
  return hash;
}

module.exports = strict("crypto", {
  createHash,
  randomBytes,
  randomUUID: () =>
    randomBytes(15)
      .toString("hex")
      .replace(/(.{8})(.{4})(.{3})(.{3})/, "$1-$2-4$3-8$4-"),
});
