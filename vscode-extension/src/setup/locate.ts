import { accessSync, constants, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";
import type { Host } from "./host";

// Node cannot start .cmd and .bat files without a shell.
const SUFFIXES = process.platform === "win32" ? [".exe", ""] : [""];

/** Every program of this name on PATH that we may run, in PATH's order. */
export function onPath(host: Host, name: string): string[] {
  return searchPath(host)
    .flatMap((folder) => SUFFIXES.map((suffix) => path.join(folder, name + suffix)))
    .filter((file) => isProgram(file) && mayRun(host, file));
}

/** The program that a setting names, or nothing if it is empty or may not be run. It need not exist. */
export function fromSetting(host: Host, setting: string): string | undefined {
  const folder = host.workspaceFolders[0] ?? homedir();
  const given = setting
    .trim()
    .replace(/^~(?=[\\/])/, homedir)
    .replaceAll("${workspaceFolder}", () => folder);
  if (!given) return undefined;
  if (path.basename(given) === given) return onPath(host, given)[0] ?? given;
  const file = path.resolve(folder, given);
  if (mayRun(host, file)) return file;
  host.log(`Not running ${file}: the workspace is not trusted.`);
  return undefined;
}

/** A launcher script searches PATH again, so it must see the same folders as we do. */
export function childEnvironment(host: Host): NodeJS.ProcessEnv {
  const env = { ...host.env, [pathVariable(host)]: searchPath(host).join(path.delimiter) };
  // A project's own pygls or yaml must not shadow the server's.
  delete env.PYTHONPATH;
  return env;
}

function pathVariable(host: Host): string {
  return "PATH" in host.env ? "PATH" : (Object.keys(host.env).find((name) => name.toUpperCase() === "PATH") ?? "PATH");
}

function searchPath(host: Host): string[] {
  const folders = (host.env[pathVariable(host)] ?? "").split(path.delimiter);
  return [...new Set(folders)].filter((folder) => path.isAbsolute(folder) && mayRun(host, folder));
}

function mayRun(host: Host, file: string): boolean {
  if (host.isTrusted) return true;
  const folders = host.workspaceFolders.flatMap(spellings);
  return !spellings(file).some((spelling) => folders.some((folder) => isInside(spelling, folder)));
}

function spellings(file: string): string[] {
  try {
    return [file, realpathSync(file)];
  } catch {
    return [file];
  }
}

function isInside(file: string, folder: string): boolean {
  const relative = path.relative(folder, file);
  return relative.split(path.sep)[0] !== ".." && !path.isAbsolute(relative);
}

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
  } catch {
    return false;
  }
  try {
    return statSync(file).isFile();
  } catch {
    // Windows runs an app execution alias, such as the Microsoft Store's python.exe, but refuses to `stat` it.
    return true;
  }
}
