"""What each text in a loop is for, how a loop takes secrets, and what a new loop starts with."""

from typing import Any

from agent_config_ls.model.conventions import Conventions, keys
from agent_config_ls.syntax.tree import KeyPath, Node

_STARTER = """\
name: ${1:fix-tests}
description: ${2:Repair the code until the tests pass}
scope: [${3:src/}]
initial: check
states:
  check:
    action: ${4:pytest -q}
    on_yes: done
    on_no: repair
  repair:
    action_type: prompt
    action: ${5:Make the failing tests pass.}
    next: check
  done:
    terminal: true
"""


def _secret_advice(path: KeyPath) -> str:
    return "Put it in the environment or in the project's `.env`, and write `${env.VARIABLE}` in its place."


def _is_command(key: Any, state: Node) -> bool:
    if key != "action":
        return bool(key == "cmd")
    action_type = state.get("action_type").string
    if action_type is not None:
        return action_type == "shell"
    # A fragment may make the action a prompt, and so does a leading `/`.
    return state.entry("fragment") is None and not (state.get("action").string or "").startswith("/")


LOOP_CONVENTIONS = Conventions(
    _secret_advice,
    prose_keys=keys("action prompt question description comment"),
    name_keys=keys(
        """
        name from import initial fragment loop capture input_key required_inputs model agent effort action_type
        type tools scope progress_paths exclude_paths
        """
    ),
    is_command=_is_command,
    starter=_STARTER,
)
