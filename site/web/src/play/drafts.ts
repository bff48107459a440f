// Drafts live in localStorage, one key each, so that no tab has to overwrite another's work. Each tab
// also keeps what it shows in sessionStorage, under the link that it came from, and a reload takes that.
import type { Scenario } from "../bench/types";
import { type Area, areas, keys, readJSON, remove, tabPrefix, write } from "../storage";

export interface Draft {
  readonly version: 1;
  /** Empty for an example or a file that has not been edited, which only its tab keeps. */
  readonly id: string;
  /** Changes with every save, and so shows whether another tab has written since. */
  readonly revision: string;
  readonly saved: number;
  /** True if it began as someone's link. Such a draft is listed, and never opened unasked. */
  readonly fromLink: boolean;
  readonly scenario: Scenario;
}

const draftPrefix = "permplay.draft.";

function read(area: Area, key: string): Draft | undefined {
  const draft = readJSON<Draft>(area, key);
  return draft?.version === 1 && draft.scenario?.settings && Array.isArray(draft.scenario.calls) ? draft : undefined;
}

function token(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** All saved drafts, the newest first. */
export function savedDrafts(): Draft[] {
  const drafts = keys("localStorage", draftPrefix).flatMap((key) => read("localStorage", key) ?? []);
  return drafts.sort((a, b) => b.saved - a.saved);
}

/** What this tab last showed under a link, or under none. */
export function tabDraft(link: string): Draft | undefined {
  return read("sessionStorage", tabPrefix + link);
}

export function forgetTabDraft(link: string): void {
  remove("sessionStorage", tabPrefix + link);
}

/** Removes every draft, and returns a function that puts them back. */
export function clearDrafts(): () => void {
  const removed = areas.flatMap((area) =>
    keys(area, draftPrefix, tabPrefix).map((key) => {
      const text = window[area].getItem(key) ?? "";
      window[area].removeItem(key);
      return () => write(area, key, text);
    }),
  );
  return () => {
    for (const restore of removed) restore();
  };
}

/** Saves one scenario as it changes. */
export class Keeper {
  readonly #link: string;
  #draft: Draft;
  #wrote = false;

  constructor(link: string, from: Draft | Scenario) {
    this.#link = link;
    const fresh = { version: 1, id: "", revision: "", saved: 0, fromLink: link !== "", scenario: from };
    this.#draft = ("calls" in from ? fresh : from) as Draft;
  }

  get draft(): Draft {
    return this.#draft;
  }

  /** If another tab has replaced what this one saved, saves that again as a draft of its own. */
  rescue(): void {
    if (this.#wrote && this.#taken()) this.save(this.#draft.scenario, this.#draft.saved);
  }

  /** Makes a reload of this tab show the scenario. */
  keepInTab(): void {
    // An older copy must not come back in place of one that did not fit.
    if (!write("sessionStorage", tabPrefix + this.#link, JSON.stringify(this.#draft))) forgetTabDraft(this.#link);
  }

  /** True if a save has failed, so that the scenario would not outlive this tab. It holds across a reload. */
  get unsaved(): boolean {
    if (this.#wrote) return false;
    const { id, revision, saved } = this.#draft;
    const stored = read("localStorage", draftPrefix + id);
    return id !== "" && (stored ? stored.revision === revision && stored.saved !== saved : revision === "");
  }

  save(scenario: Scenario, saved = Date.now()): void {
    const id = this.#draft.id && !this.#taken() ? this.#draft.id : token();
    const draft = { ...this.#draft, id, revision: token(), saved, scenario };
    this.#wrote = write("localStorage", draftPrefix + id, JSON.stringify(draft));
    this.#draft = this.#wrote ? draft : { ...draft, revision: read("localStorage", draftPrefix + id)?.revision ?? "" };
    this.keepInTab();
  }

  #taken(): boolean {
    const stored = read("localStorage", draftPrefix + this.#draft.id);
    return stored !== undefined && stored.revision !== this.#draft.revision;
  }
}
