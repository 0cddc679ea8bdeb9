import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, rmSync, utimesSync } from "node:fs";
import * as path from "node:path";
import { test } from "node:test";
import { findServer } from "../src/setup/discovery";
import { Sandbox } from "./sandbox";

test("the wheel is installed once, with progress", async (t) => {
  const box = new Sandbox(t);
  box.python("bin/python3");
  const first = await findServer(box.host);
  assert.deepEqual(await findServer(box.host), first);
  assert.equal(box.calls(box.at("dist/server.whl")).length, 1);
  assert.deepEqual(box.steps, ["making a Python environment", "downloading its dependencies"]);
});

test("the environment's own command runs, though pip writes the path of its Python into it", async (t) => {
  const box = new Sandbox(t);
  const command = '"${0%/*}/agent-config-ls"';
  const script = `printf '#!/bin/sh\\nexec "%s" -I -m agent_config_ls "$@"' "$0" > ${command}; chmod +x ${command}`;
  box.python("bin/python3", { pip: `touch "$0.installed"; ${script}` });
  const installed = path.join(path.dirname((await findServer(box.host)).program), "agent-config-ls");
  assert.match(execFileSync(installed, ["--version"], { encoding: "utf8" }), /^agent-config-ls \d/);
});

test("an install that another window has not finished is neither used nor removed", async (t) => {
  const box = new Sandbox(t);
  box.python("bin/python3");
  const unfinished = await findServer(box.host);
  rmSync(path.join(unfinished.program, "../../finished"));
  assert.notEqual((await findServer(box.host)).program, unfinished.program);
  assert.ok(existsSync(unfinished.program));
});

test("a new wheel gets its own environment, and the old one goes once it is long unused", async (t) => {
  const box = new Sandbox(t);
  box.python("bin/python3");
  const first = await findServer(box.host);
  box.write("dist/server.whl", "second release");
  const second = await findServer(box.host);
  assert.equal(box.environments().length, 2);
  for (const folder of box.environments()) utimesSync(folder, 0, 0);
  await findServer(box.host);
  assert.deepEqual([existsSync(first.program), existsSync(second.program)], [false, true]);
});

for (const [lacking, suffix] of [
  ["its Python", ""],
  ["the server", ".installed"],
]) {
  test(`a half-made environment, without ${lacking}, is made again`, async (t) => {
    const box = new Sandbox(t);
    box.python("bin/python3");
    rmSync((await findServer(box.host)).program + suffix);
    assert.ok(existsSync((await findServer(box.host)).program + suffix));
    assert.equal(box.environments().length, 1);
  });
}

const FAILURES = {
  "no venv module": [{ venv: "echo ensurepip is not available; exit 1" }, /install the package python3-venv/],
  "venv fails": [{ venv: "exit 1" }, /could not make an environment.*name another Python/],
  "pip fails without a word": [{ pip: "exit 1" }, /could not install its server.*See the log/],
  "the installed server does not run": [{ pip: "true" }, /installed its server, but it does not run/],
} as const;

for (const [name, [python, message]] of Object.entries(FAILURES)) {
  test(`${name}: the message has a next step, nothing is left, and the next try works`, async (t) => {
    const box = new Sandbox(t);
    box.python("bin/python3", python);
    await assert.rejects(findServer(box.host), message);
    assert.deepEqual(box.environments(), []);
    box.python("bin/python3");
    assert.ok(existsSync((await findServer(box.host)).program));
  });
}

test("cancelling ends an install that hangs", async (t) => {
  const box = new Sandbox(t);
  box.python("bin/python3", { pip: "exec tail -f /dev/null" });
  box.host.log = (line) => line.includes("pip install") && setImmediate(() => box.cancel.abort());
  await assert.rejects(findServer(box.host), /cancelled/);
  assert.deepEqual(box.environments(), []);
});

test("two windows that install at once end with one environment", async (t) => {
  const box = new Sandbox(t);
  box.python("bin/python3");
  const [first, second] = await Promise.all([findServer(box.host), findServer(box.host)]);
  assert.deepEqual(first, second);
  assert.ok(existsSync(`${first.program}.installed`));
  assert.equal(box.environments().length, 1);
});

test("a build with no wheel says how to get one", async (t) => {
  const box = new Sandbox(t);
  rmSync(box.at("dist/server.whl"));
  await assert.rejects(findServer(box.host), /make vsix/);
});
