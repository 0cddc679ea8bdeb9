import * as vscode from "vscode";
import { startWhenWanted } from "./autostart";
import { afterMovesInPython } from "./changes";
import { registerDiff } from "./diff";
import { SECTION } from "./editorHost";
import { registerEffectiveConfig } from "./effectiveConfig";
import { Server } from "./server";
import { registerStatus } from "./status";

const READ_AT_START = ["serverPath", "pythonPath", "lllmConfig"];

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("Agent Config", { log: true });
  const server = (running = new Server(context, log));
  const restartIfStarted = () => server.state !== "idle" && server.restart();
  context.subscriptions.push(
    log,
    vscode.commands.registerCommand(`${SECTION}.restart`, () => server.restart()),
    vscode.commands.registerCommand(`${SECTION}.showLog`, () => log.show(true)),
    vscode.workspace.onDidGrantWorkspaceTrust(restartIfStarted),
    vscode.workspace.onDidChangeConfiguration(
      (change) => READ_AT_START.some((name) => change.affectsConfiguration(`${SECTION}.${name}`)) && restartIfStarted(),
    ),
    registerEffectiveConfig(server),
    registerDiff(server),
    registerStatus(server),
    afterMovesInPython(() => server.goFirstInRename()),
    startWhenWanted(server),
  );
}

export function deactivate(): Promise<void> | undefined {
  return running?.stop();
}
