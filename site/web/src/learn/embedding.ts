// The Share dialog's tabs for embeds and example blocks, and the dialog for puzzles, tours and reports.

import { judged } from "../bench/judge";
import type { Scenario } from "../bench/types";
import { h, messageOf } from "../dom";
import { tools } from "../engine";
import { t } from "../messages";
import { pageURL } from "../page";
import { copyAction, notice, preview } from "../share/controls";
import { showShare } from "../share/dialog";
import { type Format, file, link, markdown } from "../share/formats";
import { fitScript } from "./height";
import { textIn } from "./keys";

function snippet(scenario: Scenario, fragment: string, theme: string): string {
  const frame = h("iframe", {
    className: "permplay",
    src: `${pageURL("embed/")}${theme === "auto" ? "" : `?theme=${theme}`}#${fragment}`,
    title: textIn(scenario, "title") || t("embed.frameTitle"),
  });
  frame.setAttribute("loading", "lazy");
  frame.setAttribute("style", "width: 100%; height: 480px; border: 0");
  return frame.outerHTML;
}

function fold(key: string, text: string, ...about: Node[]): HTMLElement {
  const content = [...about, preview(text, [], t(key)), copyAction(t(`${key}.copy`), text)];
  return h("details", { className: "embed-fold" }, h("summary", {}, t(key)), h("div", {}, ...content));
}

export const embed: Format = {
  key: "embed.format",
  panel({ scenario, fragment, link }) {
    const code = h("div", { className: "embed-code" });
    const themes = ["auto", "light", "dark"].map((value) => h("option", { value }, t(`embed.theme.${value}`)));
    const theme = h("select", { className: "field", onchange: draw }, ...themes);
    function draw(): void {
      const text = snippet(scenario, fragment, theme.value);
      code.replaceChildren(preview(text, []), copyAction(t("embed.copy"), text));
    }
    draw();
    return [
      h("label", {}, t("embed.theme"), " ", theme),
      code,
      fold("embed.fit", fitScript, h("p", {}, t("embed.fit.about"))),
      fold("embed.plain", `[${t("embed.plain.text")}](${link})`),
    ];
  },
};

export const block: Format = {
  key: "embed.block",
  panel({ scenario, maskings }) {
    const code = h("div", { className: "embed-code" }, t("share.preparing"));
    judged(scenario)
      .then((request) => tools.request("block", request))
      .then(
        (text) => code.replaceChildren(copyAction(t("embed.block.copy"), text), preview(text, maskings)),
        (error) => code.replaceChildren(notice(messageOf(error))),
      );
    return [code];
  },
};

export function sharePuzzle(puzzle: Scenario, solution?: Scenario): void {
  showShare(puzzle, { title: t("puzzle.share"), page: "puzzle/", formats: [link, embed, file], solution });
}

export function shareTour(tour: Scenario): void {
  showShare(tour, { title: t("tour.share"), page: "tour/", formats: [link, file] });
}

export function shareReport(scenario: Scenario): void {
  showShare(scenario, { formats: [markdown] });
}
