"""Projects that repeat one mistake or one definition many times, to see how `check` grows with them."""

import json
from collections.abc import Callable
from typing import NamedTuple

_PROMPT_IMPORT = "from lllm.runtimes.native import Prompt\n\n"
_CREW_IMPORTS = "from crewai import Agent, Crew, Task\nfrom crewai.project import CrewBase, agent, crew, task\n\n"


class Shape(NamedTuple):
    """`files(size)` gives a project's texts by file. `check` must report `rule` there `count(size)` times."""

    name: str
    small_size: int
    files: Callable[[int], dict[str, str]]
    rule: str
    count: Callable[[int], int] = lambda size: size


def long_prompt(size, line='Reply {{"item": {number}}} and go on.'):
    """An LLLM config whose prompt has that many lines, by default each with JSON braces."""
    text = "agent_configs:\n  - name: a\n    model_name: gpt-99\n    system_prompt: |\n"
    for number in range(size):
        text += f"      {line.format(number=number)}\n"
    return {"lllm.toml": "", "configs/a.yaml": text}


def _shell_variables(size):
    text = "name: a\ninitial: run\nstates:\n  done: {terminal: true}\n  run:\n    next: done\n    action: |\n"
    text += "      echo ${VAR}\n" * size
    return {".loops/a.yaml": text}


def _pasted_names(size):
    text = "main_agent: a\nagents:\n  a:\n    tools:\n"
    for number in range(size):
        text += f"      - search_{number}\u200b\n"
    return {"orx.yaml": text}


def _unknown_tools(size):
    text = "main_agent: a\ntools:\n"
    for number in range(size):
        text += f"  search_{number}: {{builtin: shell}}\n"
    text += "agents:\n  a:\n    tools:\n"
    for name in _unknown_names("search", size):
        text += f"      - {name}\n"
    return {"orx.yaml": text}


def _skippable_captures(size):
    """Each state reads the capture of the one before it, which a run can jump over."""
    text = "name: a\ninitial: s0\nstates:\n  s0: {action: make, on_yes: s1, on_no: s2}\n"
    for number in range(1, size + 2):
        action = "make"
        if number > 1:
            action = f"echo ${{captured.c{number - 1}.output:shell}}"
        text += (
            f"  s{number}:\n"
            f"    action: {action}\n"
            f"    capture: c{number}\n"
            f"    on_yes: s{number + 1}\n"
            f"    on_no: s{min(number + 2, size + 2)}\n"
        )
    text += f"  s{size + 2}: {{terminal: true}}\n"
    return {".loops/a.yaml": text}


def _unknown_prompts(size):
    return _agents_with_prompts(size, _unknown_names("review", size))


def _many_prompts(size):
    """An agent for each prompt, and one more whose prompt is not there."""
    names = [f"review_{number}" for number in range(size)]
    return _agents_with_prompts(size, [*names, "missing"])


def _agents_with_prompts(size, used_names):
    python = _PROMPT_IMPORT
    for number in range(size):
        python += f'review_{number} = Prompt(path="review_{number}", prompt="Review part {number}.")\n'
    config = "global: {model_name: gpt-4o}\nagent_configs:\n"
    for number, name in enumerate(used_names):
        config += f"  - name: a{number}\n    system_prompt_path: desk/{name}\n"
    return {"lllm.toml": "", "prompts/desk.py": python, "configs/a.yaml": config}


def _unknown_loops(size):
    """A loop that calls that many unknown ones, beside a tenth as many that exist."""
    files = {}
    for number in range(size // 10):
        files[f".loops/deploy_{number}.yaml"] = "name: a\ninitial: done\nstates:\n  done: {terminal: true}\n"
    text = "name: a\ninitial: s0\nstates:\n"
    for number, name in enumerate(_unknown_names("deploy", size)):
        text += f"  s{number}:\n    loop: {name}\n    on_yes: s{number + 1}\n    on_no: s{size}\n"
    files[".loops/a.yaml"] = text + f"  s{size}: {{terminal: true}}\n"
    return files


def _long_crew(size):
    """A crew in which each task has an agent of its own, the task before it as context, and a misspelt input."""
    agents = ""
    tasks = ""
    python = _CREW_IMPORTS + "@CrewBase\nclass Long:\n"
    inputs = ""
    for number, name in enumerate(_unknown_names("topic", size)):
        context = f"[task_{number - 1}]" if number else "[]"
        agents += f"agent_{number}: {{role: Agent {number}, goal: Work, backstory: Keen.}}\n"
        tasks += (
            f"task_{number}:\n"
            f"  description: Cover {{{name}}}.\n"
            "  expected_output: A note\n"
            f"  agent: agent_{number}\n"
            f"  context: {context}\n"
        )
        for kind in ("agent", "task"):
            python += (
                f"    @{kind}\n"
                f"    def {kind}_{number}(self):\n"
                f'        return {kind.title()}(config=self.{kind}s_config["{kind}_{number}"])\n'
            )
        inputs += f'    "topic_{number}": 1,\n'
    python += "    @crew\n    def crew(self):\n        return Crew(agents=self.agents, tasks=self.tasks)\n"
    main = f"from crew import Long\n\nLong().crew().kickoff(inputs={{\n{inputs}}})\n"
    return {"config/agents.yaml": agents, "config/tasks.yaml": tasks, "crew.py": python, "main.py": main}


def _many_crews(size):
    """Projects side by side whose crews have one name, as generated ones do, each with a misspelt input."""
    files = {}
    for number in range(size):
        for file, text in _long_crew(1).items():
            files[f"crew_{number}/{file}"] = text
    return files


def _long_json_crew(size):
    """A JSON crew in which each task has an agent file of its own, an input, and a misspelt context."""
    files = {}
    tasks = []
    for number, context in enumerate(_unknown_names("step", size)):
        files[f"agents/a{number}.jsonc"] = json.dumps({"role": "A", "goal": f"{{topic_{number}}}", "backstory": "B"})
        texts = {"description": f"Write of {{topic_{number}}}.", "expected_output": "A note"}
        tasks.append({"name": f"step_{number}", **texts, "agent": f"a{number}", "context": [context]})
    files["crew.jsonc"] = json.dumps({"agents": [task["agent"] for task in tasks], "tasks": tasks}, indent=2)
    return files


def _unknown_names(word, count):
    """Names that are, by turns, one edit from `word_N`, two edits from it, and nothing like it."""
    spellings = [word[1:], f"x{word[1:]}y", "missing"]
    return [f"{spellings[number % len(spellings)]}_{number}" for number in range(count)]


SHAPES = [
    Shape("LLLM prompt, lines with JSON braces", 1000, long_prompt, "stray-brace", lambda size: 1),
    Shape("loop action, lines with `${VAR}`", 500, _shell_variables, "bad-interpolation"),
    Shape("orx, unknown tools among as many known", 300, _unknown_tools, "unknown-tool"),
    Shape("orx, tools with an invisible character", 300, _pasted_names, "unknown-tool"),
    Shape("loop, states whose captures can be skipped", 400, _skippable_captures, "bypassed-capture"),
    Shape("LLLM, unknown prompts among as many known", 300, _unknown_prompts, "unknown-prompt"),
    Shape("loop, unknown loop names", 300, _unknown_loops, "unknown-loop"),
    Shape("LLLM, prompts in one Python file", 500, _many_prompts, "unknown-prompt", lambda size: 1),
    Shape("CrewAI, tasks of one crew with unknown inputs", 100, _long_crew, "missing-input"),
    Shape("CrewAI, crews of one name side by side", 30, _many_crews, "missing-input"),
    Shape("JSON crew, tasks with an agent file each", 100, _long_json_crew, "unknown-task"),
]
