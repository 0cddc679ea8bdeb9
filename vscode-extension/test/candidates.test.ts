import assert from "node:assert/strict";
import { test } from "node:test";
import manifest from "../package.json";
import { isPlacedLikeOurs, MARKER_GLOB, readsLikeOurs } from "../src/candidates";
import { Sandbox } from "./sandbox";

test("files are taken by name, by folder, or by a manifest above them", (t) => {
  const box = new Sandbox(t);
  box.write("package/lllm.toml", "");
  const ours = [
    "orx.yml",
    ".codex/ll-config.json",
    ".loops/lib/a.yaml",
    ".claude/commands/ll/a.md",
    "package/configs/a.yaml",
  ];
  const others = ["compose.yaml", "configs/a.yaml", "Cargo.toml", ".claude/commands/a.md", "package/README.md"];
  assert.deepEqual(
    [...ours, ...others].filter((name) => isPlacedLikeOurs(box.at(name))),
    ours,
  );
});

test("only top-level keys count", () => {
  assert.ok(readsLikeOurs("agents: {}\nmain_agent: a\n"));
  assert.ok(readsLikeOurs('"agent_configs" :\n'));
  assert.ok(!readsLikeOurs("jobs:\n  main_agent: a\n# agent_configs:\n"));
});

test("the files that start the server also activate the extension", () => {
  assert.ok(manifest.activationEvents.includes(`workspaceContains:${MARKER_GLOB}`));
});
