/** Takes the README's picture, and a squiggle, a hover and a completion for each framework, to be judged by eye. */

import { join } from "node:path";
import { CodeServer } from "./support/code-server.mjs";
import { SERVER, workspace } from "./support/tools.mjs";

const [readmePicture, gallery] = process.argv.slice(2);

const SETTINGS = {
  "breadcrumbs.enabled": false,
  "editor.cursorBlinking": "solid",
  "editor.hover.above": false,
  "editor.lightbulb.enabled": "off",
  "editor.occurrencesHighlight": "off",
  "workbench.activityBar.location": "hidden",
  "workbench.colorTheme": "Default Dark Modern",
};

// A `slip` is the end of a word, from which the last letter is removed.
const SCENES = [
  { fixture: "lllm", file: "configs/breaking.yaml", hover: [5, 13, "temperature"], slip: [6, 52, "desk/write"] },
  { fixture: "orx", file: "orx.yaml", hover: [8, 5, "claude-haiku"], slip: [12, 32, "writer"] },
  { fixture: "little-loops", file: ".loops/green-js.yaml", hover: [4, 5, "exit_code"], slip: [6, 18, "repair"] },
  { fixture: "little-loops", file: ".ll/ll-config.json", hover: [4, 8, "pytest -x"], slip: [4, 14, "test_cmd"] },
];

const README_CONFIG = `base: brief
global:
  model_name: gpt-5.4-mini
agent_configs:
  - name: checker
    system_prompt_path: desk/verfy
  - name: writer
    system_prompt_path: desk/write
`;
// The fixture's own model is a made-up one.
const README_BASE = `global:
  model_name: gpt-5.5
  max_llm_recall: 2
  model_args:
    temperature: 0.15
`;

async function open(folder, file, viewport) {
  const window = await code.open(folder, file, { viewport });
  await window.page.locator('[aria-label^="Show Effective Config"]').waitFor();
  await window.command("View: Close Primary Side Bar");
  return window;
}

async function takeScene({ fixture, file, hover, slip }) {
  const window = await open(workspace(fixture), file, { width: 1000, height: 700 });
  const take = (name) =>
    window.page.screenshot({
      path: join(gallery, `${fixture}-${file.split(".").at(-1)}-${name}.png`),
      animations: "disabled",
    });
  await window.goTo(hover[0], hover[1]);
  await window.hover(hover[2]);
  await take("hover");
  await window.press("Escape");

  await window.goTo(slip[0], slip[1]);
  await window.press("Backspace");
  await window.squiggles.first().waitFor();
  await window.hover("agent-config-ls");
  await take("squiggle");
  await window.press("Escape");

  for (const _ of slip[2].slice(1)) await window.press("Backspace");
  await window.suggestion(slip[2]);
  await window.press("Control+Space");
  await window.page.locator(".suggest-details").waitFor();
  await take("completion");
}

async function takeReadmePicture() {
  const folder = workspace("lllm", { "configs/breaking.yaml": README_CONFIG, "configs/base.yaml": README_BASE });
  const window = await open(folder, "configs/breaking.yaml", { width: 866, height: 570 });
  await window.errors.waitFor();
  await window.press("F8");
  await window.page.locator(".marker-widget").getByText("desk/verify").waitFor();
  await window.goTo(7, 11);
  await window.hover("temperature");
  const clip = await window.page.locator(".part.editor").boundingBox();
  await window.page.screenshot({ path: readmePicture, clip, animations: "disabled" });
}

const code = await CodeServer.start({ settings: SETTINGS });
try {
  code.putOnPath("agent-config-ls", SERVER);
  await takeReadmePicture();
  for (const scene of SCENES) await takeScene(scene);
} finally {
  await code.stop();
}
