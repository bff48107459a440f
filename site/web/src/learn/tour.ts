// Taking a team tour: an overview, the stops, and the quiz.

import { judged } from "../bench/judge";
import type { Call, Decision, Scenario } from "../bench/types";
import { scopes } from "../bench/types";
import type { Workbench } from "../bench/workbench";
import { button, find, h } from "../dom";
import { engine } from "../engine";
import { t } from "../messages";
import { pageURL } from "../page";
import { currentLink } from "../play/playground";
import { copyAction, preview } from "../share/controls";
import { readJSON, tabPrefix, write } from "../storage";
import { badge } from "./form";
import { keep } from "./kept";
import { plain, textIn } from "./keys";
import { authored, exhibit, failure, heading, type Opened } from "./linked";
import { type Plan, plan } from "./tour-plan";

interface Page {
  readonly title: string;
  readonly content: (Node | string)[];
  readonly bench?: Workbench;
}

export async function tour(opened: Opened): Promise<Node[]> {
  const walk = new Walk(opened, await plan(opened.scenario));
  await walk.resume();
  return [heading(t("tour.eyebrow"), textIn(opened.scenario, "title") || t("tour.untitled")), walk.element];
}

/** Page 0 is the overview, the stops follow, and then comes the quiz, or else a last word. */
class Walk {
  readonly element = h("div", { className: "tour" });
  readonly #opened: Opened;
  readonly #plan: Plan;
  readonly #last: number;
  readonly #placeKey: string;
  #bench: Workbench | undefined;
  #turn = 0;

  constructor(opened: Opened, plan: Plan) {
    this.#opened = opened;
    this.#plan = plan;
    this.#last = plan.stops.length + 1;
    this.#placeKey = `${tabPrefix}tour:${opened.link}`;
  }

  /** Each page is an entry of the browser's history. The tab keeps the place too, for a change of language. */
  resume(): Promise<unknown> {
    addEventListener("popstate", ({ state }) => state && currentLink() === this.#opened.link && this.#turnTo(state.at));
    const at = Math.min(Number(history.state?.at ?? readJSON("sessionStorage", this.#placeKey)) || 0, this.#last);
    history.replaceState({ at }, "");
    return this.#show(at);
  }

  #go(at: number): void {
    if (at !== history.state?.at) history.pushState({ at }, "");
    this.#turnTo(at);
  }

  #turnTo(at: number): void {
    this.#show(at).then(
      (title) => title?.focus(),
      (error) => this.element.prepend(failure(error)),
    );
  }

  async #show(at: number): Promise<HTMLElement | undefined> {
    const turn = ++this.#turn;
    const page = at === 0 ? this.#overview() : await (at === this.#last ? this.#end() : this.#stop(at));
    if (turn !== this.#turn) return void page.bench?.close();
    this.#bench?.close();
    this.#bench = page.bench;
    write("sessionStorage", this.#placeKey, String(at));
    const title = h("h2", { tabIndex: -1 }, page.title);
    const meter = h("progress", { value: at, max: this.#last, ariaLabel: t("tour.progress") });
    const bar = h("div", { className: "tour-bar" }, title, this.#buttons(at), meter);
    this.element.replaceChildren(
      at === 0 ? authored(textIn(this.#opened.scenario, "note"), "linked-note") : "",
      bar,
      ...page.content,
    );
    requestAnimationFrame(() => page.bench?.pointing.point(null, true));
    return title;
  }

  #buttons(at: number): HTMLElement {
    const toEnd = this.#plan.quiz ? "tour.toQuiz" : "tour.finish";
    const onward = at === this.#plan.stops.length ? toEnd : at === 0 ? "tour.begin" : "tour.next";
    const edit = h(
      "a",
      { className: "button quiet", href: pageURL(`play/?make=tour#${this.#opened.link}`) },
      t("tour.edit"),
    );
    return h(
      "div",
      { className: "linked-buttons" },
      at === 0 ? edit : button(t("tour.toOverview"), () => this.#go(0), "button quiet"),
      at > 0 ? button(t("tour.back"), () => this.#go(at - 1)) : "",
      at < this.#last ? button(t(onward), () => this.#go(at + 1), "button primary") : "",
    );
  }

  #overview(): Page {
    const { stops, lines, decisions } = this.#plan;
    const column = (decision: Decision) => {
      const entry = (call: number, i: number) =>
        decisions[call] === decision
          ? h(
              "li",
              {},
              button(h("code", {}, lines[call] ?? ""), () => this.#go(i + 1), ""),
            )
          : [];
      const entries = stops.flatMap(entry);
      return entries.length
        ? h("div", { className: `is-${decision}` }, h("h3", {}, badge(decision)), h("ul", {}, ...entries))
        : "";
    };
    const columns = (["allow", "ask", "deny", "classifier", "unknown"] as const).map(column);
    return { title: t("tour.overview"), content: [h("div", { className: "tour-columns" }, ...columns)] };
  }

  async #stop(number: number): Promise<Page> {
    const { scenario, shared } = this.#opened;
    const at = this.#plan.stops[number - 1] ?? 0;
    const only = (calls: readonly Call[]) => calls.slice(at, at + 1);
    const { frame, bench } = await exhibit(
      { ...plain(scenario), calls: only(scenario.calls) },
      {
        selected: 0,
        locked: [...scopes, ...Object.keys(scenario.files ?? {}), "mode"],
        shared: shared && { ...shared, calls: only(shared.calls) },
      },
    );
    const notes = only(scenario.calls).map((call) => authored(textIn(call, "note"), "tour-note"));
    // A suggested note already gives the cause.
    const noted = notes.map((note) => (note ? note.textContent : "")).join();
    const hideEcho = () => {
      const cause = frame.querySelector(".row-note > p:not(.differs)")?.textContent;
      frame.classList.toggle("cause-noted", !!cause && noted.includes(cause));
    };
    hideEcho();
    bench.on("verdicts", hideEcho);
    const content = [...notes, frame, h("p", { className: "aside" }, t("tour.try"))];
    return { title: t("tour.stop", number, this.#plan.stops.length), content, bench };
  }

  async #end(): Promise<Page> {
    if (this.#plan.quiz) return this.#quiz(this.#plan.quiz);
    const open = h(
      "a",
      { className: "button primary", href: pageURL(`play/#${this.#opened.link}`) },
      t("example.open"),
    );
    const content = [
      h("p", { className: "tour-note" }, t("tour.end.about")),
      h("p", { className: "linked-buttons" }, open),
    ];
    return { title: t("tour.end"), content };
  }

  async #quiz(quiz: Scenario): Promise<Page> {
    const { frame, bench } = await exhibit(quiz);
    const result = h("div", { className: "tour-result" });
    bench.on("load", () => result.replaceChildren());
    bench.on("verdicts", async () => {
      const { scenario, options } = bench;
      if (options.hidden.length || result.firstChild) return;
      const text = await engine.request("result", await judged(scenario));
      if (scenario !== bench.scenario) return;
      result.replaceChildren(
        h("h3", {}, t("tour.result")),
        preview(text, [], t("tour.result")),
        copyAction(t("tour.result.copy"), text),
      );
    });
    find(bench.root, ".calls").after(result);
    keep(bench, `quiz:${this.#opened.link}`);
    return { title: t("tour.quiz"), content: [frame], bench };
  }
}
