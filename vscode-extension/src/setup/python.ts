import * as path from "node:path";
import { type Host, SetupError } from "./host";
import { fromSetting, onPath } from "./locate";
import { run } from "./run";

const OLDEST_MINOR = 11;
// Where `python3` is old, as on Ubuntu 22.04 and macOS, a newer one is usually there under its full name.
const NAMES = ["python3", "python", "python3.15", "python3.14", "python3.13", "python3.12", "python3.11", "py"];
const NEEDS = `Agent Config needs Python 3.${OLDEST_MINOR} or later`;

export async function findPython(host: Host): Promise<string> {
  const chosen = fromSetting(host, host.pythonPath);
  let tooOld: string | undefined;
  for (const program of candidates(host, chosen)) {
    // Without Python, the Microsoft Store's python.exe is a stub. With an argument it fails, and opens no window.
    const { ok, output } = await run(host, { program, args: ["--version"] });
    const [version, major, minor] = (ok && output.match(/^Python (\d+)\.(\d+)/m)) || [];
    if (Number(major) === 3 && Number(minor) >= OLDEST_MINOR) return program;
    if (version) tooOld ??= `${program} is ${version}`;
  }
  const problem = tooOld ?? (chosen ? `${chosen} does not run as Python` : "there is none on PATH");
  const step = chosen
    ? "Correct or clear the setting agentConfig.pythonPath."
    : "Install it and try again, or give its path in the setting agentConfig.pythonPath.";
  throw new SetupError(`${NEEDS}, but ${problem}. ${step}`, "pythonPath");
}

function candidates(host: Host, chosen: string | undefined): string[] {
  if (!chosen) return NAMES.flatMap((name) => onPath(host, name));
  // A bare name may stand for several programs on PATH, of which the first is the Store's stub.
  const name = host.pythonPath.trim();
  const namesakes = path.basename(name) === name ? onPath(host, name) : [];
  return [...new Set([chosen, ...namesakes])];
}
