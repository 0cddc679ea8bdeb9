import * as vscode from "vscode";
import { afterSaves } from "./changes";
import { SECTION } from "./editorHost";
import type { Server, TextAnswer } from "./server";
import { chosenSource, NO_ANSWER, sourceOf, Views } from "./views";

const DEFAULT_REVISION = "HEAD";

/** The command that shows what a file changes in the effective configs, in a view that follows saves. */
export function registerDiff(server: Server): vscode.Disposable {
  const views = new Views({ name: "diff", suffix, answerFor });
  // An answer can take seconds, so each view keeps its own, and has one request at a time.
  const answers = new Map<string, TextAnswer>();
  const requests = new Map<string, vscode.CancellationTokenSource>();

  /** Nothing, if a later request for the view has taken over. */
  async function refresh(view: vscode.Uri): Promise<TextAnswer | undefined> {
    const key = view.toString();
    requests.get(key)?.cancel();
    const request = new vscode.CancellationTokenSource();
    requests.set(key, request);
    const received = await server.ask("diff", sourceOf(view), { revision: view.fragment }, request.token);
    if (request.token.isCancellationRequested) return undefined;
    requests.delete(key);
    const answer = received ?? NO_ANSWER;
    answers.set(key, answer);
    views.redraw(view);
    return answer;
  }

  async function answerFor(view: vscode.Uri): Promise<TextAnswer> {
    const kept = answers.get(view.toString());
    if (kept) return kept;
    // VS Code opens a view without the command when it restores a tab, or when the source has moved.
    await server.start();
    return (await refresh(view)) ?? NO_ANSWER;
  }

  /** The button passes its file, and a key binding or another extension may pass a revision. */
  async function show(argument?: unknown): Promise<void> {
    const source = chosenSource(argument);
    if (!source) return void vscode.window.showInformationMessage("Open a config file to see its effective changes.");
    await server.start();
    // A start that fails has its own message.
    if (server.state === "failed") return;
    const view = views.uriOf(source, revisionIn(argument));
    const answer = await refresh(view);
    if (!answer) return;
    // A message shows plain text.
    if (answer.error) return void vscode.window.showWarningMessage(answer.error.replaceAll("`", ""));
    await views.open(view);
  }

  return vscode.Disposable.from(
    views,
    vscode.commands.registerCommand(`${SECTION}.showDiff`, show),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => answers.delete(uri.toString())),
    afterSaves(() => {
      for (const { uri } of views.tabs()) void refresh(uri);
    }),
  );
}

function revisionIn(argument: unknown): string {
  if (typeof argument === "string" && argument) return argument;
  return DEFAULT_REVISION;
}

function suffix(revision: string): string {
  if (revision === DEFAULT_REVISION) return "(changes).diff";
  // A tab shows only what follows the last slash.
  return `(changes since ${revision.replaceAll("/", "-")}).diff`;
}
