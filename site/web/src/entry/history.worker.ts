// Runs wasm/history. It says "ready" once, and then answers each request with one string, or with null after a
// failure. While it reads a file, it also posts the number of bytes in each piece.
import { startGo } from "../go";
import { yamlAsJSON } from "../yaml";

declare const permplay: (operation: string, json: string) => string | undefined;
declare const permplayRead: (piece: Uint8Array) => number;

Object.assign(self, { permplayYAML: yamlAsJSON });

let carrier = new Uint8Array();

/** Go holds on to each array that it is given until its own next collection, so all pieces pass through one. */
function carried(piece: Uint8Array): Uint8Array {
  if (carrier.length < piece.length) carrier = new Uint8Array(piece.length);
  carrier.set(piece);
  return carrier.subarray(0, piece.length);
}

/** Says "whole", or "cut" if the browser gave up on the file, as it does when one changes after it was chosen. */
async function read(file: File): Promise<string> {
  const reader = file.stream().getReader();
  for (;;) {
    const piece = await reader.read().catch(() => {});
    if (!piece || piece.done) return piece ? "whole" : "cut";
    postMessage(permplayRead(carried(piece.value)));
  }
}

self.onmessage = async ({ data }: MessageEvent<File | [string, string]>) => {
  try {
    postMessage(data instanceof File ? await read(data) : (permplay(...data) ?? null));
  } catch {
    postMessage(null);
  }
};

startGo("history.wasm").then(
  () => postMessage("ready"),
  () => postMessage(null),
);
