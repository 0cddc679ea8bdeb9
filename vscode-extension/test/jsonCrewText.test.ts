import assert from "node:assert/strict";
import { test } from "node:test";
import { crewDefinition, readsLikeJsonCrew } from "../src/jsonCrewText";

test("a crew lists names in `agents` and objects in `tasks`, in either order", () => {
  assert.ok(readsLikeJsonCrew('{"agents": ["a"], "tasks": [{}]}'));
  assert.ok(readsLikeJsonCrew('{\r\n"tasks" : [\r\n{"context": []}],\r\n"agents": ["a"]}'));
});

test("comments, and brackets and slashes in strings, do not hide a crew", () => {
  assert.ok(readsLikeJsonCrew('// {\n{"agents": [ // First.\n"a"], "tasks": /* [ */ [{}]}'));
  assert.ok(readsLikeJsonCrew('{"name": "a \\" { // /*", "agents": ["a"], "tasks": [{}]}'));
});

test("a crew need not parse", () => {
  assert.ok(readsLikeJsonCrew('{"agents": ["a"] "tasks": [{'));
  assert.ok(readsLikeJsonCrew('{"name": "open\n"agents": ["a"], "tasks": [{}]}'));
});

test("other programs' JSON is no crew", () => {
  const others = [
    "",
    '{"agents": ["a"]}',
    '{"agents": [], "tasks": []}',
    '{"agents": [{"name": "a"}], "tasks": [{}]}',
    '{"agents": ["a"], "tasks": ["b"]}',
    '{"team": {"agents": ["a"], "tasks": [{}]}}',
    '[{"agents": ["a"], "tasks": [{}]}]',
    '{/* "agents": ["a"], */ "tasks": [{}]}',
  ];
  assert.deepEqual(others.filter(readsLikeJsonCrew), []);
});

test("the definition is read from `[tool.crewai]`", () => {
  assert.equal(crewDefinition('[project]\n[tool.crewai]\ntype = "crew"\ndefinition = "a/team.json"\n'), "a/team.json");
  assert.equal(crewDefinition("[tool.crewai] # Ours.\r\ndefinition='team.json' # Here.\r\n"), "team.json");
});

test("a classic crew, a flow and another table define no JSON crew", () => {
  const others = [
    '[tool.crewai]\ntype = "crew"\n# definition = "crew.jsonc"\n',
    '[tool.crewai]\ndefinition = "flow.json"\ntype = "flow"\n',
    '[tool.crewai]\ntype = "crew"\n[tool.other]\ndefinition = "crew.json"\n',
    '[tool.other]\ndefinition = "crew.json"\n',
  ];
  assert.deepEqual(others.filter(crewDefinition), []);
});
