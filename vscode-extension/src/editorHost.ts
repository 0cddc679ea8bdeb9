import * as vscode from "vscode";
import type { Host } from "./setup/host";

export const SECTION = "agentConfig";

export function editorHost(context: vscode.ExtensionContext, log: vscode.LogOutputChannel, stop: AbortSignal): Host {
  // In an untrusted workspace, VS Code leaves out the workspace's values for our `restrictedConfigurations`.
  const settings = vscode.workspace.getConfiguration(SECTION);
  const text = (name: string) => String(settings.get(name) ?? "");
  const workspaceFolders = (vscode.workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath);
  const lllmConfig = text("lllmConfig").replaceAll("${workspaceFolder}", () => workspaceFolders[0] ?? ".");
  return {
    serverPath: text("serverPath"),
    pythonPath: text("pythonPath"),
    env: lllmConfig ? { ...process.env, LLLM_CONFIG: lllmConfig } : process.env,
    workspaceFolders,
    isTrusted: vscode.workspace.isTrusted,
    storage: context.globalStorageUri.fsPath,
    wheelFolder: context.asAbsolutePath("dist"),
    log: (line) => log.info(line),
    withProgress: (task) =>
      vscode.window.withProgress(
        {
          location: vscode.ProgressLocation.Notification,
          title: "Installing the Agent Config server",
          cancellable: true,
        },
        (progress, token) => {
          const cancel = new AbortController();
          token.onCancellationRequested(() => cancel.abort());
          return task((message) => progress.report({ message }), AbortSignal.any([cancel.signal, stop]));
        },
      ),
  };
}
