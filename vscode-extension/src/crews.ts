/** Whether there is a classic CrewAI crew. Its YAML may have any name, so only `CrewBase` in Python is a sure sign. */

import { type Dirent, existsSync } from "node:fs";
import { readdir, readFile, stat } from "node:fs/promises";
import * as path from "node:path";

export const MOST_FOLDERS = 200;
export const MOST_FILES = 100;
export const MOST_BYTES = 500_000;

/** The usual names of a crew's files. Other tools use them too, so they only say where to search. */
export const CREW_FILE_GLOB = "**/{crew.py,agents.yaml,tasks.yaml}";

const CREW_BASE = /^[ \t]*@(?:\w+\.)*CrewBase\b|^from crewai\.project import .*\bCrewBase\b/m;
const PYTHON_HINT = /\bcrewai\b|\.a?kickoff/;
const YAML_HINT = /\b(?:backstory|expected_output)["']?[ \t]*:/;
const PACKAGE_FOLDERS = ["site-packages", "dist-packages", "node_modules"];

export function definesCrew(python: string): boolean {
  return CREW_BASE.test(python);
}

/** Whether a file is reason enough to search for a crew near it. */
export function hintsAtCrew(file: string, text: string): boolean {
  if (file.endsWith(".py")) return PYTHON_HINT.test(text);
  return /(?:agents|tasks)\.ya?ml$/.test(file) || YAML_HINT.test(text);
}

/** Whether a file is in an environment or an installed package. The project's folder, `top`, may be an environment. */
export function isInstalled(file: string, top: string): boolean {
  if (file.split(path.sep).some((name) => PACKAGE_FOLDERS.includes(name))) return true;
  for (let folder = path.dirname(file); isBelow(folder, top); folder = path.dirname(folder)) {
    if (isEnvironment(folder)) return true;
  }
  return false;
}

/** The folder to search for a file that is in no workspace. */
export function topOfLooseFile(file: string): string {
  const folder = path.dirname(file);
  if (path.basename(folder) === "config") return path.dirname(folder);
  return folder;
}

/** Searches the folders of `top`, those nearest to the file first, until it has spent its bounds. */
export async function hasCrewNear(file: string, top: string): Promise<boolean> {
  // The loop also reaches the folders that are added while it runs.
  const folders = new Set([path.dirname(file)]);
  let filesLeft = MOST_FILES;
  for (const folder of folders) {
    const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
    for (const name of pythonFiles(entries)) {
      if (definesCrew(await textOf(path.join(folder, name)))) return true;
      filesLeft -= 1;
      if (filesLeft === 0) return false;
    }
    if (isBelow(folder, top) && folders.size < MOST_FOLDERS) folders.add(path.dirname(folder));
    for (const entry of entries) {
      if (folders.size >= MOST_FOLDERS) break;
      if (isProjectFolder(folder, entry)) folders.add(path.join(folder, entry.name));
    }
  }
  return false;
}

/** Those with `crew` in their name come first. */
function pythonFiles(entries: Dirent[]): string[] {
  const names = entries.filter((entry) => entry.isFile() && entry.name.endsWith(".py")).map((entry) => entry.name);
  const likely = names.filter((name) => name.includes("crew"));
  const others = names.filter((name) => !name.includes("crew"));
  return [...likely, ...others];
}

/** Empty for a file that is too large or cannot be read. */
export async function textOf(file: string): Promise<string> {
  try {
    const { size } = await stat(file);
    if (size > MOST_BYTES) return "";
    return await readFile(file, "utf8");
  } catch {
    return "";
  }
}

function isProjectFolder(parent: string, entry: Dirent): boolean {
  if (!entry.isDirectory() || entry.name.startsWith(".") || entry.name === "__pycache__") return false;
  return !PACKAGE_FOLDERS.includes(entry.name) && !isEnvironment(path.join(parent, entry.name));
}

function isEnvironment(folder: string): boolean {
  return ["pyvenv.cfg", "conda-meta"].some((name) => existsSync(path.join(folder, name)));
}

function isBelow(folder: string, top: string): boolean {
  const relative = path.relative(top, folder);
  return relative !== "" && relative.split(path.sep)[0] !== ".." && !path.isAbsolute(relative);
}
