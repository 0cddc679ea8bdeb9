import * as vscode from "vscode";
import { afterChanges } from "./changes";
import { SECTION } from "./editorHost";
import type { Server, TextAnswer } from "./server";
import { chosenSource, NO_ANSWER, sourceOf, Views } from "./views";

/** The command that shows a file's effective config, in a view that follows edits. */
export function registerEffectiveConfig(server: Server): vscode.Disposable {
  const views = new Views({ name: "effective", suffix: () => "(effective).yaml", answerFor });

  async function answerFor(view: vscode.Uri): Promise<TextAnswer> {
    const answer = await server.ask("effectiveConfig", sourceOf(view), { follow: true });
    return answer ?? NO_ANSWER;
  }

  async function show(clicked?: unknown): Promise<void> {
    const source = chosenSource(clicked);
    if (!source) return void vscode.window.showInformationMessage("Open a config file to see its effective config.");
    await server.start();
    await views.open(views.uriOf(source));
  }

  return vscode.Disposable.from(
    views,
    vscode.commands.registerCommand(`${SECTION}.showEffectiveConfig`, show),
    afterChanges(server, () => {
      for (const { uri } of vscode.workspace.textDocuments) if (uri.scheme === views.scheme) views.redraw(uri);
    }),
  );
}
