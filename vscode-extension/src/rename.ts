/**
 * Rename in Python files, beside a Python extension.
 *
 * VS Code asks the providers in turn, the last registered first, and takes the first that accepts. It also goes on to
 * the next when one fails, and the Python extension would then rename a method without its YAML.
 */

import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import {
  type BaseLanguageClient,
  LSPErrorCodes,
  type Middleware,
  PrepareRenameRequest,
  Range,
  RenameRequest,
  ResponseError,
} from "vscode-languageclient/node";
import { isPython, PYTHON_FILES } from "./selectors";

export class PythonRename {
  private readonly registrations: string[] = [];
  private isOurs = false;

  constructor(private readonly client: BaseLanguageClient) {}

  readonly middleware: Middleware = {
    prepareRename: (document, position, token, next) => {
      if (!isPython(document)) return next(document, position, token);
      return this.prepare(document, position, token);
    },
    provideRenameEdits: async (document, position, newName, token, next) => {
      if (!isPython(document)) return next(document, position, newName, token);
      if (!this.isOurs) return undefined;
      try {
        return await next(document, position, newName, token);
      } catch (error) {
        warn(error);
        return new vscode.WorkspaceEdit();
      }
    },
  };

  /** Registers us anew. The registration before stays, since a rename that has just begun may be using it. */
  goFirst(): void {
    const feature = this.client.getFeature(RenameRequest.method);
    const id = randomUUID();
    const registerOptions = { documentSelector: [PYTHON_FILES], prepareProvider: true };
    feature.register({ id, registerOptions });
    this.registrations.unshift(id);
    for (const old of this.registrations.splice(2)) feature.unregister(old);
  }

  /** The library turns the server's null into a refusal, which would block a provider that has no prepare step. */
  private async prepare(
    document: vscode.TextDocument,
    position: vscode.Position,
    token: vscode.CancellationToken,
  ): Promise<vscode.Range | undefined> {
    this.isOurs = false;
    const params = this.client.code2ProtocolConverter.asTextDocumentPositionParams(document, position);
    try {
      const range = await this.client.sendRequest(PrepareRenameRequest.type, params, token);
      if (!Range.is(range)) return undefined;
      this.isOurs = true;
      return this.client.protocol2CodeConverter.asRange(range);
    } catch (error) {
      // VS Code shows a refusal only if no other provider accepts.
      if (error instanceof ResponseError && error.code === LSPErrorCodes.RequestFailed) warn(error);
      throw error;
    }
  }
}

function warn(error: unknown): void {
  if (error instanceof vscode.CancellationError || !(error instanceof Error)) return;
  // A notification would make a link of text that looks like one, and the message quotes the user's files.
  const reason = error.message.replaceAll("`", "").replaceAll("](", "] (");
  void vscode.window.showWarningMessage(`Agent Config cannot rename this. ${reason}`);
}
