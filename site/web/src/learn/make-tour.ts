// The dialog that makes a tour of the playground's calls. Every change goes straight into its draft.
import type { Call, Decision, Scenario } from "../bench/types";
import type { Workbench } from "../bench/workbench";
import { all, button, h, messageOf } from "../dom";
import { t } from "../messages";
import { prepare } from "../share/parcel";
import { shareTour } from "./embedding";
import { badge, labelled, showForm, titleAndNote } from "./form";
import { isWritten, textIn } from "./keys";
import { identity, suggested } from "./suggested";
import { plan } from "./tour-plan";

export function show(bench: Workbench): void {
  new TourForm(bench).open();
}

class TourForm {
  readonly #bench: Workbench;
  readonly #stops = h("ol", { className: "stops" });
  readonly #empty = h("p", { className: "aside", hidden: true }, t("tour.noStops"));
  readonly #origin = h("p", { className: "aside", hidden: true });
  readonly #undo = h("div");
  readonly #suggested = h("div", { className: "suggested" }, t("share.preparing"));
  readonly #problem = h("p", { className: "making-problem", role: "alert" });
  readonly #command = h("input", { className: "field", spellcheck: false, autocapitalize: "off", required: true });
  readonly #offers = new Map<HTMLButtonElement, Call>();
  #turn = 0;

  constructor(bench: Workbench) {
    this.#bench = bench;
  }

  open(): void {
    // An empty row of the playground is no stop.
    if (!this.#calls.every(isWritten)) this.#bench.edit({ calls: this.#calls.filter(isWritten) });
    const own = h("form", { className: "own-stop" }, labelled("tour.command", this.#command));
    own.append(h("button", { className: "button" }, t("tour.add")));
    own.onsubmit = (event) => {
      event.preventDefault();
      this.#add([{ tool: "Bash", input: { command: this.#command.value } }]);
      own.reset();
    };
    const stops = h("section", {}, ...titleAndNote(this.#bench, (change) => this.#edit(change)));
    stops.append(h("h3", {}, t("tour.stops")), this.#empty, this.#origin, this.#stops, this.#undo, own);
    stops.append(h("p", { className: "aside" }, t("tour.quizAbout")));
    const offers = h("section", {}, h("h3", {}, t("tour.suggested")), this.#suggested);
    const preview = async () => open((await prepare(this.#leaving(), { page: "tour/" })).link, "_blank", "noopener");
    showForm(
      t("tour.make"),
      "making-tour",
      [stops, offers],
      [
        h("p", { className: "aside" }, t("tour.kept")),
        this.#problem,
        button(t("tour.preview"), () => this.#attempt(preview)),
        button(t("tour.share"), () => this.#attempt(async () => shareTour(this.#leaving())), "button primary"),
      ],
    );
    this.#attempt(() => this.#drawStops());
    this.#attempt(() => this.#suggest());
  }

  get #calls(): readonly Call[] {
    return this.#bench.scenario.calls;
  }

  async #attempt(work: () => Promise<unknown>): Promise<void> {
    this.#problem.textContent = "";
    await work().catch((error) => this.#problem.replaceChildren(messageOf(error)));
  }

  #edit(change: Partial<Scenario>): void {
    this.#bench.edit({ tour: this.#bench.scenario.tour ?? {}, ...change });
  }

  #leaving(): Scenario {
    const calls = this.#calls.filter(isWritten);
    if (!calls.length) throw new Error(t("tour.noStops"));
    const { tour = {}, baseline: _pinned, ...scenario } = this.#bench.scenario;
    return { ...scenario, calls, tour };
  }

  #add(calls: Call[]): void {
    const known = new Set(this.#calls.map(identity));
    this.#arrange([...this.#calls.filter(isWritten), ...calls.filter((call) => !known.has(identity(call)))]);
  }

  /** The old list takes no presses while the new one is on its way, since its indexes no longer hold. */
  #arrange(calls: readonly Call[], refocus?: () => unknown): void {
    this.#edit({ calls });
    this.#stops.inert = true;
    this.#undo.replaceChildren();
    this.#origin.hidden = true;
    this.#markOffers();
    this.#attempt(() => this.#drawStops().then(refocus));
  }

  async #drawStops(): Promise<void> {
    const turn = ++this.#turn;
    const { lines, decisions } = await plan(this.#bench.scenario);
    if (turn !== this.#turn) return;
    this.#stops.replaceChildren(...this.#calls.map((call, i) => this.#stop(call, i, lines[i], decisions[i])));
    this.#stops.inert = false;
    this.#empty.hidden = this.#calls.length > 0;
  }

  #stop(call: Call, at: number, line = "", decision: Decision = "unknown"): HTMLElement {
    const note = h("textarea", { className: "field", rows: 1, value: textIn(call, "note") });
    Object.assign(note, { placeholder: t("tour.stopNote.hint"), ariaLabel: t("tour.stopNote", at + 1) });
    const quiz = h("input", { type: "checkbox", checked: call.quiz === true });
    const oninput = () =>
      this.#edit({
        calls: this.#calls.with(at, { ...call, note: note.value || undefined, quiz: quiz.checked || undefined }),
      });
    const control = (name: string, disabled: boolean, onclick: () => void) =>
      h(
        "button",
        { type: "button", className: `icon-button ${name}`, ariaLabel: t(`tour.${name}`, at + 1), disabled, onclick },
        h("i", { className: `icon icon-${name === "remove" ? "remove-call" : "back"}` }),
      );
    const controls = [
      control("up", at === 0, () => this.#move(at, at - 1, "up")),
      control("down", at === this.#calls.length - 1, () => this.#move(at, at + 1, "down")),
      control("remove", false, () => this.#remove(at)),
    ];
    const head = h("div", {}, badge(decision), h("code", {}, line), ...controls);
    return h("li", { oninput }, head, note, h("label", {}, quiz, t("tour.keepForQuiz")));
  }

  #move(from: number, to: number, direction: string): void {
    const calls = this.#calls.toSpliced(from, 1).toSpliced(to, 0, ...this.#calls.slice(from, from + 1));
    this.#arrange(calls, () => {
      const usable = all(this.#stops.children[to] ?? this.#stops, "button:enabled");
      (usable.find((control) => control.matches(`.${direction}`)) ?? usable[0])?.focus();
    });
  }

  #remove(at: number): void {
    const removed = this.#calls.slice(at, at + 1);
    const focusNear = () =>
      (all(this.#stops, ".remove")[Math.min(at, this.#calls.length - 1)] ?? this.#command).focus();
    this.#arrange(this.#calls.toSpliced(at, 1), focusNear);
    const putBack = () => this.#arrange(this.#calls.toSpliced(at, 0, ...removed), focusNear);
    this.#undo.append(button(t("tour.undoRemove"), putBack, "chip"));
  }

  /** A new tour starts from the suggestions, unless the list has a call of the author's own. */
  #startFrom(stops: readonly Call[]): void {
    const { calls, tour } = this.#bench.scenario;
    const given = new Set([...stops, ...this.#bench.initial.scenario.calls].map(identity));
    if ((tour && calls.length) || calls.some((call) => call.note || !given.has(identity(call)))) return;
    this.#arrange(stops);
    const takeBack = () => {
      this.#arrange(calls, () => this.#command.focus());
      this.#attempt(() => this.#suggest(false));
    };
    this.#origin.replaceChildren(t("tour.suggested.taken"), " ", button(t("bench.undo"), takeBack, "chip"));
    this.#origin.hidden = false;
  }

  async #suggest(mayStart = true): Promise<void> {
    const { scenario } = this.#bench;
    const { stops, spare } = await suggested(scenario);
    // The dialog may have been closed meanwhile.
    if (!this.#suggested.closest("dialog")?.open) return;
    if (mayStart) this.#startFrom(stops);
    const listed = new Set(this.#calls.map(identity));
    const lacking = stops.filter((call) => !listed.has(identity(call)));
    const calls = [...lacking, ...spare.filter((call) => !listed.has(identity(call)))];
    const { lines, decisions } = await plan({ ...scenario, calls });
    const offer = (call: Call, at: number) => {
      const label = h("span", { className: "visually-hidden" }, t("tour.add"), " ");
      const add = h("button", { type: "button", onclick: () => this.#add([call]) }, label);
      add.append(
        badge(decisions[at] ?? "unknown"),
        " ",
        h("code", {}, lines[at] ?? ""),
        h("i", { className: "icon icon-add" }),
      );
      this.#offers.set(add, call);
      return h("li", {}, add);
    };
    this.#suggested.replaceChildren(
      lacking.length > 1
        ? button(t("tour.suggested.add", lacking.length), () => this.#add(lacking), "button small")
        : "",
      calls.length ? h("ul", {}, ...calls.map(offer)) : h("p", { className: "aside" }, t("tour.suggested.noMore")),
    );
    this.#markOffers();
  }

  #markOffers(): void {
    const added = new Set(this.#calls.map(identity));
    for (const [offer, call] of this.#offers) {
      offer.ariaDisabled = String(added.has(identity(call)));
      offer.classList.toggle("done", added.has(identity(call)));
    }
  }
}
