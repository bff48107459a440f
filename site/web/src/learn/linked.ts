// What the pages that show a link have in common (templates/linked.html).
import { dropRecorded } from "../bench/recorded";
import type { Options } from "../bench/state";
import type { Scenario } from "../bench/types";
import { wake } from "../bench/wake";
import type { Workbench } from "../bench/workbench";
import { button, find, h, messageOf } from "../dom";
import { engine } from "../engine";
import { currentLink, readScenario } from "../play/playground";
import { enliven } from "./exhibit";

export interface Opened {
  readonly scenario: Scenario;
  /** The verdicts that the link recorded. */
  readonly shared?: Scenario;
  readonly link: string;
}

/** Shows the link in the address bar, or without one, how to make one. */
export function showLink(draw: (opened: Opened) => Promise<(Node | string)[]>): void {
  const page = find(document, ".linked");
  const link = currentLink();
  addEventListener("hashchange", () => currentLink() !== link && location.reload());
  page.classList.toggle("landed", !link);
  if (!link) return;
  // These are large, and needed as soon as the engine has answered.
  import("../bench/assemble").catch(() => {});
  readScenario(`#${link}`)
    .then((opened) => draw({ ...opened, link }))
    .then(
      (content) => page.replaceChildren(...content),
      (error) => {
        dropRecorded();
        page.classList.add("landed");
        page.prepend(failure(error));
      },
    );
}

export function failure(error: unknown): HTMLElement {
  const { failed = "", retry = "" } = find(document, ".linked").dataset;
  // A failed fetch of code or wording has no sentence of its own.
  const message = error instanceof TypeError || messageOf(error) === "bench.loadFailed" ? failed : messageOf(error);
  return h(
    "p",
    { className: "notice grave", role: "alert" },
    h("span", {}, message),
    button(retry, () => location.reload(), "button small"),
  );
}

/** Draws a scenario as a live example or puzzle. Put its frame on the page. */
export async function exhibit(
  scenario: Scenario,
  options: Partial<Options> = {},
): Promise<{ frame: HTMLElement; bench: Workbench }> {
  const { shared, ...drawn } = options;
  const innerHTML = await engine.request("exhibit", { scenario, options: { selected: -1, ...drawn } });
  const frame = find(h("div", { innerHTML }), ".example");
  const bench = await wake(find(frame, ".bench"));
  enliven(bench);
  bench.setOptions({ shared });
  return { frame, bench };
}

/** An author's words. They are text, in which only backticks mean something: code. */
export function authored(text: string, className: string): HTMLElement | "" {
  const pieces = text.split(/`([^`\n]+)`/).map((piece, i) => (i % 2 ? h("code", {}, piece) : piece));
  return text.trim() ? h("p", { className }, ...pieces) : "";
}

export function heading(eyebrow: string, title: string): HTMLElement {
  document.title = `${title} · permplay`;
  return h("div", { className: "prose" }, h("span", { className: "eyebrow" }, eyebrow), h("h1", {}, title));
}
