"""The files that the benchmark edits and checks."""

import json
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

_SCHEMAS = Path(__file__).parents[1] / "schemas"
# The lines that each agent of a spec takes, and each state of a loop.
_LINES_PER_ENTRY = 11
_BASE_CHAIN_LENGTH = 5
_FILES_PER_FOLDER = 100
_PYTHON_FUNCTION = '''

def {name}(values, scale=1.0):
    """The scaled length of a vector."""
    total = sum(value * value for value in values)
    if total == 0:
        return 0.0
    return scale * math.sqrt(total)
'''

# The peer's schemas for an agent and for a state.
_STRING = {"type": "string"}
_STRING_LIST = {"type": "array", "items": _STRING}
_AGENT_PROPERTIES = {
    "type": {"enum": ["llm", "react", "sequential", "parallel", "loop", "a2a"]},
    "max_iterations": {"type": "integer", "description": "Cap on tool calls."},
    "description": _STRING,
    "instructions": _STRING,
    "model": _STRING,
    "tools": _STRING_LIST,
    "agents": _STRING_LIST,
}
_STATE_PROPERTIES = {
    "action_type": {"enum": ["shell", "prompt"]},
    "timeout": {"type": "integer", "description": "Seconds."},
    "action": _STRING,
    "capture": _STRING,
    "on_yes": _STRING,
    "on_no": _STRING,
    "terminal": {},
    "evaluate": {},
}


class Workload(NamedTuple):
    """A valid file, and the two kinds of line in it that the benchmark edits.

    `number_line` and `choice_line` have `{}` for the value. In `text` each number is 5, and the line above it
    is a choice line with `original_choice`. A word as the number is a mistake. For an empty choice, completion
    must offer `offered_choice`.
    """

    name: str
    file: str
    text: str
    number_line: str
    choice_line: str
    original_choice: str
    offered_choice: str
    peer_schema: dict


def orx_spec(line_count):
    """An orx.yaml of about that many lines, in which every agent is reached."""
    names = [f"step_{number}" for number in range(line_count // _LINES_PER_ENTRY - 1)]
    text = (
        "main_agent: root\n"
        "models:\n"
        "  fast: {provider: openai, name: gpt-4o-mini}\n"
        "tools:\n"
        "  files: {builtin: filesystem}\n"
        "agents:\n"
        "  root:\n"
        "    type: sequential\n"
        "    agents:\n"
    )
    for name in names:
        text += f"      - {name}\n"
    for name in names:
        text += (
            f"  {name}:\n"
            "    type: llm\n"
            "    max_iterations: 5\n"
            f'    description: "Runs {name}"\n'
            "    model: fast\n"
            "    instructions: |\n"
            f"      You carry out {name}.\n"
            "      Be brief.\n"
            "    tools:\n"
            "      - files\n"
        )
    return Workload(
        name=f"orx.yaml, {line_count:,} lines",
        file="orx.yaml",
        text=text,
        number_line="    max_iterations: {}",
        choice_line="    type: {}",
        original_choice="llm",
        offered_choice="sequential",
        peer_schema=_section_schema("agents", _AGENT_PROPERTIES),
    )


def loop(line_count):
    """A little-loops loop of about that many lines, in which each state leads to the next or to the last."""
    state_count = line_count // _LINES_PER_ENTRY
    text = "name: long\ndescription: A long loop\ninitial: s0\ncontext:\n  folder: src\nstates:\n"
    for number in range(state_count):
        text += (
            f"  s{number}:\n"
            "    action_type: shell\n"
            "    timeout: 5\n"
            "    action: |\n"
            "      cd ${context.folder:shell}\n"
            f"      make step{number}\n"
            f"    capture: c{number}\n"
            "    evaluate:\n"
            "      type: exit_code\n"
            f"    on_yes: s{number + 1}\n"
            f"    on_no: s{state_count}\n"
        )
    text += f"  s{state_count}:\n    terminal: true\n"
    return Workload(
        name=f"loop, {line_count:,} lines",
        file=".loops/long.yaml",
        text=text,
        number_line="    timeout: {}",
        choice_line="    action_type: {}",
        original_choice="shell",
        offered_choice="prompt",
        peer_schema=_section_schema("states", _STATE_PROPERTIES),
    )


def ll_config():
    """A little-loops config with many sections. JSON is YAML, so the peer reads it too, with our schema."""
    schema = json.loads((_SCHEMAS / "ll-config.schema.json").read_bytes())
    config = {"hooks": {"stale_ref_fix": "report", "doc_drift_throttle_days": 5, "host": "codex"}}
    for section in ("project", "parallel", "automation", "scan", "sprints", "loops", "dependency_mapping", "history"):
        config[section] = _defaults(schema["properties"][section])
    text = json.dumps(config, indent=2) + "\n"
    return Workload(
        name=f"ll-config.json, {len(text.splitlines())} lines",
        file=".ll/ll-config.json",
        text=text,
        number_line='    "doc_drift_throttle_days": {},',
        choice_line='    "stale_ref_fix": "{}",',
        original_choice="report",
        offered_choice="auto",
        peer_schema=schema,
    )


def write_lllm_package(root, config_count):
    """Write a package of configs in base chains, with a prompt module for each. Returns the last config's path."""
    (root / "configs").mkdir()
    (root / "prompts").mkdir()
    (root / "lllm.toml").write_text('[package]\nname = "bench"\n')
    (root / "configs/default.yaml").write_text("global:\n  model_name: gpt-4o\n  max_llm_recall: 1\n")
    for number in range(config_count):
        (root / f"prompts/p{number}.py").write_text(
            f'from lllm.runtimes.native import Prompt\n\nsystem = Prompt(path="system", prompt="Task {number}")\n'
        )
        starts_chain = number % _BASE_CHAIN_LENGTH == 0
        base = "default" if starts_chain else f"c{number - 1}"
        (root / f"configs/c{number}.yaml").write_text(
            f"base: {base}\n"
            "agent_configs:\n"
            "  - name: worker\n"
            f"    system_prompt_path: p{number}/system\n"
            "    model_args:\n"
            f"      seed: {number}\n"
        )
    return root / f"configs/c{config_count - 1}.yaml"


def write_python_modules(folder, count):
    """Write that many modules of about 4 KB, which have nothing to do with any framework."""
    for number in range(count):
        package = folder / f"package{number // _FILES_PER_FOLDER}"
        package.mkdir(parents=True, exist_ok=True)
        functions = [_PYTHON_FUNCTION.format(name=f"step_{number}_{index}") for index in range(20)]
        (package / f"module{number}.py").write_text("import math\n" + "".join(functions))


def write_unrelated_files(root, count):
    """Write that many empty Python files, half in a virtual environment and half in node_modules."""
    parents = cycle(["env/lib", "node_modules"])
    for number in range(count // _FILES_PER_FOLDER):
        folder = root / next(parents) / f"package{number}"
        folder.mkdir(parents=True)
        for index in range(_FILES_PER_FOLDER):
            (folder / f"module{index}.py").touch()
    (root / "env/pyvenv.cfg").touch()


def _section_schema(section, properties):
    """A schema for a file in which each entry of one section has only these properties."""
    entry = {"type": "object", "additionalProperties": False, "properties": properties}
    return {"type": "object", "properties": {section: {"type": "object", "additionalProperties": entry}}}


def _defaults(section_schema):
    """The default of each key of a section that has one and is not deprecated."""
    defaults = {}
    for key, key_schema in section_schema["properties"].items():
        if "default" in key_schema and "deprecationMessage" not in key_schema:
            defaults[key] = key_schema["default"]
    return defaults
