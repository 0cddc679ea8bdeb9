"""The conventions of `agents.yaml` and `tasks.yaml`, with what a new one starts with."""

from ..catalog.constants import AGENTS, TASKS
from ..shared.conventions import crew_conventions

_AGENTS_STARTER = """\
${1:researcher}:
  role: ${2:Researcher}
  goal: ${3:Find the facts}
  backstory: ${4:You check every source.}
"""
_TASKS_STARTER = """\
${1:research_task}:
  description: ${2:Research the topic.}
  expected_output: ${3:A list of findings}
  agent: ${4:researcher}
"""

CONVENTIONS_BY_SECTION = {AGENTS: crew_conventions(_AGENTS_STARTER), TASKS: crew_conventions(_TASKS_STARTER)}
