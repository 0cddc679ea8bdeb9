import assert from "node:assert/strict";
import { test } from "node:test";
import manifest from "../package.json";
import { MOST_BYTES } from "../src/crews";
import { belongsToJsonCrew, JSON_CREW_GLOB, showsJsonCrew } from "../src/jsonCrews";
import { Sandbox } from "./sandbox";

const CREW = '{"agents": ["writer"], "tasks": [{}]}';
const PYPROJECT = '[tool.crewai]\ntype = "crew"\ndefinition = "./blog/team.json"\n';

test("only `crew.jsonc` shows a crew by its name", () => {
  assert.ok(showsJsonCrew("a/crew.jsonc", ""));
  assert.ok(!showsJsonCrew("a/crew.json", "{}"));
  assert.ok(!showsJsonCrew("a/pyproject.toml", ""));
});

test("the text counts in JSON of any name, and in `pyproject.toml`", () => {
  assert.ok(showsJsonCrew("team.json", CREW));
  assert.ok(showsJsonCrew("team.jsonc", CREW));
  assert.ok(showsJsonCrew("pyproject.toml", PYPROJECT));
  assert.ok(!showsJsonCrew("team.txt", CREW));
  assert.ok(!showsJsonCrew("other.toml", PYPROJECT));
});

test("a very large file is not scanned", () => {
  assert.ok(!showsJsonCrew("team.json", CREW.padEnd(MOST_BYTES + 1)));
});

test("an agent file lies at any depth under `agents` beside a crew", async (t) => {
  const box = new Sandbox(t);
  box.write("blog/team.json", CREW);
  assert.ok(await belongsToJsonCrew(box.at("blog/agents/writer.jsonc")));
  assert.ok(await belongsToJsonCrew(box.at("blog/agents/desk/agents/writer.json")));
  assert.ok(!(await belongsToJsonCrew(box.at("blog/package.json"))));
  assert.ok(!(await belongsToJsonCrew(box.at("blog/other/agents/writer.json"))));
  assert.ok(!(await belongsToJsonCrew(box.at("agents/writer.json"))));
});

test("another program's `crew.json` has no agent files", async (t) => {
  const box = new Sandbox(t);
  box.write("crew.json", '{"agents": [{"name": "pilot"}]}');
  assert.ok(!(await belongsToJsonCrew(box.at("agents/pilot.json"))));
});

test("the file that `pyproject.toml` names is a crew, whatever it holds", async (t) => {
  const box = new Sandbox(t);
  box.write("pyproject.toml", PYPROJECT);
  box.write("blog/team.json", "{}");
  assert.ok(await belongsToJsonCrew(box.at("blog/team.json")));
  assert.ok(await belongsToJsonCrew(box.at("blog/agents/writer.json")));
  assert.ok(!(await belongsToJsonCrew(box.at("agents/writer.json"))));
});

test("the files that are read for a crew also activate the extension", () => {
  assert.ok(manifest.activationEvents.includes(`workspaceContains:${JSON_CREW_GLOB}`));
});
