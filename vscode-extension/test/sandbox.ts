import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import type { TestContext } from "node:test";
import type { Host } from "../src/setup/host";

export const SERVER = "echo agent-config-ls 0.1.0";

interface Python {
  version?: string;
  venv?: string;
  pip?: string;
}

/** A machine in a temporary folder, whose programs are shell scripts that record their calls. */
export class Sandbox {
  readonly root = mkdtempSync(path.join(tmpdir(), "agent-config-"));
  readonly steps: string[] = [];
  readonly cancel = new AbortController();
  readonly host: Host = {
    serverPath: "",
    pythonPath: "",
    env: { PATH: this.at("bin") },
    workspaceFolders: [this.at("project")],
    isTrusted: true,
    storage: this.at("storage"),
    wheelFolder: this.at("dist"),
    log: () => {},
    withProgress: (task) => task((step) => this.steps.push(step), this.cancel.signal),
  };

  constructor(test: TestContext) {
    this.write("dist/server.whl", "first release");
    test.after(() => rmSync(this.root, { recursive: true }));
  }

  at(name: string): string {
    return path.join(this.root, name);
  }

  write(name: string, text: string): string {
    mkdirSync(path.dirname(this.at(name)), { recursive: true });
    writeFileSync(this.at(name), text, { mode: 0o755 });
    return this.at(name);
  }

  program(name: string, script: string): string {
    return this.write(name, `#!/bin/sh\necho "$0 $*" >> '${this.at("calls")}'\n${script}\n`);
  }

  python(name: string, { version = "3.11.7", venv = "", pip = 'touch "$0.installed"' }: Python = {}): string {
    return this.program(
      name,
      `PATH=/usr/bin:/bin
      case "$*" in
        --version) echo Python ${version} ;;
        "-I -m venv "*) mkdir "$4/bin"; cp "$0" "$4/bin/python"; ${venv} ;;
        "-I -m pip install "*) ${pip} ;;
        "-I -m agent_config_ls --version") test -e "$0.installed" && ${SERVER} ;;
        *) exit 2 ;;
      esac`,
    );
  }

  calls(part: string): string[] {
    const text = existsSync(this.at("calls")) ? readFileSync(this.at("calls"), "utf8") : "";
    return text.split("\n").filter((call) => call.includes(part));
  }

  environments(): string[] {
    return readdirSync(this.host.storage).map((name) => path.join(this.host.storage, name));
  }
}
