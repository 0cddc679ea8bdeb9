/** What finding a server needs from the editor. Nothing in this folder imports `vscode`, so it is tested without one. */
export interface Host {
  serverPath: string;
  pythonPath: string;
  env: NodeJS.ProcessEnv;
  workspaceFolders: string[];
  isTrusted: boolean;
  /** Holds the private environments, and is the working folder of every program that we run. */
  storage: string;
  wheelFolder: string;
  log(line: string): void;
  withProgress<T>(task: (report: (step: string) => void, signal: AbortSignal) => Promise<T>): PromiseLike<T>;
}

export interface Command {
  program: string;
  args: string[];
}

/** A failure whose message tells the user what to do next. */
export class SetupError extends Error {
  constructor(
    message: string,
    readonly setting?: "serverPath" | "pythonPath",
  ) {
    super(message);
  }
}
