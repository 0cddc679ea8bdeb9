"""The failures of a JSON crew that cannot be known from the project's files."""

import re

from contract import KnownException

from agent_config_ls.model.findings import WARNING

from .generator import MAIN_FILE

_UNKNOWN_TOOL = re.compile(r"Unknown tool '(\w+)'")
_MOST_EDITS_IN_A_NEAR_MISS = 2
# The start of a list of texts under `agents`, and of a list of objects under `tasks`.
_SIGNS_OF_A_CREW = (re.compile(r'"agents"\s*:\s*\[\s*"'), re.compile(r'"tasks"\s*:\s*\[\s*\{'))


def _may_be_installed(trial, failure):
    """Whether a tool's outermost package was not found, and is no module or folder of the project."""
    module = trial.report["missing_module"]
    if module is None or "." in module:
        return False
    if any(module in path.removesuffix(".py").split("/") for path in trial.files):
        return False
    as_a_tool = re.compile(rf'"{re.escape(module)}[\w.]*:|"tool_type":\s*"{re.escape(module)}\.')
    return any(as_a_tool.search(text) for text in trial.files.values())


def _may_be_a_newer_tool(trial, failure):
    """Whether a bare name is far from each shipped tool and is no file's in `tools/`, and we warn of it."""
    unknown = _UNKNOWN_TOOL.search(failure.message)
    if unknown is None:
        return False
    name = unknown[1]
    if any(path.endswith(f"tools/{name}.py") for path in trial.files):
        return False
    if any(_edits_between(name, shipped) <= _MOST_EDITS_IN_A_NEAR_MISS for shipped in trial.report["shipped_tools"]):
        return False
    return any(finding.severity == WARNING and name in finding.message for finding in trial.findings)


def _is_not_known_as_a_crew(trial, failure):
    """Whether no file names the crew file, and it has lost the `agents` or the `tasks` that show what it is."""
    if failure.file != trial.report["crew_file"] or MAIN_FILE in trial.files:
        return False
    if "definition" in trial.files.get("pyproject.toml", ""):
        return False
    if trial.project.analysis(failure.file) is not None:
        return False
    text = trial.files[failure.file]
    return not all(sign.search(text) for sign in _SIGNS_OF_A_CREW)


def _edits_between(first, second):
    """The fewest letters that must be added, dropped or replaced to make one word of the other."""
    above = list(range(len(second) + 1))
    for row, letter in enumerate(first, 1):
        current = [row]
        for column, other_letter in enumerate(second):
            replaced = above[column] + (letter != other_letter)
            current.append(min(replaced, above[column + 1] + 1, current[column] + 1))
        above = current
    return above[-1]


EXCEPTIONS = (
    KnownException("may-be-installed", allows_failure=_may_be_installed),
    KnownException("may-be-a-newer-tool", allows_failure=_may_be_a_newer_tool),
    KnownException("not-known-as-a-crew", allows_failure=_is_not_known_as_a_crew),
)
