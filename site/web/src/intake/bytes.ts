/** Reads bytes as Claude Code reads settings. engine/setup does the same for the command line. */
export function decoded(bytes: Uint8Array): string {
  const wide = bytes[0] === 0xff && bytes[1] === 0xfe;
  // As a stream, so that an odd last byte is dropped.
  return new TextDecoder(wide ? "utf-16le" : "utf-8", { ignoreBOM: true }).decode(bytes, { stream: wide });
}

/** A hook gets a file's very bytes, so any but settings must pass this. */
export function isSpeltBy(bytes: Uint8Array, text: string): boolean {
  const encoded = new TextEncoder().encode(text);
  return encoded.length === bytes.length && encoded.every((byte, i) => byte === bytes[i]);
}
