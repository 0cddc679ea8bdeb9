/** Runs each script in neovim/ in a Neovim of its own, with the plugin and the installed server. */

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, renameSync, rmSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { test } from "node:test";
import {
  CHILD_OF_BRIEF,
  commit,
  EDITORS,
  HERE,
  newFolder,
  REPOSITORY,
  repositoryWithHistory,
  SERVER,
  workspace,
  write,
} from "./support/tools.mjs";

const NEOVIM = process.env.NEOVIM ?? join(EDITORS, "bin/nvim");
const PLUGIN = [
  `set rtp+=${join(REPOSITORY, "neovim").replace(/[ ,]/g, "\\$&")}`,
  "lua vim.lsp.enable('agent_config_ls')",
];
// conda-forge's Neovim 0.11.3 lacks the parsers with which Neovim highlights hovers and help.
const NO_MISSING_PARSERS =
  "lua if not vim.treesitter.language.add('markdown') then vim.treesitter.start = function() end end";

function snippetOfDocs() {
  const docs = readFileSync(join(REPOSITORY, "docs/editors.md"), "utf8");
  const snippet = join(newFolder(), "init.lua");
  write(snippet, docs.match(/```lua\n(vim\.lsp\.config[^`]*)```/)[1]);
  return [`luafile ${snippet}`];
}

function run(script, cwd, setUp = PLUGIN) {
  const args = [
    "--clean",
    "--headless",
    "-n",
    ...[NO_MISSING_PARSERS, ...setUp].flatMap((command) => ["--cmd", command]),
    "-l",
    join(HERE, "neovim", script),
  ];
  const env = {
    ...process.env,
    PATH: dirname(SERVER) + delimiter + process.env.PATH,
    XDG_STATE_HOME: newFolder(),
    LUA_PATH: join(HERE, "neovim/?.lua;;"),
  };
  const { status, stderr, error } = spawnSync(NEOVIM, args, {
    cwd,
    env,
    encoding: "utf8",
    timeout: 180_000,
  });
  assert.equal(status, 0, error ?? stderr);
  // An error in a callback is printed, and leaves the exit status alone.
  assert.doesNotMatch(stderr, /stack traceback/);
}

test("Neovim: squiggles, a quick fix, completion, definition, hover and hints", () =>
  run("editing.lua", workspace("lllm")));
test("Neovim: changes in Python buffers and on disk", () => run("other_files.lua", workspace("lllm")));
test("Neovim: an edit to a base reaches a closed child's problems, and an open one's hints", () =>
  run("closed_files.lua", workspace("lllm", { "configs/late.yaml": CHILD_OF_BRIEF })));
test("Neovim: the effective config", () => run("effective.lua", workspace("lllm")));
test("Neovim: the diff shows an unsaved edit to a base, and is refreshed by the command and by a write", () =>
  run("diff.lua", repositoryWithHistory()));
test("Neovim: the diff with a revision, in a horizontal split", () =>
  run("diff_revision.lua", repositoryWithHistory()));
test("Neovim: a diff that cannot be made gives a message and no view", () => run("diff_errors.lua", workspace("lllm")));
test("Neovim: moving a config updates its references and its view", () => run("move.lua", workspace("lllm")));
test("Neovim: rename", () => run("rename.lua", workspace("orx")));
test("Neovim: renaming and moving the Python that a spec names", () => {
  const spec = "main_agent: a\nagents:\n  a:\n    tools:\n      - function: weather.forecast\n";
  run("python_names.lua", workspace("orx", { "orx.yaml": spec, "weather.py": "def forecast(): ...\n" }));
});
test("Neovim: the cursor goes to a new agent's placeholder", () => run("placeholder.lua", workspace("orx")));
test("Neovim: which buffers get the server", () => run("attaching.lua", workspace("little-loops")));
test("Neovim: squiggles, definition and rename across a crew's YAML and Python", () =>
  run("crew.lua", workspace("crewai")));
test("Neovim: a crew's files share one server", () => run("crew_attaching.lua", workspace("crewai")));

test("Neovim: they also do with no pyproject.toml", () => {
  const folder = workspace("crewai");
  rmSync(join(folder, "pyproject.toml"));
  run("crew_attaching.lua", folder);
});

test("Neovim: plain Python starts no server until a crew is typed", () => {
  const folder = workspace(null, {
    "pyproject.toml": "",
    "match.py": "match.kickoff()\n",
    "env/lib/site-packages/crewai/crew.py": "@CrewBase\nclass Template: ...\n",
  });
  run("plain_python.lua", folder);
});

test("Neovim: squiggles, completion, definition and rename in a JSON crew", () =>
  run("json_crew.lua", workspace("crewai-json")));

test("Neovim: a JSON crew of any name, with no pyproject.toml, is its own root", () => {
  const folder = workspace("crewai-json");
  rmSync(join(folder, "pyproject.toml"));
  renameSync(join(folder, "crew.jsonc"), join(folder, "team.json"));
  run("json_crew_attaching.lua", folder);
});

test("Neovim: the file that pyproject.toml names is a crew, whatever it holds", () => {
  const folder = workspace("crewai-json", {
    "pyproject.toml": '[tool.crewai]\ntype = "crew"\ndefinition = "./team.json"\n',
    "team.json": "{}",
  });
  rmSync(join(folder, "crew.jsonc"));
  run("json_crew_attaching.lua", folder);
});

test("Neovim: other JSON starts no server until a crew is typed", () => {
  const nested = '{"team": {"agents": ["pilot"], "tasks": [{}]}}';
  run("other_json.lua", workspace("other-json", { "nested.json": nested }));
});

test("Neovim: the snippet in the docs works without the plugin", () =>
  run("other_files.lua", workspace("lllm"), snippetOfDocs()));

for (const [name, setUp] of Object.entries({ plugin: PLUGIN, snippet: snippetOfDocs() })) {
  test(`Neovim: the ${name} takes the repository for the root, even where markers have no priority`, () => {
    const folder = workspace(null, { "package/pyproject.toml": "", "package/orx.yaml": "agents: {}\n" });
    commit(folder);
    run("repository_root.lua", folder, setUp);
  });
}

test("Neovim: the help is found, and covers each command", () => run("help.lua", newFolder()));
test("Neovim: the health check reports a working setup, and advises on each fault", () =>
  run("health.lua", workspace("lllm")));
