import { paint } from "../bench/slots";
import { type Call, scopes } from "../bench/types";
import type { Workbench } from "../bench/workbench";
import { all, button, download, find, h, messageOf } from "../dom";
import { type Answer, type Request, tools } from "../engine";
import { t } from "../messages";
import type { Playground } from "../play/playground";
import { askAbout, editsManaged } from "./ask";
import { offerFixes } from "./fixes";

/** While someone types, advice waits for a pause, but not for ever. It takes at most a fifth of its worker's time. */
const pause = 160;
const longestWait = 700;

/** Near misses under the explanation, the check-up's underlines, and the panel that the bar over the files opens. */
class Adviser {
  readonly #bench: Workbench;
  readonly #bar: HTMLElement;
  readonly #title = h("h2", { className: "box-title" });
  readonly #box: HTMLElement;
  readonly #painted = new WeakMap<Element, string>();
  readonly #managed = h("label", { className: "edits-managed", hidden: true }, editsManaged, t("survey.editsManaged"));
  #panel = "";
  #cell = "";
  #timer = 0;
  #delay = 0;
  #waitingSince = 0;
  #turn = 0;
  #asking: Promise<unknown> | undefined;

  constructor(bench: Workbench) {
    this.#bench = bench;
    this.#bar = find(bench.root, ".advice-bar");
    const close = button(h("i", { className: "icon icon-remove-call" }), () => this.#close(), "icon-button");
    close.ariaLabel = t("advice.close");
    this.#box = h(
      "div",
      { className: "box advice-panel", hidden: true, tabIndex: -1, role: "region" },
      h("div", { className: "box-head" }, this.#title, close),
      h("div", { className: "advice", "data-advice": "panel", "data-waiting": t("survey.waiting") }),
    );
    this.#box.onkeydown = ({ key }) => void (key === "Escape" && this.#close());
    find(bench.root, ".bench-main").prepend(this.#box);
    this.#bar.append(this.#managed);
    editsManaged.onchange = () => this.#refresh();

    bench.action("panel", ({ value }) => this.#toggle(value));
    bench.action("try", ({ value }) => this.#try(JSON.parse(value)));
    bench.action("cell", ({ value }) => {
      this.#cell = value === this.#cell ? "" : value;
      return this.#refresh();
    });
    bench.action("save-report", ({ value }) => download("permissions-report.md", value));
    bench.action("share-report", () => {
      bench.edit({ report: true });
      find(document, ".share-button").click();
    });
    bench.action("pin", async () => this.#pin(await tools.request("pin", { scenario: bench.scenario })));
    bench.action("unpin", () => this.#pin(undefined));
    bench.on("edit", () => (this.#delay ||= pause));
    bench.on("load", () => {
      this.#show({ parts: {}, marks: {} });
      this.#cell = "";
      this.#open(bench.scenario.report ? "report" : bench.scenario.baseline ? "compare" : "");
    });
    bench.on("verdicts", () => {
      // Right after a verdict is when the next key is furthest away.
      this.#waitingSince ||= performance.now();
      const overdue = performance.now() - this.#waitingSince > Math.max(longestWait, this.#delay);
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#refresh(), overdue ? 0 : this.#delay);
    });
  }

  /** A puzzle or a tour keeps its answers to itself. */
  get #silent(): boolean {
    const { hidden, locked, goals } = this.#bench.options;
    return goals || hidden.length + locked.length > 0;
  }

  async #refresh(): Promise<void> {
    const bench = this.#bench;
    const [{ report }, turn] = [bench, ++this.#turn];
    this.#waitingSince = 0;
    this.#bar.hidden = find(bench.root, ".call-advice").hidden = this.#silent;
    this.#managed.hidden = bench.scenario.settings.managed === undefined;
    if (this.#silent) {
      this.#open("");
      this.#show({ parts: {}, marks: {} });
    }
    // Without a report, newer verdicts are on their way, and they will ask again.
    if (this.#silent || !report) return;
    const current = () => turn === this.#turn && bench.report?.state === report.state;
    // Requests must not pile up behind a slow one, or behind the download.
    await this.#asking;
    if (current()) this.#asking = this.#ask(current);
    await this.#asking;
  }

  async #ask(current: () => boolean): Promise<void> {
    const [bench, panel, start] = [this.#bench, this.#panel, performance.now()];
    this.#box.ariaBusy = "true";
    try {
      const ask = (situation: Omit<Request<"advice">, "panel">) =>
        tools.request("advice", { ...situation, panel, cell: this.#cell });
      const answer = await askAbout(bench, ask, current);
      bench.alert("advice");
      if (current()) this.#show(answer);
    } catch (error) {
      // Without a word, an empty check-up would pass for a clean one.
      this.#show({ parts: {}, marks: {} });
      bench.alert("advice", { text: messageOf(error), actions: { [t("bench.retry")]: () => this.#refresh() } });
    }
    if (current()) this.#box.ariaBusy = "false";
    this.#delay = current() ? 0 : Math.max(pause, 4 * Math.min(performance.now() - start, 500));
  }

  #show({ parts, marks }: Omit<Answer<"advice">, "needs">): void {
    for (const part of all(this.#bench.root, "[data-advice]")) {
      const html = parts[part.dataset.advice ?? ""] ?? "";
      if (this.#painted.get(part) !== html) paint(part, html);
      this.#painted.set(part, html);
    }
    for (const scope of scopes) this.#bench.panes.editor(scope)?.setMarks("checkUp", marks[scope] ?? []);
  }

  #open(panel: string): void {
    this.#panel = panel;
    this.#box.hidden = !panel;
    this.#title.textContent = panel && t(`advice.panel.${panel}`);
    this.#box.ariaLabel = this.#title.textContent;
    for (const opener of all<HTMLButtonElement>(this.#bar, "button")) opener.ariaExpanded = `${opener.value === panel}`;
  }

  async #toggle(panel: string): Promise<void> {
    if (panel === this.#panel) return this.#close();
    const opener = document.activeElement;
    this.#panel = panel;
    // A survey may run hundreds of hooks, so its panel does not wait for it.
    if (panel === "report") {
      const content = find(this.#box, "[data-advice]");
      content.replaceChildren();
      this.#painted.delete(content);
      this.#open(panel);
      this.#box.focus();
    }
    await this.#bench.settled();
    clearTimeout(this.#timer);
    await this.#refresh();
    this.#open(this.#panel);
    // The tools may have taken a while to load, and the reader may be typing by now.
    if (document.activeElement === opener) this.#box.focus();
  }

  #close(): void {
    this.#bar.querySelector<HTMLElement>("[aria-expanded=true]")?.focus();
    this.#open("");
    if (this.#bench.scenario.report) this.#bench.edit({ report: undefined });
  }

  /** Selects a call, which first joins the list if it is not there. */
  #try(call: Call): void {
    const bench = this.#bench;
    const same = ({ tool, input }: Call) => tool === call.tool && JSON.stringify(input) === JSON.stringify(call.input);
    if (!bench.scenario.calls.some(same)) bench.edit({ calls: [...bench.scenario.calls, call] });
    const selected = bench.scenario.calls.findIndex(same);
    bench.setOptions({ selected });
    bench.rows.at(selected)?.element.scrollIntoView({ block: "nearest" });
  }

  #pin(baseline: unknown): void {
    const news = this.#bench.scenario.baseline ? t(baseline ? "advice.compare.pinned" : "advice.compare.unpinned") : "";
    this.#bench.undoable(news, () => this.#bench.edit({ baseline }));
  }
}

export function advice({ bench }: Playground): void {
  new Adviser(bench);
  offerFixes(bench);
}
