"""The files that the benchmark edits beside a peer: one of each kind, in a project that has no mistake."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

_SCHEMAS = Path(__file__).parents[1] / "schemas"
# The lines that each agent, state or task takes.
_LINES_PER_ENTRY = 11

# What the peer's schemas for YAML allow in an entry.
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
_LLLM_AGENT_PROPERTIES = {
    "api_type": {"enum": ["completion", "response"]},
    "max_llm_recall": {"type": "integer", "description": "Retries."},
    "name": _STRING,
    "system_prompt_path": _STRING,
    "model_name": _STRING,
    "model_args": {"type": "object"},
    "max_exception_retry": {"type": "integer"},
    "max_interrupt_steps": {"type": "integer"},
}
_CREW_PYPROJECT = '[project]\nname = "desk"\ndependencies = ["crewai==1.15.30"]\n'
_CREW_AGENTS = ["writer", "editor", "reporter"]
_TASK_PROPERTIES = {
    "agent": {"enum": _CREW_AGENTS},
    "guardrail_max_retries": {"type": "integer", "description": "Retries."},
    "description": _STRING,
    "expected_output": _STRING,
    "context": _STRING_LIST,
    "output_file": _STRING,
}


class PythonEdit(NamedTuple):
    """A line of Python that defines a name which the workload's file uses. `line` has `{}` for the end of that name."""

    file: str
    line: str


class Workload(NamedTuple):
    """A valid file, and the two kinds of line in it that the benchmark edits.

    `number_line` and `choice_line` have `{}` for the value. In `text` each number is 5, and the line above it
    is a choice line with `original_choice`. A word as the number is a mistake. For an empty choice, completion
    must offer `offered_choice`. `other_files` has the rest of the project, by path.
    """

    name: str
    file: str
    text: str
    number_line: str
    choice_line: str
    original_choice: str
    offered_choice: str
    peer_schema: dict
    other_files: Mapping[str, str] = {}
    python_edit: PythonEdit | None = None

    @property
    def is_json(self):
        """Whether the file is JSON, and not YAML."""
        return self.file.endswith((".json", ".jsonc"))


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


def lllm_config(line_count):
    """An LLLM config of about that many lines, with a base, in which each agent has a prompt in Python."""
    text = "base: default\nagent_configs:\n"
    prompts = "from lllm.runtimes.native import Prompt\n\n"
    for number in range(line_count // _LINES_PER_ENTRY):
        text += (
            f"  - name: step_{number}\n"
            "    api_type: completion\n"
            "    max_llm_recall: 5\n"
            f"    system_prompt_path: steps/step_{number}\n"
            "    model_name: gpt-5.5\n"
            "    max_exception_retry: 2\n"
            "    max_interrupt_steps: 3\n"
            "    model_args:\n"
            "      max_completion_tokens: 1000\n"
            f"      seed: {number}\n"
            "\n"
        )
        prompts += f'step_{number} = Prompt(path="step_{number}", prompt="You carry out step {number}.")\n'
    agent = {"type": "object", "additionalProperties": False, "properties": _LLLM_AGENT_PROPERTIES}
    return Workload(
        name=f"LLLM config, {line_count:,} lines",
        file="configs/long.yaml",
        text=text,
        number_line="    max_llm_recall: {}",
        choice_line="    api_type: {}",
        original_choice="completion",
        offered_choice="response",
        peer_schema={"type": "object", "properties": {"agent_configs": {"type": "array", "items": agent}}},
        other_files={
            "lllm.toml": '[package]\nname = "bench"\n',
            "configs/default.yaml": "global:\n  model_name: gpt-5.4-mini\n",
            "prompts/steps.py": prompts,
        },
        python_edit=PythonEdit("prompts/steps.py", 'step_0 = Prompt(path="step_0{}", prompt="You carry out step 0.")'),
    )


def classic_crew(line_count):
    """A classic crew whose tasks.yaml has about that many lines. Each task has a method, an input and a context."""
    agents = ""
    python = (
        "from crewai import Agent, Crew, Task\n"
        "from crewai.project import CrewBase, agent, crew, task\n\n\n"
        "@CrewBase\n"
        "class Desk:\n"
    )
    for name in _CREW_AGENTS:
        agents += f"{name}:\n  role: The {name}\n  goal: Cover {{topic}}\n  backstory: Keen.\n  llm: openai/gpt-5.5\n"
        python += _crew_method("agent", name)
    text = ""
    for number in range(line_count // _LINES_PER_ENTRY):
        context = f"step_{number - 1}" if number else ""
        text += (
            f"step_{number}:\n"
            "  agent: writer\n"
            "  guardrail_max_retries: 5\n"
            "  description: >\n"
            f"    Write part {number} of the story on {{topic}}.\n"
            "    Be brief.\n"
            "  expected_output: >\n"
            "    Three paragraphs.\n"
            f"  context: [{context}]\n"
            f"  output_file: out/part{number}.md\n"
            "\n"
        )
        python += _crew_method("task", f"step_{number}")
    python += "    @crew\n    def crew(self) -> Crew:\n        return Crew(agents=self.agents, tasks=self.tasks)\n"
    task = {"type": "object", "additionalProperties": False, "properties": _TASK_PROPERTIES}
    return Workload(
        name=f"CrewAI tasks.yaml, {line_count:,} lines",
        file="src/desk/config/tasks.yaml",
        text=text,
        number_line="  guardrail_max_retries: {}",
        choice_line="  agent: {}",
        original_choice="writer",
        offered_choice="editor",
        peer_schema={"type": "object", "additionalProperties": task},
        other_files={
            "pyproject.toml": _CREW_PYPROJECT,
            "src/desk/config/agents.yaml": agents,
            "src/desk/crew.py": python,
            "src/desk/main.py": 'from desk.crew import Desk\n\nDesk().crew().kickoff(inputs={"topic": "tides"})\n',
        },
        python_edit=PythonEdit("src/desk/crew.py", "    def step_0{}(self) -> Task:"),
    )


def json_crew(line_count):
    """A JSON crew of about that many lines. The peer has our schema, with the names of the agents added."""
    tasks = []
    for number in range(line_count // _LINES_PER_ENTRY - 1):
        task = {
            "name": f"step_{number}",
            "agent": "writer",
            "guardrail_max_retries": 5,
            "description": f"Write part {number} of the story on {{topic}}.",
            "expected_output": "Three paragraphs.",
            "output_file": f"out/part{number}.md",
        }
        if number:
            task["context"] = [f"step_{number - 1}"]
        tasks.append(task)
    tasks[-1]["guardrail"] = {"python": "checks.has_text"}
    crew = {"name": "desk", "agents": _CREW_AGENTS, "tasks": tasks, "inputs": {"topic": "tides"}}
    other_files = {
        "pyproject.toml": _CREW_PYPROJECT + '\n[tool.crewai]\ntype = "crew"\ndefinition = "crew.jsonc"\n',
        "checks.py": "def has_text(output):\n    return bool(output.raw), output.raw\n",
    }
    for name in _CREW_AGENTS:
        agent = {"role": f"The {name}", "goal": "Cover {topic}", "backstory": "Keen.", "llm": "openai/gpt-5.5"}
        other_files[f"agents/{name}.jsonc"] = json.dumps(agent, indent=2)
    schema = json.loads((_SCHEMAS / "crewai-json-crew.schema.json").read_bytes())
    schema["definitions"]["task"]["properties"]["agent"]["enum"] = _CREW_AGENTS
    return Workload(
        name=f"crew.jsonc, {line_count:,} lines",
        file="crew.jsonc",
        text="// The desk's crew.\n" + json.dumps(crew, indent=2) + "\n",
        number_line='      "guardrail_max_retries": {},',
        choice_line='      "agent": "{}",',
        original_choice="writer",
        offered_choice="editor",
        peer_schema=schema,
        other_files=other_files,
        python_edit=PythonEdit("checks.py", "def has_text{}(output):"),
    )


def ll_config():
    """A little-loops config with many sections. The peer has our schema."""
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


def write_project(root, workload):
    """Write all of a workload's files."""
    for file, text in {workload.file: workload.text, **workload.other_files}.items():
        path = root / file
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)


def _crew_method(kind, name):
    """The method of a crew's class that makes an agent or a task from its entry in the YAML."""
    return (
        f"    @{kind}\n"
        f"    def {name}(self) -> {kind.title()}:\n"
        f'        return {kind.title()}(config=self.{kind}s_config["{name}"])\n\n'
    )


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
