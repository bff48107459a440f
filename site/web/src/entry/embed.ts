// The page inside other sites' frames. It never touches storage.
import { showRecorded } from "../bench/recorded";
import type { Options } from "../bench/state";
import type { Scenario } from "../bench/types";
import { find, h } from "../dom";
import { engine } from "../engine";
import { blockFragment, heightMessage, themeMessage } from "../kit/messages";
import { textIn } from "../learn/keys";
import { authored, exhibit, failure, showLink } from "../learn/linked";
import { t } from "../messages";
import { pageURL } from "../page";
import { currentLink } from "../play/playground";

function setTheme(theme: unknown): void {
  if (theme === "light" || theme === "dark") document.documentElement.dataset.theme = theme;
}

setTheme(new URLSearchParams(location.search).get("theme"));
addEventListener(
  "message",
  ({ data, source }) => source === parent && data?.type === themeMessage && setTheme(data.theme),
);
// No other page of the site may be framed.
document.head.append(h("base", { target: "_blank" }));

// The host is not known, and may learn the height alone.
const heights = new ResizeObserver(() => {
  parent.postMessage({ type: heightMessage, height: Math.ceil(document.body.getBoundingClientRect().height) }, "*");
});

async function draw(scenario: Scenario, options: Partial<Options>): Promise<(Node | string)[]> {
  const { frame, bench } = await exhibit(scenario, options);
  const title = textIn(scenario, "title");
  find(bench.root, ".version").prepend(h("a", { href: pageURL("") }, t("embed.credit")), " · ");
  return [
    h("h1", { className: title ? "" : "visually-hidden" }, title || t("embed.frameTitle")),
    authored(textIn(scenario, "note"), "linked-note"),
    frame,
  ];
}

/** The host keeps showing the block's text until it hears a height. */
async function showBlock(): Promise<void> {
  const page = find(document, ".linked");
  const text = new URLSearchParams(location.hash.slice(1)).get("block") ?? "";
  try {
    const { scenario, modes } = await engine.request("readBlock", { text });
    page.replaceChildren(...(await draw(scenario, { modes })));
  } catch (error) {
    page.replaceChildren(failure(error), h("pre", { className: "share-preview", tabIndex: 0 }, text));
  }
  heights.observe(document.body);
}

const holdsBlock = location.hash.startsWith(blockFragment);
if (!holdsBlock) {
  heights.observe(document.body);
  showRecorded(currentLink, (list) => {
    list.prepend(h("h1", { className: "visually-hidden" }, document.title));
    find(document, ".linked-opening").after(h("div", { className: "bench" }, list));
  });
}

// Browsers load a lazy frame long before it is seen. The engine waits until it is.
const sight = new IntersectionObserver((entries) => {
  if (!entries.some((entry) => entry.isIntersecting)) return;
  sight.disconnect();
  if (holdsBlock) showBlock();
  else showLink(({ scenario, shared }) => draw(scenario, { shared }));
});
sight.observe(document.body);
