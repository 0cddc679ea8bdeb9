import assert from "node:assert/strict";
import fs from "node:fs";
import { test, type TestContext } from "node:test";
import { findServer } from "../src/setup/discovery";
import { Sandbox } from "./sandbox";

const STORE_STUB = "echo Python was not found; echo run without arguments to install from the Microsoft Store; exit 49";

/** Windows can run an app execution alias, but refuses to `stat` it. */
function makeAlias(t: TestContext, program: string): void {
  const { statSync } = fs;
  t.mock.method(fs, "statSync", (file: string) => {
    if (file === program) throw Object.assign(new Error("EACCES: permission denied, stat"), { code: "EACCES" });
    return statSync(file);
  });
}

test("Python from the Microsoft Store is found", async (t) => {
  const box = new Sandbox(t);
  makeAlias(t, box.python("bin/python3"));
  await findServer(box.host);
  assert.equal(box.calls("bin/python3 -I -m venv").length, 1);
});

test("the Store's stub is no Python, and is never run without arguments, which would open the Store", async (t) => {
  const box = new Sandbox(t);
  const stub = box.program("bin/python3", STORE_STUB);
  makeAlias(t, stub);
  await assert.rejects(findServer(box.host), /but there is none on PATH\. Install it/);
  assert.deepEqual(box.calls(stub), [`${stub} --version`]);
});

test("a bare name in the setting passes over the Store's stub", async (t) => {
  const box = new Sandbox(t);
  makeAlias(t, box.program("bin/python", STORE_STUB));
  box.python("later/python");
  await findServer({ ...box.host, pythonPath: "python", env: { PATH: `${box.at("bin")}:${box.at("later")}` } });
  assert.equal(box.calls("later/python -I -m venv").length, 1);
});

test("the newest Python is found by its full name", async (t) => {
  const box = new Sandbox(t);
  box.python("bin/python3.15", { version: "3.15.1" });
  await findServer(box.host);
  assert.equal(box.calls("bin/python3.15 -I -m venv").length, 1);
});

test("no Python: the message says what to install", async (t) => {
  await assert.rejects(findServer(new Sandbox(t).host), {
    setting: "pythonPath",
    message: /needs Python 3\.11 or later, but there is none on PATH\. Install it/,
  });
});

test("an old Python: the message names it and its version", async (t) => {
  const box = new Sandbox(t);
  box.python("bin/python3", { version: "3.9.18" });
  box.python("bin/python", { version: "2.7.18" });
  await assert.rejects(findServer(box.host), /bin\/python3 is Python 3\.9\. Install/);
  assert.deepEqual(box.calls("venv"), []);
});

test("a newer Python is found behind an old one and a launcher that fails", async (t) => {
  const box = new Sandbox(t);
  box.python("bin/python3", { version: "3.10.12" });
  box.program("bin/python", "echo Python was not found; exit 49");
  box.python("bin/python3.12", { version: "3.12.1" });
  await findServer(box.host);
  assert.equal(box.calls("bin/python3.12 -I -m venv").length, 1);
});

test("the setting's Python is the only one tried", async (t) => {
  const box = new Sandbox(t);
  box.python("bin/python3");
  const old = box.python("old/python", { version: "3.8.0" });
  await assert.rejects(findServer({ ...box.host, pythonPath: old }), /Python 3\.8\. Correct or clear the setting/);
  await findServer({ ...box.host, pythonPath: box.python("chosen/python") });
  assert.equal(box.calls("chosen/python -I -m venv").length, 1);
});
