import { assetURL } from "../assets";
import { nextMessage } from "../worker";
import type { RuntimeName } from "./assets";

/** A run in the wire form of engine/hook. Only the engine and the runner read its other keys. */
export interface HookRun {
  key: string;
  command: string;
  args: string[];
}

/** An outcome in the wire form of engine/hook. */
export interface HookOutcome {
  gap: { code: string; subject: string };
}

export interface HookRequest {
  /** Empty for the same as in the last request. */
  scenario: string;
  run: string;
}

/** News of a runtime that is being made ready. Progress, from 0 to 1, is given only for a download. */
export interface Loading {
  runtime: RuntimeName;
  progress?: number;
}

/** The gap for a runner that did not load. Unlike other outcomes, it may be gone on the next try. */
const runnerUnavailable = "gap.runnerUnavailable";

const crashed = "gap.runnerCrashed";
const endless = "gap.endless";
const tooDeep = "gap.recursion";
const outOfMemory = "gap.memory";

const runDeadline = 1800;
const loadDeadline = 120_000;
/** After this many runaway runs, a hook's other runs in the batch get the same gap without the wait. */
const maxRunaways = 2;

const gap = (code: string): HookOutcome => ({ gap: { code, subject: "" } });

/** Runs hooks in a worker, which starts on first use and is replaced whenever a script breaks it. */
export class HookRunner {
  /** Each is told of a runtime that is loading, and of nothing when that is over. */
  readonly watchers = new Set<(loading?: Loading) => void>();
  #worker: Worker | undefined;
  /** The scenario that the worker has. */
  #sent = "";
  #queue: Promise<unknown> = Promise.resolve();

  /** Returns the outcomes by run key. It never rejects: whatever goes wrong is a gap. */
  run(scenario: string, runs: HookRun[]): Promise<Record<string, HookOutcome>> {
    const outcomes = this.#queue.then(() => this.#runBatch(scenario, runs));
    this.#queue = outcomes;
    return outcomes;
  }

  async #runBatch(scenario: string, runs: HookRun[]): Promise<Record<string, HookOutcome>> {
    const outcomes = new Map<string, HookOutcome>();
    const runaways = new Map<string, HookOutcome[]>();
    let unavailable: HookOutcome | undefined;
    for (const run of runs) {
      const hook = JSON.stringify([run.command, run.args]);
      const earlier = runaways.get(hook) ?? [];
      const outcome = unavailable ?? earlier[maxRunaways - 1] ?? (await this.#runOne(scenario, run));
      if (outcome.gap.code === runnerUnavailable) unavailable = outcome;
      if ([crashed, endless, outOfMemory].includes(outcome.gap.code)) runaways.set(hook, [...earlier, outcome]);
      outcomes.set(run.key, outcome);
    }
    return Object.fromEntries(outcomes);
  }

  async #runOne(scenario: string, run: HookRun): Promise<HookOutcome> {
    const worker = this.#worker ?? (await this.#start());
    if (!worker) return gap(runnerUnavailable);
    worker.postMessage({
      scenario: scenario === this.#sent ? "" : scenario,
      run: JSON.stringify(run),
    } satisfies HookRequest);
    this.#sent = scenario;
    const answer = await this.#answer(worker);
    const outcome: HookOutcome = answer ? JSON.parse(answer) : gap(answer === null ? crashed : endless);
    // WebAssembly never gives memory back, and an overflowed stack leaves it corrupt.
    if (!answer || [outOfMemory, crashed, tooDeep].includes(outcome.gap.code)) this.#stop();
    return outcome;
  }

  /** Waits for an outcome. The time that a runtime takes to load does not count against the script. */
  async #answer(worker: Worker): Promise<string | null | undefined> {
    let message: string | Loading | null | undefined = "ready";
    while (message === "ready" || (message && typeof message === "object")) {
      if (message !== "ready") for (const watch of this.watchers) watch(message);
      message = await nextMessage<string | Loading>(worker, message === "ready" ? runDeadline : loadDeadline);
    }
    for (const watch of this.watchers) watch();
    return message;
  }

  async #start(): Promise<Worker | undefined> {
    try {
      this.#worker = new Worker(assetURL("hooks.worker.js"), { type: "module" });
      if (!(await nextMessage(this.#worker, loadDeadline))) this.#stop();
    } catch {
      this.#stop(); // the browser allows no worker here
    }
    return this.#worker;
  }

  #stop(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#sent = "";
  }
}
