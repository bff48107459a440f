import { button, h } from "../dom";
import { t } from "../messages";

/** Shows a dialog for bringing something in, in place of any other such. It is removed when it closes. */
export function showIntake(title: string, ...content: Node[]): HTMLDialogElement {
  closeIntake();
  const closer = button(t("site.close"), () => dialog.close(), "button quiet");
  const head = h("div", { className: "intake-head" }, h("h2", {}, title), closer);
  const dialog = h("dialog", { className: "intake", "aria-label": title }, head, ...content);
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function closeIntake(): void {
  document.querySelector<HTMLDialogElement>(".intake[open]")?.close();
}

export function remark(text: Node | string, grave = false): HTMLElement {
  return h("p", { className: grave ? "intake-remark grave" : "intake-remark" }, text);
}

/** A menu under a label. Each choice is a value and its words. */
export function menu(label: string, choices: [string, string][], value: string, choose: (value: string) => void) {
  const select = h("select", { className: "field" }, ...choices.map(([value, text]) => h("option", { value }, text)));
  select.value = value;
  select.onchange = () => choose(select.value);
  return h("label", {}, h("span", {}, label), select);
}
