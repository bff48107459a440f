// What the playground's tests, benchmark and screenshot share.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateRawSync } from "node:zlib";
import { checkout, decisions } from "./harness.js";

export const bash = (command) => ({ tool: "Bash", input: { command } });
export const rules = (lists) => JSON.stringify({ permissions: lists }, null, 2);
export const fragment = (scenario) => `#v1.${deflateRawSync(JSON.stringify(scenario)).toString("base64url")}`;

/** Matches the workbench once it shows the final verdicts of its present text. */
export const idle = ".bench.awake:not([data-busy], .opening, .stale)";

/** The recorded scenarios of one family. */
export function recorded(family) {
  const text = readFileSync(join(checkout, "engine/reference/cases", `${family}.jsonl`), "utf8");
  return text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** The verdicts, once they have settled. */
export async function verdicts(page) {
  await page.locator(idle).waitFor();
  return decisions(page);
}

/** Opens the playground in a fresh profile, on a scenario's link or else on its example. */
export async function play(site, t, scenario, options) {
  const page = await site.open(t, `play/${scenario ? fragment(scenario) : ""}`, options);
  await page.locator(idle).waitFor();
  return page;
}

/** Follows another link in the same page. */
export function follow(page, scenario) {
  return page.evaluate(
    (hash) =>
      new Promise((resolve) => {
        addEventListener("hashchange", () => resolve(), { once: true });
        location.hash = hash;
      }),
    fragment(scenario),
  );
}

export const editor = (page, name) => page.locator(`[data-pane="${name}"] .cm-content`);
export const callField = (page, index) => page.locator(".subject textarea").nth(index);
export const callTexts = (page) =>
  page.locator(".subject textarea").evaluateAll((fields) => fields.map((field) => field.value));

const underMore = ["Download unmasked", "Make a puzzle", "Make a tour", "Clear all"];

/** Presses a button, by way of the More menu if it is kept there. */
export async function press(scope, name) {
  const button = scope.getByRole("button", { name, exact: true });
  if (underMore.includes(name) && !(await button.isVisible())) await press(scope, "More");
  await button.click();
}

/** Replaces an editor's text by a paste. */
export async function paste(page, name, text) {
  await editor(page, name).press("ControlOrMeta+a");
  await editor(page, name).evaluate((content, pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", pasted);
    content.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

/** Picks an entry of the menu. A blank playground starts in auto mode, so it is switched to Manual. */
export async function startFrom(page, name) {
  await page.locator(".starts summary").click();
  const entry = page.locator(".menu").getByRole("button", { name }).first();
  const isBlank = (await entry.getAttribute("data-blank")) !== null;
  await entry.click();
  if (isBlank) await press(page, "Switch to Manual");
}

export function openFile(page, name, content) {
  return page.locator(".file-picker").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
}

/** The text of the file that pressing a button downloads. */
export async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return readFileSync(await download.path(), "utf8");
}

/** The page's worker for "engine" or "tools". */
export async function workerOf(page, program) {
  const workers = page.workers();
  const names = await Promise.all(workers.map((worker) => worker.evaluate(() => globalThis.name).catch(() => "")));
  return workers[names.lastIndexOf(program)];
}
