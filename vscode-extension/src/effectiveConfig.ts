import * as path from "node:path";
import * as vscode from "vscode";
import { afterChanges } from "./changes";
import { SECTION } from "./editorHost";
import type { Server } from "./server";

const SCHEME = "agent-config-effective";

/** The command, and the read-only documents that it opens. Each has its source's URI as its query. */
export function registerEffectiveConfig(server: Server): vscode.Disposable {
  const changed = new vscode.EventEmitter<vscode.Uri>();
  const lastGood = new Map<string, string>();

  async function provideTextDocumentContent(view: vscode.Uri): Promise<string> {
    const answer = await server.ask("effectiveConfig", vscode.Uri.parse(view.query), { follow: true });
    if (answer?.text !== undefined) {
      lastGood.set(view.query, answer.text);
      return answer.text;
    }
    // A file is broken for most of the time that it is typed in, and the view should not go blank meanwhile.
    const earlier = lastGood.get(view.query);
    const reason = (answer?.error ?? "The server is not answering.").replace(/^/gm, "# ");
    return earlier ? `${reason}\n# Out of date: this is the last result.\n${earlier}` : `${reason}\n`;
  }

  async function show(clicked?: unknown): Promise<void> {
    const source = clicked instanceof vscode.Uri ? clicked : vscode.window.activeTextEditor?.document.uri;
    if (source?.scheme === SCHEME) return;
    if (!source) return void vscode.window.showInformationMessage("Open a config file to see its effective config.");
    if (server.state === "idle" || server.state === "failed") await server.restart();
    await openView(source, vscode.ViewColumn.Beside);
  }

  return vscode.Disposable.from(
    changed,
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
      provideTextDocumentContent,
      onDidChange: changed.event,
    }),
    vscode.commands.registerCommand(`${SECTION}.showEffectiveConfig`, show),
    vscode.workspace.onDidRenameFiles(followRenames),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => uri.scheme === SCHEME && lastGood.delete(uri.query)),
    afterChanges(server, () => {
      for (const { uri } of vscode.workspace.textDocuments) if (uri.scheme === SCHEME) changed.fire(uri);
    }),
  );
}

async function openView(source: vscode.Uri, viewColumn: vscode.ViewColumn): Promise<void> {
  const name = `/${path.posix.parse(source.path).name} (effective).yaml`;
  const view = vscode.Uri.from({ scheme: SCHEME, path: name, query: source.toString() });
  await vscode.window.showTextDocument(view, { viewColumn, preserveFocus: true, preview: false });
}

/** The tabs that show a view, each with the URI of its source. */
function viewTabs(): { tab: vscode.Tab; source: string }[] {
  const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
  return tabs.flatMap((tab) => {
    if (!(tab.input instanceof vscode.TabInputText) || tab.input.uri.scheme !== SCHEME) return [];
    return [{ tab, source: tab.input.uri.query }];
  });
}

/** A document cannot change its URI, so the view of a file that has moved is replaced by a new one. */
async function followRenames({ files }: vscode.FileRenameEvent): Promise<void> {
  for (const { oldUri, newUri } of files) {
    const old = oldUri.toString();
    const outdated = () => viewTabs().filter(({ source }) => `${source}/`.startsWith(`${old}/`));
    for (const { tab, source } of outdated()) {
      await openView(vscode.Uri.parse(newUri.toString() + source.slice(old.length)), tab.group.viewColumn);
    }
    // Opening an editor may have made new objects for all the tabs.
    const tabs = outdated().map(({ tab }) => tab);
    await vscode.window.tabGroups.close(tabs, true);
  }
}
