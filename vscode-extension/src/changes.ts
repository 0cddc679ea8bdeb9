import * as vscode from "vscode";
import { isPython } from "./selectors";
import type { Server } from "./server";

const QUIET_MILLISECONDS = 100;

/** Calls back once the user pauses. An edit to any file counts, since it may be a base of the one in view. */
export function afterChanges(server: Server, callback: () => void): vscode.Disposable {
  const { schedule, dispose } = afterPause(QUIET_MILLISECONDS, callback);
  // Our own view and the log are documents too, and following them would never end.
  const scheduleFor = ({ uri }: vscode.TextDocument) => ["file", "untitled"].includes(uri.scheme) && schedule();
  return vscode.Disposable.from(
    server.onDidChange(schedule),
    vscode.workspace.onDidChangeTextDocument(({ document }) => scheduleFor(document)),
    vscode.workspace.onDidOpenTextDocument(scheduleFor),
    vscode.workspace.onDidCloseTextDocument(scheduleFor),
    { dispose },
  );
}

/** Calls back after a file is saved, and once for several that are saved together. */
export function afterSaves(callback: () => void): vscode.Disposable {
  const { schedule, dispose } = afterPause(QUIET_MILLISECONDS, callback);
  return vscode.Disposable.from(vscode.workspace.onDidSaveTextDocument(schedule), { dispose });
}

/** Calls back once the cursor rests in a Python file. */
export function afterMovesInPython(callback: () => void): vscode.Disposable {
  const { schedule, dispose } = afterPause(QUIET_MILLISECONDS, callback);
  const scheduleFor = (editor?: vscode.TextEditor) => editor && isPython(editor.document) && schedule();
  return vscode.Disposable.from(
    vscode.window.onDidChangeActiveTextEditor(scheduleFor),
    vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => scheduleFor(textEditor)),
    { dispose },
  );
}

/** Calls back once `schedule` has not been called for this long. */
export function afterPause(milliseconds: number, callback: () => void): { schedule(): void; dispose(): void } {
  let timer: NodeJS.Timeout | undefined;
  const schedule = () => {
    clearTimeout(timer);
    timer = setTimeout(callback, milliseconds);
  };
  return { schedule, dispose: () => clearTimeout(timer) };
}
