"""A small JSON crew, to which a test adds the parts that it is about."""

import textwrap

TEXTS = '"role": "Writer", "goal": "Write", "backstory": "Terse."'
TASK_TEXTS = '"description": "Write.", "expected_output": "A note"'
TOOL_IMPORT = "from crewai.tools import BaseTool\n"


def task(keys="", agent='"writer"'):
    """The text of a task with these keys too. `agent` is the value of that key, or None for no such key."""
    return _object(TASK_TEXTS, agent and f'"agent": {agent}', keys)


def agent_file(name, keys="", texts=TEXTS, suffix=".jsonc"):
    """The marked text of an agent's file."""
    return f"-- agents/{name}{suffix} --\n{_object(texts, keys)}\n"


def tool_class(name, base="BaseTool"):
    """The source of a tool class that can be built."""
    return f'\nclass {name}({base}):\n    name: str = "a"\n    description: str = "b"\n\n    def _run(self): ...\n'


def crew(*tasks, keys="", agents='["writer"]', writer="", other_files="", pin=None):
    """The marked text of a crew with these `keys` too, whose agent `writer` has those in `writer` too.

    `pin` is a release for `requirements.txt`.
    """
    listed_tasks = ",\n  ".join(tasks or [task()])
    text = "-- crew.jsonc --\n" + _object(f'"agents": {agents}', f'"tasks": [\n  {listed_tasks}\n]', keys) + "\n"
    text += agent_file("writer", writer)
    if pin is not None:
        text += f"-- requirements.txt --\ncrewai=={pin}\n"
    return text + textwrap.dedent(other_files).lstrip("\n")


def _object(*parts):
    return "{" + ", ".join(part for part in parts if part) + "}"
