import type { Marks, ViewOptions } from "../operations";
import type { Alert } from "./alerts";
import type { Decision, Scenario } from "./types";

/** See Options in site/view/options.go. The verdicts that an opened link recorded are shared, until the first edit. */
export type Options = Readonly<ViewOptions & Required<Omit<ViewOptions, "shared" | "start" | "listing">>>;

export interface State {
  readonly scenario: Scenario;
  readonly options: Options;
}

/** What the engine says about one state of a workbench. */
export interface Report {
  readonly state: State;
  /** A verdict is "" while it waits for a hook. */
  readonly decisions: readonly (Decision | "")[];
  /** True while hooks are still running, so that another report will follow. */
  readonly waiting: boolean;
  /** The paths that hooks stopped for, in the calls that are unknown. */
  readonly missing: readonly string[];
  readonly slots: ReadonlyMap<string, string>;
  readonly marks: Marks;
}

/** As much of a Workbench as its own parts may use. */
export interface Bench extends State {
  readonly root: HTMLElement;
  edit(change: Partial<Scenario>): void;
  setFile(name: string, text: string | undefined): void;
  undoable(news: string, makeEdit: () => void): void;
  setOptions(change: Partial<Options>): void;
  repaint(within: HTMLElement): void;
  action(name: string, answer: () => unknown): void;
  alert(topic: string, alert?: Alert): void;
  announce(text: string): void;
}
