/** A new user's first start: no server on PATH, so every feature here comes from the wheel in the .vsix. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { realpathSync, rmSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { CodeServer } from "./support/code-server.mjs";
import { VENV, workspace, write } from "./support/tools.mjs";

const GONE = { state: "detached" };
const INSTALL_MILLISECONDS = 300_000;

let code, window, folder;

before(async () => {
  code = await CodeServer.start();
  folder = workspace("lllm", {
    "compose.yaml": "services: {}\n",
    "configs/typo.yaml": "base: breif\n",
    "configs/draft.yaml":
      "base: brief\nagent_configs:\n  - name: checker\n    system_prompt_path: newsroom.prompts:desk/ve\n",
    "configs/fresh.yaml": "max_workers: 2\n",
    "configs/orphan.yaml": "base: later\n",
    "new/orx.yaml": "main_agent: critic\nagents:\n  scout: {}\n",
    "orx.yaml": "agents:\n  scout:\n    model: {provider: openai, name: gpt-99}\nmain_agent: scout\n",
  });
  window = await code.open(folder, "configs/typo.yaml");
});
after(() => code?.stop());

test("with no Python, one message says what to do", async () => {
  await window.toasts.filter({ hasText: "needs Python 3.11 or later, but there is none on PATH" }).waitFor();
  await window.status("Agent Config has stopped");
  assert.equal(await window.toasts.filter({ hasText: "Agent Config" }).count(), 1);
});

test("with Python, the bundled server is installed, with progress, and draws a squiggle", async () => {
  code.putOnPath("python3", realpathSync(join(VENV, "bin/python")));
  await window.command("Agent Config: Restart Server");
  await window.toasts.filter({ hasText: "Installing the Agent Config server" }).waitFor();
  await window.errors.waitFor({ timeout: INSTALL_MILLISECONDS });
  assert.equal(code.privateEnvironments().length, 1);
  const command = join(code.privateEnvironments()[0], "bin/agent-config-ls");
  assert.match(execFileSync(command, ["--version"], { encoding: "utf8" }), /^agent-config-ls \d/);
  await window.status("LLLM");
});

test("a quick fix applies", async () => {
  await window.goTo(1, 9);
  await window.quickFix("brief");
  await window.line("base: brief").waitFor();
  await window.errors.waitFor(GONE);
});

test("a squiggle appears and clears while typing", async () => {
  await window.goTo(1, 12);
  await window.type("ing");
  await window.errors.waitFor();
  for (const _ of "ing") await window.press("Backspace");
  await window.errors.waitFor(GONE);
});

test("a resource URL is completed", async () => {
  await window.openFile("configs/draft.yaml");
  await window.errors.waitFor();
  await window.goTo(4, 49);
  await (await window.suggestion("desk/verify")).click();
  await window.line("system_prompt_path: newsroom.prompts:desk/verify").waitFor();
  await window.errors.waitFor(GONE);
});

test("accepting a key opens its values", async () => {
  await window.openFile("configs/fresh.yaml");
  await window.goTo(2, 1);
  await window.type("bas");
  await (await window.offered("base")).click();
  await (await window.offered("breaking")).click();
  await window.line("base: breaking").waitFor();
});

test("an unsaved edit to Python counts", async () => {
  await window.openFile("prompts/desk.py");
  await window.goTo(4, 23);
  await window.type("re");
  await window.openFile("configs/draft.yaml");
  await window.errors.waitFor();
});

test("a base that is made and removed on disk clears and restores a squiggle", async () => {
  await window.openFile("configs/orphan.yaml");
  await window.errors.waitFor();
  write(join(folder, "configs/later.yaml"), "base: base\n");
  await window.errors.waitFor(GONE);
  rmSync(join(folder, "configs/later.yaml"));
  await window.errors.waitFor();
});

test("an inlay hint shows the overridden value", async () => {
  await window.openFile("configs/breaking.yaml");
  await window.editor
    .locator(".view-line")
    .filter({ hasText: /gpt-99-mini.*overrides\s+"?gpt-99/ })
    .waitFor();
});

test("hover shows values merged from both bases", async () => {
  await window.goTo(5, 13);
  const hover = await window.hover("temperature");
  assert.match(await hover.innerText(), /temperature: 0\.15.*base\.yaml:5[^]*max_tokens: 512.*brief\.yaml:4/);
});

test("an origin in the hover is a link to its line", async () => {
  await window.page.locator(".monaco-hover:visible a").filter({ hasText: "base.yaml:5" }).click();
  await window.isAt("base.yaml", 5);
  await window.openFile("configs/breaking.yaml");
});

test("definition crosses the base chain", async () => {
  await window.goTo(3, 5);
  await window.press("F12");
  await window.isAt("base.yaml", 2);
});

test("rename changes the definition and the reference", async () => {
  await window.openFile("orx.yaml");
  await window.status("orxhestra");
  await window.goTo(4, 15);
  await window.rename("ranger");
  await window.line("main_agent: ranger").waitFor();
  await window.editor
    .locator(".view-line")
    .filter({ hasText: /^\s+ranger:/ })
    .waitFor();
});

test("renaming a prompt in Python changes the config that names it", async () => {
  await window.openFile("prompts/desk.py");
  await window.goTo(3, 23);
  await window.rename("report");
  await window.editor.locator(".view-line").filter({ hasText: 'path="report"' }).waitFor();
  await window.openFile("configs/breaking.yaml");
  await window.line("system_prompt_path: newsroom.prompts:desk/report").waitFor();
});

test("TOML is checked with no TOML extension", async () => {
  await window.openFile("lllm.toml");
  await window.goTo(3, 1);
  await window.type("=");
  await window.errors.first().waitFor();
  await window.press("Backspace");
  await window.errors.first().waitFor(GONE);
});

test("typing replaces the placeholder of a new agent", async () => {
  await window.openFile("new/orx.yaml");
  await window.errors.waitFor();
  await window.goTo(1, 15);
  await window.quickFix("Create the agent");
  await window.page.locator('[id="status.editor.selection"]').filter({ hasText: "18 selected" }).waitFor();
  await window.type("Judge.");
  await window.line("instructions: Judge.").waitFor();
});

test("the status item says why another tool's file gets nothing", async () => {
  await window.openFile("compose.yaml");
  await window.status("No agent config");
  await window.status("known framework");
});

test("the effective config opens beside the editor, follows typing and is read-only", async () => {
  await window.openFile("configs/brief.yaml");
  await window.command("Agent Config: Show Effective Config");
  const shown = (text) => window.sideEditor.locator(".view-line").filter({ hasText: text });
  await shown(/temperature:\s0\.15/).waitFor();
  await window.goTo(4, 20);
  await window.type("7");
  await shown(/max_tokens:\s5127/).waitFor();
  await window.press("Control+2");
  await window.page.locator('.monaco-editor.focused[data-uri^="agent-config-effective"]').waitFor();
  await window.type("x");
  await window.page.getByText("Cannot edit in read-only editor").first().waitFor();
});

test("the effective config shows every origin in half a laptop's width", async () => {
  await window.page.setViewportSize({ width: 1366, height: 768 });
  const origins = window.sideEditor.locator(".view-line > span").filter({ hasText: /\.yaml:\d/ });
  await origins.first().waitFor();
  const { x: edge } = await window.sideEditor.locator(".scrollbar.vertical").first().boundingBox();
  for (const origin of await origins.all()) {
    const { x, width } = await origin.boundingBox();
    assert.ok(x + width <= edge, await origin.innerText());
  }
});

test("the effective config follows its file's rename", async () => {
  await window.press("Control+1");
  await window.command("File: Reveal Active File in Explorer View");
  await window.press("F2");
  await window.page.locator(".explorer-folders-view input:focus").fill("short.yaml");
  await window.press("Enter");
  // VS Code asks before an extension edits other files.
  await window.page.getByRole("button", { name: "OK", exact: true }).click();
  const tabs = window.page.locator(".tab");
  await tabs.filter({ hasText: "short (effective).yaml" }).waitFor();
  await tabs.filter({ hasText: "brief (effective).yaml" }).waitFor(GONE);
  await window.sideEditor.locator(".view-line").filter({ hasText: "short.yaml:4" }).waitFor();
});

test("the log names the server that was started", async () => {
  await window.command("Agent Config: Show Log");
  await window.page
    .locator(".part.panel .view-line")
    .filter({ hasText: /agent_config_ls/ })
    .first()
    .waitFor();
});
