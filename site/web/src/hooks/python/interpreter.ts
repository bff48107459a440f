// One instance of Pyodide's CPython, without Pyodide's JavaScript. The imports made here are all that it can reach,
// so there is no bridge to the worker for a script to find.
import { bytesOf } from "../guest";
import { fileCalls, type Machine } from "./files";
import { Memory } from "./memory";
import { Failure, type Process } from "./process";
import { systemCalls } from "./system";

interface Exports {
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
  __stack_pointer: WebAssembly.Global;
  __stack_high: WebAssembly.Global;
  Py_EMSCRIPTEN_SIGNAL_HANDLING: WebAssembly.Global;
  __wasm_call_ctors(): void;
  malloc(size: number): number;
  sbrk(increase: number): number;
  setenv(name: number, value: number, overwrite: number): number;
  Py_InitializeEx(handleSignals: number): void;
  PyRun_SimpleString(source: number): number;
}

type Import = (...args: never[]) => unknown;

const startingEnvironment = {
  PYTHONHOME: "/",
  PYTHONUTF8: "1",
  PYTHONHASHSEED: "0",
  PYTHONDONTWRITEBYTECODE: "1",
  PYTHONNOUSERSITE: "1",
};

export class Interpreter {
  readonly #exports: Exports;
  readonly #machine: Machine;
  #deadline = Infinity;

  constructor(module: WebAssembly.Module, library: Uint8Array) {
    // No import is called before there is a memory and a process.
    this.#machine = { library } as Machine;
    this.#exports = new WebAssembly.Instance(module, this.#imports(module)).exports as unknown as Exports;
    this.#machine.memory = new Memory(this.#exports.memory);
  }

  get size(): number {
    return this.#exports.memory.buffer.byteLength;
  }

  /** Starts Python in a new instance. */
  start(process: Process): void {
    const python = this.#exports;
    this.#machine.process = process;
    python.__wasm_call_ctors();
    for (const [name, value] of Object.entries(startingEnvironment))
      python.setenv(this.#string(name), this.#string(value), 1);
    python.Py_InitializeEx(0);
    this.#machine.memory.set(python.Py_EMSCRIPTEN_SIGNAL_HANDLING.value, 1);
  }

  /** Runs Python source, for at most that many milliseconds. It returns false after an exception. */
  run(process: Process, source: string, limit = Infinity): boolean {
    this.#machine.process = process;
    this.#deadline = performance.now() + limit;
    return this.#exports.PyRun_SimpleString(this.#string(source)) === 0;
  }

  /** Between runs, the memory is the instance's whole state. */
  save(): Uint8Array {
    return this.#machine.memory.bytes.slice(0, this.#exports.sbrk(0));
  }

  restore(saved: Uint8Array): void {
    const { memory } = this.#machine;
    memory.reserve(saved.length);
    memory.bytes.fill(0, saved.length).set(saved);
    this.#exports.__stack_pointer.value = this.#exports.__stack_high.value;
  }

  #string(text: string): number {
    const bytes = bytesOf(`${text}\0`);
    const address = this.#exports.malloc(bytes.length);
    this.#machine.memory.copy(address, bytes);
    return address;
  }

  #imports(module: WebAssembly.Module): WebAssembly.Imports {
    const machine = this.#machine;
    const functions: ((...args: number[]) => number)[] = [];
    const calls: Record<string, Import> = { ...fileCalls(machine), ...systemCalls(machine) };
    const direct: Record<string, Import> = {
      // C calls some functions with more arguments than they take, which only JavaScript allows.
      _PyEM_TrampolineCall_JS: (index: number, a: number, b: number, c: number) => {
        functions[index] ??= this.#exports.__indirect_function_table.get(index);
        return functions[index]?.(a, b, c);
      },
      _Py_CheckEmscriptenSignals_Helper: () => performance.now() > this.#deadline && machine.process.gap("gap.endless"),
    };
    const imports: WebAssembly.Imports = {};
    for (const { module: group, name, kind } of WebAssembly.Module.imports(module)) {
      const lacking = (): never => machine.process.gap("gap.runtimeFeature", name.replace(/^_*(syscall_)?|_js$/g, ""));
      const call = calls[name];
      imports[group] ??= {};
      imports[group][name] =
        kind === "global"
          ? new WebAssembly.Global({ value: "i32", mutable: true })
          : (direct[name] ?? (call ? returningErrors(call, group === "env" ? -1 : 1) : lacking));
    }
    return imports;
  }
}

/** Emscripten's calls return an error's number negated, and WASI's as it is. */
function returningErrors(call: Import, sign: number): Import {
  return (...args) => {
    try {
      return call(...args) ?? 0;
    } catch (error) {
      if (error instanceof Failure) return sign * error.number;
      throw error;
    }
  };
}
