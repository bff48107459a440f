// The page's two workers for wasm/engine, and any for a program that is asked alike. Each starts when it is first asked for something.
import { assetURL } from "./assets";
import { checkRelease } from "./chrome/update";
import { loadMessages, t } from "./messages";
import type { Operations } from "./operations";
import { compile } from "./wasm";
import { nextMessage } from "./worker";

export type Request<Name extends keyof Operations> = Operations[Name]["request"];
export type Answer<Name extends keyof Operations> = Operations[Name]["answer"];

const deadline = 8000;
const loadDeadline = 180_000;

const mainProgram = "engine.wasm";
const programs = new Map<string, Promise<WebAssembly.Module>>();

/** The one module that every worker of a program starts from, also one that replaces another. After a failure it tries again. */
function loadProgram(name: string): Promise<WebAssembly.Module> {
  const program = programs.get(name) ?? compile(name, AbortSignal.timeout(loadDeadline));
  programs.set(name, program);
  program.catch(() => programs.delete(name));
  return program;
}

/** The engine did not load, or stopped. The message says so, and asking again starts a new one. */
export class EngineFailure extends Error {}

/**
 * Requests go one at a time, so each has its own deadline, and the worker is replaced after any throw
 * or missed deadline, since its memory may then be corrupt.
 */
export class Engine<Ops extends Record<keyof Ops, { request: unknown; answer: unknown }> = Operations> {
  readonly #name: string;
  readonly #wording: string;
  readonly #program: string;
  #worker: Promise<Worker> | undefined;
  #ready: Worker | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #unanswered = 0;
  #replacements = 0;

  /** The wording is the catalogue's prefix for this worker's failures. */
  constructor(name: string, wording: string, program = mainProgram) {
    this.#name = name;
    this.#wording = wording;
    this.#program = program;
  }

  /** Changes whenever the worker is replaced, and so has forgotten every workbench. */
  get generation(): number {
    return this.#replacements;
  }

  /** Starts loading, ahead of the first request. */
  warmUp(): void {
    this.#started().catch(() => {}); // the first request tries again, and reports
  }

  /**
   * Runs an operation of wasm/service. A function for the request is called when its turn comes.
   * It rejects with a sentence for the user: an EngineFailure, or an Error if the input was refused.
   */
  request<Name extends keyof Ops & string>(
    operation: Name,
    input: Ops[Name]["request"] | (() => Ops[Name]["request"]),
  ): Promise<Ops[Name]["answer"]> {
    const send = async (running: Worker) => {
      const json = JSON.stringify(typeof input === "function" ? (input as () => unknown)() : input);
      const { result, error } = JSON.parse(await this.#exchange(running, operation, json));
      if (error) throw new Error(error);
      return result;
    };
    // An idle worker is asked at once, and works while the caller goes on to change the page.
    const idle = this.#unanswered++ === 0 ? this.#ready : undefined;
    const sent = idle ? send(idle) : this.#queue.then(() => this.#started()).then(send);
    const answer = sent.finally(() => this.#unanswered--);
    this.#queue = answer.catch(() => {});
    return answer;
  }

  #started(): Promise<Worker> {
    this.#worker ??= this.#start().then((started) => (this.#ready = started));
    return this.#worker;
  }

  async #start(): Promise<Worker> {
    const fresh = new Worker(assetURL("engine.worker.js"), { type: "module", name: this.#name });
    const answer = nextMessage(fresh, loadDeadline);
    const started = loadProgram(this.#program).then((compiled) => {
      fresh.postMessage(compiled);
      return answer;
    });
    const [messages, ready] = await Promise.all([loadMessages().catch(() => {}), started.catch(() => {})]);
    if (!messages || !ready) {
      checkRelease();
      throw this.#discard(fresh, "loadFailed");
    }
    if (this.#program !== mainProgram) return fresh;
    // The relative address, as in the markup that the page came with.
    const root = document.documentElement.dataset.home ?? "";
    await this.#exchange(fresh, "start", [root, ...Object.entries(messages).flat()].join("\0"));
    return fresh;
  }

  async #exchange(running: Worker, operation: string, json: string): Promise<string> {
    running.postMessage([operation, json]);
    const answer = await nextMessage(running, deadline);
    if (answer) return answer;
    throw this.#discard(running, answer === null ? "crashed" : "timedOut");
  }

  #discard(failed: Worker, cause: string): EngineFailure {
    failed.terminate();
    this.#worker = this.#ready = undefined;
    this.#replacements++;
    return new EngineFailure(t(`${this.#wording}.${cause}`));
  }
}

/** Gives verdicts and explains them. */
export const engine = new Engine("engine", "bench");

/** Advises, shares and authors, so that this work holds up no verdict. */
export const tools = new Engine("tools", "tools");
