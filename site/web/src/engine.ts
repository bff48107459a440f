// The page's workers for wasm/engine and wasm/tools. Each loads when it is first asked for something.
import { assetURL } from "./assets";
import { checkRelease } from "./chrome/update";
import { loadMessages, t } from "./messages";
import { nextMessage } from "./worker";

const deadline = 8000;
const loadDeadline = 180_000;

/** The engine did not load, or stopped. The message says so, and asking again starts a new one. */
export class EngineFailure extends Error {}

/**
 * Requests go one at a time, so each has its own deadline, and the worker is replaced after any throw
 * or missed deadline, since its memory may then be corrupt.
 */
export class Engine {
  readonly #program: string;
  readonly #wording: string;
  #worker: Promise<Worker> | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #replacements = 0;

  /** The wording is the catalogue's prefix for this program's failures. */
  constructor(program: string, wording: string) {
    this.#program = program;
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
  request<Result>(operation: string, input: object | (() => object)): Promise<Result> {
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
    const fresh = new Worker(assetURL("engine.worker.js"), { type: "module", name: this.#program });
    const [messages, ready] = await Promise.all([loadMessages().catch(() => {}), nextMessage(fresh, loadDeadline)]);
    if (!messages || !ready) {
      checkRelease();
      throw this.#discard(fresh, "loadFailed");
    }
    // The relative address, as in the markup that the page came with.
    await this.#exchange(fresh, "start", JSON.stringify({ messages, root: document.documentElement.dataset.home }));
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

/** Also advises, shares and authors. It is the larger download, and its work holds up no verdict. */
export const tools = new Engine("tools", "tools");
