import assert from "node:assert/strict";
import { existsSync, rmSync, utimesSync } from "node:fs";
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
    const file = (await findServer(box.host)).program + suffix;
    rmSync(file);
    await findServer(box.host);
    assert.ok(existsSync(file));
  });
}

const FAILURES = {
  "no venv module": [{ venv: "echo ensurepip is not available; exit 1" }, /install the package python3-venv/],
  "venv fails": [{ venv: "exit 1" }, /could not make an environment.*name another Python/],
  "pip fails": [
    { pip: "echo 'ERROR: No matching distribution' >&2; exit 1" },
    /\(pip: No matching distribution\).*check the network/,
  ],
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
