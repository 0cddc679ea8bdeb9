/** Where the programs under test are, and temporary copies of the fixtures. */

import { execFileSync } from "node:child_process";
import {
  accessSync,
  constants,
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { devNull, tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const HERE = fileURLToPath(new URL("..", import.meta.url));
export const REPOSITORY = join(HERE, "../..");
export const [EDITORS, VENV, VSIX] = ["EDITORS", "VENV", "VSIX"].map((name) => {
  if (!process.env[name]) throw new Error(`${name} is not set. Run this through make.`);
  return process.env[name];
});
export const SERVER = join(VENV, "bin/agent-config-ls");
/** A config for the `lllm` fixture, whose model comes from the base of its base. */
export const CHILD_OF_BRIEF = "base: brief\nagent_configs:\n  - name: writer\n    system_prompt_path: desk/write\n";

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "editors-")));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));
// Exit handlers, which also end the editors, do not run when a signal ends the process.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

export function newFolder() {
  return mkdtempSync(join(scratch, "t"));
}

/** A new workspace: a copy of a fixture, if one is named, with these files on top. */
export function workspace(fixture, files = {}) {
  const folder = join(newFolder(), fixture ?? "project");
  if (fixture) cpSync(join(HERE, "fixtures", fixture), folder, { recursive: true });
  for (const [name, text] of Object.entries(files)) write(join(folder, name), text);
  return folder;
}

/** Commits all that a folder holds, in a repository that is made if there is none. */
export function commit(folder) {
  // A hook's variables would lead to another repository, and the user's settings may ask for a signature.
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1" };
  const git = (...args) => execFileSync("git", args, { cwd: folder, env, stdio: "pipe" });
  git("init");
  git("add", "--all");
  git("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "--message", "Change the configs");
}

/** The `lllm` fixture with a child, `late.yaml`. The base's temperature is 0.1 at `HEAD~1`, and 0.15 at `HEAD`. */
export function repositoryWithHistory(files = {}) {
  const folder = workspace("lllm", { "configs/late.yaml": CHILD_OF_BRIEF, ...files });
  const base = join(folder, "configs/base.yaml");
  const text = readFileSync(base, "utf8");
  write(base, text.replace("0.15", "0.1"));
  commit(folder);
  write(base, text);
  commit(folder);
  return folder;
}

export function write(file, text) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
}

export function which(name) {
  const found = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find(isProgram);
  if (!found) throw new Error(`${name} is not on PATH`);
  return found;
}

function isProgram(file) {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
