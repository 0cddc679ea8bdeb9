import { mkdir } from "node:fs/promises";
import { bundledServer } from "./environment";
import { type Command, type Host, SetupError } from "./host";
import { fromSetting, onPath } from "./locate";
import { isServer } from "./run";

/** The server from the setting, else from PATH, else the bundled one. */
export async function findServer(host: Host): Promise<Command> {
  await mkdir(host.storage, { recursive: true });
  const chosen = fromSetting(host, host.serverPath);
  for (const program of chosen ? [chosen] : onPath(host, "agent-config-ls")) {
    const command = { program, args: [] };
    if (await isServer(host, command)) return command;
  }
  if (!chosen) return bundledServer(host);
  throw new SetupError(
    `${chosen} does not run as agent-config-ls. Correct the setting agentConfig.serverPath, or clear it to use the bundled server.`,
    "serverPath",
  );
}
