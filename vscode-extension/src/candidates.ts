/** A guess at which files are ours. It decides only when to start the server, which has the last word. */

import { existsSync } from "node:fs";
import * as path from "node:path";
import { JSON_CREW_NAME } from "./jsonCrews";

const MANIFESTS = ["lllm.toml", ".lllm.toml", "LLLM.toml"];
const NAMES = [...MANIFESTS, "orx.yaml", "orx.yml", "ll-config.json", "ll.local.md"];
const PLACES = /\/\.loops\/.*\.ya?ml$|\/\.claude\/commands\/ll\/[^/]*\.md$/;
const KEYS = /^["']?(?:main_agent|agent_configs)["']?[ \t]*:/m;

export const MARKER_GLOB = `**/{${[...NAMES, JSON_CREW_NAME].join(",")}}`;

/** By its path alone. The folders above count, since the file may be open with no workspace or from a subfolder. */
export function isPlacedLikeOurs(file: string): boolean {
  if (NAMES.includes(path.basename(file)) || PLACES.test(file.replaceAll(path.sep, "/"))) return true;
  return /\.ya?ml$/.test(file) && isInProject(path.dirname(file));
}

export function readsLikeOurs(yaml: string): boolean {
  return KEYS.test(yaml);
}

function isInProject(folder: string): boolean {
  if ([...MANIFESTS, ".ll/ll-config.json"].some((name) => existsSync(path.join(folder, name)))) return true;
  return path.dirname(folder) !== folder && isInProject(path.dirname(folder));
}
