import { createHash } from "node:crypto";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { mkdtemp, readdir, readFile, rm, stat, utimes } from "node:fs/promises";
import * as path from "node:path";
import { pipFailure, venvFailure } from "./failures";
import { type Command, type Host, SetupError } from "./host";
import { findPython } from "./python";
import { isServer, run } from "./run";

const PREFIX = "server-";
// This file is written last, so that neither a cut-off install nor one that still runs in another window is used.
const FINISHED = "finished";
// Another window may still run an older release, so an environment goes only once it has long been unused.
const UNUSED_MILLISECONDS = 30 * 24 * 60 * 60 * 1000;

/** The bundled server, in a private environment that is made once for each wheel. */
export async function bundledServer(host: Host): Promise<Command> {
  const wheel = await bundledWheel(host);
  const digest = createHash("sha256")
    .update(await readFile(wheel))
    .digest("hex");
  const prefix = `${PREFIX}${digest.slice(0, 12)}-`;
  let home = finishedEnvironment(host, prefix);
  if (home && !(await isServer(host, serverIn(home)))) {
    await remove(home);
    home = undefined;
  }
  home ??= await install(host, await findPython(host), wheel, prefix);
  await utimes(home, new Date(), new Date());
  await removeUnused(host).catch((error: unknown) => host.log(`Could not remove an old environment: ${error}`));
  return serverIn(home);
}

async function bundledWheel(host: Host): Promise<string> {
  const name = (await readdir(host.wheelFolder)).find((file) => file.endsWith(".whl"));
  if (name) return path.join(host.wheelFolder, name);
  throw new SetupError(
    "This build of Agent Config holds no server. Install the .vsix that `make vsix` builds, or set agentConfig.serverPath.",
    "serverPath",
  );
}

function finishedEnvironment(host: Host, prefix: string): string | undefined {
  return readdirSync(host.storage)
    .filter((name) => name.startsWith(prefix))
    .map((name) => path.join(host.storage, name))
    .find((folder) => existsSync(path.join(folder, FINISHED)));
}

/**
 * The folder of a new environment, or of one that another window finished meanwhile.
 * It is filled where it stays, because pip writes that path into the commands that it installs.
 */
async function install(host: Host, python: string, wheel: string, prefix: string): Promise<string> {
  const folder = await mkdtemp(path.join(host.storage, prefix)).catch((error: Error) => {
    throw new SetupError(
      `Agent Config could not make a folder for its server (${error.message}). Free some space or correct the permissions there, and try again.`,
    );
  });
  try {
    await host.withProgress((report, signal) => fill(host, python, wheel, folder, report, signal));
    const other = finishedEnvironment(host, prefix);
    if (other) return other;
    writeFileSync(path.join(folder, FINISHED), "");
    return folder;
  } finally {
    if (!existsSync(path.join(folder, FINISHED))) await remove(folder);
  }
}

async function fill(
  host: Host,
  python: string,
  wheel: string,
  folder: string,
  report: (step: string) => void,
  signal: AbortSignal,
): Promise<void> {
  async function step(title: string, program: string, args: string[], explain: (output: string) => SetupError) {
    report(title);
    const { ok, output } = await run(host, { program, args: ["-I", "-m", ...args] }, signal);
    if (signal.aborted)
      throw new SetupError("The install of the Agent Config server was cancelled. Try again when you want it.");
    if (!ok) throw explain(output);
  }

  await step("making a Python environment", python, ["venv", folder], (output) => venvFailure(python, output));
  // An older release that has a wheel needs no compiler.
  const pip = ["pip", "install", "--prefer-binary", "--no-input", "--no-user", "--disable-pip-version-check", wheel];
  await step("downloading its dependencies", pythonIn(folder), pip, pipFailure);
  if (!(await isServer(host, serverIn(folder)))) {
    throw new SetupError(
      "Agent Config installed its server, but it does not run. See the log, or name another Python in the setting agentConfig.pythonPath.",
      "pythonPath",
    );
  }
}

async function removeUnused(host: Host): Promise<void> {
  for (const name of await readdir(host.storage)) {
    const folder = path.join(host.storage, name);
    if (name.startsWith(PREFIX) && Date.now() - (await stat(folder)).mtimeMs > UNUSED_MILLISECONDS)
      await remove(folder);
  }
}

/** With `-I`, which the console script lacks, the user's PYTHON variables do not reach the server. */
function serverIn(folder: string): Command {
  return { program: pythonIn(folder), args: ["-I", "-m", "agent_config_ls"] };
}

function pythonIn(folder: string): string {
  return path.join(folder, process.platform === "win32" ? "Scripts/python.exe" : "bin/python");
}

function remove(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true, maxRetries: 3 });
}
