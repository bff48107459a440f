// Marks the puzzles and the onboarding steps that the reader has done.
import { all, find, h } from "../dom";
import { canKeep, donePages, forget, markDone, moveOutOfTab } from "../learn/progress";

const here = document.documentElement.dataset.path ?? "";
const words = find(document, ".progress-words");
const meter = document.querySelector<HTMLElement>(".progress");
/** Marks that no storage took still show on this page. */
const unkept = new Set<string>();

function draw(): void {
  const done = new Set([...donePages(), ...unkept]);
  const items = all(document, "li[data-page]");
  for (const item of items) {
    item.querySelector(".done-mark")?.remove();
    if (done.has(item.dataset.page ?? ""))
      find(item, "a").append(
        h("span", { className: "done-mark", role: "img", "aria-label": words.dataset.done ?? "" }),
      );
  }
  if (!meter) return;
  const open = items.filter((item) => !done.has(item.dataset.page ?? ""));
  const count = items.length - open.length;
  const { count: counted = "", start = "", continue: resume = "" } = meter.dataset;
  const next = find<HTMLAnchorElement>(meter, "a");
  next.href = find<HTMLAnchorElement>(open[0] ?? document, "[data-page] > a").href;
  next.textContent = count && open.length ? resume : start;
  find(meter, "label span").textContent = counted.replace("{0}", String(count));
  find<HTMLProgressElement>(meter, "progress").value = count;
  meter.classList.toggle("begun", count > 0);
}

function finish(...paths: string[]): void {
  for (const path of paths) if (!markDone(path)) unkept.add(path);
  if (unkept.size) warn();
  draw();
}

function warn(): void {
  words.replaceChildren(h("p", {}, words.dataset.unkept ?? ""));
}

document.addEventListener("solved", (event) => finish(...(event as CustomEvent<string[]>).detail));
// A lesson is done when the reader goes on from it.
if (!document.querySelector("[data-solves]"))
  document.querySelector("a[rel=next]")?.addEventListener("click", () => finish(here));
meter?.querySelector("button")?.addEventListener("click", () => {
  if (!confirm(meter.dataset.confirm)) return;
  forget(here);
  draw();
  find(meter, "a").focus();
});
for (const type of ["storage", "pageshow"]) addEventListener(type, draw);
if (!moveOutOfTab() || !canKeep()) warn();
draw();
