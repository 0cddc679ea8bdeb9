import { SetupError } from "./host";

interface Cause {
  /** Its match is quoted in the message. */
  sign: RegExp;
  advice: string;
  setting?: "pythonPath";
}

const QUOTED_CHARACTERS = 200;
const OTHER_PYTHON = "name another Python in the setting agentConfig.pythonPath";
const NO_WHEEL = "A dependency has no wheel for this Python and this machine";

const DISK_CAUSES: Cause[] = [
  {
    sign: /(?:\[\w+ \d+\] )?(?:No space left on device|Disk quota exceeded|There is not enough space on the disk)/,
    advice: "The disk is full. Free some space, also in the temporary folder, and try again.",
  },
  {
    // A firewall denies permission too, in a line about a connection.
    sign: /(?<=Error: )\[(?:Errno (?:1|13|30)|WinError (?:5|32))\].*/,
    advice: "Check that you may write there, and that no virus scanner holds the file. Then try again.",
  },
];

// The first that matches counts. pip ends with "No matching distribution" whatever kept it from the index,
// and it warns of a broken connection even if the next try works.
const PIP_CAUSES: Cause[] = [
  ...DISK_CAUSES,
  {
    sign: /Microsoft Visual C\+\+ [\d.]+ or greater is required|command '.*' failed: No such file.*|(?<=error: )\[Errno 2\] .*(?:cc|clang|\+\+)'|Python\.h: No such file.*|xcrun: error.*|Cargo, the Rust package manager, is not installed/,
    advice: `${NO_WHEEL}, and building it needs a compiler and Python's headers. Install those, or ${OTHER_PYTHON}.`,
    setting: "pythonPath",
  },
  {
    sign: /Failed building wheel for .*|Failed to build .*|metadata-generation-failed|\S.* did not run successfully/,
    advice: `${NO_WHEEL}, and building it failed. See the log, or ${OTHER_PYTHON}.`,
    setting: "pythonPath",
  },
  {
    sign: /Could not find a version that satisfies .*(?= \(from versions: (?!none))|Package .* requires a different Python.*/,
    advice: `The package index has no release for this Python and this machine. Check that it is up to date, or ${OTHER_PYTHON}.`,
    setting: "pythonPath",
  },
  {
    sign: /certificate verify failed[^(\n]*|Could not find a suitable TLS CA certificate.*/,
    advice:
      "pip does not trust the package index. Behind a company proxy, name its certificate in PIP_CERT or in pip's setting global.cert, and try again.",
  },
  {
    sign: /(?:Failed to establish a new connection|(?:Cannot|Unable to) connect to proxy|Connection (?:reset|aborted)|Read timed out)[^'")\n]*|Failed to resolve '.*?'|Connection to \S+ timed out/,
    advice: "The first start needs a Python package index. Check the network and pip's proxy settings, and try again.",
  },
  {
    sign: /No matching distribution found for .*/,
    advice: `The package index offers nothing of it for this Python and this machine. Check pip's index-url and its login, or ${OTHER_PYTHON}.`,
    setting: "pythonPath",
  },
  { sign: /(?<=^ERROR: ).+/m, advice: `See the log, or ${OTHER_PYTHON}.`, setting: "pythonPath" },
];

const VENV_CAUSES: Cause[] = [
  ...DISK_CAUSES,
  {
    sign: /ensurepip is not\s+available|No module named '?(?:ensurepip|venv)'?/,
    advice: "On Debian and Ubuntu, install the package python3-venv and try again.",
    setting: "pythonPath",
  },
];

/** The error for a `pip install` that failed with this output. */
export function pipFailure(output: string): SetupError {
  return explained("Agent Config could not install its server", "pip", output, PIP_CAUSES);
}

/** The error for a `python -m venv` that failed with this output. */
export function venvFailure(python: string, output: string): SetupError {
  return explained(`Agent Config could not make an environment with ${python}`, "venv", output, VENV_CAUSES);
}

function explained(problem: string, tool: string, output: string, causes: Cause[]): SetupError {
  for (const { sign, advice, setting } of causes) {
    const words = output.match(sign)?.[0];
    if (!words) continue;
    const quote = words
      .replace(/\s+/g, " ")
      .slice(0, QUOTED_CHARACTERS)
      .replace(/[. ]+$/, "");
    return new SetupError(`${problem} (${tool}: ${quote}). ${advice}`, setting);
  }
  return new SetupError(`${problem}. See the log, or ${OTHER_PYTHON}.`, "pythonPath");
}
