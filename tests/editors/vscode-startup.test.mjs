/** When the extension starts a server, and which. The installed server is on PATH. */

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { CodeServer } from "./support/code-server.mjs";
import { HERE, newFolder, SERVER, workspace, write } from "./support/tools.mjs";

/** A server that records each start, and then runs `script`. */
function recordingServer(script) {
  const program = join(newFolder(), "server");
  const record = `${program}.starts`;
  write(
    program,
    `#!/bin/sh\n[ "$1" = --version ] && echo agent-config-ls 0.1.0 && exit\necho $$ >> "${record}"\n${script}\n`,
  );
  return {
    program,
    starts: () => (existsSync(record) ? readFileSync(record, "utf8").trim().split("\n").map(Number) : []),
  };
}

const settings = (values) => ({ ".vscode/settings.json": JSON.stringify(values) });

const CREW = "@CrewBase\nclass Blog: ...\n";
const JSON_CREW = '{"agents": ["pilot"], "tasks": [{}]}';
// Longer than the extension waits before it searches for a crew, and than that search takes.
const SEARCH_MILLISECONDS = 2000;

describe("in a trusted workspace", () => {
  let code;
  before(async () => {
    code = await CodeServer.start();
    code.putOnPath("agent-config-ls", SERVER);
  });
  after(() => code?.stop());

  test("the server waits for a config; it is restarted after one crash, and not after two", async () => {
    const server = recordingServer(`exec "${SERVER}"`);
    const files = { "compose.yaml": "services: {}\n", "team.yaml": "agents: {}\nmain_agent: nobody\n" };
    const window = await code.open(
      workspace(null, { ...files, ...settings({ "agentConfig.serverPath": server.program }) }),
      "compose.yaml",
    );
    await window.status("Agent Config is off");
    assert.deepEqual(server.starts(), []);

    await window.openFile("team.yaml");
    await window.errors.first().waitFor();
    await window.status("orxhestra");
    process.kill(server.starts()[0], "SIGKILL");
    await window.errors.first().waitFor({ state: "detached" });
    await window.errors.first().waitFor();
    await window.status("orxhestra");
    process.kill(server.starts()[1], "SIGKILL");
    await window.toasts.filter({ hasText: "keeps stopping" }).waitFor();
    assert.equal(server.starts().length, 2);
  });

  test("a Python project with no crew starts nothing, until a crew is added on disk", async () => {
    const server = recordingServer(`exec "${SERVER}"`);
    const folder = workspace(null, {
      "main.py": "match.kickoff()\n",
      "config/agents.yaml": "writer:\n  backstory: Read by another tool.\n",
      "env/pyvenv.cfg": "",
      "env/src/template/crew.py": CREW,
      "env/lib/site-packages/crewai/template.py": CREW,
      ...settings({ "agentConfig.serverPath": server.program }),
    });
    const window = await code.open(folder, "config/agents.yaml");
    await window.status("Agent Config is off");
    for (const file of ["crew.py", "template.py", "main.py"]) await window.openFile(file);
    await window.page.waitForTimeout(SEARCH_MILLISECONDS);
    assert.doesNotMatch(await window.statusText(), /agent config/i);
    await window.openFile("agents.yaml");
    await window.status("Agent Config is off");
    assert.deepEqual(server.starts(), []);

    write(join(folder, "team.py"), `from crewai.project import CrewBase\n${CREW}`);
    await window.status("CrewAI agents file");
  });

  test("a crew that is typed into a Python file starts the server", async () => {
    const window = await code.open(workspace(null, { "team.py": "", "compose.yaml": "" }), "compose.yaml");
    await window.status("Agent Config is off");
    await window.openFile("team.py");
    await window.page.keyboard.insertText(`from crewai.project import CrewBase\n${CREW}`);
    await window.status("CrewAI crew");
  });

  test("a crew starts the server with none of its files open", async () => {
    const window = await code.open(workspace("crewai", { "compose.yaml": "services: {}\n" }), "compose.yaml");
    await window.status("No agent config");
  });

  test("a crew whose files have other names is found from the file that kicks it off", async () => {
    const files = {
      "run.py": "from blog.team import Blog\nBlog().crew().kickoff()\n",
      "blog/team.py": readFileSync(join(HERE, "fixtures/crewai/src/blog/crew.py"), "utf8"),
    };
    const window = await code.open(workspace(null, files), "run.py");
    await window.status("CrewAI kickoff");
  });

  test("other programs' JSON starts nothing, until a crew is typed", async () => {
    const server = recordingServer(`exec "${SERVER}"`);
    const folder = workspace("other-json", {
      "package.json": "{}",
      "team.json": "",
      "env/lib/site-packages/crewai/crew.jsonc": JSON_CREW,
      ...settings({ "agentConfig.serverPath": server.program }),
    });
    const window = await code.open(folder, "crew.json");
    await window.openFile("pyproject.toml");
    await window.status("Agent Config is off");
    for (const file of ["package.json", "tsconfig.json", "crew.jsonc", "pilot.json"]) await window.openFile(file);
    await window.page.waitForTimeout(SEARCH_MILLISECONDS);
    assert.doesNotMatch(await window.statusText(), /agent config/i);
    assert.deepEqual(server.starts(), []);

    await window.openFile("team.json");
    await window.page.keyboard.insertText(JSON_CREW);
    await window.status("CrewAI");
  });

  test("a crew.jsonc, or a definition in pyproject.toml, starts the server with no file of the crew open", async () => {
    const pyproject = '[tool.crewai]\ntype = "crew"\ndefinition = "team.json"\n';
    for (const files of [{ "blog/crew.jsonc": JSON_CREW }, { "blog/pyproject.toml": pyproject }]) {
      const window = await code.open(workspace(null, { ...files, "compose.yaml": "" }), "compose.yaml");
      await window.status("No agent config");
    }
  });

  test("a JSON crew of another name is found from its agent file", async () => {
    const folder = workspace(null, { "team.json": JSON_CREW, "agents/pilot.json": "{}" });
    const window = await code.open(folder, "agents/pilot.json");
    await window.status("CrewAI");
  });

  test("a server that dies at once gives one message, and its button tries again", async () => {
    const server = recordingServer(`[ -e "$0.mended" ] && exec "${SERVER}"; exit 1`);
    const window = await code.open(
      workspace("orx", settings({ "agentConfig.serverPath": server.program })),
      "orx.yaml",
    );
    const message = window.toasts.filter({ hasText: "The Agent Config server did not start" });
    await message.waitFor();
    await window.status("Agent Config has stopped");
    assert.equal(await window.toasts.filter({ hasText: "Agent Config" }).count(), 1);
    assert.equal(server.starts().length, 1);
    write(`${server.program}.mended`, "");
    await message.getByRole("button", { name: "Try Again" }).click();
    await window.status("orxhestra");
  });

  test("the server on PATH gets LLLM_CONFIG from the setting, and untitled YAML", async () => {
    const files = { "deploy/lllm.toml": '[configs]\npaths = ["../teams"]\n', "teams/a.yaml": "base: missing\n" };
    const window = await code.open(
      workspace(null, {
        ...files,
        ...settings({ "agentConfig.lllmConfig": "deploy", "files.defaultLanguage": "yaml" }),
      }),
      "teams/a.yaml",
    );
    await window.errors.waitFor();
    assert.deepEqual(code.privateEnvironments(), []);

    await window.press("Control+Alt+N");
    await window.status("No agent config");
    await window.page.keyboard.insertText("agents: {}\nmain_agent: nobody\n");
    await window.status("orxhestra");
  });

  test("each kind of little-loops file reaches the server", async () => {
    const window = await code.open(workspace("little-loops"), ".ll/ll-config.json");
    await window.status("little-loops");
    for (const [file, line, column, text] of [
      [".ll/ll-config.json", 4, 8, "pytest -x"],
      [".ll/ll.local.md", 3, 5, "pytest --cov"],
      [".claude/commands/ll/commit.md", 1, 25, "pytest"],
      [".loops/green-js.yaml", 4, 5, "exit_code"],
    ]) {
      await window.openFile(file);
      await window.goTo(line, column);
      await window.hover(text);
      await window.press("Escape");
    }
  });
});

test("an untrusted workspace is checked, and the server that it names runs only once it is trusted", async (t) => {
  const code = await CodeServer.start({ asksForTrust: true });
  t.after(() => code.stop());
  code.putOnPath("agent-config-ls", SERVER);
  const named = recordingServer("exit 1");
  const folder = workspace("lllm", {
    "configs/typo.yaml": "base: breif\n",
    ...settings({ "agentConfig.serverPath": named.program }),
  });
  const window = await code.open(folder, "configs/typo.yaml");
  await window.errors.waitFor();
  assert.deepEqual(named.starts(), []);

  await window.command("Workspaces: Manage Workspace Trust");
  await window.page
    .getByRole("button", { name: /^Trust\b/ })
    .first()
    .click();
  await window.toasts.filter({ hasText: "did not start" }).waitFor();
  assert.notDeepEqual(named.starts(), []);
});
