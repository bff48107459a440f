import { type Call, type Scope, scopes } from "../bench/types";
import { button, h, messageOf } from "../dom";
import { engine } from "../engine";
import { say, t } from "../messages";
import type { Reading } from "../operations";
import { headBytes } from "../play/opening";
import type { Playground } from "../play/playground";
import { menu, remark, showIntake } from "./frame";
import { ownScenario } from "./placing";
import { sessionOf, take } from "./taking";
import { whereabouts } from "./whereabouts";

/** The other ways in, which the dialog offers too. */
export interface Pickers {
  files(): void;
  folder(): void;
  /** Takes a text that is too long for a field. */
  long(file: File): void;
}

const callsShown = 6;

/** The kinds that are opened in their own right, and not added to the scenario. */
const opened = ["link", "scenario", "transcript"];

const holdsSettings = ({ kind }: Reading) => kind === "settings" || kind === "fragment";

/** Shows the dialog that takes any text, says what it takes it for, and adds it once the user agrees. */
export function openPaste(playground: Playground, pickers: Pickers, pasted = ""): void {
  const asFile = (text: string) => pickers.long(new File([text], t("paste.name")));
  if (pasted.length > headBytes) {
    asFile(pasted);
    return;
  }
  const { bench } = playground;
  const box = h("textarea", { className: "field", rows: 7, spellcheck: false, autofocus: true, value: pasted });
  box.placeholder = t("paste.hint");
  box.setSelectionRange(0, 0);
  box.ariaLabel = t("paste.label");
  const fields = h("div", { className: "intake-fields" });
  const report = h("div", { className: "intake-report", role: "status" });
  const go = button(t("paste.add"), confirm, "button primary");
  const others = [button(t("play.open"), pickers.files), button(t("folder.open"), pickers.folder)];
  const foot = h(
    "div",
    { className: "intake-foot" },
    ...others,
    h("span", { className: "aside" }, t("paste.drop")),
    go,
  );
  const dialog = showIntake(t("paste.title"), box, fields, report, foot, whereabouts());
  /** The text as it came. A field turns CRLF into LF, which would hide that fault of a script. */
  let exact = pasted;
  let scope: Scope = "project";
  let reading: Reading | undefined;
  let work = recognise();

  function text(): string {
    return exact.replace(/\r\n?/g, "\n") === box.value ? exact : box.value;
  }

  async function recognise(): Promise<void> {
    const asked = text();
    go.disabled = true;
    try {
      const readings = asked.trim() ? await engine.request("recognise", { text: asked }) : [];
      if (asked === text()) offer(readings);
    } catch (error) {
      reading = undefined;
      report.replaceChildren(remark(messageOf(error), true), button(t("bench.retry"), recognise));
    }
  }

  function offer(readings: readonly Reading[]): void {
    const kinds = readings.map(({ kind }, i): [string, string] => [String(i), t(`paste.kind.${kind}`)]);
    const files = scopes
      .toReversed()
      .map((one): [string, string] => [one, `${t(`scope.${one}`)}: ${t(`scope.${one}.file`)}`]);
    const scopeMenu = menu(t("paste.scope"), files, scope, (chosen) => {
      scope = chosen as Scope;
      show(reading);
    });
    const show = (chosen?: Reading) => {
      reading = chosen;
      scopeMenu.hidden = !chosen || !holdsSettings(chosen);
      go.disabled = !chosen || (chosen.kind === "denials" && !chosen.shown.calls.length);
      go.textContent = t(chosen && opened.includes(chosen.kind) ? "paste.open" : "paste.add");
      report.replaceChildren(...(chosen ? describe(chosen) : []));
    };
    const kindMenu = menu(t("paste.takenFor"), kinds, "0", (i) => show(readings[Number(i)]));
    fields.replaceChildren(...(readings.length ? [kindMenu, scopeMenu] : []));
    show(readings[0]);
  }

  function describe(chosen: Reading): HTMLElement[] {
    const { calls } = chosen.shown;
    const session = calls.length ? Object.entries(sessionOf(bench, chosen)) : [];
    const asides = [
      calls.length > callsShown && t("paste.more", calls.length - callsShown),
      session.length > 0 && say("paste.sets", session.map((pair) => pair.join(": ")).join(", ")),
      chosen.kind === "denials" && !calls.length && t("paste.noDenials"),
      chosen.kind === "transcript" && t("history.private"),
      holdsSettings(chosen) && ownScenario(bench).settings[scope] && t(`paste.onto.${chosen.kind}`),
    ];
    return [
      h("ul", { className: "intake-calls" }, ...calls.slice(0, callsShown).map(callItem)),
      ...chosen.doubts.map((key) => remark(say(key))),
      ...asides.flatMap((aside) => (aside ? [h("p", { className: "aside" }, aside)] : [])),
    ];
  }

  function callItem({ tool, input }: Call): HTMLElement {
    const subject = input[bench.rows.subjects.get(tool) ?? ""];
    return h("li", {}, h("b", {}, tool), h("code", {}, String(subject ?? "").slice(0, 2000)));
  }

  async function confirm(): Promise<void> {
    await work;
    if (!reading || go.disabled) return;
    go.disabled = true;
    try {
      await playground.opened();
      await take(playground, text(), reading, scope);
      dialog.close();
    } catch (error) {
      go.disabled = false;
      report.replaceChildren(remark(messageOf(error), true));
    }
  }

  box.oninput = () => {
    work = recognise();
  };
  box.onpaste = (event) => {
    exact = event.clipboardData?.getData("text/plain") ?? "";
    if (exact.length <= headBytes) return;
    event.preventDefault();
    asFile(exact);
  };
  box.onkeydown = ({ key, ctrlKey, metaKey }) => {
    if (key === "Enter" && (ctrlKey || metaKey)) confirm();
  };
}
