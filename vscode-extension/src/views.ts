/** Read-only documents that show the server's answer about a file, their source. */

import * as path from "node:path";
import * as vscode from "vscode";
import type { TextAnswer } from "./server";

const SCHEME_PREFIX = "agent-config-";

export const NO_ANSWER = { error: "The server is not answering." };

interface Kind {
  /** The end of the URI scheme. */
  name: string;
  /** What follows the source's name on the tab. Its extension sets the language. */
  suffix(variant: string): string;
  /** Gets the answer for a view that VS Code is about to show. */
  answerFor(view: vscode.Uri): Promise<TextAnswer>;
}

/** The views of one kind. Each URI has its source as the query, and a variant such as a revision as the fragment. */
export class Views implements vscode.Disposable {
  readonly scheme: string;
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  private readonly lastGood = new Map<string, string>();
  private readonly registrations: vscode.Disposable;

  constructor(private readonly kind: Kind) {
    this.scheme = SCHEME_PREFIX + kind.name;
    this.registrations = vscode.Disposable.from(
      this.changed,
      vscode.workspace.registerTextDocumentContentProvider(this.scheme, {
        provideTextDocumentContent: (view) => this.textOf(view),
        onDidChange: this.changed.event,
      }),
      vscode.workspace.onDidRenameFiles((event) => this.followRenames(event)),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => this.lastGood.delete(uri.toString())),
    );
  }

  uriOf(source: vscode.Uri, variant = ""): vscode.Uri {
    const name = `/${path.posix.parse(source.path).name} ${this.kind.suffix(variant)}`;
    return vscode.Uri.from({ scheme: this.scheme, path: name, query: source.toString(), fragment: variant });
  }

  /** Shows a view where it already has a tab, or else beside the editor. */
  async open(view: vscode.Uri): Promise<void> {
    const existing = this.tabs().find(({ uri }) => uri.toString() === view.toString());
    await showIn(existing?.tab.group.viewColumn ?? vscode.ViewColumn.Beside, view);
  }

  /** Has VS Code read a view again. */
  redraw(view: vscode.Uri): void {
    this.changed.fire(view);
  }

  /** The tabs that show a view. Its document may outlive them by minutes. */
  tabs(): { tab: vscode.Tab; uri: vscode.Uri }[] {
    const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
    return tabs.flatMap((tab) => {
      if (!(tab.input instanceof vscode.TabInputText) || tab.input.uri.scheme !== this.scheme) return [];
      return [{ tab, uri: tab.input.uri }];
    });
  }

  dispose(): void {
    this.registrations.dispose();
  }

  private async textOf(view: vscode.Uri): Promise<string> {
    const { text, error = "" } = await this.kind.answerFor(view);
    if (text !== undefined) {
      this.lastGood.set(view.toString(), text);
      return text;
    }
    const reason = error.replace(/^/gm, "# ");
    // A file is broken for most of the time that it is typed in, and the view should not go blank meanwhile.
    const earlier = this.lastGood.get(view.toString());
    if (!earlier) return `${reason}\n`;
    return `${reason}\n# Out of date: this is the last result.\n${earlier}`;
  }

  /** A document cannot change its URI, so the view of a file that has moved is replaced by a new one. */
  private async followRenames({ files }: vscode.FileRenameEvent): Promise<void> {
    for (const { oldUri, newUri } of files) {
      const old = oldUri.toString();
      const outdated = () => this.tabs().filter(({ uri }) => `${uri.query}/`.startsWith(`${old}/`));
      for (const { tab, uri } of outdated()) {
        const source = vscode.Uri.parse(newUri.toString() + uri.query.slice(old.length));
        await showIn(tab.group.viewColumn, this.uriOf(source, uri.fragment));
      }
      // Opening an editor may have made new objects for all the tabs.
      const tabs = outdated().map(({ tab }) => tab);
      await vscode.window.tabGroups.close(tabs, true);
    }
  }
}

export function sourceOf(view: vscode.Uri): vscode.Uri {
  return vscode.Uri.parse(view.query);
}

/** The file that a command is for: the clicked one, or else the active one. A view stands for its source. */
export function chosenSource(argument: unknown): vscode.Uri | undefined {
  const uri = argument instanceof vscode.Uri ? argument : vscode.window.activeTextEditor?.document.uri;
  if (uri?.scheme.startsWith(SCHEME_PREFIX)) return sourceOf(uri);
  return uri;
}

async function showIn(viewColumn: vscode.ViewColumn, view: vscode.Uri): Promise<void> {
  await vscode.window.showTextDocument(view, { viewColumn, preserveFocus: true, preview: false });
}
