import "wasm_exec";
import { compile } from "./wasm";

/** Thrown through a Go program whose memory has grown too far, before it can use that memory. */
export class OutOfMemory extends Error {}

/** Starts a Go program in this worker, given its module or a name such as "hooks.wasm". It resolves once main is waiting. */
export async function startGo(program: WebAssembly.Module | string, maxMemory = Infinity): Promise<void> {
  const go = new Go();
  const runtime = go.importObject.gojs ?? {};
  const afterGrowth = "runtime.resetMemoryDataView";
  const original = runtime[afterGrowth] as (stack: number) => void;
  runtime[afterGrowth] = (stack: number) => {
    if ((instance.exports.mem as WebAssembly.Memory).buffer.byteLength > maxMemory) throw new OutOfMemory();
    original(stack);
  };
  const module = typeof program === "string" ? await compile(program) : program;
  const instance = await WebAssembly.instantiate(module, go.importObject);
  go.run(instance);
}
