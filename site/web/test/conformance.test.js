import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { asset, checkout, startSite } from "./harness.js";
import { recorded } from "./playground.js";

const site = await startSite();

/** Runs in the page, and speaks to the two built workers directly. */
async function decideInWorkers({ workers, wasm, scenarios }) {
  const reply = (worker, isAnswer) =>
    new Promise((resolve) => {
      worker.onmessage = ({ data }) => (data?.runtime || (isAnswer && data === "ready") ? undefined : resolve(data));
    });
  const [engine, runner] = workers.map((url) => new Worker(url, { type: "module", name: "engine" }));
  const ready = [engine, runner].map((worker) => reply(worker));
  engine.postMessage(await WebAssembly.compileStreaming(fetch(wasm)));
  await Promise.all(ready);
  async function ask(worker, message) {
    worker.postMessage(message);
    return JSON.parse(await reply(worker, true));
  }
  async function decide(scenario, outcomes) {
    const { result, error } = await ask(engine, ["judge", JSON.stringify({ scenario, outcomes })]);
    if (error || !result.needs.length) return error ?? result.decisions;
    for (const run of result.needs) {
      outcomes[run.key] = await ask(runner, { scenario: JSON.stringify(scenario), run: JSON.stringify(run) });
    }
    return decide(scenario, outcomes);
  }
  const answers = [];
  for (const scenario of JSON.parse(scenarios)) answers.push(await decide(scenario, {}));
  return answers;
}

test("the WebAssembly decides every recorded case as the native build does", async (t) => {
  const families = readdirSync(join(checkout, "engine/reference/cases")).map((name) => basename(name, ".jsonl"));
  const scenarios = families.flatMap(recorded);
  const input = scenarios.map((scenario) => JSON.stringify(scenario)).join("\n");
  const output = execFileSync("go", ["run", "./engine/cmd/permplay", "eval"], {
    cwd: checkout,
    input,
    maxBuffer: 1 << 28,
  });
  const native = String(output)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).calls.map((call) => call.decision));

  const [wasm, ...workers] = ["engine.wasm", "engine.worker.js", "hooks.worker.js"].map(
    (name) => site.url + asset(name),
  );
  const page = await site.open(t, "");
  const inBrowser = await page.evaluate(decideInWorkers, { workers, wasm, scenarios: JSON.stringify(scenarios) });
  for (const [i, { id }] of scenarios.entries()) assert.deepEqual(inBrowser[i], native[i], id);
  t.diagnostic(`${native.flat().length} calls in ${scenarios.length} scenarios`);
});
