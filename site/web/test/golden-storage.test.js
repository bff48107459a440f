// testdata/storage.v1.json is all that the first release stored in one session. Never edit it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { startSite } from "./harness.js";
import { golden, standing } from "./learning.js";
import { callTexts, downloaded, editor, startFrom, verdicts } from "./playground.js";

const site = await startSite();
const stored = JSON.parse(readFileSync(new URL("testdata/storage.v1.json", import.meta.url), "utf8"));

/** Opens a page in a tab that holds the given areas of the sample. */
async function reopen(t, path, areas = ["localStorage", "sessionStorage"]) {
  const page = await site.open(t, "accuracy/");
  for (const area of areas)
    await page.evaluate(([name, items]) => Object.assign(globalThis[name], items) && true, [area, stored[area]]);
  await page.goto(site.url + path);
  return page;
}

for (const areas of [["localStorage"], ["localStorage", "sessionStorage"]]) {
  test(`a draft of the first release opens whole from ${areas.at(-1)}`, async (t) => {
    const { scenario } = JSON.parse(stored.sessionStorage["permplay.tab."]);
    const page = await reopen(t, "play/", areas);
    assert.deepEqual(await verdicts(page), ["allow", "deny", "deny"]);
    assert.equal(await page.locator(".bench-alerts .grave").count(), 0);
    const local = JSON.parse(scenario.settings.local);
    assert.deepEqual(JSON.parse(await downloaded(page, "Download unmasked")), {
      ...scenario,
      settings: { ...scenario.settings, local },
    });
    await startFrom(page, "linked, and edited");
    assert.deepEqual(await callTexts(page), ["linked, and edited"]);
  });
}

test("the first release's edits to a link come back", async (t) => {
  const link = Object.keys(stored.sessionStorage).find((key) => key.startsWith("permplay.tab.v1."));
  const page = await reopen(t, `play/#${link.slice("permplay.tab.".length)}`);
  await verdicts(page);
  assert.deepEqual(await callTexts(page), ["linked, and edited"]);
});

test("the first release's progress, answers, edits and place in a tour come back", async (t) => {
  const page = await reopen(t, "start/");
  await page.locator('[data-page="start/three-verdicts/"] .done-mark').waitFor();
  await page.goto(`${site.url}puzzles/`);
  await page.locator('[data-page="puzzles/who-wins/"] .done-mark').waitFor();
  await page.goto(`${site.url}puzzles/who-wins/`);
  await standing(page, "Solved");
  await page.goto(`${site.url}learn/evaluation-order/`);
  await page.reload();
  await editor(page.locator("#example-broad-deny"), "local").getByText('"Bash"').waitFor();
  await page.goto(`${site.url}tour/${golden("tour")}`);
  await standing(page, "Answered: 1 of 2");
});
