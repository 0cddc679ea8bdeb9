import * as vscode from "vscode";
import { isPlacedLikeOurs, MARKER_GLOB, readsLikeOurs } from "./candidates";
import type { Server } from "./server";

/** Any YAML file activates the extension, but the server, and its install, wait for a sign that they are wanted. */
export function startWhenWanted(server: Server): vscode.Disposable {
  const startIf = (isWanted: () => boolean) => {
    if (server.state === "idle" && isWanted()) void server.restart();
  };
  const opened = (document: vscode.TextDocument) =>
    startIf(() => (document.uri.scheme === "file" && isPlacedLikeOurs(document.fileName)) || holdsOurKeys(document));
  const search = async () => {
    if (server.state !== "idle") return;
    const found = await vscode.workspace.findFiles(MARKER_GLOB, "**/{node_modules,site-packages,.git}/**", 1);
    startIf(() => found.length > 0);
  };

  vscode.workspace.textDocuments.forEach(opened);
  void search();
  return vscode.Disposable.from(
    vscode.workspace.onDidOpenTextDocument(opened),
    vscode.workspace.onDidChangeTextDocument(({ document }) => startIf(() => holdsOurKeys(document))),
    vscode.workspace.onDidChangeWorkspaceFolders(search),
  );
}

function holdsOurKeys(document: vscode.TextDocument): boolean {
  const isYaml = document.languageId === "yaml" || /\.ya?ml$/.test(document.fileName);
  return isYaml && ["file", "untitled"].includes(document.uri.scheme) && readsLikeOurs(document.getText());
}
