"""What each text in the config is for, how little-loops takes secrets, and what a new file starts with."""

from dataclasses import replace
from typing import Any

from agent_config_ls.model.conventions import Conventions, keys
from agent_config_ls.syntax.tree import KeyPath, Node

_JSON_STARTER = """\
{
  "project": {
    "name": "${1:my-project}",
    "src_dir": "${2:src/}",
    "test_cmd": "${3:pytest}"
  }
}
"""
_LOCAL_STARTER = """\
---
project:
  test_cmd: ${1:pytest -x}
---
"""


def _secret_advice(path: KeyPath) -> str:
    if path[:1] == ("history",):
        return "Put it in the project's `.env`, and name its variable in `auth_token_env` or `url_env`."
    if path[:1] == ("events",):
        return "Move this setting to `.ll/ll.local.md`, and keep that file out of version control."
    return "Put it in the environment, or in the project's `.env`, which little-loops loads for every command."


def _no_secret_advice(path: KeyPath) -> str:
    """Nothing, as the local file is where little-loops has its users keep what they do not commit."""
    return ""


def _is_command(key: Any, section: Node) -> bool:
    return key == "custom_verification" or str(key).endswith("_cmd")


JSON_CONVENTIONS = Conventions(
    _secret_advice,
    prose_keys=keys("description"),
    name_keys=keys(
        """
        model base_branch remote_name repo prefix dir base_dir src_dir test_dir loops_dir sprints_dir templates_dir
        focus_dirs scan_dirs worktree_base state_file extensions url endpoint health_url url_env auth_token_env
        """
    ),
    is_command=_is_command,
    starter=_JSON_STARTER,
)
LOCAL_CONVENTIONS = replace(JSON_CONVENTIONS, secret_advice=_no_secret_advice, starter=_LOCAL_STARTER)
