import assert from "node:assert/strict";
import test from "node:test";
import { assertAccessible, decisions, phone, startSite } from "./harness.js";
import { hostPage } from "./hosting.js";
import { blockStorage, clipboard, copied, golden, guess, markup, rewrite, standing } from "./learning.js";
import { bash, fragment, play, press, rules, verdicts } from "./playground.js";

const site = await startSite();
const scenario = {
  settings: { project: { env: { API_KEY: "swordfish" }, permissions: { allow: ["Bash(make *)"] } } },
  calls: [bash("make a"), bash("rm a")],
};
const frame = (address, more = "") =>
  `<iframe class="permplay" title="Example" src="${site.url}${address}" width="100%" height="400" ${more}></iframe>`;

async function shareAs(t, tab) {
  const page = await play(site, t, scenario, clipboard);
  await press(page, "Share");
  await page.getByRole("radio", { name: tab }).check();
  return page;
}

test("the copied snippet works in another site with storage blocked, and the copied script fits it", async (t) => {
  const author = await shareAs(t, "Embed");
  await author.getByLabel("Theme").selectOption("dark");
  const snippet = await copied(author, "Copy the snippet");
  await author.getByText("Fit the frame").click();
  const script = await copied(author, "Copy the script");
  await author.getByText("For sites that allow no frames").click();
  assert.match(await copied(author, "Copy the Markdown link"), /^\[.+\]\(http.*\/play\/#v1\.[\w-]+\)$/);
  await author.setViewportSize(phone);
  await assertAccessible(author);
  assert.match(snippet, /loading="lazy"/);

  const host = await hostPage(site, t, script + snippet, {
    hostname: "localhost",
    prepare: blockStorage,
    colorScheme: "light",
  });
  const embed = host.frameLocator("iframe");
  const inFrame = (work) => embed.locator("html").evaluate(work);
  const fitted = () =>
    host.frames()[1].waitForFunction(() => innerHeight === Math.ceil(document.body.getBoundingClientRect().height));
  assert.deepEqual(await verdicts(embed), ["allow", "ask"]);
  assert.doesNotMatch(await embed.locator("main").innerText(), /swordfish/);
  assert.equal(await inFrame((root) => getComputedStyle(root).colorScheme), "dark");
  await fitted();
  const tall = await inFrame(() => innerHeight);
  await rewrite(embed, "project", '{"permissions": {"deny": ["Bash(rm *)"]}}');
  assert.deepEqual(await verdicts(embed), ["ask", "deny"]);
  await fitted();
  assert((await inFrame(() => innerHeight)) < tall);

  const [playground] = await Promise.all([
    host.context().waitForEvent("page"),
    embed.getByRole("link", { name: "Open in the playground" }).click(),
  ]);
  assert.deepEqual(await verdicts(playground), ["ask", "deny"]);
  await press(embed, "Reset");
  assert.deepEqual(await verdicts(embed), ["allow", "ask"]);
  assert.equal(await inFrame(() => globalThis.storageTries), 0);
});

test("several embeds share a page, each loads when it is seen, and none touches the draft", async (t) => {
  const sandbox = 'sandbox="allow-scripts allow-same-origin allow-forms allow-popups allow-popups-to-escape-sandbox"';
  const gap = '<div style="height: 1500px"></div>';
  const host = await hostPage(
    site,
    t,
    frame(`embed/${fragment(scenario)}`, sandbox) + gap + frame(`embed/${golden("predict-puzzle")}`),
  );
  const [first, second] = [0, 1].map((i) => host.locator("iframe").nth(i).contentFrame());
  await rewrite(first, "project", rules({ allow: ["Bash"] }));
  assert.deepEqual(await verdicts(first), ["allow", "allow"]);
  assert.equal(await second.locator(".bench").count(), 0);
  assert.equal(host.workers().length, 1);

  await host.locator("iframe").nth(1).scrollIntoViewIfNeeded();
  await standing(second, "Answered: 0 of 2");
  assert.deepEqual(await decisions(second), []);
  await guess(second, "Runs", "Blocked");
  await standing(second, "Solved");
  assert.deepEqual(await decisions(first), ["allow", "allow"]);
  assert.equal(await first.locator("html").evaluate(() => localStorage.length + sessionStorage.length), 0);
});

test("no other page can be framed", async (t) => {
  const pages = ["", "play/", "puzzle/", "ko/tour/", "puzzles/who-wins/"];
  const host = await hostPage(site, t, [...pages, "zh/embed/"].map((path) => frame(path)).join(""), {
    expectErrors: /X-Frame-Options/,
  });
  const shown = await Promise.all(
    host
      .frames()
      .slice(1)
      .map((one) => one.locator("main#main").count()),
  );
  assert.deepEqual(shown, [...pages.map(() => 0), 1]);
});

test("an embed is accessible on a phone, keeps markup as text, and explains a bad link", async (t) => {
  const page = await site.open(t, `embed/${fragment({ ...scenario, title: markup, note: markup })}`, {
    viewport: phone,
  });
  assert.deepEqual(await verdicts(page), ["allow", "ask"]);
  assert.equal(await page.locator("h1").innerText(), markup);
  assert.equal(await page.locator("evil-tag, img").count(), 0);
  await assertAccessible(page);
  await page.goto(`${site.url}embed/#v9.abc`);
  assert.match(await page.getByRole("alert").innerText(), /v9/);
});

test("the playground copies its state as a block", async (t) => {
  const block = await copied(await shareAs(t, "For docs"), "Copy the block");
  assert.match(block, /^```permplay\n.*-- calls --\nallow make a\nask +rm a\n```\n$/s);
  assert.doesNotMatch(block, /swordfish/);
});

test("a puzzle of the site can be embedded", async (t) => {
  const page = await site.open(t, "puzzles/ask-before-push/", clipboard);
  await press(page, "Share");
  await page.getByRole("radio", { name: "Embed" }).check();
  const embed = (await hostPage(site, t, await copied(page, "Copy the snippet"))).frameLocator("iframe");
  await embed.getByRole("heading", { name: "Ask before pushing" }).waitFor();
  await rewrite(embed, "local", rules({ allow: ["Bash(git *)"], ask: ["Bash(git push *)"] }));
  await standing(embed, "Solved");
});
