/** Whether there is a CrewAI JSON crew. Most files called `crew.json` or `agents/NAME.json` are other programs'. */

import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import * as path from "node:path";
import { MOST_BYTES, MOST_FILES, textOf } from "./crews";
import { crewDefinition, readsLikeJsonCrew } from "./jsonCrewText";

/** The one name that is a sign by itself. */
export const JSON_CREW_NAME = "crew.jsonc";
/** The files of a workspace whose text may show a crew. */
export const JSON_CREW_GLOB = "**/{crew.json,pyproject.toml}";

const PYPROJECT = "pyproject.toml";

export function isJsonFile(file: string): boolean {
  return /\.jsonc?$/.test(file);
}

/** Whether a file is a crew, or a `pyproject.toml` that names one. */
export function showsJsonCrew(file: string, text: string): boolean {
  if (path.basename(file) === JSON_CREW_NAME) return true;
  if (path.basename(file) === PYPROJECT) return crewDefinition(text) !== undefined;
  return isJsonFile(file) && text.length <= MOST_BYTES && readsLikeJsonCrew(text);
}

/** Whether other files make a JSON file ours: `pyproject.toml` names it, or it is under `agents/` beside a crew. */
export async function belongsToJsonCrew(file: string): Promise<boolean> {
  if (file === (await namedCrew(path.dirname(file)))) return true;
  for (const folder of foldersAbove(file)) {
    if (path.basename(folder) === "agents" && (await holdsCrew(path.dirname(folder)))) return true;
  }
  return false;
}

async function holdsCrew(folder: string): Promise<boolean> {
  const named = await namedCrew(folder);
  if (named && path.dirname(named) === folder) return true;
  for (const file of await jsonFilesIn(folder)) {
    if (showsJsonCrew(file, await textOf(file))) return true;
  }
  return false;
}

/** The crew that the nearest `pyproject.toml` names. */
async function namedCrew(start: string): Promise<string | undefined> {
  const project = [start, ...foldersAbove(start)].find((folder) => existsSync(path.join(folder, PYPROJECT)));
  if (!project) return undefined;
  const definition = crewDefinition(await textOf(path.join(project, PYPROJECT)));
  return definition && path.resolve(project, definition);
}

async function jsonFilesIn(folder: string): Promise<string[]> {
  const names = await readdir(folder).catch(() => []);
  const files = names.filter(isJsonFile).map((name) => path.join(folder, name));
  return files.slice(0, MOST_FILES);
}

/** The nearest first. */
function foldersAbove(file: string): string[] {
  const folder = path.dirname(file);
  return folder === file ? [] : [folder, ...foldersAbove(folder)];
}
