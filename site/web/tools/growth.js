// Measures how the workers' time grows with a scenario, for several shapes of rule. Arguments pick some of the shapes.
import { asset, launch, serve } from "../test/harness.js";
import { shapes } from "./workload.js";

const sizes = [
  [250, 20],
  [2500, 200],
  [25_000, 2000],
];

/** Runs in the page. It times the first answer of a new worker, and the median of the edits after it. */
async function timeEdits({ script, wasm, program, scenario }) {
  const worker = new Worker(script, { type: "module", name: program });
  const reply = () => new Promise((resolve) => worker.addEventListener("message", resolve, { once: true }));
  async function time(operation, request) {
    const start = performance.now();
    worker.postMessage([operation, JSON.stringify(request)]);
    const { error } = JSON.parse((await reply()).data);
    if (error) throw new Error(error);
    return performance.now() - start;
  }
  worker.postMessage(await WebAssembly.compileStreaming(fetch(wasm)));
  await reply();
  const times = [];
  for (let i = 0; i < 12; i++) {
    const settings = { local: scenario.settings.local.replace('"allow": [', `$&"Bash(edit${i})",`) };
    const whole = i
      ? {}
      : { fresh: true, options: { full: true }, calls: { at: 0, remove: 0, insert: scenario.calls } };
    times.push(
      await (program === "engine"
        ? time("update", { bench: 1, settings, ...whole })
        : time("advice", { scenario: { ...scenario, settings }, panel: "checkUp", selected: 0 })),
    );
  }
  worker.terminate();
  const [first, ...edits] = times;
  return `${edits.sort((a, b) => a - b)[5].toFixed(1)} ms an edit, ${first.toFixed(0)} ms at first`;
}

const [server, browser] = await Promise.all([serve(), launch()]);
try {
  const page = await browser.newPage();
  await page.goto(server.url);
  const [script, wasm] = ["engine.worker.js", "engine.wasm"].map((name) => server.url + asset(name));
  for (const shape of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(shapes)) {
    for (const [work, program] of Object.entries({ verdicts: "engine", "check-up": "tools" })) {
      for (const [ruleCount, callCount] of sizes) {
        const scenario = shapes[shape](ruleCount, callCount);
        const times = await page.evaluate(timeEdits, { script, wasm, program, scenario });
        console.log(`${work}, ${shape}, ${ruleCount} rules x ${callCount} calls: ${times}`);
      }
    }
  }
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
