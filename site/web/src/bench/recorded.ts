// What a link says of itself, shown until the engine has answered (templates/recorded.html). Anyone can
// write any verdict into a link, so these are marked, and never carry data-decision.
import { all, find, fromTemplate, h } from "../dom";

/** A longer link waits for the engine, which knows the limits. */
const maxBytes = 1 << 20;
const maxCalls = 30;
const maxSubject = 600;

/** Under these keys, a verdict is an answer that the reader is to find. */
const questioning = ["puzzle", "tour", "checklist"];

interface Unchecked {
  readonly calls: { tool?: unknown; input?: Record<string, unknown>; was?: unknown }[];
}

let answered = false;

/** Draws the calls of a link, if it is whole and plain. What is wrong with any other is for the engine to say. */
export async function showRecorded(currentLink: () => string, place: (list: HTMLElement) => void): Promise<void> {
  addEventListener("hashchange", () => currentLink() && dropRecorded());
  const list = await unpack(currentLink())
    .then(draw)
    .catch(() => {});
  if (list && !answered) place(list);
}

export function dropRecorded(): void {
  if (!answered) document.querySelector(".recorded")?.remove();
  answered = true;
}

async function unpack(link: string): Promise<Unchecked> {
  const base64 = /^v1\.([\w-]+)$/.exec(link)?.[1]?.replaceAll("-", "+").replaceAll("_", "/") ?? "";
  const packed = new Response(Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)));
  let room = maxBytes;
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform(piece, next) {
      room -= piece.length;
      if (room < 0) next.error();
      else next.enqueue(piece);
    },
  });
  return new Response(packed.body?.pipeThrough(new DecompressionStream("deflate-raw")).pipeThrough(bounded)).json();
}

function draw(scenario: Unchecked): HTMLElement | undefined {
  if (questioning.some((key) => key in scenario) || scenario.calls.length === 0) return;
  const template = find<HTMLTemplateElement>(document, "template.new-recorded");
  const subjects = new Map<unknown, string>(Object.entries(JSON.parse(template.dataset.subjects ?? "")));
  const badges = all(template.content, ".verdict");
  const list = fromTemplate(template);
  for (const { tool, input, was } of scenario.calls.slice(0, maxCalls)) {
    const key = subjects.get(tool);
    const badge = badges.find(({ dataset }) => dataset.was === was)?.cloneNode(true) ?? h("span");
    const whole = String((key ? input?.[key] : tool) ?? "");
    const subject = whole.length > maxSubject ? `${whole.slice(0, maxSubject)}…` : whole;
    find(list, "ol").append(
      h("li", {}, badge, h("span", { className: "tool" }, key ? `${tool}` : ""), h("code", {}, subject)),
    );
  }
  if (scenario.calls.length > maxCalls) find(list, "ol").append(h("li", {}, "…"));
  find(list, "p").hidden = !list.querySelector(".verdict");
  return list;
}
