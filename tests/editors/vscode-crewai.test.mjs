/** A CrewAI crew, whose Python another extension serves too. The installed server is on PATH. */

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { CodeServer } from "./support/code-server.mjs";
import { SERVER, workspace } from "./support/tools.mjs";

const GONE = { state: "detached" };
// Our extension moves to the front of the rename providers when the cursor has rested, which shows nowhere.
const REST_MILLISECONDS = 1000;

let code, window;

before(async () => {
  code = await CodeServer.start({ extensions: ["python-extension"] });
  code.putOnPath("agent-config-ls", SERVER);
  window = await code.open(workspace("crewai"), "src/blog/main.py");
});
after(() => code?.stop());

async function renameAt(line, column, name) {
  await window.goTo(line, column);
  await window.page.waitForTimeout(REST_MILLISECONDS);
  await window.rename(name);
}

test("the status item names each file of a crew, and is not in other Python", async () => {
  await window.status("CrewAI kickoff");
  for (const [file, title] of [
    ["agents.yaml", "CrewAI agents file"],
    ["tasks.yaml", "CrewAI tasks file"],
    ["crew.py", "CrewAI crew"],
  ]) {
    await window.openFile(file);
    await window.status(title);
  }
  await window.openFile("words.py");
  await window.page.waitForTimeout(REST_MILLISECONDS);
  assert.doesNotMatch(await window.statusText(), /CrewAI|agent config/i);
});

test("an unsaved edit of the YAML draws a squiggle in crew.py, and undoing it clears that", async () => {
  await window.openFile("agents.yaml");
  await window.goTo(1, 1);
  await window.type("x");
  await window.openFile("crew.py");
  await window.errors.waitFor();
  await window.goTo(9, 51);
  await window.hover("unknown-entry");
  await window.press("Escape");

  await window.openFile("agents.yaml");
  await window.goTo(1, 2);
  await window.press("Backspace");
  await window.openFile("crew.py");
  await window.goTo(1, 1);
  await window.errors.waitFor(GONE);
});

test("definition goes from Python to YAML, and from YAML to Python", async () => {
  await window.openFile("crew.py");
  await window.goTo(9, 51);
  await window.press("F12");
  await window.isAt("agents.yaml", 1);
  await window.press("F12");
  await window.isAt("crew.py", 8);

  await window.goTo(1, 1);
  await window.openFile("tasks.yaml");
  await window.goTo(4, 12);
  await window.press("F12");
  await window.isAt("crew.py", 8);
});

test("renaming a method changes the YAML too, though the Python extension started after us", async () => {
  await window.command("Python: Start");
  await window.toasts.filter({ hasText: "Python has started" }).waitFor();
  await window.openFile("crew.py");
  await renameAt(8, 11, "author");
  await window.line("def author(self):").waitFor();
  await window.line('return Agent(config=self.agents_config["author"], max_iter=7)').waitFor();
  await window.line('return Task(config=self.tasks_config["polish"], agent=self.author())').waitFor();
  await window.openFile("agents.yaml");
  await window.line("author:").waitFor();
  await window.openFile("tasks.yaml");
  await window.line("agent: author").waitFor();
});

test("renaming in the YAML changes the Python", async () => {
  await window.openFile("tasks.yaml");
  await renameAt(1, 3, "outline");
  await window.line("outline:").waitFor();
  await window.openFile("crew.py");
  await window.line("def outline(self):").waitFor();
  await window.line('return Task(config=self.tasks_config["outline"])').waitFor();
});

test("a rename that we refuse says why, and is not left to the Python extension", async () => {
  await renameAt(12, 11, "polish");
  await window.toasts.filter({ hasText: /cannot rename this.*polish/ }).waitFor();
  await window.goTo(1, 1);
  assert.equal(await window.line("def outline(self):").count(), 1);
});

test("any other name is renamed by the Python extension", async () => {
  await window.openFile("crew.py");
  await renameAt(6, 8, "Journal");
  await window.line("class Journal:").waitFor();
  await window.openFile("words.py");
  await renameAt(1, 6, "tally");
  await window.line("def tally(text):").waitFor();
});

test("the effective config of crew.py has the YAML under the keyword arguments", async () => {
  await window.openFile("crew.py");
  await window.command("Agent Config: Show Effective Config");
  const shown = (text) => window.sideEditor.locator(".view-line").filter({ hasText: text });
  await shown(/role:\sStaff\swriter/).waitFor();
  await shown(/max_iter:\s7/).waitFor();
});
