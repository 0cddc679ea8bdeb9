import * as vscode from "vscode";
import { CloseAction, ErrorAction, LanguageClient, RevealOutputChannelOn } from "vscode-languageclient/node";
import { SECTION } from "./editorHost";
import { PythonRename } from "./rename";
import { SERVED_FILES } from "./selectors";
import type { Command, Host } from "./setup/host";
import { childEnvironment } from "./setup/locate";

interface Listeners {
  onExit(): void;
  onOutsideChange(): void;
}

/** A client that leaves restarting and telling the user to its owner. */
export class Client extends LanguageClient {
  readonly pythonRename = new PythonRename(this);

  constructor(command: Command, host: Host, log: vscode.LogOutputChannel, listeners: Listeners) {
    super(
      SECTION,
      "Agent Config",
      { command: command.program, args: command.args, options: { cwd: host.storage, env: childEnvironment(host) } },
      {
        documentSelector: SERVED_FILES,
        // Given the name of a single setting, the library would leave it out when it is false.
        synchronize: { configurationSection: SECTION },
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
              listeners.onOutsideChange();
            },
          },
        },
      },
    );
    this.onNotification("agent-config-ls/effectiveConfigChanged", listeners.onOutsideChange);
    Object.assign(this.middleware, this.pythonRename.middleware);
  }

  /** The library would raise several pop-ups for one failed start. */
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}
