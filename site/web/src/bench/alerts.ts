import { checkRelease } from "../chrome/update";
import { button, find, h } from "../dom";

export interface Alert {
  text: string | Node;
  /** True for a failure, as opposed to news. */
  grave?: boolean;
  /** True for news that a phone shows above the workbench, and not floating over its calls. */
  leads?: boolean;
  /** Buttons, by label. Pressing one also takes the alert away. */
  actions?: Record<string, () => unknown>;
}

/**
 * Shows an alert in a workbench, in place of any earlier one on that topic. Without one, clears the topic.
 * With a label for that, it gets a cross that takes it away.
 */
export function showAlert(root: HTMLElement, topic: string, alert?: Alert, dismiss?: string): void {
  const area = find(root, ".bench-alerts");
  area.querySelector(`[data-topic="${topic}"]`)?.remove();
  if (!alert) return;
  const element = h(
    "p",
    { className: `notice ${alert.grave ? "grave" : ""}`, "data-topic": topic },
    h("span", {}, alert.text),
  );
  element.classList.toggle("leads", !!alert.leads);
  for (const [label, act] of Object.entries(alert.actions ?? {})) {
    const press = () => {
      element.remove();
      act();
    };
    element.append(button(label, press, "button small"));
  }
  if (dismiss) {
    const cross = button(h("i", { className: "icon icon-dismiss" }), () => element.remove(), "icon-button");
    element.append(Object.assign(cross, { ariaLabel: dismiss, title: dismiss }));
  }
  area.append(element);
}

/** Says that the workbench's code or wording could not be fetched. These words come with the page. */
export function showLoadFailure(root: HTMLElement, retry: () => unknown): void {
  checkRelease();
  const { failed = "", retry: label = "" } = find(root, ".bench-alerts").dataset;
  showAlert(root, "engine", { text: failed, grave: true, actions: { [label]: retry } });
}
