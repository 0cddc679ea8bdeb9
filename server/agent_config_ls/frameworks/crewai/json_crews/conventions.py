"""The conventions of a crew file and of an agent file, with what a new one starts with."""

from ..shared.conventions import crew_conventions

_AGENT_STARTER = """\
{
  "role": "${1:Researcher}",
  "goal": "${2:Find the facts}",
  "backstory": "${3:You check every source.}"
}
"""
_CREW_STARTER = """\
{
  "agents": ["${1:researcher}"],
  "tasks": [
    {
      "description": "${2:Research the topic.}",
      "expected_output": "${3:A list of findings}",
      "agent": "${1:researcher}"
    }
  ]
}
"""

AGENT_CONVENTIONS = crew_conventions(_AGENT_STARTER)
CREW_CONVENTIONS = crew_conventions(_CREW_STARTER)
