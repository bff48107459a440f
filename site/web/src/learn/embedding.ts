// The Share dialog's tabs for embeds, blocks and pictures, and the dialog for puzzles, tours and reports.

import { judged } from "../bench/judge";
import type { Scenario } from "../bench/types";
import { h, messageOf } from "../dom";
import { type Answer, tools } from "../engine";
import { t } from "../messages";
import { pageURL } from "../page";
import { copyAction, notice, preview, saveAction } from "../share/controls";
import { showShare } from "../share/dialog";
import { type Format, file, link, markdown } from "../share/formats";
import { textIn } from "./keys";

/** Roughly what a frame needs, in pixels, for a host that does not fit it. */
function heightOf({ settings, calls }: Scenario): number {
  const lines = Object.values(settings).map((text) => 3 + Math.min(text.split("\n").length, 18));
  return 200 + 22 * lines.reduce((sum, count) => sum + count, 0) + 76 * Math.min(calls.length, 20);
}

/** Its attributes mean the same in HTML, MDX and JSX, where `style` takes no string. */
function snippet(scenario: Scenario, fragment: string, theme: string): string {
  const frame = h("iframe", {
    className: "permplay",
    src: `${pageURL("embed/")}${theme === "auto" ? "" : `?theme=${theme}`}#${fragment}`,
    title: textIn(scenario, "title") || t("embed.frameTitle"),
    width: "100%",
    height: String(heightOf(scenario)),
  });
  frame.setAttribute("loading", "lazy");
  return frame.outerHTML.replace("></iframe>", ' frameBorder="0"></iframe>');
}

const kitScript = () =>
  `<script async src="${new URL(`${document.documentElement.dataset.root}embed.js`, location.href)}"></script>`;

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
      fold("embed.fit", kitScript(), h("p", {}, t("embed.fit.about"))),
      fold("embed.plain", `[${t("embed.plain.text")}](${link})`),
    ];
  },
};

/** Fills a panel once the tools have answered. */
function later(content: Promise<(Node | string)[]>): HTMLElement {
  const panel = h("div", { className: "embed-code" }, t("share.preparing"));
  content.then(
    (nodes) => panel.replaceChildren(...nodes),
    (error) => panel.replaceChildren(notice(messageOf(error))),
  );
  return panel;
}

export const block: Format = {
  key: "export.docs",
  panel({ scenario, maskings }) {
    const text = judged(scenario).then((request) => tools.request("block", request));
    return [
      later(text.then((block) => [copyAction(t("export.docs.copy"), block), preview(block, maskings)])),
      fold("export.docs.script", kitScript()),
    ];
  },
};

export const picture: Format = {
  key: "export.picture",
  panel({ scenario, link }) {
    if (!scenario.calls.length) return [notice(t("export.picture.none"))];
    const [table, drawing] = [h("div", {}), h("div", {})];
    const names = scenario.calls.map(({ tool, input }, i) => {
      const subject = Object.values(input ?? {}).find((value) => typeof value === "string");
      return h("option", { value: String(i) }, String(subject ?? tool).slice(0, 60));
    });
    const chosen = h("select", { className: "field", onchange: draw }, ...names);
    function draw(): void {
      const answer = judged(scenario).then((request) =>
        tools.request("export", { ...request, options: { selected: Number(chosen.value) } }),
      );
      const withLink = (text: string) => `${text}\n[${t("embed.plain.text")}](<${link}>)\n`;
      table.replaceChildren(later(answer.then((a) => [copyAction(t("export.table.copy"), withLink(a.table))])));
      const shown = ({ picture }: Answer<"export">) => [
        h("img", { className: "export-picture", alt: "", src: `data:image/svg+xml,${encodeURIComponent(picture)}` }),
        saveAction(t("export.picture.save"), "permplay-decision.svg", picture, "button"),
      ];
      drawing.replaceChildren(later(answer.then(shown)));
    }
    draw();
    return [table, h("label", { className: "export-choice" }, t("export.picture.of"), " ", chosen), drawing];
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
