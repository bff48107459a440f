import type { Answer, Engine, Request } from "../engine";
import type { HookRun } from "../hooks/client";
import { differs, forgetOutcomes, type HookOutcomes, keptOutcomes, withHooks } from "../hooks/loop";
import { spliceBetween } from "./splice";
import type { Report, State } from "./state";
import { scopes } from "./types";

interface Listener {
  state(): State;
  report(report: Report): void;
  fail(error: unknown): void;
}

let sessions = 0;

/** Keeps the engine's copy of one workbench up to date. Changes made during a request go out as one. */
export class Session {
  readonly #id = ++sessions;
  readonly #engine: Engine;
  readonly #listener: Listener;
  #sent: State | undefined;
  #generation = -1;
  #queued: Promise<{ needs: HookRun[] }> | undefined;
  #turn = 0;
  #slots = new Map<string, string>();
  #marks: Report["marks"] = {};
  /** The runs that the engine last asked for, and where their outcomes arrive. */
  #needs: HookRun[] = [];
  #outcomes: HookOutcomes = {};

  constructor(engine: Engine, listener: Listener) {
    this.#engine = engine;
    this.#listener = listener;
  }

  /** Sends what has changed, and then hook outcomes until the verdicts are final or another push takes over. */
  push(): void {
    const [{ scenario }, turn] = [this.#listener.state(), ++this.#turn];
    this.#outcomes = keptOutcomes(scenario);
    const ask = () => this.#queued ?? this.#update();
    withHooks(scenario, this.#outcomes, ask, () => turn === this.#turn);
  }

  /** Makes the next push start from nothing, so that hooks run again too. */
  forget(): void {
    this.#generation = -1;
    forgetOutcomes();
  }

  close(): void {
    if (this.#generation === this.#engine.generation)
      this.#engine.request("close", { bench: this.#id }).catch(() => {});
  }

  #update(): Promise<{ needs: HookRun[] }> {
    let state: State | undefined;
    const asked = this.#engine
      .request("update", () => {
        this.#queued = undefined;
        state = this.#listener.state();
        return this.#change(state);
      })
      .then(
        (answer) => {
          if (state) this.#receive(state, answer);
          return answer;
        },
        (error) => {
          if (!state) this.#queued = undefined;
          this.forget();
          this.#listener.fail(error);
          return { needs: [] };
        },
      );
    if (!state) this.#queued = asked;
    return asked;
  }

  #change(now: State): Request<"update"> {
    const sent = this.#generation === this.#engine.generation ? this.#sent : undefined;
    const { settings, calls, ...environment } = now.scenario;
    const files = scopes.filter((scope) => settings[scope] !== sent?.scenario.settings[scope]);
    const came = this.#needs.flatMap(({ key }) => (this.#outcomes[key] ? [[key, this.#outcomes[key]] as const] : []));
    if (!sent) this.#slots = new Map();
    this.#sent = now;
    this.#generation = this.#engine.generation;
    return {
      bench: this.#id,
      fresh: !sent,
      outcomes: Object.fromEntries(came),
      environment: !sent || differs(sent.scenario, now.scenario, "settings", "calls") ? environment : undefined,
      settings: files.length ? Object.fromEntries(files.map((scope) => [scope, settings[scope] ?? null])) : undefined,
      calls: spliceBetween(sent?.scenario.calls ?? [], calls),
      options: now.options === sent?.options ? undefined : now.options,
    };
  }

  #receive(state: State, { decisions, needs, slots, marks, missing }: Answer<"update">): void {
    for (const [name, html] of Object.entries(slots)) {
      if (html) this.#slots.set(name, html);
      else this.#slots.delete(name);
    }
    this.#marks = { ...this.#marks, ...marks };
    this.#needs = needs;
    const waiting = needs.length > 0;
    this.#listener.report({ state, decisions, waiting, missing, slots: this.#slots, marks: this.#marks });
  }
}
