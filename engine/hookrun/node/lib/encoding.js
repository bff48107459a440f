/** @type {Record<string, string>} */
const aliases = { "utf-8": "utf8", binary: "latin1", ascii: "latin1" };

/** Returns the name under which the host knows an encoding. @param {string} [encoding] */
const named = (encoding = "utf8") => aliases[encoding.toLowerCase()] ?? encoding.toLowerCase();

/** Returns text if there is an encoding, and otherwise a Buffer. @type {(data: ArrayBuffer, encoding?: string) => Data} */
const decoded = (data, encoding) =>
  encoding && encoding !== "buffer"
    ? host.decode(new Uint8Array(data), named(encoding))
    : require("./buffer").Buffer.from(data);

module.exports = { named, decoded };
