/** Takes the README's picture, and a squiggle, a hover and a completion for each framework, to be judged by eye. */

import { cpSync } from "node:fs";
import { join } from "node:path";
import { CodeServer } from "./support/code-server.mjs";
import { newFolder, REPOSITORY, SERVER, workspace, write } from "./support/tools.mjs";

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
  { fixture: "crewai", file: "src/blog/config/tasks.yaml", hover: [4, 11, "role"], slip: [4, 16, "writer"] },
  { fixture: "crewai-json", file: "crew.jsonc", hover: [8, 18, "role"], slip: [7, 23, "expected_output"] },
  { fixture: "lllm", file: "configs/breaking.yaml", hover: [5, 13, "temperature"], slip: [6, 52, "desk/write"] },
  { fixture: "orx", file: "orx.yaml", hover: [8, 5, "claude-haiku"], slip: [12, 32, "writer"] },
  { fixture: "little-loops", file: ".loops/green-js.yaml", hover: [4, 5, "exit_code"], slip: [6, 18, "repair"] },
  { fixture: "little-loops", file: ".ll/ll-config.json", hover: [4, 8, "pytest -x"], slip: [4, 14, "test_cmd"] },
];

const README_FILE = "src/newsroom/config/tasks.yaml";
const README_TASKS = `research:
  description: List this week's news about {topc}.
  expected_output: Five facts, each with its source
  agent: reporter

story:
  description: Write a story from the research.
  expected_output: 300 words of Markdown
  context: [research]
  agent: editor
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
  const folder = join(newFolder(), "newsroom");
  cpSync(join(REPOSITORY, "examples/crewai"), folder, { recursive: true });
  write(join(folder, README_FILE), README_TASKS);
  const window = await open(folder, README_FILE, { width: 980, height: 630 });
  await window.errors.waitFor();
  await window.press("F8");
  await window.page.locator(".marker-widget").getByText("topic").waitFor();
  await window.goTo(10, 10);
  await window.hover("gpt-5.5");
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
