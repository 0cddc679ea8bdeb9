"""The files that the benchmark edits, and the edits."""

import json
from pathlib import Path
from typing import NamedTuple

SCHEMAS = Path(__file__).parents[1] / "schemas"
_TEXT = {"type": "string"}
_NAMES = {"type": "array", "items": _TEXT}
_AGENT = {
    "type": {"enum": ["llm", "react", "sequential", "parallel", "loop", "a2a"]},
    "max_iterations": {"type": "integer", "description": "Cap on tool calls."},
    "description": _TEXT,
    "instructions": _TEXT,
    "model": _TEXT,
    "tools": _NAMES,
    "agents": _NAMES,
}
_STATE = {
    "action_type": {"enum": ["shell", "prompt"]},
    "timeout": {"type": "integer", "description": "Seconds."},
    "action": _TEXT,
    "capture": _TEXT,
    "on_yes": _TEXT,
    "on_no": _TEXT,
    "terminal": {},
    "evaluate": {},
}


class Workload(NamedTuple):
    """`number` and `choice` are lines, with `{}` for the value. Each `number` line has a `choice` line above it.

    A word as the number is a mistake, and so is an empty choice, for which completion must offer `offered`.
    """

    name: str
    file: str
    text: str
    number: str
    choice: str
    chosen: str
    offered: str
    peer_schema: dict


def _entries_of(section, properties):
    entry = {"type": "object", "additionalProperties": False, "properties": properties}
    return {"type": "object", "properties": {section: {"type": "object", "additionalProperties": entry}}}


def spec(lines):
    """A valid orx.yaml of about that many lines, in which every agent is reached."""
    names = [f"step_{number}" for number in range(lines // 11 - 1)]
    text = "main_agent: root\nmodels:\n  fast: {provider: openai, name: gpt-4o-mini}\n"
    text += "tools:\n  files: {builtin: filesystem}\nagents:\n  root:\n    type: sequential\n    agents:\n"
    text += "".join(f"      - {name}\n" for name in names)
    for name in names:
        text += (
            f'  {name}:\n    type: llm\n    max_iterations: 5\n    description: "Runs {name}"\n'
            f"    model: fast\n    instructions: |\n      You carry out {name}.\n      Be brief.\n"
            "    tools:\n      - files\n"
        )
    edits = ("    max_iterations: {}", "    type: {}", "llm", "sequential")
    return Workload(f"orx.yaml, {lines:,} lines", "orx.yaml", text, *edits, _entries_of("agents", _AGENT))


def loop(lines):
    count = lines // 11
    text = "name: long\ndescription: A long loop\ninitial: s0\ncontext:\n  folder: src\nstates:\n"
    for number in range(count):
        text += (
            f"  s{number}:\n    action_type: shell\n    timeout: 5\n    action: |\n      cd ${{context.folder}}\n"
            f"      make step{number}\n    capture: c{number}\n    evaluate:\n      type: exit_code\n"
            f"    on_yes: s{number + 1}\n    on_no: s{count}\n"
        )
    text += f"  s{count}:\n    terminal: true\n"
    edits = ("    timeout: {}", "    action_type: {}", "shell", "prompt")
    return Workload(f"loop, {lines:,} lines", ".loops/long.yaml", text, *edits, _entries_of("states", _STATE))


def config():
    """A little-loops config with many sections. JSON is YAML, so the peer reads it too, with our schema."""
    schema = json.loads((SCHEMAS / "ll-config.schema.json").read_bytes())
    values = {"hooks": {"stale_ref_fix": "report", "doc_drift_throttle_days": 5, "host": "codex"}}
    for name in ("project", "parallel", "automation", "scan", "sprints", "loops", "dependency_mapping", "history"):
        keys = schema["properties"][name]["properties"].items()
        values[name] = {
            key: raw["default"] for key, raw in keys if "default" in raw and "deprecationMessage" not in raw
        }
    text = json.dumps(values, indent=2) + "\n"
    edits = ('    "doc_drift_throttle_days": {},', '    "stale_ref_fix": "{}",', "report", "auto")
    return Workload(f"ll-config.json, {len(text.splitlines())} lines", ".ll/ll-config.json", text, *edits, schema)


def write_package(root, configs):
    """An LLLM package: that many configs in base chains five deep, and as many prompt modules. Gives the last one."""
    for folder in ("configs", "prompts"):
        (root / folder).mkdir()
    (root / "lllm.toml").write_text('[package]\nname = "bench"\n')
    (root / "configs/default.yaml").write_text("global:\n  model_name: gpt-4o\n  max_llm_recall: 1\n")
    for number in range(configs):
        (root / f"prompts/p{number}.py").write_text(
            f'from lllm.runtimes.native import Prompt\n\nsystem = Prompt(path="system", prompt="Task {number}")\n'
        )
        (root / f"configs/c{number}.yaml").write_text(
            f"base: {f'c{number - 1}' if number % 5 else 'default'}\nagent_configs:\n  - name: worker\n"
            f"    system_prompt_path: p{number}/system\n    model_args:\n      seed: {number}\n"
        )
    return root / f"configs/c{configs - 1}.yaml"


def write_clutter(root, count):
    """Unrelated files, half in node_modules and half in a virtual environment."""
    for number in range(count // 100):
        folder = root / ("node_modules" if number % 2 else "env/lib") / f"package{number}"
        folder.mkdir(parents=True)
        for index in range(100):
            (folder / f"module{index}.py").touch()
    (root / "env/pyvenv.cfg").touch()
