import type { Scenario } from "../bench/types";
import type { Workbench } from "../bench/workbench";
import { button, find, h, messageOf } from "../dom";
import { differs, type HookOutcomes, runner } from "../hooks/loop";
import { loadMessages, say, t } from "../messages";
import { pickers, takeDrops } from "./picking";
import { wakeReport } from "./report";
import { Reviewer } from "./reviewer";

/** How long hooks are run for. The report counts the calls that this leaves out. */
const hookTime = 8000;

const megabytes = (bytes: number) => Math.ceil(bytes / 1e6);

let shown: HistoryDialog | undefined;

/** The dialog, which is opened if need be. */
export function historyDialog(bench: Workbench): HistoryDialog {
  shown ??= new HistoryDialog(bench);
  return shown;
}

/** All that is known of a history lies in this dialog and its worker, and goes with them. */
class HistoryDialog {
  readonly #bench: Workbench;
  readonly #dialog = h("dialog", { className: "history", "aria-label": t("history.title") });
  readonly #closing = new AbortController();
  readonly #notices = h("div", { role: "alert" });
  readonly #step = h("span", { role: "status" });
  readonly #amount = h("span");
  readonly #bar = h("progress", { "aria-label": t("history.title") });
  readonly #result = h("div", { className: "history-result" });
  readonly #inManual = h("input", { type: "checkbox", onchange: () => this.#enqueue([]) });
  #reviewer: Reviewer | undefined;
  #judgedUnder: Scenario | undefined;
  #work: Promise<void> = Promise.resolve();

  constructor(bench: Workbench) {
    this.#bench = bench;
    const take = (files: File[]) => (files.length ? this.add(files) : this.#notify(say("history.noFiles")));
    const cancel = button(t("history.cancel"), () => this.#forget(t("history.cancelled")));
    const closer = button(t("history.close"), () => this.#close(), "button quiet");
    const isExample = JSON.stringify(bench.scenario.settings) === JSON.stringify(bench.initial.scenario.settings);
    this.#dialog.append(
      h("div", { className: "history-head" }, h("h2", {}, t("history.title")), closer),
      h("p", { className: "history-intro" }, t("history.about")),
      h("div", { className: "history-drop" }, h("b", {}, t("history.drop")), ...pickers(take)),
      h("p", { className: "history-intro aside" }, say("history.where")),
      h("p", { className: "history-private aside" }, t("history.private")),
      isExample ? h("p", { className: "notice" }, t("history.example")) : "",
      h("label", { className: "history-mode" }, this.#inManual, t("history.inManual")),
      this.#notices,
      h("div", { className: "history-progress" }, h("p", {}, this.#step, " ", this.#amount), this.#bar, cancel),
      this.#result,
    );
    this.#dialog.dataset.stage = "empty";
    this.#dialog.onclose = () => this.#close();
    takeDrops(this.#dialog, take, this.#closing.signal);
    bench.on("change", () => this.#followSettings());
    document.body.append(this.#dialog);
    this.#dialog.showModal();
    find(this.#dialog, ".history-drop button").focus();
  }

  add(files: File[]): void {
    if (files.length) this.#enqueue(files);
  }

  /** A link or a paste can change the settings behind the dialog. */
  #followSettings(): void {
    if (!this.#judgedUnder || !differs(this.#judgedUnder, this.#bench.scenario, "calls")) return;
    this.#judgedUnder = undefined;
    this.#enqueue([]);
  }

  #enqueue(files: File[]): void {
    this.#reviewer ??= new Reviewer();
    const reviewer = this.#reviewer;
    this.#work = this.#work
      .then(async () => {
        this.#notices.replaceChildren();
        await this.#read(reviewer, files);
        await this.#review(reviewer);
      })
      .catch((error) => this.#forget(messageOf(error)));
  }

  async #read(reviewer: Reviewer, files: File[]): Promise<void> {
    this.#progress("history.loading");
    await reviewer.ready;
    this.#progress("history.reading");
    const total = files.reduce((sum, { size }) => sum + size, 0);
    const cut: string[] = [];
    let done = 0;
    const advance = (bytes: number) => {
      done += bytes;
      this.#bar.value = done / total;
      this.#amount.textContent = t("history.amount", megabytes(done), megabytes(total));
    };
    for (const file of files) if (!(await reviewer.read(file, advance))) cut.push(file.name);
    if (cut.length) this.#notify(say("history.unreadable", cut.length, cut.slice(0, 5).join(", ")));
  }

  async #review(reviewer: Reviewer): Promise<void> {
    const bench = this.#bench;
    this.#progress("history.judging");
    const messages = await loadMessages();
    this.#judgedUnder = bench.scenario;
    const { calls, broken } = await reviewer.request("begin", {
      messages,
      scenario: { ...bench.scenario, calls: [] },
      inManual: this.#inManual.checked,
    });
    const why = say(broken ? "history.notLines" : "history.noCalls");
    if (!calls) return this.#forget(this.#notices.firstChild ? undefined : why);
    await this.#runHooks(reviewer);
    this.#progress("history.judging");
    const fail = (error: unknown) => this.#forget(messageOf(error));
    const html = await reviewer.request("review", {});
    this.#result.replaceChildren(await wakeReport(html, { bench, reviewer, fail, close: () => this.#close() }));
    this.#dialog.dataset.stage = "report";
  }

  /** One call's hooks go at a time, so that the playground's own get their turn between them. */
  async #runHooks(reviewer: Reviewer): Promise<void> {
    let outcomes: HookOutcomes = {};
    // The first run, which loads the runner, does not count.
    let end: number | undefined;
    for (;;) {
      const { scenario, needs } = await reviewer.request("hooks", { outcomes });
      if (!needs.length || (end && performance.now() > end)) return;
      if (!end) this.#progress("history.hooks");
      outcomes = await runner.run(JSON.stringify(scenario), [...needs]);
      end ??= performance.now() + hookTime;
    }
  }

  #progress(key: string): void {
    this.#dialog.dataset.stage = "working";
    this.#step.textContent = t(key);
    this.#amount.textContent = "";
    this.#bar.removeAttribute("value");
  }

  #notify(text: Node | string): void {
    this.#notices.replaceChildren(h("p", { className: "notice" }, h("span", {}, text)));
  }

  #forget(why?: Node | string): void {
    this.#reviewer?.end();
    this.#reviewer = this.#judgedUnder = undefined;
    this.#work = Promise.resolve();
    this.#result.replaceChildren();
    this.#dialog.dataset.stage = "empty";
    if (why) this.#notify(why);
  }

  #close(): void {
    this.#forget();
    this.#closing.abort();
    this.#dialog.close();
    this.#dialog.remove();
    if (shown === this) shown = undefined;
  }
}
