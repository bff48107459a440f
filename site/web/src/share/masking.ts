// What the Share dialog says about masking.
import { h } from "../dom";
import { say, t } from "../messages";
import type { Masking } from "../operations";
import { notice } from "./controls";
import type { Parcel } from "./parcel";

const mostChanges = 5;

function row({ kind, place, name, original, placeholder }: Masking, reveal: (wanted: boolean) => void): HTMLElement {
  const sent = h("code", {}, h("mark", {}, placeholder));
  const box = h("input", { type: "checkbox", "aria-label": t("share.reveal", original) });
  box.onchange = () => {
    sent.replaceChildren(box.checked ? original : h("mark", {}, placeholder));
    reveal(box.checked);
  };
  return h(
    "tr",
    {},
    h("td", {}, t(kind), h("small", {}, name ? `${name} · ${place}` : place)),
    h("td", {}, h("code", {}, original)),
    h("td", {}, sent),
    h("td", {}, h("label", {}, box)),
  );
}

/** Lists the masked values. Ticking one puts its placeholder among the revealed. */
export function maskingList({ count, maskings }: Parcel, revealed: Set<string>, changed: () => void): HTMLElement[] {
  const caveat = h("p", {}, t("share.noProof"));
  if (count === 0) return [caveat];
  const summary = h("summary", {}, t("share.masked", count));
  const rows = maskings.map((masking) =>
    row(masking, (wanted) => {
      if (wanted) revealed.add(masking.placeholder);
      else revealed.delete(masking.placeholder);
      summary.textContent = revealed.size ? t("share.revealed", revealed.size, count) : t("share.masked", count);
      changed();
    }),
  );
  const columns = ["what", "value", "placeholder", "reveal"].map((name) =>
    h("th", { scope: "col" }, t(`share.column.${name}`)),
  );
  const table = h("table", {}, h("thead", {}, h("tr", {}, ...columns)), h("tbody", {}, ...rows));
  return [h("details", { open: count <= 4 }, summary, table), caveat];
}

export function verdictChanges({ changes }: Parcel): HTMLElement | "" {
  if (changes.length === 0) return "";
  const items = changes.slice(0, mostChanges).map((change) => h("li", {}, say("share.changed", ...change)));
  if (changes.length > mostChanges) items.push(h("li", {}, t("share.moreChanges", changes.length - mostChanges)));
  return notice(h("p", {}, t("share.changes")), h("ul", {}, ...items));
}
