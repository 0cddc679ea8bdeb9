import * as vscode from "vscode";
import type { Server } from "./server";

const QUIET_MILLISECONDS = 100;

/** Calls back once the user pauses. An edit to any file counts, since it may be a base of the one in view. */
export function afterChanges(server: Server, callback: () => void): vscode.Disposable {
  let timer: NodeJS.Timeout | undefined;
  const schedule = () => {
    clearTimeout(timer);
    timer = setTimeout(callback, QUIET_MILLISECONDS);
  };
  // Our own view and the log are documents too, and following them would never end.
  const scheduleFor = ({ uri }: vscode.TextDocument) => ["file", "untitled"].includes(uri.scheme) && schedule();
  return vscode.Disposable.from(
    server.onDidChange(schedule),
    vscode.workspace.onDidChangeTextDocument(({ document }) => scheduleFor(document)),
    vscode.workspace.onDidOpenTextDocument(scheduleFor),
    vscode.workspace.onDidCloseTextDocument(scheduleFor),
    { dispose: () => clearTimeout(timer) },
  );
}
