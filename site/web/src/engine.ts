// The page's two workers for wasm/engine. Each starts when it is first asked for something.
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

let program: Promise<WebAssembly.Module> | undefined;

/** The one module that every worker starts from, also one that replaces another. After a failure it tries again. */
function loadProgram(): Promise<WebAssembly.Module> {
  program ??= compile("engine.wasm", AbortSignal.timeout(loadDeadline)).catch((error) => {
    program = undefined;
    throw error;
  });
  return program;
}

/** The engine did not load, or stopped. The message says so, and asking again starts a new one. */
export class EngineFailure extends Error {}

/**
 * Requests go one at a time, so each has its own deadline, and the worker is replaced after any throw
 * or missed deadline, since its memory may then be corrupt.
 */
export class Engine {
  readonly #name: string;
  readonly #wording: string;
  #worker: Promise<Worker> | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #replacements = 0;

  /** The wording is the catalogue's prefix for this worker's failures. */
  constructor(name: string, wording: string) {
    this.#name = name;
    this.#wording = wording;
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
  request<Name extends keyof Operations>(
    operation: Name,
    input: Request<Name> | (() => Request<Name>),
  ): Promise<Answer<Name>> {
    const answer = this.#queue.then(async () => {
      const running = await this.#started();
      const json = JSON.stringify(typeof input === "function" ? input() : input);
      const { result, error } = JSON.parse(await this.#exchange(running, operation, json));
      if (error) throw new Error(error);
      return result;
    });
    this.#queue = answer.catch(() => {});
    return answer;
  }

  #started(): Promise<Worker> {
    this.#worker ??= this.#start();
    return this.#worker;
  }

  async #start(): Promise<Worker> {
    const fresh = new Worker(assetURL("engine.worker.js"), { type: "module", name: this.#name });
    const answer = nextMessage(fresh, loadDeadline);
    const started = loadProgram().then((compiled) => {
      fresh.postMessage(compiled);
      return answer;
    });
    const [messages, ready] = await Promise.all([loadMessages().catch(() => {}), started.catch(() => {})]);
    if (!messages || !ready) {
      checkRelease();
      throw this.#discard(fresh, "loadFailed");
    }
    // The relative address, as in the markup that the page came with.
    const root = document.documentElement.dataset.home ?? "";
    await this.#exchange(fresh, "start", JSON.stringify({ messages, root } satisfies Request<"start">));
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
    this.#worker = undefined;
    this.#replacements++;
    return new EngineFailure(t(`${this.#wording}.${cause}`));
  }
}

/** Gives verdicts and explains them. */
export const engine = new Engine("engine", "bench");

/** Advises, shares and authors, so that this work holds up no verdict. */
export const tools = new Engine("tools", "tools");
