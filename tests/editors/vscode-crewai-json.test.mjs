/** A CrewAI JSON crew, whose files VS Code's own JSON extension serves too. The installed server is on PATH. */

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { CodeServer } from "./support/code-server.mjs";
import { SERVER, workspace } from "./support/tools.mjs";

const GONE = { state: "detached" };
const EFFECTIVE = "Show Effective Config";
const CHANGES = "Show Effective Changes";

let code, window, folder;

before(async () => {
  code = await CodeServer.start();
  code.putOnPath("agent-config-ls", SERVER);
  folder = workspace("crewai-json");
  window = await code.open(folder, "crew.jsonc");
});
after(() => code?.stop());

function effectiveButton() {
  return window.page.locator(".editor-actions").getByRole("button", { name: EFFECTIVE });
}

test("a squiggle appears and clears in the crew and in each kind of agent file", async () => {
  for (const [file, line, column] of [
    ["crew.jsonc", 6, 8],
    ["writer.jsonc", 5, 18],
    ["editor.json", 3, 4],
  ]) {
    await window.openFile(file);
    await window.status("CrewAI");
    await window.goTo(line, column);
    await window.page.keyboard.insertText("x");
    await window.errors.first().waitFor();
    await window.press("Backspace");
    await window.errors.first().waitFor(GONE);
  }
});

test("the two views and the status item are offered in a crew's files, and not in other JSON", async () => {
  for (const file of ["crew.jsonc", "writer.jsonc"]) {
    await window.openFile(file);
    await effectiveButton().waitFor();
    const commands = await window.commandsFor("Agent Config");
    assert.match(commands, new RegExp(EFFECTIVE));
    assert.match(commands, new RegExp(CHANGES));
  }
  await window.openFile("package.json");
  await effectiveButton().waitFor(GONE);
  assert.doesNotMatch(await window.commandsFor("Agent Config"), new RegExp(`${EFFECTIVE}|${CHANGES}`));
  assert.doesNotMatch(await window.statusText(), /CrewAI|agent config/i);
});

test("an agent's name is offered while typing inside a string", async () => {
  await window.openFile("crew.jsonc");
  await window.goTo(13, 17);
  for (const _ of "editor") await window.press("Delete");
  // A second letter could redraw the list under the click.
  await window.type("e");
  await (await window.offered("editor")).click();
  await window.line('"agent": "editor"').waitFor();
});

test("definition goes to the agent's file", async () => {
  await window.goTo(3, 16);
  await window.press("F12");
  await window.isAt("writer.jsonc");
});

// The new name holds the old, so that a second edit for the file's move would show.
test("renaming an agent renames its file, and edits the crew once", async () => {
  await window.openFile("crew.jsonc");
  await window.goTo(8, 18);
  await window.rename("staff_writer");
  await window.page.getByRole("tab", { name: "staff_writer.jsonc" }).waitFor();
  await window.line('"agents": ["staff_writer", "editor"],').waitFor();
  await window.line('"agent": "staff_writer"').waitFor();
  await window.errors.first().waitFor(GONE);
  assert.deepEqual(readdirSync(join(folder, "agents")), ["editor.json", "staff_writer.jsonc"]);
});

test("the button opens an agent's effective config", async () => {
  await window.openFile("staff_writer.jsonc");
  await effectiveButton().click();
  await window.sideEditor
    .locator(".view-line")
    .filter({ hasText: /max_iter:\s7\s+#/ })
    .waitFor();
});
