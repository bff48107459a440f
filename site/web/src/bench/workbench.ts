import { closest, find, messageOf } from "../dom";
import { engine, tools } from "../engine";
import { t } from "../messages";
import { type Alert, showAlert } from "./alerts";
import { isScope, keyOf, Panes } from "./panes";
import { Player } from "./player";
import { Pointing } from "./pointing";
import { dropRecorded } from "./recorded";
import { Rows } from "./rows";
import { Session } from "./session";
import { adoptSlots, paintSlots, withdrawVerdicts } from "./slots";
import type { Bench, Options, Report, State } from "./state";
import type { Decision, Scenario } from "./types";

/** How long old verdicts may stand while new ones are on their way. Within it, nothing flickers. */
const patience = 200;

/**
 *   edit      the scenario was changed
 *   load      another scenario was put in its place
 *   change    either of those, or the options, changed
 *   verdicts  the page now shows the final verdicts of the present scenario
 */
type BenchEvent = "edit" | "load" | "change" | "verdicts";

/**
 * A workbench that site/view drew, woken up. The scenario here is the truth: editors and rows follow
 * it, the engine gets its changes, and the engine's answers fill the slots. assemble makes one.
 */
export class Workbench implements Bench {
  readonly root: HTMLElement;
  /** What the page came with. */
  readonly initial: State;
  readonly panes: Panes;
  readonly rows: Rows;
  readonly pointing: Pointing;
  readonly #player: Player;
  readonly #session: Session;
  readonly #events = new EventTarget();
  readonly #actions = new Map<string, (button: HTMLButtonElement) => unknown>();
  #state: State;
  #shown: State;
  #report: Report | undefined;
  #waiters: { resolve(decisions: Decision[]): void; reject(error: unknown): void }[] = [];
  #lateTimer = 0;

  constructor(root: HTMLElement) {
    this.root = root;
    this.initial = JSON.parse(root.dataset.bench ?? "");
    this.#state = this.#shown = this.initial;
    // The guided checklist is advice, so it must not hold up the page's other workbenches.
    this.#session = new Session(root.querySelector(".checklist") ? tools : engine, {
      state: () => this.#state,
      report: (report) => this.#receive(report),
      fail: (error) => this.#fail(error),
    });
    adoptSlots(root);
    this.panes = new Panes(this);
    this.rows = new Rows(this);
    this.pointing = new Pointing(root, this.panes);
    this.#player = new Player(this, this.pointing);
    root.addEventListener("click", (event) => this.#press(closest(event, "button[data-action]")));
    // Underlines are held back while an input method composes.
    root.addEventListener("compositionend", () => setTimeout(() => this.refresh(), 100));
    root.classList.add("awake");
    this.#syncViews();
    this.pointing.point(null, false);
  }

  get scenario(): Scenario {
    return this.#state.scenario;
  }

  get options(): Options {
    return this.#state.options;
  }

  /** The engine's report on the present state, if it has come. */
  get report(): Report | undefined {
    return this.#report?.state === this.#state ? this.#report : undefined;
  }

  /** Changes some keys of the scenario. Undefined removes a key. */
  edit(change: Partial<Scenario>): void {
    this.alert("undo");
    this.amend(change);
  }

  /** Makes an edit that belongs to the last one, so an offer to take that back stands. */
  amend(change: Partial<Scenario>): void {
    const scenario = { ...this.scenario, ...change };
    const selected = Math.min(
      Math.max(this.options.selected, this.scenario.calls.length ? -1 : 0),
      scenario.calls.length - 1,
    );
    const same = selected === this.options.selected && !this.options.shared;
    this.#set(scenario, same ? this.options : { ...this.options, selected, shared: undefined }, "edit");
  }

  /** Changes one file's text, given its scope or panes.fileName(path). Undefined removes the file. */
  setFile(name: string, text: string | undefined): void {
    const { settings, files = {}, absent } = this.scenario;
    const key = keyOf(name);
    const { [key]: _old, ...others }: Record<string, string> = isScope(name) ? settings : files;
    const changed = text === undefined ? others : { ...others, [key]: text };
    if (text === undefined) this.panes.close(name);
    this.edit(
      isScope(name) ? { settings: changed } : { files: changed, absent: absent?.filter((path) => path !== key) },
    );
  }

  setOptions(change: Partial<Options>): void {
    this.#set(this.scenario, { ...this.options, ...change });
  }

  /** Puts another scenario in place of this one, with the page's options but for those given. */
  load(scenario: Scenario, options: Partial<Options> = {}): void {
    this.panes.clear();
    this.alert("undo");
    this.withdraw();
    const selected = Math.min(
      options.selected ?? (scenario === this.initial.scenario ? this.initial.options.selected : 0),
      scenario.calls.length - 1,
    );
    this.#set(scenario, { ...this.initial.options, ...options, selected }, "load");
  }

  /** Fills slots that have been added since the present report was painted. Without one, the next will. */
  repaint(within: HTMLElement): void {
    if (this.report && this.#shown === this.#state) paintSlots(within, this.report.slots);
  }

  /** Takes the verdicts away until the next report, as when another scenario is on its way. */
  withdraw(): void {
    withdrawVerdicts(this.root);
  }

  reset(): void {
    this.load(this.initial.scenario);
  }

  /** Makes an edit, and offers to take it back until the next one. Without news, it makes no offer. */
  undoable(news: string, makeEdit: () => void): Alert | undefined {
    const { scenario, options } = this;
    makeEdit();
    if (!news) return;
    const offer = { text: news, actions: { [t("bench.undo")]: () => this.#set(scenario, options, "edit") } };
    this.alert("undo", offer);
    return offer;
  }

  /** Brings the engine up to date, starting it if need be. Until then, the prerendered verdicts stand. */
  refresh(): void {
    if (!this.report) this.root.dataset.busy = "";
    this.#session.push();
  }

  /** Decides everything anew, hooks included. */
  retry(): void {
    this.#session.forget();
    this.refresh();
  }

  /** Resolves to the verdicts of the present scenario, once its hooks have run. */
  settled(): Promise<Decision[]> {
    this.refresh();
    return new Promise((resolve, reject) => this.#waiters.push({ resolve, reject }));
  }

  on(event: BenchEvent, listener: () => void): void {
    this.#events.addEventListener(event, listener);
  }

  /** Answers the buttons that view.Action draws under a name. What it throws is shown to the user. */
  action(name: string, answer: (button: HTMLButtonElement) => unknown): void {
    this.#actions.set(name, answer);
  }

  /** An element for a feature's own content. Any data-slot inside is filled by the engine. */
  place(name: "under-files" | "over-calls" | "foot"): HTMLElement {
    return find(this.root, `[data-place=${name}]`);
  }

  /** Shows an alert, or without one, clears that topic. */
  alert(topic: string, alert?: Alert): void {
    showAlert(this.root, topic, alert, alert && t("bench.dismiss"));
  }

  announce(text: string): void {
    find(this.root, ".announcer").textContent = text;
  }

  /** Frees the editors and the engine's copy. Call it before taking the workbench off the page. */
  close(): void {
    this.#player.reset();
    this.panes.clear();
    this.#session.close();
  }

  async #press(button: HTMLButtonElement | null): Promise<void> {
    try {
      if (button) await this.#actions.get(button.dataset.action ?? "")?.(button);
    } catch (error) {
      this.alert("action", { text: messageOf(error), grave: true });
    }
  }

  #set(scenario: Scenario, options: Options, event?: BenchEvent): void {
    this.#state = { scenario, options };
    this.#lateTimer ||= setTimeout(() => this.#runLate(), patience);
    this.refresh();
    this.#syncViews();
    if (event) this.#events.dispatchEvent(new Event(event));
    this.#events.dispatchEvent(new Event("change"));
  }

  #syncViews(): void {
    this.panes.sync();
    this.rows.sync();
  }

  #receive(report: Report): void {
    this.#report = report;
    if (report.state !== this.#state || (report.waiting && this.#lateTimer)) return;
    this.#paint(report);
    if (report.waiting) return;
    delete this.root.dataset.busy;
    for (const { resolve } of this.#waiters.splice(0)) resolve(report.decisions as Decision[]);
    this.#events.dispatchEvent(new Event("verdicts"));
  }

  #runLate(): void {
    this.#lateTimer = 0;
    if (this.report) this.#paint(this.report);
    else if (this.scenario !== this.#shown.scenario) this.withdraw();
    else this.root.classList.add("stale-why");
  }

  #paint(report: Report): void {
    clearTimeout(this.#lateTimer);
    this.#lateTimer = 0;
    this.#shown = report.state;
    dropRecorded();
    this.root.classList.remove("stale", "stale-why");
    this.alert("engine");
    this.panes.paint(report);
    const explained = paintSlots(this.root, report.slots).has("why");
    if (explained) this.#player.reset();
    // Lighting a rule has the page laid out, which may as well wait for the frame.
    requestAnimationFrame(() => this.#shown === this.#state && this.pointing.point(null, explained));
  }

  #fail(error: unknown): void {
    this.#report = undefined;
    dropRecorded();
    this.#runLate();
    this.alert("engine", { text: messageOf(error), grave: true, actions: { [t("bench.retry")]: () => this.retry() } });
    for (const { reject } of this.#waiters.splice(0)) reject(error);
  }
}
