// The browser's side of engine/hookrun/guest.

/** Takes a packed request, and returns the packed reply. An empty reply ends the run. */
export type Call = (request: Uint8Array) => Uint8Array;

/** Does a packed job. It answers with nothing if it cannot yet, or was told to stop. */
export type Runtime = (job: Uint8Array, call: Call) => Uint8Array;

export type Field = string | Uint8Array;

const lengthSize = 4;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

export const bytesOf = (field: Field): Uint8Array => (typeof field === "string" ? encoder.encode(field) : field);
export const textOf = (bytes: Uint8Array | undefined): string => decoder.decode(bytes);

export function pack(fields: Field[]): Uint8Array {
  const parts = fields.map(bytesOf);
  const packed = new Uint8Array(parts.reduce((size, part) => size + lengthSize + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    new DataView(packed.buffer).setUint32(offset, part.length, true);
    packed.set(part, offset + lengthSize);
    offset += lengthSize + part.length;
  }
  return packed;
}

export function unpack(packed: Uint8Array): Uint8Array[] {
  const fields = [];
  for (let offset = 0; offset < packed.length; ) {
    const start = offset + lengthSize;
    offset = start + new DataView(packed.buffer, packed.byteOffset).getUint32(offset, true);
    fields.push(packed.subarray(start, offset));
  }
  return fields;
}
