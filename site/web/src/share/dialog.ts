import type { Scenario } from "../bench/types";
import { button, h, messageOf } from "../dom";
import { say, t } from "../messages";
import { type Format, formats } from "./formats";
import { maskingList, verdictChanges } from "./masking";
import { type Parcel, type ParcelOptions, prepare } from "./parcel";

export interface ShareOptions extends Omit<ParcelOptions, "unmasked" | "revealed"> {
  readonly title?: string;
  /** The tabs, of which the first is shown. */
  readonly formats?: readonly Format[];
}

/** Opens the Share dialog on a scenario. Masking is on each time it opens. */
export function showShare(
  scenario: Scenario,
  { title = t("share.title"), formats: tabs = formats, ...options }: ShareOptions = {},
): void {
  const panel = h("div", { className: "share-panel" });
  const changes = h("div", { role: "status" });
  const masking = h("div", { className: "share-maskings" });
  const mask = h("input", { type: "checkbox", checked: true, onchange: switchMasking });
  mask.disabled = Boolean(options.solution);
  const revealed = new Set<string>();
  let chosen = tabs[0];
  let parcel: Parcel | undefined;
  let turn = 0;

  function drawPanel(): void {
    if (!parcel || !chosen) return;
    changes.replaceChildren(chosen.keepsOwnVerdicts ? "" : verdictChanges(parcel));
    panel.replaceChildren(h("p", {}, say(`${chosen.key}.about`)), ...chosen.panel(parcel));
  }

  async function refresh(): Promise<void> {
    const mine = ++turn;
    // Nothing of the last parcel may be copied while the next is on its way: it may be the unmasked one.
    parcel = undefined;
    panel.replaceChildren(h("p", {}, t("share.preparing")));
    changes.replaceChildren();
    try {
      const prepared = await prepare(scenario, { ...options, unmasked: !mask.checked, revealed: [...revealed] });
      if (mine !== turn) return;
      parcel = prepared;
      drawPanel();
      // The list stays while values are revealed, and the focus with it.
      if (mask.checked && !masking.firstElementChild) masking.append(...maskingList(parcel, revealed, refresh));
    } catch (error) {
      if (mine !== turn) return;
      panel.replaceChildren(
        h("p", { className: "share-notice grave", role: "alert" }, messageOf(error)),
        button(t("share.retry"), refresh),
      );
    }
  }

  function switchMasking(): void {
    revealed.clear();
    masking.replaceChildren(
      mask.checked ? "" : h("p", { className: "share-notice grave", role: "alert" }, t("share.unmasked")),
    );
    refresh();
  }

  function tab(format: Format): HTMLElement {
    const onchange = () => {
      chosen = format;
      drawPanel();
    };
    const checked = format === chosen;
    return h(
      "label",
      {},
      h("input", { type: "radio", name: "share-format", checked, autofocus: checked, onchange }),
      t(format.key),
    );
  }

  const dialog = h("dialog", { className: "share", "aria-label": title, onclose: () => dialog.remove() });
  dialog.append(
    h(
      "div",
      { className: "share-head" },
      h("h2", {}, title),
      button(t("share.close"), () => dialog.close(), "button quiet"),
    ),
    h(
      "div",
      { className: "share-tabs", role: "radiogroup", hidden: tabs.length < 2, "aria-label": t("share.formats") },
      ...tabs.map(tab),
    ),
    changes,
    panel,
    h("div", { className: "share-masking" }, h("label", {}, mask, t("share.mask")), masking),
  );
  document.body.append(dialog);
  dialog.showModal();
  refresh();
}
