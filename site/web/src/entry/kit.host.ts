// embed.js, which runs in other people's pages. It turns their blocks into frames, and fits those.
import { blockFragment, heightMessage, themeMessage } from "../kit/messages";

const script = document.currentScript as HTMLScriptElement;
const language = script.dataset.language ?? /^(ko|zh(?!-(tw|hk|hant)))\b/i.exec(document.documentElement.lang)?.[1];
const page = new URL(`${/^(ko|zh)$/i.test(language ?? "") ? `${language?.toLowerCase()}/` : ""}embed/`, script.src);

/** How site generators mark a fenced block's language. */
const blocks = "permplay-example,.language-permplay,[data-language=permplay],[data-lang=permplay],pre[lang=permplay]";

/** Each block that has a frame. It stays in the page, since a framework may own it. */
const frames = new Map<HTMLElement, HTMLIFrameElement>();

function textOf(block: HTMLElement): string {
  const pre = block.querySelector<HTMLElement>("code") ?? block.querySelector("pre") ?? block;
  // Some highlighters end a line with an element, and no line break.
  const rows = pre.querySelectorAll(".token-line,.ec-line");
  const text = rows.length ? [...rows].map((row) => row.textContent.replace(/\n$/, "")).join("\n") : pre.textContent;
  const indent = /^([ \t]*)\S/m.exec(text)?.[1] ?? "";
  return text.replace(/^\n/, "").replace(new RegExp(`^${indent}`, "gm"), "");
}

const paint = document.createElement("canvas").getContext("2d", { willReadFrequently: true });

/** Hosts switch themes in many ways, but light text always means a dark one. */
function themeAround(element: Element): string {
  if (!paint) return "light";
  paint.fillStyle = getComputedStyle(element.parentElement ?? element).color;
  paint.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0] = paint.getImageData(0, 0, 1, 1).data;
  return red + green + blue > 384 ? "dark" : "light";
}

function addFrames(): void {
  for (const [block, frame] of frames) {
    if (!block.isConnected && frames.delete(block)) frame.remove();
  }
  for (const marked of document.querySelectorAll<HTMLElement>(blocks)) {
    const block = marked.closest("pre") ?? marked;
    if (block.parentElement?.closest(blocks) || !block.textContent.trim()) continue;
    const fragment = blockFragment + encodeURIComponent(textOf(block));
    if (frames.get(block)?.dataset.block === fragment) continue;
    frames.get(block)?.remove();
    const frame = Object.assign(document.createElement("iframe"), {
      className: "permplay",
      title: block.title || "permplay",
      loading: "lazy",
      src: `${page}?theme=${themeAround(block)}${fragment}`,
    });
    frame.dataset.block = fragment;
    // Until the frame has something to show, the reader has the text.
    frame.style.cssText = "display:block;width:100%;height:1px;border:0";
    frames.set(block, frame);
    block.after(frame);
  }
}

function followTheme(): void {
  for (const frame of frames.values())
    frame.contentWindow?.postMessage({ type: themeMessage, theme: themeAround(frame) }, "*");
}

addEventListener("message", ({ data, source }) => {
  if (data?.type !== heightMessage) return;
  for (const frame of document.querySelectorAll<HTMLIFrameElement>("iframe.permplay")) {
    if (frame.contentWindow !== source) continue;
    frame.style.height = `${Number(data.height)}px`;
    for (const [block, own] of frames) if (own === frame) block.style.setProperty("display", "none", "important");
    followTheme();
  }
});

function start(): void {
  addFrames();
  new MutationObserver(addFrames).observe(document.body, { childList: true, subtree: true, characterData: true });
  const themes = new MutationObserver(followTheme);
  for (const element of [document.documentElement, document.body]) themes.observe(element, { attributes: true });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", followTheme);
  addEventListener("transitionend", ({ propertyName }) => propertyName === "color" && followTheme());
}

if (document.readyState === "loading") addEventListener("DOMContentLoaded", start);
else start();
