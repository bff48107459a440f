import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { evaluate } from "@mdx-js/mdx";
import * as runtime from "react/jsx-runtime";
import { renderToStaticMarkup } from "react-dom/server";
import { assertAccessible, checkout, dist, phone, startSite } from "./harness.js";
import { hostPage } from "./hosting.js";
import { clipboard, copied, markup } from "./learning.js";
import { bash, play, press, verdicts } from "./playground.js";

const site = await startSite();
const script = `<script async src="${site.url}embed.js"></script>`;
const manual = readFileSync(join(checkout, "docs/embedding.md"), "utf8");
const block = /^```permplay\n.*?^```$/ms.exec(manual)[0];

const renderers = {
  MDX: async (text) => renderToStaticMarkup(runtime.jsx((await evaluate(text, runtime)).default, {})),
  goldmark: (input) => execFileSync("go", ["run", "./site/web/test/goldmark"], { cwd: checkout, input }).toString(),
};

const themeOf = (frame, theme) => frame.locator(`html[data-theme=${theme}]`).waitFor();

test("the script is under 3 kB", () => assert(statSync(join(dist, "embed.js")).size < 3000));

for (const [name, render] of Object.entries(renderers)) {
  test(`the manual's block comes alive through ${name}, fits itself and follows the page's theme`, async (t) => {
    const style = "<style>.dark { color: oklch(90% 0 0); background: #111 }</style>";
    const host = await hostPage(site, t, style + (await render(`# Docs\n\n${block}\n`)) + script);
    const frame = host.frameLocator("iframe");
    assert.deepEqual(await verdicts(frame), ["allow", "ask", "deny"]);
    await host.locator("pre").waitFor({ state: "hidden" });
    await host
      .frames()[1]
      .waitForFunction(() => innerHeight === Math.ceil(document.body.getBoundingClientRect().height));
    await themeOf(frame, "light");
    await host.evaluate(() => document.documentElement.classList.add("dark"));
    await themeOf(frame, "dark");
  });
}

test("an element that comes later is found, a bad one says why, and a removed one takes its frame along", async (t) => {
  const host = await hostPage(site, t, `<main></main>${script}`, { viewport: phone });
  const show = (html) =>
    host.locator("main").evaluate((main, inner) => Object.assign(main, { innerHTML: inner }), html);
  await show("<permplay-example>\n  -- calls --\n  allow ls &amp;&amp; pwd\n</permplay-example>");
  assert.deepEqual(await verdicts(host.frameLocator("iframe")), ["allow"]);
  await host.locator("permplay-example").evaluate((element) => element.remove());
  await host.locator("iframe").waitFor({ state: "detached" });
  await show("<permplay-example>\n-- calls --\nmaybe &lt;b>ls\n</permplay-example>");
  assert.match(await host.frameLocator("iframe").getByRole("alert").innerText(), /line 2: expected one of/);
  assert.match(await host.frameLocator("iframe").locator("pre").innerText(), /maybe <b>ls/);
});

const scenario = {
  settings: { project: { permissions: { allow: ["Bash(make *)"] } } },
  calls: [bash("make a | tail"), bash(`mysql -pWint3r2024x -e '${markup}'`)],
};

async function shareAs(t, tab) {
  const page = await play(site, t, scenario, clipboard);
  await press(page, "Share");
  await page.getByRole("radio", { name: tab }).check();
  return page;
}

test("the frame's snippet renders under MDX, and is not clipped", async (t) => {
  const html = await renderers.MDX(await copied(await shareAs(t, "Embed"), "Copy the snippet"));
  const frame = (await hostPage(site, t, html)).frameLocator("iframe");
  assert.equal((await verdicts(frame)).length, 2);
  assert(await frame.locator("body").evaluate((body) => body.getBoundingClientRect().height <= innerHeight));
});

test("the table and the picture are masked, and keep markup as text", async (t) => {
  const page = await shareAs(t, "Table or picture");
  const table = await copied(page, "Copy the Markdown table");
  assert.match(table, /^\| `make a \\\| tail` \| Runs without asking\. \|/m);
  await page.getByLabel("Picture of").selectOption("1");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download the SVG")]);
  const svg = readFileSync(await download.path(), "utf8");
  assert.doesNotMatch(table + svg, /Wint3r/);
  const tags = await page.evaluate(
    (text) => [...new DOMParser().parseFromString(text, "image/svg+xml").querySelectorAll("*")].map((e) => e.tagName),
    svg,
  );
  assert.deepEqual([...new Set(tags)].sort(), ["circle", "line", "rect", "style", "svg", "text", "title"]);
  assert.match(svg, /Asks first.*mysql/s);
  await page.setViewportSize(phone);
  await assertAccessible(page);
});

test("every page leads to the guides and the licences, and only an asset that exists is cached for good", async (t) => {
  const page = await site.open(t, "ko/learn/");
  const caching = async (address) => (await page.request.get(address)).headers()["cache-control"] ?? "";
  assert.match(
    await caching(
      await page
        .locator("link[rel=stylesheet]")
        .first()
        .evaluate((l) => l.href),
    ),
    /immutable/,
  );
  assert.equal(await caching(`${site.url}assets/gone.js`), "");
  const notices = await (await page.request.get(`${site.url}THIRD-PARTY-NOTICES.txt`)).text();
  for (const name of ["Go", "mvdan.cc/sh", "@codemirror/view", "pyodide"]) assert(notices.includes(`== ${name}`), name);
  assert(await page.locator(".site-old").isHidden());
  await page.locator(".site-guides a").first().click();
  assert.match(await page.locator("main").innerText(), /permplay test docs/);
});
