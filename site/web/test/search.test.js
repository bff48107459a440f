import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { checkout, dist, startSite } from "./harness.js";

const site = await startSite();

/** Each line of such a file is an address, and then words. */
const listed = (language, name) =>
  readFileSync(join(checkout, "content", language, name), "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split(/ (.*)/));

for (const [language, prefix] of Object.entries({ en: "", ko: "ko/", zh: "zh/" })) {
  test(`what people type finds its page first (${language})`, async (t) => {
    const page = await site.open(t, `${prefix}learn/`);
    await page.keyboard.press("Control+k");
    await page.getByRole("searchbox").fill("deny");
    await page.locator(".search li").first().waitFor();
    const wrong = [];
    for (const [address, query] of listed(language, "queries.txt")) {
      await page.getByRole("searchbox").fill(query);
      const top = await page.evaluate(() => document.querySelector(".search li a")?.href);
      if (top !== site.url + prefix + address) wrong.push(`${query}: ${top}`);
    }
    assert.deepEqual(wrong, []);
  });

  test(`every keyword belongs to a page or a section (${language})`, () => {
    for (const [address] of listed(language, "keywords.txt")) {
      const [path, anchor = "main"] = address.split("#");
      assert(readFileSync(join(dist, prefix, path, "index.html"), "utf8").includes(`id="${anchor}"`), address);
    }
  });
}
