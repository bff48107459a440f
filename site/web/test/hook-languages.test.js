import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertAccessible, asset, checkout, decisions, phone, startSite } from "./harness.js";
import { rewrite } from "./learning.js";
import { bash, callField, follow, play, press, recorded, verdicts } from "./playground.js";

const site = await startSite();
const slow = { timeout: 600_000 };

function guarded(program, name, source, ...commands) {
  const hooks = { PreToolUse: [{ matcher: "Bash", hooks: [{ type: "command", command: `${program} ${name}` }] }] };
  return {
    settings: { local: { permissions: { allow: ["Bash"] }, hooks } },
    files: { [`/home/dev/project/${name}`]: source },
    calls: commands.map(bash),
  };
}

/** Opens a page with a runner of its own, and returns a function that gives a bash script's outcome. */
async function startRunner(t, options) {
  const page = await site.open(t, "", options);
  const worker = await page.evaluateHandle(
    (url) =>
      new Promise((resolve) => {
        const started = new Worker(url, { type: "module" });
        started.onmessage = () => resolve(started);
      }),
    site.url + asset("hooks.worker.js"),
  );
  const run = (source, scenario = { filesComplete: true }) =>
    worker.evaluate(
      (runner, request) =>
        new Promise((resolve) => {
          runner.onmessage = ({ data }) => typeof data !== "string" || data === "ready" || resolve(JSON.parse(data));
          runner.postMessage(request);
        }),
      {
        scenario: JSON.stringify({ calls: [], ...scenario, files: { ...scenario.files, "/script": source } }),
        run: JSON.stringify({ execForm: true, command: "bash", args: ["/script"] }),
      },
    );
  return { page, run };
}

const python = (source) => `python3 - <<'PY'\n${source}\nPY`;
const node = (source) => `node - <<'JS'\n${source}\nJS`;

for (const family of ["../browser/hook-python", "hook-javascript"]) {
  test(`the page shows the recorded verdicts of ${family}`, slow, async (t) => {
    const page = await play(site, t);
    page.setDefaultTimeout(120_000);
    for (const scenario of recorded(family)) {
      await follow(page, scenario);
      const expected = scenario.calls.map((call) => call.expect);
      assert.deepEqual(await verdicts(page), expected, scenario.id);
    }
  });
}

test("scripts print what the real programs printed", slow, async (t) => {
  const { run } = await startRunner(t);
  for (const name of ["python", "node"]) {
    const text = readFileSync(join(checkout, `engine/hookrun/script/testdata/${name}.txt`), "utf8");
    for (const entry of `\n${text.trimEnd()}`.split("\n$ ").slice(1)) {
      const [source, ...lines] = entry.replaceAll("\n> ", "\0").split("\n");
      const { stdout, exit, gap } = await run(source.replaceAll("\0", "\n"));
      const shown =
        (stdout.endsWith("\n") ? stdout.slice(0, -1) : stdout && `${stdout}%`) + (exit ? `[exit ${exit}]` : "");
      assert.deepEqual([shown, gap.code], [lines.join("\n"), ""], source);
    }
  }
});

test("what Python cannot know or do is a gap that no handler catches", slow, async (t) => {
  const { run } = await startRunner(t);
  const swallowed = (line) =>
    python(`import os\ntry:\n    pass; pass; pass\n    ${line}\nexcept BaseException:\n    pass`);
  const optional = (name) => `try:\n    import ${name}\nexcept ImportError:\n    print("without")`;
  const project = "/home/dev/project";
  for (const [source, code, subject] of [
    [swallowed("open('rules.json')"), "gap.missingFile", `${project}/rules.json`],
    [swallowed("os.listdir()"), "gap.missingFile", `${project}/`],
    [swallowed("os.getenv('TEAM')"), "gap.unsetVariable", "TEAM"],
    [swallowed("os.system('terraform version')"), "gap.program", "terraform"],
    [swallowed("import yaml"), "gap.package", "yaml"],
    [swallowed("os.fork()"), "gap.runtimeFeature", "os.fork"],
    [swallowed("import threading; threading.Thread().start()"), "gap.runtimeFeature", "threading"],
    [swallowed("import asyncio; asyncio.run(asyncio.sleep(0))"), "gap.runtimeFeature", "asyncio"],
    [swallowed("import curses"), "gap.runtimeFeature", "import curses"],
    [swallowed("while True: pass"), "gap.endless", ""],
    [swallowed("x = [bytes(9_000_000) + b'a' for _ in range(99)]"), "gap.memory", ""],
    [python(optional("helpers")), "gap.missingScript", `${project}/helpers.py`],
    [
      `cat > a.py <<'E'\n# /// script\n# dependencies = ["pyyaml"]\n# ///\n${optional("yaml")}\nE\nuv run a.py`,
      "gap.package",
      "yaml",
    ],
  ]) {
    assert.deepEqual((await run(source, {})).gap, { code, subject }, source);
  }
  const withDotenv = `cat > a.py <<'E'\n${optional("dotenv")}\nE\nuv run --with python-dotenv a.py`;
  assert.equal((await run(withDotenv)).gap.code, "");
  assert.equal((await run(`touch .env; ${withDotenv}`)).gap.code, "gap.package");
  const { stdout, remarks } = await run(python(optional("yaml")), {});
  assert.deepEqual([stdout, remarks], ["without\n", [{ code: "script.packageAbsent", subject: "yaml" }]]);
});

test("JavaScript that takes too much memory is stopped", slow, async (t) => {
  const { run } = await startRunner(t);
  assert.equal((await run(node("try { new Uint8Array(900_000_000) } catch {}"))).gap.code, "gap.memory");
});

test("no state passes from one run to the next", slow, async (t) => {
  const { run } = await startRunner(t);
  for (const source of [
    python(
      "import json, os\nprint(hasattr(json, 'seen'), os.path.exists('f'), 'A' in os.environ)\njson.seen = open('f', 'w'); os.environ['A'] = ''",
    ),
    node(
      "console.log('seen' in Object.prototype, fs.existsSync('f'), 'A' in process.env)\nObject.prototype.seen = fs.writeFileSync('f', process.env.A = '')",
    ),
  ]) {
    for (const _ of ["first", "second"]) assert.equal((await run(source)).stdout.toLowerCase(), "false false false\n");
  }
});

test("even where the host sends no CSP, a script has no route to the network, the page or storage", slow, async (t) => {
  const requested = [];
  const prepare = async (context) => {
    context.on("request", (request) => requested.push(request.url()));
    await context.route("**/hooks.worker-*", async (route) =>
      route.fulfill({ response: await route.fetch(), headers: { "Content-Type": "text/javascript" } }),
    );
  };
  const { page, run } = await startRunner(t, { prepare });
  const probe = `${site.url}probe`;
  const { hostname, port } = new URL(probe);
  for (const [source, code] of [
    [python("import js"), "gap.package"],
    [python("import pyodide_js"), "gap.package"],
    [python("from pyodide.code import run_js"), "gap.package"],
    [python("import _pyodide_core"), "gap.package"],
    [python(`import urllib.request\nurllib.request.urlopen("${probe}")`), "gap.network"],
    [python(`import socket\nsocket.create_connection(("${hostname}", ${port}))`), "gap.network"],
    // Below Python, C code finds only imports that end the run.
    [python("import _ctypes\n_ctypes.call_function(1, ())"), "gap.runtimeFeature"],
    [node(`fetch("${probe}")`), "gap.network"],
    [node(`require("http").get("${probe}")`), "gap.runtimeFeature"],
    [node(`import("${probe}")`), "gap.package"],
  ]) {
    assert.equal((await run(source)).gap.code, code, source);
  }
  const names = ["caches", "indexedDB", "postMessage", "importScripts", "XMLHttpRequest", "Go", "permplayRunHook"];
  const { stdout } = await run(
    node(`console.log(${JSON.stringify(names)}.filter((name) => name in Function("return this")()))`),
  );
  assert.equal(stdout, "[]\n");
  assert.deepEqual(
    requested.filter((url) => url.includes("probe")),
    [],
  );
  assert.deepEqual(await page.evaluate(() => Promise.all([caches.keys(), indexedDB.databases()])), [[], []]);
});

test("a runtime comes only when a hook needs it, with a progress bar, and can be tried again", slow, async (t) => {
  const fetched = [];
  const prepare = (context) => context.on("request", (request) => fetched.push(request.url()));
  const runtimes = () => fetched.flatMap((url) => /\/(node|typescript|python)-\w+\.wasm/.exec(url)?.[1] ?? []);
  const page = await play(site, t, guarded("sh", "a.sh", "exit 2", "ls"), {
    prepare,
    viewport: phone,
    expectErrors: /503/,
  });
  page.setDefaultTimeout(120_000);
  assert.deepEqual([await verdicts(page), runtimes()], [["deny"], []]);
  await follow(page, guarded("node", "a.js", "process.exit(2)", "ls"));
  assert.deepEqual([await verdicts(page), runtimes()], [["deny"], ["node"]]);

  const held = new Promise((resolve) => page.context().route("**/python-*.zip", resolve, { times: 1 }));
  await follow(page, guarded("python3", "a.py", "exit(2)", "ls"));
  await page.getByRole("progressbar", { name: "Loading Python for a hook" }).waitFor();
  await assertAccessible(page);
  await (await held).fulfill({ status: 503 });
  assert.deepEqual(await verdicts(page), ["unknown"]);
  await press(page.locator(".hook"), "Try again");
  await page.locator('.row [data-decision="deny"]').waitFor();
  assert.equal(await page.getByRole("progressbar").count(), 0);
});

for (const [program, name, source] of [
  ["python3", "guard.py", "import json, sys\ncall = json.load(sys.stdin)\ncall['command'].split()\nsys.exit(2)"],
  [
    "bun",
    "guard.ts",
    "type Call = { command: string };\nconst call: Call = await Bun.stdin.json();\ncall.command.split(' ');\nprocess.exit(2);",
  ],
]) {
  test(`an uncaught exception in ${name} is named, and leads to its line`, slow, async (t) => {
    const page = await play(site, t);
    page.setDefaultTimeout(120_000);
    await follow(page, guarded(program, name, source, "ls"));
    assert.deepEqual(await verdicts(page), ["allow"]);
    assert.match(await page.locator(".mistake").innerText(), /uncaught exception: (Key|Type)Error.*blocks nothing/);
    await press(page, `Show line 3 of ${name}`);
    await page.waitForFunction((line) => `${getSelection()}` === line, source.split("\n")[2]);
  });
}

test("an endless script is stopped in each language, and the page goes on", slow, async (t) => {
  const page = await play(site, t);
  page.setDefaultTimeout(120_000);
  for (const scenario of [
    guarded("python3", "a.py", "if 'spin' in input():\n    while True: pass", "echo spin"),
    guarded("node", "a.js", "if (require('fs').readFileSync(0).includes('spin')) for (;;);", "echo spin"),
  ]) {
    await follow(page, scenario);
    assert.deepEqual(await verdicts(page), ["unknown"]);
    await callField(page, 0).fill("ls");
    assert.deepEqual(await verdicts(page), ["allow"]);
  }
});

test("the explainer's Python example runs once the reader mends its path", slow, async (t) => {
  const page = await site.open(t, "learn/hooks/");
  page.setDefaultTimeout(120_000);
  const example = page.locator("#example-hook-python-path");
  assert.deepEqual(await decisions(example), ["deny", "deny"]);
  const settings = await example.locator(".code").first().innerText();
  await rewrite(example, "project", settings.replace("/hook/", "/hooks/"));
  assert.deepEqual(await verdicts(example), ["allow", "deny"]);
});
