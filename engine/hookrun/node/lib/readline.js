const { strict } = require("./system");
const EventEmitter = require("./events");
const { iterate } = require("./stream");

class Interface extends EventEmitter {
  /** @param {InstanceType<typeof EventEmitter>} input */
  constructor(input) {
    super();
    this.closed = false;
    let rest = "";
    input.on("data", (chunk) => {
      const lines = `${rest}${chunk}`.split(/\r\n|\r|\n/);
      rest = lines.pop() ?? "";
      for (const line of lines) this.emit("line", line);
    });
    input.on("end", () => {
      if (rest && !this.closed) this.emit("line", rest);
      this.close();
    });
  }

  close() {
    if (this.closed) return;
    this.closed = true;
    this.emit("close");
  }

  [Symbol.asyncIterator]() {
    /** @type {string[]} */
    const lines = [];
    return iterate(new Promise((done) => this.on("line", (line) => lines.push(line)).on("close", () => done(lines))));
  }
}

module.exports = strict("readline", {
  /** @param {Given} given */
  createInterface: (given) => strict("readline.Interface", new Interface("input" in given ? given.input : given)),
});
