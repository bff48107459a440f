// The runtimes of other languages. Each is fetched when a script first needs it, and then the hook runs again.
import { assetURL } from "../assets";
import { OutOfMemory, startGo } from "../go";
import { type RuntimeName, runtimeAssets } from "./assets";
import { type Call, pack, type Runtime } from "./guest";
import { Python } from "./python/python";

/** The sizes of assets by plain name, filled in by the generator. Content-Length counts compressed bytes. */
declare const ASSET_SIZES: Record<string, number>;

const loaded = new Map<string, Runtime>();
let python: Python | undefined;

const maxMemory = 512 << 20;

export function runJob(name: string, job: Uint8Array, call: Call): Uint8Array {
  try {
    return loaded.get(name)?.(job, call) ?? pack([]);
  } catch (error) {
    // Either gap has the page replace this worker.
    return call(pack(["gap", error instanceof OutOfMemory ? "gap.memory" : "gap.runnerCrashed", ""]));
  }
}

/** Makes a runtime ready for the job that it turned away. It reports how much of a download has come, from 0 to 1. */
export async function prepare(name: RuntimeName, report: (progress: number) => void): Promise<void> {
  if (name === "python" && python) return python.prepare();
  const [code, library] = await download(runtimeAssets[name], report);
  const module = await WebAssembly.compile(code ?? new ArrayBuffer(0));
  if (library) {
    python = new Python(module, new Uint8Array(library));
    loaded.set(name, python.run.bind(python));
  } else {
    await startGo(module, maxMemory);
    loaded.set(name, Reflect.get(globalThis, `permplay_${name}`));
  }
}

function download(names: readonly string[], report: (progress: number) => void): Promise<ArrayBuffer[]> {
  const steps = 50;
  const total = names.reduce((sum, name) => sum + (ASSET_SIZES[name] ?? 0), 0);
  let received = 0;
  const step = (): number => Math.floor((received / total) * steps);
  const counting: Transformer<Uint8Array, Uint8Array> = {
    transform(chunk, output) {
      const before = step();
      received += chunk.length;
      if (step() > before) report(step() / steps);
      output.enqueue(chunk);
    },
  };
  report(0);
  return Promise.all(
    names.map(async (name) => {
      const response = await fetch(assetURL(name));
      if (!response.ok) throw new Error(`${name} answered ${response.status}`);
      return new Response(response.body?.pipeThrough(new TransformStream(counting))).arrayBuffer();
    }),
  );
}
