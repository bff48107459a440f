import { dropRecorded } from "../bench/recorded";
import type { Options } from "../bench/state";
import type { Scenario } from "../bench/types";
import type { Workbench } from "../bench/workbench";
import { all, download, messageOf } from "../dom";
import { type Answer, EngineFailure, engine } from "../engine";
import { t } from "../messages";
import { clearDrafts, type Draft, forgetTabDraft, Keeper, savedDrafts, tabDraft } from "./drafts";

/** How long after an edit it is saved. Leaving the page saves at once. */
const saveDelay = 250;

export const blank: Scenario = {
  client: "terminal",
  settings: { project: "{\n}\n" },
  calls: [{ tool: "Bash", input: { command: "" } }],
};

/** The link in the address bar, or "". */
export function currentLink(): string {
  const fragment = location.hash.slice(1);
  return document.getElementById(fragment) ? "" : fragment;
}

/** The draft to show when the page opens without a link. */
export function ownDraft(): Draft | undefined {
  return tabDraft("") ?? savedDrafts().find((draft) => !draft.fromLink);
}

/** Reads a link or the text of a scenario file. It rejects with a sentence for the user. */
export function readScenario(text: string): Promise<Answer<"open">> {
  return engine.request("open", { text });
}

/** Decides what lies on the playground's workbench (a link, a draft, an example or a file), and keeps it. */
export class Playground {
  readonly bench: Workbench;
  #keeper: Keeper;
  #timer = 0;
  #unsaved = false;
  /** The link that is being read. A slow one must not replace what was opened later. */
  #reading: Promise<Answer<"open">> | undefined;

  constructor(bench: Workbench) {
    this.bench = bench;
    this.#keeper = new Keeper("", bench.scenario);
    bench.on("edit", () => {
      this.#timer ||= setTimeout(() => this.#save(), saveDelay);
    });
    for (const type of ["pagehide", "visibilitychange"]) addEventListener(type, () => this.flush());
    addEventListener("beforeunload", (event) => {
      this.flush();
      if (this.#unsaved) event.preventDefault();
    });
    addEventListener("storage", () => {
      this.#keeper.rescue();
      this.#warn();
    });
    addEventListener("hashchange", ({ oldURL }) => {
      // A jump within the page, as by the skip link, must not take the link out of the address.
      if (location.hash && !currentLink()) history.replaceState(null, "", oldURL);
      else this.followAddress();
    });
  }

  get draftId(): string {
    return this.#keeper.draft.id;
  }

  /** Shows what the address bar asks for. */
  async followAddress(): Promise<void> {
    this.flush();
    const link = currentLink();
    const edited = link ? tabDraft(link) : undefined;
    if (!link) this.#show("", ownDraft() ?? this.bench.initial.scenario);
    else if (edited) this.#resume(link, edited);
    else await this.#openLink(link);
  }

  /** Waits for the address's link, so that what is added goes to that. It rejects if the engine does not come. */
  async opened(): Promise<void> {
    const isOpening = () => this.bench.root.matches(".opening");
    if (isOpening() && !this.#reading) this.followAddress();
    while (this.#reading) await this.#reading.catch(() => {});
    if (isOpening()) throw new Error(t("bench.loadFailed"));
  }

  /** Shows another scenario. What was there stays among the drafts, or else can be brought back. */
  begin(from: Draft | Scenario, options?: Partial<Options>): void {
    this.flush();
    const lost = this.#unsaved && this.#keeper.draft;
    if (location.hash) history.pushState(null, "", location.pathname + location.search);
    this.#show("", from, options);
    this.#keeper.keepInTab();
    if (lost)
      this.bench.alert("playground", {
        text: t("play.replaced"),
        actions: { [t("bench.undo")]: () => this.#restore(lost) },
      });
  }

  clearAll(): void {
    this.flush();
    const shown = this.#keeper.draft;
    const restore = clearDrafts();
    history.replaceState(null, "", location.pathname + location.search);
    this.#show("", blank);
    const undo = () => {
      restore();
      this.#restore(shown);
    };
    this.bench.alert("playground", { text: t("play.cleared"), actions: { [t("bench.undo")]: undo } });
  }

  /** Saves the scenario as a file, unmasked. That works without the engine too. */
  async download(): Promise<void> {
    const { scenario } = this.bench;
    const text = await engine.request("print", { scenario }).catch(() => JSON.stringify(scenario, null, 2));
    download("permplay-scenario.json", text);
    this.bench.alert("undo", { text: t("play.unmasked") });
  }

  flush(): void {
    if (this.#timer) this.#save();
  }

  #restore(draft: Draft): void {
    this.begin(draft);
    if (draft.id) this.#save();
  }

  /** Until a link has opened, the workbench holds some other scenario, unseen. The tools must not act on that. */
  #setOpening(opening: boolean): void {
    this.bench.root.classList.toggle("opening", opening);
    for (const tool of all<HTMLButtonElement>(document, ".toolbar .tools button")) tool.disabled = opening;
  }

  #show(link: string, from: Draft | Scenario, options?: Partial<Options>): void {
    this.#reading = undefined;
    if (!link) dropRecorded();
    this.#keeper = new Keeper(link, from);
    this.#unsaved = false;
    for (const topic of ["playground", "storage"]) this.bench.alert(topic);
    this.#setOpening(false);
    const { scenario } = this.#keeper.draft;
    if (scenario === this.bench.scenario) this.bench.refresh();
    else this.bench.load(scenario, options);
    if (this.#keeper.unsaved) this.#save();
  }

  #resume(link: string, edited: Draft): void {
    this.#show(link, edited);
    const original = () => {
      this.flush();
      forgetTabDraft(link);
      this.followAddress();
    };
    this.bench.alert("playground", { text: t("play.editedLink"), actions: { [t("play.original")]: original } });
  }

  async #openLink(link: string): Promise<void> {
    const reading = readScenario(`#${link}`);
    this.#reading = reading;
    this.#setOpening(true);
    this.bench.withdraw();
    try {
      const { scenario, shared } = await reading;
      if (reading === this.#reading) this.#show(link, scenario, { shared });
    } catch (error) {
      if (reading !== this.#reading) return;
      this.#reading = undefined;
      const failed = error instanceof EngineFailure;
      if (!failed) this.#show("", ownDraft() ?? blank);
      const actions = failed ? { [t("bench.retry")]: () => this.followAddress() } : {};
      this.bench.alert("playground", { text: messageOf(error), grave: true, actions });
    }
  }

  #save(): void {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#keeper.save(this.bench.scenario);
    this.#warn();
  }

  #warn(): void {
    const { unsaved } = this.#keeper;
    if (unsaved === this.#unsaved) return;
    this.#unsaved = unsaved;
    const actions = { [t("play.downloadCopy")]: () => this.download() };
    this.bench.alert("storage", unsaved ? { text: t("play.notSaved"), grave: true, actions } : undefined);
  }
}
