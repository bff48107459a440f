// What the tests of examples, puzzles, tours and embeds share.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { inflateRawSync } from "node:zlib";
import { checkout } from "./harness.js";
import { paste, press } from "./playground.js";

export const clipboard = { permissions: ["clipboard-read", "clipboard-write"] };
export const markup = `"'><img src=//example.invalid/x onerror=alert(1)></textarea><evil-tag>\`<evil-tag>\``;

/** The fragment of a link that an earlier release made. */
export const golden = (name) =>
  `#${readFileSync(join(checkout, "wasm/service/testdata", `${name}.v1.link`), "utf8").trim()}`;

export const inside = (link) => `${inflateRawSync(Buffer.from(link.split("#v1.")[1], "base64url"))}`;

export const standing = (scope, text) => scope.locator(".standing", { hasText: text }).waitFor();

/** Replaces the text of a file in a workbench that may be asleep. */
export async function rewrite(scope, name, text) {
  await scope.locator(`[data-pane="${name}"] .code`).click();
  await paste(scope, name, text);
}

/** Answers a predict puzzle's calls in order, with the words on the buttons. */
export async function guess(scope, ...answers) {
  for (const answer of answers) {
    const open = await scope.locator(".guesses").count();
    await press(scope.locator(".guesses").first(), answer);
    await scope
      .locator(".guesses")
      .nth(open - 1)
      .waitFor({ state: "detached" });
  }
}

export async function copied(page, name) {
  const action = page.locator(".share-action", { has: page.getByRole("button", { name }) });
  await action.getByRole("button").click();
  await action.getByText("Copied.").waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

/** Makes storage throw, as a browser does that blocks it. Each try is counted in globalThis.storageTries. */
export function blockStorage(context) {
  return context.addInitScript(() => {
    globalThis.storageTries = 0;
    for (const name of ["localStorage", "sessionStorage", "indexedDB", "caches"]) {
      Object.defineProperty(globalThis, name, {
        configurable: true,
        get() {
          globalThis.storageTries++;
          throw new DOMException("Blocked", "SecurityError");
        },
      });
    }
  });
}
