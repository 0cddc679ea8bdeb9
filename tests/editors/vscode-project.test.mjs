/** An edit to one file shows in the problems, the hints and the effective config of others. */

import { join } from "node:path";
import { after, before, test } from "node:test";
import { CodeServer } from "./support/code-server.mjs";
import { CHILD_OF_BRIEF, SERVER, workspace, write } from "./support/tools.mjs";

const GONE = { state: "detached" };

let code, window, folder;

before(async () => {
  code = await CodeServer.start();
  code.putOnPath("agent-config-ls", SERVER);
  folder = workspace("lllm", { "configs/late.yaml": CHILD_OF_BRIEF, "configs/typo.yaml": "base: breif\n" });
  window = await code.open(folder, "configs/base.yaml");
});
after(() => code?.stop());

test("a closed file's mistake is in the Problems panel from the start", async () => {
  await window.status("LLLM");
  await window.command("View: Focus Problems");
  await window.problemsOf("typo.yaml").waitFor();
});

test("an edit to a base puts a closed child into the panel, and undoing it takes the child out", async () => {
  await window.openFile("configs/base.yaml");
  await window.goTo(2, 3);
  await window.press("Control+Shift+K");
  await window.problemsOf("late.yaml").waitFor();
  await window.press("Control+Z");
  await window.problemsOf("late.yaml").waitFor(GONE);
});

test("a setting turns the checks of closed files off and on", async () => {
  const settings = join(folder, ".vscode/settings.json");
  write(settings, '{"agentConfig.checkClosedFiles": false}');
  await window.problemsOf("typo.yaml").waitFor(GONE);
  write(settings, "{}");
  await window.problemsOf("typo.yaml").waitFor();
});

test("a child's hint and effective config follow a change to its base", async () => {
  await window.openFile("configs/late.yaml");
  await window.command("Agent Config: Show Effective Config");
  const line = (editor, text) => editor.locator(".view-line").filter({ hasText: text });
  await line(window.editor, /inherits\sgpt-99/).waitFor();
  await line(window.sideEditor, /model_name:\sgpt-99/).waitFor();
  write(join(folder, "configs/brief.yaml"), "base: base\nglobal:\n  model_name: o3\n");
  await line(window.editor, /inherits\so3/).waitFor();
  await line(window.sideEditor, /model_name:\so3/).waitFor();
});
