import "wasm_exec";
import { compile } from "./wasm";

/** Starts a Go program in this worker, given its module or a name such as "hooks.wasm". It resolves once main is waiting. */
export async function startGo(program: WebAssembly.Module | string): Promise<void> {
  const go = new Go();
  go.run(
    await WebAssembly.instantiate(typeof program === "string" ? await compile(program) : program, go.importObject),
  );
}
