import * as vscode from "vscode";
import {
  CloseAction,
  DidChangeTextDocumentNotification,
  DidCloseTextDocumentNotification,
  DidOpenTextDocumentNotification,
  ErrorAction,
  LanguageClient,
  RevealOutputChannelOn,
  TextDocumentSyncKind,
} from "vscode-languageclient/node";
import { SECTION } from "./editorHost";
import type { Command, Host } from "./setup/host";
import { childEnvironment } from "./setup/locate";

// By path, not by language: TOML has no language unless another extension brings one.
export const CONFIG_FILES = [
  { scheme: "file", pattern: "**/*.{yaml,yml,toml}" },
  { scheme: "file", pattern: "**/{ll-config.json,ll.local.md}" },
  { scheme: "file", pattern: "**/.claude/commands/ll/**/*.md" },
  { scheme: "untitled", language: "yaml" },
];

interface Listeners {
  onExit(): void;
  onDiskChange(): void;
}

/** A client that leaves restarting and telling the user to its owner. */
export class Client extends LanguageClient {
  constructor(command: Command, host: Host, log: vscode.LogOutputChannel, listeners: Listeners) {
    super(
      SECTION,
      "Agent Config",
      { command: command.program, args: command.args, options: { cwd: host.storage, env: childEnvironment(host) } },
      {
        documentSelector: CONFIG_FILES,
        outputChannel: log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        initializationFailedHandler: () => false,
        errorHandler: {
          error: () => ({ action: ErrorAction.Continue, handled: true }),
          closed: () => {
            listeners.onExit();
            return { action: CloseAction.DoNotRestart, handled: true };
          },
        },
        middleware: {
          workspace: {
            didChangeWatchedFile: async (event, next) => {
              await next(event);
              listeners.onDiskChange();
            },
          },
        },
      },
    );
  }

  /** The library would raise several pop-ups for one failed start. */
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }

  /** Outside the document selector, so that the server sees Python buffers but provides no feature in them. */
  sendPythonBuffers(): void {
    const registration = {
      id: "python",
      registerOptions: {
        documentSelector: [{ scheme: "file", pattern: "**/*.py" }],
        syncKind: TextDocumentSyncKind.Full as TextDocumentSyncKind,
      },
    };
    this.getFeature(DidOpenTextDocumentNotification.method).register(registration);
    this.getFeature(DidChangeTextDocumentNotification.method).register(registration);
    this.getFeature(DidCloseTextDocumentNotification.method).register(registration);
  }
}
