import * as vscode from "vscode";
import { Client } from "./client";
import { editorHost, SECTION } from "./editorHost";
import { findServer } from "./setup/discovery";
import { type Command, type Host, SetupError } from "./setup/host";

export interface TextAnswer {
  text?: string;
  error?: string;
}

export interface Answers {
  status: { title: string | null; reason: string | null };
  effectiveConfig: TextAnswer;
  diff: TextAnswer;
}

const CRASH_MEMORY_MILLISECONDS = 3 * 60 * 1000;
const NEXT_STEP = "See the log for the cause, then try again.";

/** The life of the server process: one start at a time, and one message for each failure. */
export class Server {
  state: "idle" | "starting" | "running" | "failed" = "idle";
  failure = "";
  private client: Client | undefined;
  private queue = Promise.resolve();
  private attempt = new AbortController();
  private lastCrash = 0;
  private readonly changed = new vscode.EventEmitter<void>();
  /** Fires when an answer may have changed with no edit in the editor. */
  readonly onDidChange = this.changed.event;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
  ) {}

  restart(): Promise<void> {
    const stopped = this.stop();
    const { signal } = (this.attempt = new AbortController());
    this.enter("starting");
    return (this.queue = stopped.then(() => this.launch(signal)));
  }

  /** Starts the server unless it runs or is starting. Settles once it runs or has failed. */
  async start(): Promise<void> {
    if (this.state === "idle" || this.state === "failed") await this.restart();
    await this.queue;
  }

  stop(): Promise<void> {
    this.attempt.abort();
    return (this.queue = this.queue.then(async () => {
      const client = this.client;
      this.client = undefined;
      if (client?.isRunning()) await client.dispose().catch((error: unknown) => this.log.warn(String(error)));
    }));
  }

  /** Nothing, if the server is not running, fails to answer, or `token` cancels. There is no time limit. */
  async ask<Name extends keyof Answers>(
    name: Name,
    uri: vscode.Uri,
    options = {},
    token?: vscode.CancellationToken,
  ): Promise<Answers[Name] | null> {
    if (this.state !== "running" || !this.client) return null;
    const method = `agent-config-ls/${name}`;
    const params = { uri: uri.toString(), ...options };
    try {
      // The library would send an undefined token as a second parameter.
      if (!token) return await this.client.sendRequest(method, params);
      return await this.client.sendRequest(method, params, token);
    } catch (error) {
      if (!token?.isCancellationRequested) this.log.warn(`${name} failed: ${error}`);
      return null;
    }
  }

  /** Has VS Code ask us before the Python extension, which may have started since, to rename a name in Python. */
  goFirstInRename(): void {
    if (this.state === "running") this.client?.pythonRename.goFirst();
  }

  private async launch(signal: AbortSignal): Promise<void> {
    if (signal.aborted) return;
    try {
      const host = editorHost(this.context, this.log, signal);
      const command = await findServer(host);
      if (signal.aborted) return;
      this.log.info(`Starting ${[command.program, ...command.args].join(" ")}`);
      await this.connect(command, host, signal);
      if (!signal.aborted) this.enter("running");
    } catch (error) {
      if (signal.aborted) return;
      this.log.error(String(error));
      this.fail(
        error instanceof SetupError ? error : new SetupError(`The Agent Config server did not start. ${NEXT_STEP}`),
      );
    }
  }

  /** The library's `start` may never settle when the process ends early or stays silent, so neither is left to it. */
  private connect(command: Command, host: Host, signal: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      const client = new Client(command, host, this.log, {
        onOutsideChange: () => this.changed.fire(),
        onExit: () => {
          reject(new Error("The server's process ended."));
          if (!signal.aborted && this.state === "running") this.recover();
        },
      });
      this.client = client;
      signal.addEventListener("abort", () => reject(signal.reason));
      client
        .start()
        .then(() => (signal.aborted ? client.dispose() : undefined))
        .then(resolve, reject);
    });
  }

  private recover(): void {
    const isRepeated = Date.now() - this.lastCrash < CRASH_MEMORY_MILLISECONDS;
    this.lastCrash = Date.now();
    if (isRepeated) this.fail(new SetupError(`The Agent Config server keeps stopping. ${NEXT_STEP}`));
    else void this.restart();
  }

  private fail({ message, setting }: SetupError): void {
    this.failure = message;
    this.enter("failed");
    const actions: Record<string, [string, ...string[]]> = {
      "Try Again": [`${SECTION}.restart`],
      ...(setting && { "Open Setting": ["workbench.action.openSettings", `${SECTION}.${setting}`] }),
      "Show Log": [`${SECTION}.showLog`],
    };
    void vscode.window.showErrorMessage(message, ...Object.keys(actions)).then((choice) => {
      const action = choice && actions[choice];
      return action && vscode.commands.executeCommand(...action);
    });
  }

  private enter(state: Server["state"]): void {
    this.state = state;
    this.changed.fire();
  }
}
