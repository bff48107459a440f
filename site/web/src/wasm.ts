import { assetURL } from "./assets";

/** Downloads and compiles an asset such as "engine.wasm". The module can be posted to any number of workers. */
export async function compile(name: string, signal?: AbortSignal): Promise<WebAssembly.Module> {
  const response = await fetch(assetURL(name), { signal });
  // Compiling during the download needs a content type that not every static server sends.
  return response.headers.get("Content-Type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}
