/** Mermaid itself parses and draws what `graph` prints. It needs a DOM, so it runs in the browser. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { launchBrowser } from "./support/browser.mjs";
import { HERE, SERVER, workspace } from "./support/tools.mjs";

const NAMES = [
  'say "hi"',
  "it's",
  "list[0]",
  "f(x) {y}",
  "two words",
  'a"] --> b["',
  "end",
  "a|b; c",
  "<b>x</b>",
  "&amp; #35;",
  "`code` *star* _low_",
  "%% note",
  "direction LR",
  "1. first",
  "- item",
  "naïve 🧪",
];

let browser, page;
before(async () => {
  browser = await launchBrowser();
  page = await browser.newPage();
  await page.addScriptTag({ path: join(HERE, "node_modules/mermaid/dist/mermaid.min.js") });
});
after(() => browser?.close());

function draw(text) {
  return page.evaluate(async (source) => {
    await mermaid.parse(source);
    document.body.innerHTML = (await mermaid.render(`graph${Date.now()}`, source)).svg;
    const firstLines = (selector) =>
      [...document.querySelectorAll(selector)].map((text) => text.firstChild.textContent);
    return { nodes: firstLines(".node text"), edges: firstLines(".edgeLabel text") };
  }, text);
}

function drawGraphOf(file, files) {
  // JSON is YAML, and needs no thought about quoting.
  const texts = Object.entries(files).map(([name, value]) => [
    name,
    typeof value === "string" ? value : JSON.stringify(value),
  ]);
  const cwd = workspace(null, Object.fromEntries(texts));
  return draw(execFileSync(SERVER, ["graph", file], { cwd, encoding: "utf8" }));
}

test("Mermaid rejects such a name when it is not escaped", async () => {
  await assert.rejects(draw("flowchart TD\n  n0[f(x) {y}]\n"), /error/i);
});

test("an agent graph", async () => {
  const agents = { ...Object.fromEntries(NAMES.map((name) => [name, {}])), all: { type: "sequential", agents: NAMES } };
  const { nodes } = await drawGraphOf("orx.yaml", { "orx.yaml": { agents, main_agent: "all" } });
  assert.deepEqual(nodes.toSorted(), Object.keys(agents).toSorted());
});

test("a base chain", async () => {
  const names = NAMES.slice(0, 7);
  const configs = names.map((name, index) => [
    `configs/${name}.yaml`,
    { base: names[index + 1], global: { model_name: name } },
  ]);
  const { nodes } = await drawGraphOf(configs[0][0], { "lllm.toml": "", ...Object.fromEntries(configs) });
  assert.deepEqual(nodes.toSorted(), names.toSorted());
});

test("a loop, with such names on its edges too", async () => {
  const start = { action: "true", route: Object.fromEntries(NAMES.map((name) => [name, name])) };
  const states = { start, ...Object.fromEntries(NAMES.map((name) => [name, { terminal: true }])) };
  const { nodes, edges } = await drawGraphOf(".loops/odd.yaml", {
    ".loops/odd.yaml": { name: "odd", initial: "start", states },
  });
  assert.deepEqual(nodes.toSorted(), Object.keys(states).toSorted());
  assert.deepEqual(
    NAMES.filter((name) => !edges.some((edge) => edge.includes(name))),
    [],
  );
});
