import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { test } from "node:test";
import manifest from "../package.json";
import {
  CREW_FILE_GLOB,
  definesCrew,
  hasCrewNear,
  hintsAtCrew,
  isInstalled,
  MOST_BYTES,
  MOST_FILES,
  MOST_FOLDERS,
  topOfLooseFile,
} from "../src/crews";
import { Sandbox } from "./sandbox";

const CREW = "@CrewBase\nclass Blog: ...\n";

function findsCrew(box: Sandbox, file: string): Promise<boolean> {
  return hasCrewNear(box.at(`project/${file}`), box.at("project"));
}

test("a crew is known by its decorator or by the import of that, not by a mention", () => {
  assert.ok(definesCrew(CREW));
  assert.ok(definesCrew("def make():\r\n    @crewai.project.CrewBase\r\n    class Blog: ...\r\n"));
  assert.ok(definesCrew("from crewai.project import agent, CrewBase as Base\n"));
  assert.ok(!definesCrew('# @CrewBase\nname = "@CrewBase"\n@CrewBaseline\nclass CrewBase: ...\n'));
  assert.ok(!definesCrew("from crewai import Agent, Crew\n"));
});

test("only a file that could belong to a crew leads to a search", () => {
  assert.ok(hintsAtCrew("main.py", "Blog().crew().kickoff()\n"));
  assert.ok(hintsAtCrew("base.py", "from crewai import Agent\n"));
  assert.ok(hintsAtCrew("config/agents.yaml", ""));
  assert.ok(hintsAtCrew("staff.yaml", "writer:\n  backstory: Experienced.\n"));
  assert.ok(hintsAtCrew("steps.yml", "draft: {expected_output: A note}\n"));
  assert.ok(!hintsAtCrew("app.py", "import flask\n"));
  assert.ok(!hintsAtCrew("compose.yaml", "services: {}\n"));
});

test("a crew in a file of any name is found from above, from below and from beside it", async (t) => {
  const box = new Sandbox(t);
  box.write("project/src/blog/team.py", CREW);
  for (const file of ["main.py", "src/blog/config/agents.yaml", "scripts/run.py"]) {
    box.write(`project/${file}`, "");
    assert.ok(await findsCrew(box, file), file);
  }
});

test("no crew is taken from an environment, a hidden folder, a link or outside the project", async (t) => {
  const box = new Sandbox(t);
  box.write("project/config/agents.yaml", "writer:\n  backstory: Experienced.\n");
  box.write("project/env/pyvenv.cfg", "");
  box.write("project/conda/conda-meta/history", "");
  for (const folder of ["env/src", "conda/src", "lib/site-packages/crewai", "node_modules/a", ".cache", "../other"]) {
    box.write(`project/${folder}/crew.py`, CREW);
  }
  symlinkSync(box.at("other"), box.at("project/link"));
  assert.ok(!(await findsCrew(box, "config/agents.yaml")));
});

test("the search reads a bounded number of files, likely names first", async (t) => {
  const box = new Sandbox(t);
  for (let count = 0; count < MOST_FILES; count++) box.write(`project/a${count}.py`, "");
  box.write("project/team/team.py", CREW);
  assert.ok(!(await findsCrew(box, "main.py")));
  assert.ok(await findsCrew(box, "team/main.py"));
  box.write("project/blog_crew.py", CREW);
  assert.ok(await findsCrew(box, "main.py"));
});

test("the search lists a bounded number of folders, and reads no huge file", async (t) => {
  const box = new Sandbox(t);
  for (let count = 0; count < MOST_FOLDERS; count++) box.write(`project/a${count}/notes.txt`, "");
  box.write("project/a0/deep/crew.py", CREW);
  box.write("project/crew.py", CREW + "#".repeat(MOST_BYTES));
  assert.ok(!(await findsCrew(box, "main.py")));
  assert.ok(await findsCrew(box, "a0/main.py"));
});

test("a folder that is gone has no crew", async (t) => {
  assert.ok(!(await findsCrew(new Sandbox(t), "gone/main.py")));
});

test("a file is installed if it is in an environment below the project, or in any site-packages", (t) => {
  const box = new Sandbox(t);
  box.write("project/pyvenv.cfg", "");
  box.write("project/env/pyvenv.cfg", "");
  const installed = ["project/env/src/blog/crew.py", "usr/lib/site-packages/crewai/crew.py"];
  const own = ["project/crew.py", "project/src/crew.py"];
  assert.deepEqual(
    [...installed, ...own].filter((name) => isInstalled(box.at(name), box.at("project"))),
    installed,
  );
});

test("a file in no workspace is searched from its folder, or from the one that holds config", (t) => {
  const box = new Sandbox(t);
  assert.equal(topOfLooseFile(box.at("blog/main.py")), box.at("blog"));
  assert.equal(topOfLooseFile(box.at("blog/config/agents.yaml")), box.at("blog"));
});

test("Python, and the usual names of a crew's files, activate the extension", () => {
  assert.ok(manifest.activationEvents.includes("onLanguage:python"));
  assert.ok(manifest.activationEvents.includes(`workspaceContains:${CREW_FILE_GLOB}`));
});
