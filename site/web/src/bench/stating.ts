import { closest, find } from "../dom";
import type { StatedOutcome } from "./types";
import type { Workbench } from "./workbench";

type Outcome = Pick<StatedOutcome, "exit" | "stdout" | "stderr">;

/** Answers the controls with which the user says what a hook does, or what it would find. */
export function statingActions(bench: Workbench): void {
  /** Replaces the outcome that is in force on a control's card. Without a new one, it is forgotten. */
  function state(control: Element, outcome?: Outcome): void {
    const card = control.closest<HTMLElement>(".statement");
    if (!card) return;
    const { hook = "", call = "", stated } = card.dataset;
    const everyCall = find<HTMLInputElement>(card, "[name=everyCall]").checked;
    const others = (bench.scenario.hookOutcomes ?? []).filter(
      (other, i) => i !== Number(stated) && !(outcome && everyCall && other.hook === hook),
    );
    const added = outcome ? [{ ...outcome, hook, call: everyCall ? undefined : JSON.parse(call) }] : [];
    bench.edit({ hookOutcomes: [...others, ...added] });
  }

  bench.action("state", (button) =>
    state(button, { exit: Number(button.dataset.exit), stdout: button.dataset.stdout }),
  );
  bench.action("unstate", (button) => state(button));
  bench.action("suppose", ({ name, value }) => {
    const [before = [], supposed] = [bench.scenario[name], JSON.parse(value)];
    bench.edit({ [name]: Array.isArray(before) && Array.isArray(supposed) ? [...before, ...supposed] : supposed });
  });
  bench.root.addEventListener("submit", (event) => {
    const form = closest<HTMLFormElement>(event, "form.stating");
    if (!form) return;
    event.preventDefault();
    const { exit, stdout, stderr } = Object.fromEntries(new FormData(form)) as Record<string, string>;
    state(form, { exit: Number(exit), stdout, stderr });
  });
  bench.root.addEventListener("change", (event) => {
    const card = closest(event, "[name=everyCall]")?.closest<HTMLElement>(".statement");
    const inForce = bench.scenario.hookOutcomes?.[Number(card?.dataset.stated)];
    if (card && inForce) state(card, inForce);
  });
}
