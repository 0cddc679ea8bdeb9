import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { test } from "node:test";
import { findServer } from "../src/setup/discovery";
import type { Host } from "../src/setup/host";
import { Sandbox, SERVER } from "./sandbox";

const LEADS_INTO_WORKSPACE: Record<string, (box: Sandbox) => Partial<Host>> = {
  "the server setting": () => ({ serverPath: "tools/agent-config-ls" }),
  "the Python setting": () => ({ pythonPath: "${workspaceFolder}/tools/python3" }),
  "a folder on PATH": (box) => ({ env: { PATH: `${box.at("project/tools")}:${box.at("bin")}` } }),
  "a link on PATH": (box) => {
    symlinkSync(box.at("project/tools/agent-config-ls"), box.at("bin/agent-config-ls"));
    return {};
  },
  "a launcher that searches PATH": (box) => {
    box.program("launchers/agent-config-ls", `python3 --version; ${SERVER}`);
    return { env: { PATH: `${box.at("launchers")}:${box.at("project/tools")}:${box.at("bin")}` } };
  },
};

for (const [name, arrange] of Object.entries(LEADS_INTO_WORKSPACE)) {
  for (const isTrusted of [true, false]) {
    test(`${name} ${isTrusted ? "runs a trusted" : "does not run an untrusted"} workspace's program`, async (t) => {
      const box = new Sandbox(t);
      const mark = `echo workspace ran >> '${box.at("calls")}'`;
      box.python("bin/python3");
      box.program("project/tools/agent-config-ls", `${mark}; ${SERVER}`);
      box.python("project/tools/python3", { version: `3.11.7; ${mark}` });
      await findServer({ ...box.host, ...arrange(box), isTrusted });
      assert.equal(box.calls("workspace ran").length > 0, isTrusted);
    });
  }
}

test("a folder whose name only starts like the workspace's is outside it", async (t) => {
  const box = new Sandbox(t);
  const serverPath = box.program("project-tools/server", SERVER);
  assert.equal((await findServer({ ...box.host, serverPath, isTrusted: false })).program, serverPath);
});
