/** The documents that the server gets. */

import * as vscode from "vscode";

// By path, not by language: TOML has no language unless another extension brings one.
export const CONFIG_FILES = [
  { scheme: "file", pattern: "**/*.{yaml,yml,toml}" },
  { scheme: "file", pattern: "**/{ll-config.json,ll.local.md}" },
  { scheme: "file", pattern: "**/.claude/commands/ll/**/*.md" },
  { scheme: "untitled", language: "yaml" },
];
export const PYTHON_FILES = { scheme: "file", pattern: "**/*.py" };
// A crew and its agent files may have any name.
const JSON_FILES = { scheme: "file", pattern: "**/*.{json,jsonc}" };
export const SERVED_FILES = [...CONFIG_FILES, PYTHON_FILES, JSON_FILES];

export function isPython(document: vscode.TextDocument): boolean {
  return vscode.languages.match(PYTHON_FILES, document) > 0;
}
