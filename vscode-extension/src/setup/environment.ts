import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdtemp, readdir, readFile, rename, rm, stat, utimes } from "node:fs/promises";
import * as path from "node:path";
import { type Command, type Host, SetupError } from "./host";
import { findPython } from "./python";
import { isServer, run } from "./run";

const PREFIX = "server-";
// Another window may still run an older release, so an environment goes only once it has long been unused.
const UNUSED_MILLISECONDS = 30 * 24 * 60 * 60 * 1000;

/** The bundled server, in a private environment that is made once for each wheel. */
export async function bundledServer(host: Host): Promise<Command> {
  const wheel = await bundledWheel(host);
  const digest = createHash("sha256")
    .update(await readFile(wheel))
    .digest("hex");
  const home = path.join(host.storage, PREFIX + digest.slice(0, 12));
  if (existsSync(home) && !(await isServer(host, serverIn(home)))) await remove(home);
  if (!existsSync(home)) await install(host, await findPython(host), wheel, home);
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

/** Filled under another name and then moved, so that neither a cut-off install nor a second window leaves half of one. */
async function install(host: Host, python: string, wheel: string, home: string): Promise<void> {
  const draft = await mkdtemp(`${home}-draft-`);
  try {
    await host.withProgress((report, signal) => fill(host, python, wheel, draft, report, signal));
    await rename(draft, home).catch((error: unknown) => {
      if (!existsSync(home)) throw error;
    });
  } finally {
    await remove(draft);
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

  await step("making a Python environment", python, ["venv", folder], (output) => {
    const advice = /ensurepip/.test(output)
      ? "On Debian and Ubuntu, install the package python3-venv and try again."
      : "See the log, or name another Python in the setting agentConfig.pythonPath.";
    return new SetupError(`Agent Config could not make an environment with ${python}. ${advice}`, "pythonPath");
  });
  const pip = ["pip", "install", "--no-input", "--no-user", "--disable-pip-version-check", wheel];
  await step("downloading its dependencies", pythonIn(folder), pip, (output) => {
    const cause = output.match(/^ERROR: (.{1,200})/m)?.[1];
    return new SetupError(
      `Agent Config could not install its server${cause ? ` (pip: ${cause})` : ""}. The first start needs a Python package index: check the network and pip's settings, then try again.`,
    );
  });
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

/** By `-m`, because the console script holds the path from before the move. */
function serverIn(folder: string): Command {
  return { program: pythonIn(folder), args: ["-I", "-m", "agent_config_ls"] };
}

function pythonIn(folder: string): string {
  return path.join(folder, process.platform === "win32" ? "Scripts/python.exe" : "bin/python");
}

function remove(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true, maxRetries: 3 });
}
