// Answers, from a folder that was added, what hooks ask about its files. The answers go into the scenario.
import type { Workbench } from "../bench/workbench";
import { button, h } from "../dom";
import { say, t } from "../messages";
import type { Sighting } from "./operations";
import type { FolderReader, Role } from "./reader";

/** A hook may look at the path in a call, and half-typed ones do not belong in the scenario. */
const typingPause = 1000;
/** Bounds the answers in a row, since each may lead a hook to ask for more. */
const maxRounds = 100;

export class Lookout {
  readonly #bench: Workbench;
  readonly #folders = new Map<Role, FolderReader>();
  readonly #notices = h("div", { className: "lookout", role: "status" });
  /** While a folder is being added, an answer would cancel its suggested calls. */
  #adding = 0;
  #timer = 0;
  #rounds = 0;
  /** The files that were read since the user allowed it. The leave ends with the user's next edit. */
  #read: { names: string[]; undo(): void } | undefined;

  constructor(bench: Workbench) {
    this.#bench = bench;
    bench.place("over-calls").prepend(this.#notices);
    bench.on("load", () => {
      this.#folders.clear();
      this.#notices.replaceChildren();
    });
    bench.on("edit", () => {
      [this.#rounds, this.#read] = [0, undefined];
    });
    bench.on("verdicts", () => {
      clearTimeout(this.#timer);
      const isTyping = document.activeElement?.matches("textarea, input, .cm-content");
      this.#timer = setTimeout(() => this.#look(), isTyping ? typingPause : 0);
    });
  }

  /** Answers from a folder, once add has put it on the workbench, and until that is undone. */
  async watch(role: Role, reader: FolderReader, add: (onUndo: () => void) => Promise<void>): Promise<void> {
    this.#folders.set(role, reader);
    this.#adding++;
    await add(() => this.#folders.delete(role)).finally(() => this.#adding--);
    this.#look();
  }

  async #look(): Promise<void> {
    const bench = this.#bench;
    const { scenario, report } = bench;
    if (!report || report.waiting || this.#adding) return;
    const [rounds, read] = [this.#rounds, this.#read];
    const notices: HTMLElement[] = [];
    for (const [role, reader] of report.missing.length && rounds < maxRounds ? this.#folders : []) {
      // Without an answer, the hook's card still says what it lacks.
      const seen = await reader.look(scenario, role, report.missing, !!read).catch(() => {});
      if (bench.scenario !== scenario || this.#read !== read) return;
      if (!seen) continue;
      if (!seen.absent.length && !Object.keys(seen.files).length) {
        notices.push(...this.#offers(seen));
        continue;
      }
      bench.amend({
        absent: [...(scenario.absent ?? []), ...seen.absent],
        files: { ...scenario.files, ...seen.files },
      });
      [this.#rounds, this.#read] = [rounds + 1, read];
      if (read?.names.push(...Object.keys(seen.files))) {
        const actions = { [t("bench.undo")]: read.undo };
        bench.alert("undo", { text: say("lookout.wasRead", read.names.join(", ")), actions });
      }
      break;
    }
    this.#notices.replaceChildren(...notices);
  }

  #offers({ unread, closed, unsure }: Sighting): HTMLElement[] {
    const bench = this.#bench;
    const read = () => {
      const { files, absent } = bench.scenario;
      this.#read = { names: [], undo: () => bench.edit({ files, absent }) };
      this.#look();
    };
    const offer = (key: string, names: readonly string[], ...first: HTMLElement[]) => {
      const suppose = () =>
        bench.undoable(t("lookout.supposed", names.join(", ")), () =>
          bench.edit({ absent: [...(bench.scenario.absent ?? []), ...names] }),
        );
      const last = button(t("lookout.suppose"), suppose, "button small");
      return names.length ? [h("p", { className: "notice" }, say(key, names.join(", ")), ...first, last)] : [];
    };
    return [
      ...offer("lookout.unread", unread, button(t("lookout.read"), read, "button small primary")),
      ...offer("lookout.closed", closed),
      ...offer("lookout.unsure", unsure),
    ];
  }
}
