import { execFileSync, spawn } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { launchBrowser } from "./browser.mjs";
import { EDITORS, HERE, newFolder, VSIX, write } from "./tools.mjs";
import { Window } from "./window.mjs";

const SETTINGS = {
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "editor.stickyScroll.enabled": false,
  "editor.wordBasedSuggestions": "off",
  "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false,
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "files.hotExit": "off",
  "git.enabled": false,
  "json.schemaDownload.enable": false,
  "npm.fetchOnlinePackageInfo": false,
  "security.workspace.trust.banner": "always",
  "security.workspace.trust.startupPrompt": "never",
  "telemetry.telemetryLevel": "off",
  "workbench.enableExperiments": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

/** VS Code with the built .vsix, a new profile, and a PATH that holds only what a test puts there. */
export class CodeServer {
  home = newFolder();
  #context;

  /** `extensions` names fixtures to install beside ours. */
  static async start({ asksForTrust = false, settings = {}, keybindings = [], extensions = [] } = {}) {
    const code = new CodeServer();
    const at = (name) => join(code.home, name);
    mkdirSync(at("bin"));
    write(at("user/User/settings.json"), JSON.stringify({ ...SETTINGS, ...settings }));
    write(at("user/User/keybindings.json"), JSON.stringify(keybindings));
    for (const name of extensions) cpSync(join(HERE, "fixtures", name), at(`extensions/${name}`), { recursive: true });
    // conda-forge's launcher would take whichever Node is on PATH.
    const node = join(EDITORS, "bin/node");
    const args = [join(EDITORS, "share/code-server/out/node/entry.js"), "--config", at("config.yaml")];
    args.push("--user-data-dir", at("user"), "--extensions-dir", at("extensions"));
    args.push("--disable-telemetry", "--disable-update-check");
    // Without VSCODE_CLI, extensions get the login shell's PATH.
    const env = {
      ...process.env,
      PATH: at("bin"),
      VSCODE_CLI: "1",
      EXTENSIONS_GALLERY: "{}",
      XDG_DATA_HOME: at("data"),
    };
    execFileSync(node, [...args, "--install-extension", VSIX], { env });
    args.push("--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-proxy");
    if (!asksForTrust) args.push("--disable-workspace-trust");
    code.process = spawn(node, args, { env, detached: true, stdio: ["ignore", "pipe", "pipe"] });
    process.on("exit", () => code.#kill());
    [code.address, code.browser] = await Promise.all([addressOf(code.process), launchBrowser()]);
    return code;
  }

  putOnPath(name, program) {
    symlinkSync(program, join(this.home, "bin", name));
  }

  privateEnvironments() {
    const storage = join(this.home, "user/User/globalStorage/agent-config-ls.agent-config-ls");
    return existsSync(storage) ? readdirSync(storage).map((name) => join(storage, name)) : [];
  }

  /** Closes the window before it, since each costs memory and time. */
  async open(folder, file, options = {}) {
    await this.#context?.close();
    this.#context = await this.browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
    const payload = JSON.stringify([["openFile", `vscode-remote://${this.address.host}${join(folder, file)}`]]);
    const window = new Window(await this.#context.newPage());
    await window.page.goto(`${this.address}?${new URLSearchParams({ folder, payload })}`);
    await window.editor.locator(".view-line").first().waitFor();
    return window;
  }

  async stop() {
    await this.browser.close();
    this.#kill();
  }

  #kill() {
    if (this.process) process.kill(-this.process.pid, "SIGKILL");
    this.process = undefined;
  }
}

function addressOf(child) {
  let output = "";
  return new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (chunk) => {
        const found = (output += chunk).match(/listening on (http:\S+)\s/);
        if (found) resolve(new URL(found[1]));
      });
    }
    child.on("exit", () => reject(new Error(`code-server ended:\n${output}`)));
  });
}
