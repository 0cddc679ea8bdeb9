/** Show Effective Changes, against real git repositories. */

import assert from "node:assert/strict";
import { renameSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { CodeServer } from "./support/code-server.mjs";
import { commit, repositoryWithHistory, SERVER, which, workspace } from "./support/tools.mjs";

const COMMAND = "Agent Config: Show Effective Changes";
const REVISION_KEY = "Control+Alt+Y";

let code, window, folder;

const shown = (text) => window.sideEditor.locator(".view-line").filter({ hasText: text }).first();
const viewTabs = () => window.page.locator(".tab").filter({ hasText: ".diff" });

async function assertRefused(reason) {
  await window.command(COMMAND);
  await window.toasts.filter({ hasText: reason }).waitFor();
  assert.equal(await viewTabs().count(), 0);
}

async function appendToTemperature(digit) {
  await window.goTo(5, 1);
  await window.press("End");
  await window.type(digit);
}

before(async () => {
  const keybindings = [
    { key: REVISION_KEY.replace("Control", "ctrl"), command: "agentConfig.showDiff", args: "HEAD~1" },
  ];
  code = await CodeServer.start({ keybindings });
  code.putOnPath("agent-config-ls", SERVER);
  code.putOnPath("git", which("git"));
  folder = repositoryWithHistory();
  window = await code.open(folder, "configs/base.yaml");
});
after(() => code?.stop());

test("an unsaved edit to a base shows the old and the new value, and the child's agents", async () => {
  await window.status("LLLM");
  await appendToTemperature("7");
  await window.command(COMMAND);
  await shown(/^-.*0\.15$/).waitFor();
  await shown(/^\+.*0\.157$/).waitFor();
  await shown(/late\.yaml:.*writer/).waitFor();
  await window.isAt("base.yaml");
});

test("the editor's button refreshes the same view", async () => {
  await appendToTemperature("8");
  await window.page.locator('[aria-label^="Show Effective Changes"]').click();
  await shown(/^\+.*0\.1578$/).waitFor();
  assert.equal(await viewTabs().count(), 1);
});

test("the view is a read-only diff, and the command refreshes it from inside too", async () => {
  await appendToTemperature("9");
  await window.press("Control+2");
  await window.page.locator('.monaco-editor.focused[data-uri^="agent-config-diff"]').waitFor();
  await window.page.locator('[id="status.editor.mode"]').filter({ hasText: "Diff" }).waitFor();
  await window.type("x");
  await window.page.getByText("Cannot edit in read-only editor").first().waitFor();
  await window.command(COMMAND);
  await shown(/^\+.*0\.15789$/).waitFor();
  assert.equal(await viewTabs().count(), 1);
});

test("saving refreshes the view", async () => {
  await window.press("Control+1");
  await window.isAt("base.yaml");
  await appendToTemperature("1");
  await window.press("Control+S");
  await shown(/^\+.*0\.157891$/).waitFor();
});

test("a key binding names a revision, which a save keeps", async () => {
  await window.press(REVISION_KEY);
  await viewTabs().filter({ hasText: "base (changes since HEAD~1).diff" }).waitFor();
  await shown(/^-.*0\.1$/).waitFor();
  await appendToTemperature("2");
  await window.press("Control+S");
  await shown(/^\+.*0\.1578912$/).waitFor();
  await shown(/^-.*0\.1$/).waitFor();
});

test("a refresh that fails keeps the last result under a note", async () => {
  renameSync(join(folder, ".git"), join(folder, "../moved.git"));
  await appendToTemperature("3");
  await window.press("Control+S");
  await shown(/Out\sof\sdate/).waitFor();
  await shown(/^\+.*0\.1578912$/).waitFor();
});

test("with no repository there is a message and no view", async () => {
  window = await code.open(workspace("lllm"), "configs/base.yaml");
  await window.status("LLLM");
  await assertRefused("in no git repository");
});

test("the command starts an idle server, which says that another tool's file is not ours", async () => {
  const other = workspace(null, { "compose.yaml": "services: {}\n" });
  commit(other);
  window = await code.open(other, "compose.yaml");
  await window.status("Agent Config is off");
  await assertRefused("no known framework");
});
