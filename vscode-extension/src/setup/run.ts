import { execFile } from "node:child_process";
import type { Command, Host } from "./host";
import { childEnvironment } from "./locate";

export interface Outcome {
  ok: boolean;
  output: string;
}

const PROBE_MILLISECONDS = 30_000;

/** Runs a program to its end and logs what it said. With no signal to stop it, it gets a time limit. */
export function run(host: Host, { program, args }: Command, signal?: AbortSignal): Promise<Outcome> {
  host.log(`Running ${[program, ...args].join(" ")}`);
  const timeout = signal ? 0 : PROBE_MILLISECONDS;
  const options = { cwd: host.storage, env: childEnvironment(host), signal, timeout, windowsHide: true };
  return new Promise<Outcome>((resolve) => {
    const child = execFile(program, args, options, (error, stdout, stderr) =>
      resolve({ ok: !error, output: `${stdout}\n${stderr}`.trim() || (error?.message ?? "") }),
    );
    child.stdin?.end();
  })
    .catch((error: unknown) => ({ ok: false, output: String(error) }))
    .then((outcome) => {
      if (outcome.output) host.log(outcome.output);
      return outcome;
    });
}

export async function isServer(host: Host, { program, args }: Command): Promise<boolean> {
  const { ok, output } = await run(host, { program, args: [...args, "--version"] });
  return ok && /^agent-config-ls \d/m.test(output);
}
