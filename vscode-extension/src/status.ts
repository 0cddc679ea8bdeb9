import * as vscode from "vscode";
import { afterChanges } from "./changes";
import { definesCrew } from "./crews";
import { SECTION } from "./editorHost";
import { showsJsonCrew } from "./jsonCrews";
import { CONFIG_FILES, isPython, SERVED_FILES } from "./selectors";
import type { Answers, Server } from "./server";

const LOG = { title: "Show Log", command: `${SECTION}.showLog` };
const START = { title: "Start", command: `${SECTION}.restart` };
const EFFECTIVE = { title: "Show Effective Config", command: `${SECTION}.showEffectiveConfig` };

/** The language status item: which framework the active file belongs to, or why none. */
export function registerStatus(server: Server): vscode.Disposable {
  const item = vscode.languages.createLanguageStatusItem(`${SECTION}.status`, CONFIG_FILES);
  item.name = "Agent Config";
  let latest = 0;

  async function update(): Promise<void> {
    const turn = ++latest;
    const document = vscode.window.activeTextEditor?.document;
    if (!document || !vscode.languages.match(SERVED_FILES, document)) return;
    const answer = await server.ask("status", document.uri);
    if (turn !== latest) return;
    item.selector = isOurs(server, document, answer) ? SERVED_FILES : CONFIG_FILES;
    [item.text, item.detail, item.command] = describe(server, answer);
    item.busy = server.state === "starting";
    item.severity = vscode.LanguageStatusSeverity[server.state === "failed" ? "Error" : "Information"];
    await vscode.commands.executeCommand(
      "setContext",
      `${SECTION}.recognisedPaths`,
      answer?.title ? [document.uri.fsPath] : [],
    );
  }

  function switchEditor(): void {
    item.selector = CONFIG_FILES;
    void update();
  }

  void update();
  return vscode.Disposable.from(
    item,
    vscode.window.onDidChangeActiveTextEditor(switchEditor),
    afterChanges(server, update),
  );
}

/** Python and JSON have the item only if they are ours, or if they hold a crew and the server cannot say. */
function isOurs(server: Server, document: vscode.TextDocument, answer: Answers["status"] | null): boolean {
  if (answer) return answer.title !== null;
  if (server.state === "idle") return false;
  if (isPython(document)) return definesCrew(document.getText());
  return showsJsonCrew(document.fileName, document.getText());
}

function describe(server: Server, answer: Answers["status"] | null): [string, string, vscode.Command] {
  switch (server.state) {
    case "idle":
      return ["Agent Config is off", "No CrewAI, LLLM, orxhestra or little-loops file was found here.", START];
    case "starting":
      return ["Agent Config is starting", "", LOG];
    case "failed":
      return ["Agent Config has stopped", server.failure, { ...START, title: "Try Again" }];
    case "running": {
      if (!answer) return ["Agent Config", "The server did not answer.", LOG];
      // The item shows plain text.
      const reason = answer.reason?.replaceAll("`", "");
      return answer.title
        ? [answer.title, reason ?? "Agent Config", EFFECTIVE]
        : ["No agent config", reason ?? "", LOG];
    }
  }
}
