const { strict, strictClass, lacks, coded } = require("./system");

const parts = "href protocol username password host hostname port pathname search hash".split(" ");

class URL {
  /** @param {unknown} address @param {unknown} [base] */
  constructor(address, base = "") {
    const parsed = host.parseURL(String(address), String(base));
    if (!parsed) throw coded("ERR_INVALID_URL", "Invalid URL", TypeError);
    for (const part of parts)
      Object.defineProperty(this, part, {
        get: () => parsed[part],
        set: () => lacks(`URL.${part} =`),
        enumerable: true,
      });
  }

  get origin() {
    const [protocol, authority] = [Reflect.get(this, "protocol"), Reflect.get(this, "host")];
    return /^(https?|wss?|ftp):$/.test(String(protocol)) ? `${protocol}//${authority}` : "null";
  }

  toString() {
    return String(Reflect.get(this, "href"));
  }

  toJSON() {
    return this.toString();
  }

  /** @type {(address: unknown, base?: unknown) => boolean} */
  static canParse(address, base = "") {
    return host.parseURL(String(address), String(base)) !== null;
  }
}
strictClass("URL", URL);

module.exports = strict("url", {
  URL: strict("URL", URL),
  /** @param {unknown} address */
  fileURLToPath(address) {
    const parsed = host.parseURL(String(address), "");
    if (parsed?.protocol !== "file:")
      throw coded("ERR_INVALID_URL_SCHEME", "The URL must be of scheme file", TypeError);
    return decodeURIComponent(String(parsed.pathname));
  },
  /** @param {string} path */
  pathToFileURL: (path) =>
    new URL(
      `file://${require("./path")
        .resolve(path)
        .replace(/[%?#\\]/g, encodeURIComponent)}`,
    ),
});
