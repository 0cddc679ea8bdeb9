import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { findServer } from "../src/setup/discovery";
import { Sandbox, SERVER } from "./sandbox";

for (const spelling of ["tools/my server", "${workspaceFolder}/tools/my server"]) {
  test(`the setting, as ${spelling}, comes before PATH`, async (t) => {
    const box = new Sandbox(t);
    box.program("bin/agent-config-ls", SERVER);
    const program = box.program("project/tools/my server", SERVER);
    assert.deepEqual(await findServer({ ...box.host, serverPath: spelling }), { program, args: [] });
  });
}

test("a bare name in the setting is looked up on PATH", async (t) => {
  const box = new Sandbox(t);
  const program = box.program("bin/nightly", SERVER);
  assert.equal((await findServer({ ...box.host, serverPath: "nightly" })).program, program);
});

test("a wrong setting is reported, not passed over", async (t) => {
  const box = new Sandbox(t);
  box.program("bin/agent-config-ls", SERVER);
  for (const serverPath of [box.at("missing"), box.program("other", "echo other 1.0"), box.root, "nul\0byte"]) {
    await assert.rejects(findServer({ ...box.host, serverPath }), {
      setting: "serverPath",
      message: /does not run as agent-config-ls/,
    });
  }
});

test("PATH comes before the bundled server", async (t) => {
  const box = new Sandbox(t);
  box.python("bin/python3");
  const program = box.program("bin/agent-config-ls", SERVER);
  assert.equal((await findServer(box.host)).program, program);
  assert.deepEqual(box.environments(), []);
});

test("a broken server on PATH gives way to the bundled one", async (t) => {
  const box = new Sandbox(t);
  box.python("bin/python3");
  box.program("bin/agent-config-ls", "echo pyenv: agent-config-ls: command not found; exit 127");
  assert.deepEqual((await findServer(box.host)).args, ["-I", "-m", "agent_config_ls"]);
});

test("programs run outside the workspace and without PYTHONPATH", async (t) => {
  const box = new Sandbox(t);
  box.program("bin/agent-config-ls", `echo "\${PWD##*/}:$PYTHONPATH" > '${box.at("seen")}'; ${SERVER}`);
  await findServer({ ...box.host, env: { ...box.host.env, PYTHONPATH: box.at("project") } });
  assert.equal(readFileSync(box.at("seen"), "utf8"), "storage:\n");
});
