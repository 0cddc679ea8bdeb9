import * as path from "node:path";
import * as vscode from "vscode";
import { isPlacedLikeOurs, MARKER_GLOB, readsLikeOurs } from "./candidates";
import { afterPause } from "./changes";
import { CREW_FILE_GLOB, definesCrew, hasCrewNear, hintsAtCrew, isInstalled, textOf, topOfLooseFile } from "./crews";
import { belongsToJsonCrew, isJsonFile, JSON_CREW_GLOB, showsJsonCrew } from "./jsonCrews";
import { isPython, PYTHON_FILES } from "./selectors";
import type { Server } from "./server";

const NOT_SEARCHED = "**/{node_modules,site-packages,.git}/**";
const MOST_CREW_SEARCHES = 5;
const MOST_JSON_CREW_READS = 50;
const QUIET_MILLISECONDS = 500;

/** Many common files activate the extension, but the server and its install wait for a sign of our files. */
export function startWhenWanted(server: Server): vscode.Disposable {
  const startIf = (isWanted: () => boolean) => {
    if (server.state === "idle" && isWanted()) void server.restart();
  };
  const opened = (document: vscode.TextDocument) =>
    startIf(() => (document.uri.scheme === "file" && isPlacedLikeOurs(document.fileName)) || holdsOurText(document));
  const search = async () => {
    if (server.state !== "idle") return;
    const found = await vscode.workspace.findFiles(MARKER_GLOB, NOT_SEARCHED, 1);
    startIf(() => found.length > 0);
  };

  vscode.workspace.textDocuments.forEach(opened);
  void search();
  return vscode.Disposable.from(
    vscode.workspace.onDidOpenTextDocument(opened),
    vscode.workspace.onDidChangeTextDocument(({ document }) => startIf(() => holdsOurText(document))),
    vscode.workspace.onDidChangeWorkspaceFolders(search),
    startForCrewOnDisk(server),
    startForJsonCrewOnDisk(server),
  );
}

/** Searches for a crew near files that have the usual names, and near those in view that hint at one. */
function startForCrewOnDisk(server: Server): vscode.Disposable {
  const searchedFolders = new Set<string>();

  async function searchNear(uri: vscode.Uri): Promise<void> {
    const folder = path.dirname(uri.fsPath);
    if (server.state !== "idle" || searchedFolders.has(folder) || isInstalled(uri.fsPath, topOf(uri))) return;
    searchedFolders.add(folder);
    const hasCrew = await hasCrewNear(uri.fsPath, topOf(uri));
    if (hasCrew && server.state === "idle") void server.restart();
  }

  async function searchWorkspace(): Promise<void> {
    if (server.state !== "idle") return;
    const found = await vscode.workspace.findFiles(CREW_FILE_GLOB, NOT_SEARCHED, MOST_CREW_SEARCHES);
    for (const uri of found) await searchNear(uri);
  }

  function searchNearEditors(): void {
    if (server.state !== "idle") return;
    for (const { document } of vscode.window.visibleTextEditors) {
      const mayBeOurs = document.uri.scheme === "file" && (isPython(document) || isYaml(document));
      if (mayBeOurs && hintsAtCrew(document.fileName, document.getText())) void searchNear(document.uri);
    }
  }

  const later = afterPause(QUIET_MILLISECONDS, searchNearEditors);
  const searchAgain = () => {
    searchedFolders.clear();
    later.schedule();
  };
  const watcher = vscode.workspace.createFileSystemWatcher(PYTHON_FILES.pattern);

  searchNearEditors();
  void searchWorkspace();
  return vscode.Disposable.from(
    later,
    watcher,
    watcher.onDidCreate(searchAgain),
    watcher.onDidChange(searchAgain),
    vscode.window.onDidChangeVisibleTextEditors(searchNearEditors),
    vscode.workspace.onDidChangeTextDocument(later.schedule),
    vscode.workspace.onDidChangeWorkspaceFolders(searchWorkspace),
  );
}

/** Reads the workspace's files that may show a JSON crew, and looks for the crew of each JSON file that is opened. */
function startForJsonCrewOnDisk(server: Server): vscode.Disposable {
  async function searchWorkspace(): Promise<void> {
    if (server.state !== "idle") return;
    const found = await vscode.workspace.findFiles(JSON_CREW_GLOB, NOT_SEARCHED, MOST_JSON_CREW_READS);
    for (const { fsPath } of found.filter(isProjectFile)) {
      const hasCrew = showsJsonCrew(fsPath, await textOf(fsPath));
      if (hasCrew && server.state === "idle") void server.restart();
    }
  }

  async function searchAround({ uri }: vscode.TextDocument): Promise<void> {
    if (server.state !== "idle" || !isJsonFile(uri.fsPath) || !isProjectFile(uri)) return;
    const hasCrew = await belongsToJsonCrew(uri.fsPath);
    if (hasCrew && server.state === "idle") void server.restart();
  }

  vscode.workspace.textDocuments.forEach(searchAround);
  void searchWorkspace();
  return vscode.Disposable.from(
    vscode.workspace.onDidOpenTextDocument(searchAround),
    vscode.workspace.onDidChangeWorkspaceFolders(searchWorkspace),
  );
}

function holdsOurText(document: vscode.TextDocument): boolean {
  const { uri } = document;
  if (isPython(document)) return definesCrew(document.getText()) && !isInstalled(uri.fsPath, topOf(uri));
  if (isYaml(document)) return ["file", "untitled"].includes(uri.scheme) && readsLikeOurs(document.getText());
  const mayShowCrew = isJsonFile(uri.fsPath) || uri.fsPath.endsWith(".toml");
  return mayShowCrew && showsJsonCrew(uri.fsPath, document.getText()) && isProjectFile(uri);
}

function isProjectFile(uri: vscode.Uri): boolean {
  return uri.scheme === "file" && !isInstalled(uri.fsPath, topOf(uri));
}

function isYaml(document: vscode.TextDocument): boolean {
  return document.languageId === "yaml" || /\.ya?ml$/.test(document.fileName);
}

function topOf(uri: vscode.Uri): string {
  return vscode.workspace.getWorkspaceFolder(uri)?.uri.fsPath ?? topOfLooseFile(uri.fsPath);
}
