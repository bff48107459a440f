import { bytesOf, type Field, textOf } from "../guest";

/** Reads and writes the interpreter's memory, whose buffer changes when it grows. */
export class Memory {
  constructor(readonly raw: WebAssembly.Memory) {}

  get bytes(): Uint8Array {
    return new Uint8Array(this.raw.buffer);
  }

  get(address: number): number {
    return new DataView(this.raw.buffer).getInt32(address, true);
  }

  /** Writes integers side by side: 32 bits for a number, and 64 for a bigint. */
  set(address: number, ...values: (number | bigint)[]): void {
    const view = new DataView(this.raw.buffer);
    let next = address;
    for (const value of values) {
      if (typeof value === "bigint") view.setBigInt64(next, value, true);
      else view.setInt32(next, value, true);
      next += typeof value === "bigint" ? 8 : 4;
    }
  }

  string(address: number): string {
    const { bytes } = this;
    return textOf(bytes.subarray(address, bytes.indexOf(0, address)));
  }

  /** Writes as much as fits, and returns how much that is. */
  copy(address: number, data: Field, room = Infinity): number {
    const fitting = bytesOf(data).subarray(0, room);
    this.bytes.set(fitting, address);
    return fitting.length;
  }

  /** The pieces of memory that an array of iovec names. */
  vectors(address: number, count: number): Uint8Array[] {
    return Array.from({ length: count }, (_, i) => {
      const start = this.get(address + 8 * i);
      return this.bytes.subarray(start, start + this.get(address + 8 * i + 4));
    });
  }

  /** Makes room for that many bytes in all. */
  reserve(size: number): void {
    const pageSize = 65536;
    this.raw.grow(Math.max(0, Math.ceil((size - this.raw.buffer.byteLength) / pageSize)));
  }
}
