// What the Share dialog says about masking.
import { h } from "../dom";
import { say, t } from "../messages";
import type { Masking } from "../operations";
import { notice } from "./controls";
import type { Parcel } from "./parcel";

const mostChanges = 5;

function row({ kind, place, name, original, placeholder }: Masking): HTMLElement {
  return h(
    "tr",
    {},
    h("td", {}, t(kind), h("small", {}, name ? `${name} · ${place}` : place)),
    h("td", {}, h("code", {}, original)),
    h("td", {}, h("code", {}, h("mark", {}, placeholder))),
  );
}

export function maskingList({ count, maskings }: Parcel): HTMLElement {
  if (count === 0) return h("p", {}, t("share.nothingMasked"));
  const columns = ["what", "original", "placeholder"].map((name) =>
    h("th", { scope: "col" }, t(`share.column.${name}`)),
  );
  const table = h("table", {}, h("thead", {}, h("tr", {}, ...columns)), h("tbody", {}, ...maskings.map(row)));
  return h("details", { open: count <= 4 }, h("summary", {}, t("share.masked", count)), table);
}

export function verdictChanges({ changes }: Parcel): HTMLElement | "" {
  if (changes.length === 0) return "";
  const items = changes.slice(0, mostChanges).map((change) => h("li", {}, say("share.changed", ...change)));
  if (changes.length > mostChanges) items.push(h("li", {}, t("share.moreChanges", changes.length - mostChanges)));
  return notice(h("p", {}, t("share.changes")), h("ul", {}, ...items));
}
