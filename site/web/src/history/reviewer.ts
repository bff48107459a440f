import { assetURL } from "../assets";
import { checkRelease } from "../chrome/update";
import { t } from "../messages";
import type { Operations } from "./operations";

/**
 * The worker that holds a history's calls. Requests go one at a time, and have no deadline, since the reader can
 * cancel. After end, none settles.
 */
export class Reviewer {
  readonly #worker = new Worker(assetURL("history.worker.js"), { type: "module", name: "history" });
  #queue: Promise<unknown>;
  readonly ready: Promise<unknown>;

  constructor() {
    this.#queue = this.ready = this.#answer("history.loadFailed");
    this.ready.catch(checkRelease);
  }

  /** Takes in a file, telling of each piece's size. It resolves to false if only a part could be read. */
  async read(file: File, progress: (bytes: number) => void): Promise<boolean> {
    const ending = await this.#send(file, progress);
    await this.request("endFile", {});
    return ending === "whole";
  }

  /** Runs an operation of wasm/history/reviewer. */
  async request<Name extends keyof Operations>(
    operation: Name,
    input: Operations[Name]["request"],
  ): Promise<Operations[Name]["answer"]> {
    const { result, error } = JSON.parse(await this.#send([operation, JSON.stringify(input)]));
    if (error) throw new Error(t("bench.refused", error));
    return result;
  }

  /** Frees all that was read. */
  end(): void {
    this.#worker.onmessage = null;
    this.#worker.terminate();
  }

  #send(message: File | [string, string], progress?: (bytes: number) => void): Promise<string> {
    const answer = this.#queue.then(() => {
      this.#worker.postMessage(message);
      return this.#answer("history.crashed", progress);
    });
    this.#queue = answer;
    return answer;
  }

  #answer(failure: string, progress?: (bytes: number) => void): Promise<string> {
    return new Promise((resolve, reject) => {
      this.#worker.onmessage = ({ data }: MessageEvent<string | number | null>) => {
        if (data === null) reject(new Error(t(failure)));
        else if (typeof data === "string") resolve(data);
        else progress?.(data);
      };
      this.#worker.onerror = (event) => {
        event.preventDefault();
        reject(new Error(t(failure)));
      };
    });
  }
}
